//! The window, keys, pads, the sound device and the desktop's dialogs, with every workaround for an operating system.

mod devices;
mod file_dialog;
mod gamepad;
mod keyboard;
mod speaker;
mod window;

pub use devices::{Devices, Press};
pub use file_dialog::{DesktopDialog, DialogAnswer};
pub use gamepad::Gamepads;
pub use keyboard::Keyboard;
pub use speaker::Speaker;
pub use window::{correct_size_for_density, in_window};
