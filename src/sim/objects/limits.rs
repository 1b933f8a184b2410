//! The ranges that a saved moment must keep to.

use glam::DVec3;

/// The fastest that a scene file can start anything, in m/s.
pub const MAX_SPEED: f64 = 10_000.0;

/// Clamps a position or a velocity to the range that a scene file allows, so that the moment opens again.
pub fn within(vector: DVec3, limit: f64) -> DVec3 {
    vector.clamp(DVec3::splat(-limit), DVec3::splat(limit))
}
