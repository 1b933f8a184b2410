//! The level editor's tools, which decide what the left mouse button does, and snapping to the grid.

use egui::Color32;

pub const SNAP_METRES: f64 = 0.25;
/// The colours of the X, Y and Z axes.
pub const AXIS_COLORS: [Color32; 3] =
    [Color32::from_rgb(245, 70, 85), Color32::from_rgb(120, 215, 40), Color32::from_rgb(60, 140, 255)];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tool {
    #[default]
    Move,
    Rotate,
    Scale,
    Ruler,
}

#[derive(Clone, Copy, Default)]
pub struct Tools {
    pub tool: Tool,
    pub snaps: bool,
}

pub fn snapped(metres: f64) -> f64 {
    (metres / SNAP_METRES).round() * SNAP_METRES
}
