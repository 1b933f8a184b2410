//! The main loop of the editor's window. Around each frame it draws, plays sound, and saves clips, screenshots and
//! preferences.

use std::path::PathBuf;
use std::time::{Duration, Instant, SystemTime};

use anyhow::Result;
use image::ImageFormat;
use macroquad::input::is_quit_requested;
use macroquad::window::next_frame;

use super::audio::Audio;
use super::clip_export::ClipExport;
use super::frame::designer_frame;
use super::shell::{FrameStart, Shell};
use crate::platform::{dropped_files, size_to_remember};
use crate::render::{Quality, Renderer};
use crate::scene::make_folder;
use crate::ui::Interface;
use crate::workspace::{FileRequest, LeaveIntent, PlayerInput, Preferences, Request, Workspace};

/// Preferences are saved at most this often, since dragging a panel's edge changes them in every frame.
const PREFERENCES_INTERVAL: Duration = Duration::from_secs(1);

struct App {
    workspace: Workspace,
    interface: Interface,
    renderer: Renderer,
    shell: Shell,
    audio: Audio,
    clip_export: Option<ClipExport>,
    /// The preferences as they were last written, and when that was.
    saved_preferences: Preferences,
    saved_at: Instant,
    /// The tier that was last asked of the renderer, which may have settled for less.
    asked_quality: Quality,
    /// The renderer's notice that the user was last shown.
    reported_notice: Option<String>,
}

/// Runs the sandbox in the open window until the user quits.
pub async fn run(workspace: Workspace) -> Result<()> {
    let mut shell = Shell::new(workspace.preferences().window_size());
    let quality = shell.wanted_quality(workspace.preferences());
    let mut app = App {
        renderer: Renderer::new(quality)?,
        interface: Interface::default(),
        shell,
        audio: Audio::open(),
        clip_export: None,
        saved_preferences: workspace.preferences().clone(),
        saved_at: Instant::now(),
        asked_quality: quality,
        reported_notice: None,
        workspace,
    };
    app.report_quality();
    while !app.workspace.should_quit() {
        app.frame();
        next_frame().await;
    }
    drop(app.audio);
    while !is_quit_requested()
        && let Some(clip_export) = app.clip_export.take()
    {
        let text = format!("{}. swimlab will then quit. Close the window to give the clip up.", clip_export.progress());
        app.clip_export = clip_export.update(&app.workspace);
        egui_macroquad::ui(|context| {
            egui::CentralPanel::default().show(context, |ui| ui.heading(&text));
        });
        egui_macroquad::draw();
        next_frame().await;
    }
    app.workspace.preferences().save(app.workspace.home())
}

impl App {
    fn frame(&mut self) {
        if is_quit_requested() {
            self.workspace.send(FileRequest::Leave(LeaveIntent::Quit));
        }
        let Some(FrameStart { devices, seconds, pad_notices }) = self.shell.begin_frame() else {
            // Requests and background jobs go on while the window is minimised, but time does not.
            self.workspace.advance(0.0, PlayerInput::default());
            return;
        };
        for notice in pad_notices {
            self.workspace.send(Request::Say(notice.to_owned()));
        }
        for path in dropped_files() {
            self.interface.drop_file(&self.workspace, &path);
        }

        let output = self.shell.run_egui_pass(|context| {
            designer_frame(context, &mut self.interface, &mut self.workspace, &devices, seconds)
        });
        if output.wants_clip && self.clip_export.is_none() {
            self.start_clip();
        }
        self.clip_export = self.clip_export.take().and_then(|clip_export| clip_export.update(&self.workspace));
        self.renderer.draw(&output.frame);
        if let Some(notice) =
            self.audio.play(&output.frame, self.renderer.character_animation(), self.workspace.preferences())
        {
            self.workspace.send(Request::Say(notice));
        }
        if output.wants_screenshot {
            self.save_screenshot();
        }
        egui_macroquad::draw();
        self.apply_preferences();
        self.save_preferences_if_due();
    }

    fn start_clip(&mut self) {
        match self
            .new_output_path("clips")
            .and_then(|path| ClipExport::start(&self.workspace, self.renderer.quality(), path))
        {
            Ok(clip_export) => self.clip_export = Some(clip_export),
            Err(error) => self.workspace.send(Request::warn(error)),
        }
    }

    fn save_screenshot(&mut self) {
        let saved = self
            .new_output_path("screenshots")
            .and_then(|path| self.renderer.save_screenshot(&path.with_extension("png"), ImageFormat::Png));
        let folder = self.workspace.home().join("screenshots");
        match saved {
            Ok(()) => self.workspace.send(Request::Say(format!("Saved a screenshot in {}", folder.display()))),
            Err(error) => self.workspace.send(Request::warn(error)),
        }
    }

    /// Returns a new path without an extension, in this `folder` of the user's.
    fn new_output_path(&self, folder: &str) -> Result<PathBuf> {
        let folder = self.workspace.home().join(folder);
        make_folder(&folder)?;
        Ok(folder.join(format!("swimlab-{}", SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis())))
    }

    fn report_quality(&mut self) {
        self.interface.quality = Some(self.renderer.quality());
        // A failure at the lowest tier leaves the tier as it was, so the notice itself is watched.
        if self.reported_notice.as_deref() != self.renderer.notice() {
            self.reported_notice = self.renderer.notice().map(str::to_owned);
            if let Some(notice) = &self.reported_notice {
                self.workspace.send(Request::warn(notice));
            }
        }
    }

    fn apply_preferences(&mut self) {
        if let Some(size) = size_to_remember() {
            self.workspace.send(Request::prefer(move |preferences| preferences.window_size = size));
        }
        let quality = self.shell.wanted_quality(self.workspace.preferences());
        if quality != self.asked_quality {
            self.asked_quality = quality;
            self.renderer.set_quality(quality);
            self.reported_notice = None;
        }
        self.report_quality();
    }

    fn save_preferences_if_due(&mut self) {
        let preferences = self.workspace.preferences();
        // A file's autosave is found through the recent files, so those cannot wait.
        let is_urgent = preferences.recent_files != self.saved_preferences.recent_files;
        if *preferences != self.saved_preferences && (is_urgent || self.saved_at.elapsed() > PREFERENCES_INTERVAL) {
            self.saved_preferences = preferences.clone();
            self.saved_at = Instant::now();
            if let Err(error) = preferences.save(self.workspace.home()) {
                self.workspace.send(Request::warn(error));
            }
        }
    }
}
