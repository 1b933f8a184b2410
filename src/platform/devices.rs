//! The state of the input devices in one frame, as plain data.

use std::collections::BTreeSet;

use glam::DVec2;

/// The keyboard, mouse and gamepads in one frame. Keys and buttons go by name: `W`, `MouseLeft`, `PadSouth`.
#[derive(Clone, Debug, Default)]
pub struct Devices {
    pub held: BTreeSet<String>,
    /// The presses of this frame, in order. A tap shows here even if it began and ended within the frame.
    pub presses: Vec<Press>,
    /// Whether Ctrl is held, or Command on a Mac.
    pub command_held: bool,
    /// How many pixels the mouse has moved while captured.
    pub mouse_motion: DVec2,
    /// The stick's push to the right and forward, each from -1 to 1.
    pub left_stick: DVec2,
    pub right_stick: DVec2,
    pub pixel_density: f32,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Press {
    /// The physical key, named after the key that a US keyboard has there. Play controls are bound to this.
    pub name: String,
    /// What is printed on the key, where that is known.
    pub label: Option<String>,
    pub command: bool,
    pub shift: bool,
    /// The key is being held, and repeats.
    pub repeat: bool,
}

impl Press {
    /// The key as the user's layout has it. Shortcuts are bound to this.
    pub fn layout_key(&self) -> &str {
        self.label.as_deref().unwrap_or(&self.name)
    }
}
