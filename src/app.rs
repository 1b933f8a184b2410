//! The window's loop.

use std::time::{Duration, Instant, SystemTime};

use anyhow::Result;
use macroquad::input::{get_dropped_files, is_quit_requested, prevent_quit, set_cursor_grab};
use macroquad::miniquad::window::{dpi_scale, screen_size};
use macroquad::window::next_frame;

use crate::platform::{Devices, Gamepads, Keyboard, correct_size_for_density};
use crate::property::{Field, Rule};
use crate::render::{Quality, Renderer};
use crate::scene::make_folder;
use crate::ui::Interface;
use crate::workspace::{FileRequest, Intent, Preferences, Request, Workspace};

const PREFERENCES_INTERVAL: Duration = Duration::from_secs(1);

struct App {
    workspace: Workspace,
    interface: Interface,
    renderer: Renderer,
    keyboard: Keyboard,
    gamepads: Gamepads,
    /// As they were last written, and when.
    remembered: (Preferences, Instant),
    /// The tier that was last asked of the renderer, which may have settled for less.
    asked_quality: Quality,
    last_frame: Instant,
}

fn wanted_quality(preferences: &Preferences) -> Quality {
    let chosen = preferences.quality.as_deref().and_then(|name| Quality::from_value(&name.into(), &Rule::ANY).ok());
    chosen.unwrap_or_else(Quality::automatic)
}

/// Runs the sandbox in the open window until the user quits.
pub async fn run(workspace: Workspace) -> Result<()> {
    prevent_quit();
    correct_size_for_density(workspace.preferences().window_size());
    let quality = wanted_quality(workspace.preferences());
    egui_macroquad::cfg(Interface::prepare);
    let mut app = App {
        renderer: Renderer::new(quality)?,
        interface: Interface::default(),
        keyboard: Keyboard::new(),
        gamepads: Gamepads::new(),
        remembered: (workspace.preferences().clone(), Instant::now()),
        asked_quality: quality,
        last_frame: Instant::now(),
        workspace,
    };
    app.report_quality();
    while !app.workspace.should_quit() {
        app.frame();
        next_frame().await;
    }
    app.workspace.preferences().save(app.workspace.home())
}

impl App {
    fn frame(&mut self) {
        let seconds = std::mem::replace(&mut self.last_frame, Instant::now()).elapsed().as_secs_f64();
        let mut devices = Devices { pixel_density: dpi_scale(), ..self.keyboard.poll() };
        for news in self.gamepads.poll(&mut devices) {
            self.workspace.send(Request::Say(news.to_owned()));
        }
        if is_quit_requested() {
            self.workspace.send(FileRequest::Leave(Intent::Quit));
        }
        for path in get_dropped_files().into_iter().filter_map(|file| file.path) {
            self.interface.drop_file(&self.workspace, &path);
        }

        let mut output = None;
        egui_macroquad::ui(|context| {
            context.input_mut(|input| self.keyboard.correct(input));
            output = Some(self.interface.show(context, &mut self.workspace, &devices, seconds));
        });
        let output = output.expect("egui runs one pass");
        set_cursor_grab(output.captures_mouse);
        self.keyboard.is_captured = output.captures_mouse;

        self.renderer.draw(&output.frame);
        if output.wants_screenshot {
            let saved = self.save_screenshot();
            let done = format!("Saved a screenshot in {}", self.workspace.home().join("screenshots").display());
            self.workspace.send(saved.map_or_else(Request::warn, |()| Request::Say(done)));
        }
        egui_macroquad::draw();
        self.follow_preferences();
    }

    fn save_screenshot(&mut self) -> Result<()> {
        let folder = self.workspace.home().join("screenshots");
        make_folder(&folder)?;
        let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis();
        self.renderer.save_screenshot(&folder.join(format!("swimlab-{now}.png")))
    }

    fn report_quality(&mut self) {
        if self.interface.quality.replace(self.renderer.quality()) != Some(self.renderer.quality()) {
            self.renderer.notice().into_iter().for_each(|notice| self.workspace.send(Request::warn(notice)));
        }
    }

    fn follow_preferences(&mut self) {
        let (width, height) = screen_size();
        let size = [width, height].map(|side| (side / dpi_scale()).round() as u32);
        self.workspace.send(Request::prefer(move |preferences| preferences.window_size = size));
        let quality = wanted_quality(self.workspace.preferences());
        if std::mem::replace(&mut self.asked_quality, quality) != quality {
            self.renderer.set_quality(quality);
            self.interface.quality = None;
        }
        self.report_quality();

        let (remembered, written) = &mut self.remembered;
        let preferences = self.workspace.preferences();
        // A file's autosave is found through the recent files, so those cannot wait.
        if preferences != remembered
            && (written.elapsed() > PREFERENCES_INTERVAL || preferences.recent_files != remembered.recent_files)
        {
            self.remembered = (preferences.clone(), Instant::now());
            if let Err(error) = preferences.save(self.workspace.home()) {
                self.workspace.send(Request::warn(error));
            }
        }
    }
}
