//! Works out the position and size that keep a window within the part of the screen that the taskbar leaves free.

use glam::IVec2;

/// A rectangle on the desktop, in pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rect {
    pub corner: IVec2,
    pub size: IVec2,
}

/// What the system says of a window.
pub struct WindowPlacement {
    /// The window, with its title bar and borders.
    pub outer: Rect,
    /// The size of the window without them.
    pub client_size: IVec2,
    /// The part of the screen that the taskbar leaves free.
    pub work_area: Rect,
}

impl WindowPlacement {
    /// The outer corner and the client size that come nearest to a client size of `wanted`, with all of it in sight.
    pub fn fitted(&self, wanted: IVec2) -> Rect {
        let frame = self.outer.size - self.client_size;
        let size = wanted.min(self.work_area.size - frame).max(IVec2::ONE);
        let furthest = self.work_area.corner + self.work_area.size - size - frame;
        Rect { corner: self.outer.corner.min(furthest).max(self.work_area.corner), size }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rect(x: i32, y: i32, width: i32, height: i32) -> Rect {
        Rect { corner: IVec2::new(x, y), size: IVec2::new(width, height) }
    }

    #[test]
    fn a_window_is_shrunk_and_moved_only_as_far_as_it_must_be() {
        let fitted = |work_area: Rect, wanted: [i32; 2]| {
            WindowPlacement { outer: rect(200, 150, 1302, 776), client_size: IVec2::new(1280, 720), work_area }
                .fitted(wanted.into())
        };
        // A 1080p screen at 150%, with the taskbar below and then above.
        assert_eq!(fitted(rect(0, 0, 1920, 1008), [1920, 1080]), rect(0, 0, 1898, 952));
        assert_eq!(fitted(rect(0, 72, 1920, 1008), [1920, 1080]), rect(0, 72, 1898, 952));
        assert_eq!(fitted(rect(0, 0, 1920, 1008), [1600, 900]), rect(200, 52, 1600, 900));
        assert_eq!(fitted(rect(0, 0, 3840, 2088), [1920, 1080]), rect(200, 150, 1920, 1080));
    }
}
