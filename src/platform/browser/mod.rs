//! The web page that the player runs in. Its other half is the JavaScript in `assets/web`.

mod gamepads;
pub mod page;
mod speaker;
mod storage;

use macroquad::miniquad::conf::{Conf, Platform, WebGLVersion};

pub use gamepads::Gamepads;
pub use speaker::Speaker;
pub use storage::BrowserStorage;

/// Runs `main` in the page's canvas, a step each frame. It returns at once.
pub fn in_canvas(main: impl Future<Output = ()> + 'static) {
    let platform = Platform { webgl_version: WebGLVersion::WebGL2, ..Platform::default() };
    macroquad::Window::from_config(Conf { high_dpi: true, icon: None, platform, ..Conf::default() }, main);
}
