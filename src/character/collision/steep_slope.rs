//! Limits air control against a slope that is too steep to stand on.

use glam::DVec2;

use super::Mover;
use crate::geometry::horizontal;

/// Steering into the slope may cancel this share of the pull down it. Any share under 1 still lets it slide off.
const MAX_HOLD: f64 = 0.5;

/// What is left of a level `acceleration`, so that it can neither hold the capsule on a steep slope nor push it up one.
pub fn limit_steering(mover: &Mover<'_>, mut acceleration: DVec2) -> DVec2 {
    for contact in mover.contacts(mover.touching()) {
        if contact.normal.y > 1e-6 && !mover.is_walkable(contact.normal) {
            let (outward, sine) = horizontal(contact.normal).normalize_and_length();
            let allowed = MAX_HOLD * mover.obstacles.around.gravity * sine / contact.normal.y;
            acceleration += outward * (-acceleration.dot(outward) - allowed).max(0.0);
        }
    }
    acceleration
}
