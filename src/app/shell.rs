//! What both loops do in every frame: read the devices and the clock, and lay out an interface.

use std::time::Instant;

use macroquad::input::{prevent_quit, set_cursor_grab};
use macroquad::miniquad::window::dpi_scale;

use crate::platform::{Devices, Gamepads, Keyboard, correct_size_for_density};
use crate::property::{Field, Rule};
use crate::render::Quality;
use crate::ui::{Interface, Output};
use crate::workspace::Preferences;

pub struct Shell {
    keyboard: Keyboard,
    gamepads: Gamepads,
    last_frame: Instant,
}

pub fn wanted_quality(preferences: &Preferences) -> Quality {
    let chosen = preferences.quality.as_deref().and_then(|name| Quality::from_value(&name.into(), &Rule::ANY).ok());
    chosen.unwrap_or_else(Quality::automatic)
}

impl Shell {
    pub fn new(window_size: [u32; 2]) -> Self {
        prevent_quit();
        correct_size_for_density(window_size);
        egui_macroquad::cfg(Interface::prepare);
        Self { keyboard: Keyboard::new(), gamepads: Gamepads::new(), last_frame: Instant::now() }
    }

    /// The devices, the seconds since the last frame, and news of gamepads.
    pub fn begin_frame(&mut self) -> (Devices, f64, Vec<&'static str>) {
        let seconds = std::mem::replace(&mut self.last_frame, Instant::now()).elapsed().as_secs_f64();
        let mut devices = Devices { pixel_density: dpi_scale(), ..self.keyboard.poll() };
        let news = self.gamepads.poll(&mut devices);
        (devices, seconds, news)
    }

    pub fn lay_out(&mut self, mut show: impl FnMut(&egui::Context) -> Output) -> Output {
        let mut output = None;
        egui_macroquad::ui(|context| {
            context.input_mut(|input| self.keyboard.correct(input));
            output = Some(show(context));
        });
        let output = output.expect("egui runs one pass");
        set_cursor_grab(output.captures_mouse);
        self.keyboard.is_captured = output.captures_mouse;
        if output.wants_paste {
            self.keyboard.paste();
        }
        output
    }
}
