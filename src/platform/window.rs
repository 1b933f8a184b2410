//! Opening the window, and reading its size and the files that are dropped on it.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::path::PathBuf;
use std::rc::Rc;

use anyhow::{Context, Result, ensure};
use macroquad::miniquad::conf::{Conf, Icon, Platform};
use macroquad::miniquad::window::{dpi_scale, screen_size, set_window_size};

use super::OperatingSystem;

/// Opens a window and runs `main` in it, a step each frame, until that ends. If no window can be
/// opened, the error ends with `advice`.
pub fn in_window<T: 'static>(
    width: u32,
    height: u32,
    advice: &str,
    main: impl Future<Output = Result<T>> + 'static,
) -> Result<T> {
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
    // Without a display, miniquad panics. Until the window is open, that is caught and kept quiet.
    let usual_hook = Rc::new(Cell::new(Some(panic::take_hook())));
    panic::set_hook(Box::new(|_| {}));
    let restore_hook = move || usual_hook.take().map(panic::set_hook).is_some();
    let outcome = Rc::new(Cell::new(None));
    let reported = outcome.clone();
    let on_open = restore_hook.clone();
    let ended = panic::catch_unwind(AssertUnwindSafe(|| {
        macroquad::Window::from_config(conf, async move {
            on_open();
            #[cfg(windows)]
            {
                super::windows::context::raise_version();
                super::windows::messages::intercept();
            }
            reported.set(Some(main.await));
        });
    }));
    let never_opened = restore_hook();
    ensure!(!never_opened, "there is no display with OpenGL to open a window on. {advice}");
    ended.unwrap_or_else(|cause| panic::resume_unwind(cause));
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

/// Resizes the window to this many `points`, since the pixel density is not known until it is open.
pub fn correct_size_for_density(points: [u32; 2]) {
    let size @ [width, height] = OperatingSystem::CURRENT.window_size(points, dpi_scale());
    #[cfg(windows)]
    if let Some(placement) = super::windows::placement::placement() {
        let fitted = placement.fitted(glam::UVec2::from(size).as_ivec2());
        set_window_size(fitted.size.x as u32, fitted.size.y as u32);
        // miniquad casts these back, so a place left of the first screen is kept.
        macroquad::miniquad::window::set_window_position(fitted.corner.x as u32, fitted.corner.y as u32);
        return;
    }
    if size != points {
        set_window_size(width, height);
    }
}

/// The window's size in points, unless it is maximised: the next start would open a normal window that large.
pub fn size_to_remember() -> Option<[u32; 2]> {
    #[cfg(windows)]
    if super::windows::placement::is_maximised() {
        return None;
    }
    let (width, height) = screen_size();
    Some([width, height].map(|side| (side / dpi_scale()).round() as u32))
}

/// Windows reports a minimised window as one pixel in size.
pub fn is_minimised() -> bool {
    let (width, height) = screen_size();
    width.min(height) <= 1.0
}

/// Rests while there is nothing to draw. A browser does that by itself.
pub fn idle() {
    if OperatingSystem::CURRENT != OperatingSystem::Browser {
        std::thread::sleep(std::time::Duration::from_millis(50));
    }
}

/// The files and folders that have been dropped on the window since this was last asked.
pub fn dropped_files() -> Vec<PathBuf> {
    #[cfg(windows)]
    return super::windows::messages::take_dropped();
    #[cfg(not(windows))]
    macroquad::input::get_dropped_files().into_iter().filter_map(|file| file.path).collect()
}
