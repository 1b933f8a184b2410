//! Opening the window.

use macroquad::miniquad::conf::{Conf, Platform};

/// Whether there is a desktop to open a window on. Without one, opening panics.
pub fn display_available() -> bool {
    cfg!(any(windows, target_os = "macos")) || std::env::var_os("DISPLAY").is_some_and(|name| !name.is_empty())
}

/// Opens a window and runs `main` in it, a step each frame, until that ends.
pub fn open_window(title: &str, width: u32, height: u32, main: impl Future<Output = ()> + 'static) {
    let conf = Conf {
        window_title: title.to_owned(),
        window_width: width as i32,
        window_height: height as i32,
        high_dpi: true,
        sample_count: 0,
        platform: Platform { linux_wm_class: "swimlab", ..Platform::default() },
        ..Conf::default()
    };
    macroquad::Window::from_config(conf, main);
}
