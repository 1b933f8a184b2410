//! The window, keys, pads, the sound device and the desktop's dialogs, with every workaround for an operating system.

mod clipboard_guard;
mod devices;
mod file_dialog;
mod gamepad;
mod keyboard;
mod keyboard_layout;
mod keys;
#[cfg(any(windows, test))]
mod placement;
mod speaker;
mod system;
mod window;
#[cfg(windows)]
mod windows;
#[cfg(target_os = "linux")]
mod x11_layout;

pub use clipboard_guard::guard_clipboard;
pub use devices::{Devices, Press};
pub use file_dialog::{DesktopDialog, DialogAnswer};
pub use gamepad::Gamepads;
pub use keyboard::Keyboard;
pub use speaker::Speaker;
pub use system::OperatingSystem;
pub use window::{correct_size_for_density, dropped_files, in_window, is_minimised, size_to_remember};
#[cfg(windows)]
pub use windows::console::{join_terminal, report_failure};

#[cfg(not(windows))]
pub fn join_terminal() {}

#[cfg(not(windows))]
pub fn report_failure(message: &str) {
    eprintln!("{message}");
}
