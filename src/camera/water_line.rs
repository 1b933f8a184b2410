//! Keeping the camera off the surface.

use glam::{DVec3, FloatExt};

use super::CameraSettings;
use super::settings::WaterLine;
use crate::geometry::pitch_of;
use crate::water::{Mode, Water};

/// Keeping off the surface may move the head this share of the field of view up or down the picture.
const MOST_SHIFT: f64 = 0.25;

/// Which side of which surface the camera belongs on.
pub struct Side {
    /// 0 is above the surface, and 1 is under it.
    pub submerged: f64,
    /// A surface over this is not the character's, as when that is in a pocket of air.
    pub highest: f64,
    pub own_surface: Option<f64>,
}

/// `position`, raised or lowered to keep the gap.
pub fn keep_off(settings: &CameraSettings, water: &Water, position: DVec3, side: &Side) -> DVec3 {
    if settings.water_line == WaterLine::Free {
        return position;
    }
    let sample = water.sample_without_depth(position, Mode::HeightOnly);
    if sample.water.is_none() {
        return position;
    }
    let surface = side.own_surface.filter(|_| sample.height >= side.highest).unwrap_or(sample.height);
    let gap = settings.water_line_gap;
    let above = if surface < side.highest { position.y.max(surface + gap) } else { position.y };
    position.with_y(above.lerp(position.y.min(surface - gap), side.submerged))
}

/// The degrees by which the view tilts up to keep the `head` in the picture, for a camera moved from its `orbit`.
pub fn tilt(settings: &CameraSettings, head: DVec3, orbit: DVec3, position: DVec3, field_of_view: f64) -> f64 {
    if settings.water_line == WaterLine::Free {
        return 0.0;
    }
    let (shift, most) = (pitch_of(head - position) - pitch_of(head - orbit), MOST_SHIFT * field_of_view);
    shift - shift.clamp(-most, most)
}
