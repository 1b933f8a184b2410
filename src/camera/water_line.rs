//! Keeping the camera off the surface.

use glam::{DVec3, FloatExt};

use super::CameraSettings;
use super::settings::WaterLine;
use crate::water::{Mode, Water};

/// `position`, raised or lowered to keep the gap. It is above the surface when `submerged` is 0, and under it at 1.
/// A surface over `highest` is not the character's, as when that is in a pocket of air.
pub fn keep_off(settings: &CameraSettings, water: &Water, position: DVec3, submerged: f64, highest: f64) -> DVec3 {
    if settings.water_line == WaterLine::Free {
        return position;
    }
    let sample = water.sample_without_depth(position, Mode::HeightOnly);
    if sample.water.is_none() {
        return position;
    }
    let (surface, gap) = (sample.height, settings.water_line_gap);
    let above = if surface < highest { position.y.max(surface + gap) } else { position.y };
    position.with_y(above.lerp(position.y.min(surface - gap), submerged))
}
