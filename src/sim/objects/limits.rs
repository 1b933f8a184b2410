//! The ranges that a saved moment must keep to.

use glam::DVec3;

/// The fastest that a scene file can start anything, in m/s.
pub const MAX_SPEED: f64 = 10_000.0;

/// Keeps what has flown off within the ranges that a scene file allows.
pub fn within(vector: DVec3, limit: f64) -> DVec3 {
    vector.clamp(DVec3::splat(-limit), DVec3::splat(limit))
}
