//! The small differences between operating systems in keys, scrolling and window size, as plain functions that can be
//! tested on any of them.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OperatingSystem {
    Linux,
    Windows,
    Mac,
    Browser,
}

impl OperatingSystem {
    pub const CURRENT: Self = if cfg!(windows) {
        Self::Windows
    } else if cfg!(target_os = "macos") {
        Self::Mac
    } else if cfg!(target_arch = "wasm32") {
        Self::Browser
    } else {
        Self::Linux
    };

    /// The name of the modifier key for shortcuts.
    pub fn command_key(self) -> &'static str {
        if self == Self::Mac { "Cmd" } else { "Ctrl" }
    }

    /// The usual keys for giving the whole window to the game. A Mac takes F11 for Show Desktop.
    pub fn game_only_keys(self) -> &'static [&'static str] {
        if self == Self::Mac { &["F4", "F11"] } else { &["F11"] }
    }

    /// egui-macroquad takes 90 units of the wheel for a line of 40 points. A notch is 120 units on Windows and 1 on
    /// X11, and a Mac and a browser report points.
    pub(super) fn wheel_factor(self) -> f32 {
        match self {
            Self::Linux => 90.0,
            Self::Windows => 1.0,
            Self::Mac | Self::Browser => 90.0 / 40.0,
        }
    }

    /// The size to ask for to get a window of this many `points`. A Mac takes it in points, and a page keeps its own.
    pub(super) fn window_size(self, points: [u32; 2], density: f32) -> [u32; 2] {
        if matches!(self, Self::Mac | Self::Browser) {
            points
        } else {
            points.map(|side| (side as f32 * density).round() as u32)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::OperatingSystem::*;

    #[test]
    fn a_window_keeps_its_size_in_points_at_a_scaled_density() {
        let asked = [Linux, Windows, Mac].map(|system| system.window_size([1280, 720], 1.5));
        assert_eq!(asked, [[1920, 1080], [1920, 1080], [1280, 720]]);
    }

    #[test]
    fn a_notch_scrolls_about_a_line_and_a_trackpad_scrolls_as_far_as_the_fingers() {
        let points = [(Linux, 1.0), (Windows, 120.0), (Mac, 7.0)]
            .map(|(system, units)| (units / 90.0 * 40.0 * system.wheel_factor()).round());
        assert_eq!(points, [40.0, 53.0, 7.0]);
    }
}
