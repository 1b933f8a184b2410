//! What the editor's window and the playtester's both do in every frame: read the input devices and the clock, choose a
//! graphics quality, and run egui's pass.

use macroquad::input::prevent_quit;
use macroquad::miniquad::window::dpi_scale;

use crate::clock::Instant;
use crate::platform::{Devices, Gamepads, Keyboard, correct_size_for_density, guard_clipboard, idle, is_minimised};
use crate::property::{Field, Rule};
use crate::render::{AutomaticQuality, Quality};
use crate::ui::{FrameOutput, Interface};
use crate::workspace::Preferences;

/// What the devices and the clock say as a frame begins.
pub struct FrameStart {
    pub devices: Devices,
    /// The real seconds since the last frame.
    pub seconds: f64,
    /// A message for each gamepad that was plugged in or out.
    pub pad_notices: Vec<&'static str>,
}

pub struct Shell {
    keyboard: Keyboard,
    gamepads: Gamepads,
    last_frame: Instant,
    automatic_quality: AutomaticQuality,
    /// When this frame's interface and simulation were done, if its drawing is to be timed.
    drawing_since: Option<Instant>,
}

impl Shell {
    pub fn new(window_size: [u32; 2]) -> Self {
        prevent_quit();
        correct_size_for_density(window_size);
        egui_macroquad::cfg(Interface::prepare);
        egui_macroquad::cfg(guard_clipboard);
        Self {
            keyboard: Keyboard::new(),
            gamepads: Gamepads::new(),
            last_frame: Instant::now(),
            automatic_quality: AutomaticQuality::new(Quality::automatic()),
            drawing_since: None,
        }
    }

    pub fn wanted_quality(&mut self, preferences: &Preferences) -> Quality {
        let chosen = preferences.quality.as_deref().and_then(|name| Quality::from_value(&name.into(), &Rule::ANY).ok());
        if chosen.is_some() {
            self.drawing_since = None;
        }
        chosen.unwrap_or(self.automatic_quality.tier)
    }

    /// Reads the devices and the clock. While the window is minimised it waits and returns `None`, since laying out in
    /// no room would shrink every panel.
    pub fn begin_frame(&mut self) -> Option<FrameStart> {
        // Desktops slow down a window that is behind others, so only frames with the focus are timed.
        if let Some(since) = self.drawing_since.take()
            && self.keyboard.has_focus()
        {
            self.automatic_quality.record_frame(since.elapsed().as_secs_f64());
        }
        let seconds = std::mem::replace(&mut self.last_frame, Instant::now()).elapsed().as_secs_f64();
        let mut devices = Devices { pixel_density: dpi_scale(), ..self.keyboard.poll() };
        let pad_notices = self.gamepads.poll(&mut devices);
        if is_minimised() {
            self.keyboard.capture_mouse(false);
            idle();
            return None;
        }
        Some(FrameStart { devices, seconds, pad_notices })
    }

    /// Runs `show` as egui's pass, and then does what its output asks of the mouse and the clipboard.
    pub fn run_egui_pass(&mut self, mut show: impl FnMut(&egui::Context) -> FrameOutput) -> FrameOutput {
        let mut output = None;
        egui_macroquad::ui(|context| {
            context.input_mut(|input| self.keyboard.correct_egui_input(input));
            output = Some(show(context));
            self.keyboard.set_typing(context.output(|output| output.ime.is_some()));
        });
        let output = output.expect("egui runs one pass");
        self.keyboard.capture_mouse(output.captures_mouse);
        if output.wants_paste {
            self.keyboard.paste();
        }
        self.drawing_since = Some(Instant::now());
        output
    }
}
