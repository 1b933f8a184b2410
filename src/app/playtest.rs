//! The tester's window.

use anyhow::Result;
use macroquad::input::is_quit_requested;
use macroquad::window::next_frame;

use super::audio::Audio;
use super::shell::{Shell, wanted_quality};
use crate::render::Renderer;
use crate::ui::TesterInterface;
use crate::workspace::{Preferences, Sitting};

/// Runs the sitting in the open window until the tester quits.
pub async fn run_playtest(mut sitting: Sitting, preferences: Preferences) -> Result<()> {
    let mut shell = Shell::new(preferences.window_size());
    let mut renderer = Renderer::new(wanted_quality(&preferences))?;
    let (mut interface, mut audio) = (TesterInterface::new(preferences.clone(), &sitting), Audio::open());
    while !(interface.has_quit || is_quit_requested()) {
        let (devices, seconds, _) = shell.begin_frame();
        let frame = shell.lay_out(|context| interface.show(context, &mut sitting, &devices, seconds)).frame;
        renderer.draw(&frame);
        audio.play(&frame, renderer.limbs(), &preferences).into_iter().for_each(|news| eprintln!("note: {news}"));
        egui_macroquad::draw();
        next_frame().await;
    }
    Ok(())
}
