//! Opening the window.

use std::cell::Cell;
use std::rc::Rc;

use anyhow::{Context, Result};
use macroquad::miniquad::conf::{Conf, Icon, Platform};

/// Whether there is a desktop to open a window on. Without one, opening panics.
pub fn display_available() -> bool {
    cfg!(any(windows, target_os = "macos")) || std::env::var_os("DISPLAY").is_some_and(|name| !name.is_empty())
}

/// Opens a window and runs `main` in it, a step each frame, until that ends.
pub fn in_window<T: 'static>(width: u32, height: u32, main: impl Future<Output = Result<T>> + 'static) -> Result<T> {
    let conf = Conf {
        window_title: "swimlab".to_owned(),
        icon: Some(Icon { small: icon(), medium: icon(), big: icon() }),
        window_width: width as i32,
        window_height: height as i32,
        high_dpi: true,
        sample_count: 0,
        platform: Platform { linux_wm_class: "swimlab", ..Platform::default() },
        ..Conf::default()
    };
    let outcome = Rc::new(Cell::new(None));
    let reported = outcome.clone();
    macroquad::Window::from_config(conf, async move { reported.set(Some(main.await)) });
    outcome.take().context("the window was closed before the work was done")?
}

/// A swimmer's head over a wave, as square RGBA pixels.
fn icon<const BYTES: usize>() -> [u8; BYTES] {
    let side = (BYTES / 4).isqrt();
    std::array::from_fn(|byte| {
        let [x, y] = [byte / 4 % side, byte / 4 / side].map(|pixel| (pixel as f32 + 0.5) / side as f32 - 0.5);
        let color = match y - 0.05 * (14.0 * x).sin() {
            _ if x.hypot(y) > 0.5 => [0; 4],
            depth if depth > 0.12 => [8, 102, 160, 255],
            depth if depth > 0.04 => [255; 4],
            _ if x.hypot(y + 0.06) < 0.2 => [255, 140, 40, 255],
            _ => [170, 220, 245, 255],
        };
        color[byte % 4]
    })
}
