//! What the user is pressing and moving.

use std::collections::BTreeSet;

use glam::DVec2;

/// The keyboard, mouse and gamepads in one frame. Keys and buttons go by name: `W`, `MouseLeft`, `PadSouth`.
#[derive(Clone, Debug, Default)]
pub struct Devices {
    pub held: BTreeSet<String>,
    /// In order. A tap shows here even if it began and ended within the frame.
    pub presses: Vec<Press>,
    /// Ctrl, or Command on a Mac.
    pub command_held: bool,
    /// In pixels, while the mouse is captured.
    pub mouse_motion: DVec2,
    /// Right and forward, each from -1 to 1.
    pub left_stick: DVec2,
    pub right_stick: DVec2,
    pub pixel_density: f32,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Press {
    /// Its place on the keyboard, by the key that a US keyboard has there. Playing goes by this.
    pub name: String,
    /// What is printed on it, where that is known.
    pub label: Option<String>,
    pub command: bool,
    pub shift: bool,
    /// The key is being held, and repeats.
    pub repeat: bool,
}

impl Press {
    /// Shortcuts go by this.
    pub fn meaning(&self) -> &str {
        self.label.as_deref().unwrap_or(&self.name)
    }
}
