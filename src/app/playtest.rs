//! The main loop of the window that a playtester sees: reads input, runs the frame, draws it and plays its sound.

use anyhow::Result;
use macroquad::input::is_quit_requested;
use macroquad::window::next_frame;

use super::audio::Audio;
use super::frame::tester_frame;
use super::shell::{FrameStart, Shell};
use crate::render::Renderer;
use crate::ui::TesterInterface;
use crate::workspace::{PlaytestRun, Preferences};

/// Runs the playtest in the open window until the tester quits.
pub async fn run_playtest(mut playtest_run: PlaytestRun, preferences: Preferences) -> Result<()> {
    let mut shell = Shell::new(preferences.window_size());
    let mut asked_quality = shell.wanted_quality(&preferences);
    let mut renderer = Renderer::new(asked_quality)?;
    let mut interface = TesterInterface::new(preferences.clone(), &playtest_run);
    let mut audio = Audio::open();
    while !(interface.has_quit || is_quit_requested()) {
        let Some(FrameStart { devices, seconds, .. }) = shell.begin_frame() else {
            next_frame().await;
            continue;
        };
        let frame = shell
            .run_egui_pass(|context| tester_frame(context, &mut interface, &mut playtest_run, &devices, seconds))
            .frame;
        renderer.draw(&frame);
        interface.picture_notice = renderer.notice().map(str::to_owned);
        if let Some(notice) = audio.play(&frame, renderer.character_animation(), &preferences) {
            eprintln!("note: {notice}");
            interface.sound_notice = Some(notice);
        }
        egui_macroquad::draw();
        #[cfg(target_arch = "wasm32")]
        if interface.take_download_request() {
            let file = [playtest_run.file_name(), playtest_run.results().clone().json()];
            crate::platform::browser::page::tell("download", &serde_json::to_string(&file)?);
        }
        let quality = shell.wanted_quality(&preferences);
        if quality != asked_quality {
            asked_quality = quality;
            renderer.set_quality(quality);
        }
        next_frame().await;
    }
    Ok(())
}
