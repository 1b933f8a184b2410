//! The window, keys, pads, the sound device and the desktop's dialogs, with every workaround for an operating system
//! or a browser.

#[cfg(target_arch = "wasm32")]
pub mod browser;
mod clipboard_guard;
mod devices;
mod file_dialog;
#[cfg(not(target_arch = "wasm32"))]
mod gamepad;
mod keyboard;
mod keyboard_layout;
mod keys;
#[cfg(any(windows, test))]
mod placement;
#[cfg(not(target_arch = "wasm32"))]
mod speaker;
mod system;
mod window;
#[cfg(windows)]
mod windows;
#[cfg(target_os = "linux")]
mod x11_layout;

#[cfg(target_arch = "wasm32")]
pub use browser::{Gamepads, Speaker};
pub use clipboard_guard::guard_clipboard;
pub use devices::{Devices, Press};
pub use file_dialog::{DesktopDialog, DialogAnswer};
#[cfg(not(target_arch = "wasm32"))]
pub use gamepad::Gamepads;
pub use keyboard::Keyboard;
#[cfg(not(target_arch = "wasm32"))]
pub use speaker::Speaker;
pub use system::OperatingSystem;
pub use window::{correct_size_for_density, dropped_files, idle, in_window, is_minimised, size_to_remember};
#[cfg(windows)]
pub use windows::console::{join_terminal, report_failure};

#[cfg(not(windows))]
pub fn join_terminal() {}

#[cfg(not(windows))]
pub fn report_failure(message: &str) {
    eprintln!("{message}");
}
