//! How fast a slope lifts a character who moves over it.

use glam::{DVec2, DVec3};

use super::Mover;
use crate::geometry::horizontal;

/// How fast ground with this `normal` rises under a walker who has this level `velocity` over it.
pub fn on(normal: DVec3, velocity: DVec2) -> f64 {
    0.0 - horizontal(normal).dot(velocity) / normal.y
}

/// How fast the ground rises where this `velocity` would take the character in half of a jump's time. That tells a slope
/// which goes on from a bump.
pub fn ahead(mover: &Mover<'_>, velocity: DVec3) -> f64 {
    let seconds = mover.settings.walk.jump_speed / mover.obstacles.around.gravity;
    let place = mover.feet + velocity * seconds;
    if !place.is_finite() {
        return 0.0;
    }
    let height = mover.settings.height;
    match mover.obstacles.top_below(place + DVec3::Y * height, 2.0 * height) {
        Some(top) if top.normal.y > 0.0 => on(top.normal, horizontal(velocity)),
        _ => 0.0,
    }
}
