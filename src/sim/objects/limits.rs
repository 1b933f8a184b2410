//! Clamps the simulation's positions and velocities to what a scene file allows, for saving its state as a scene.

use glam::DVec3;

/// The fastest that a scene file can start anything, in m/s.
pub const MAX_SPEED: f64 = 10_000.0;

/// Clamps a position or a velocity to the range that a scene file allows, so that the saved scene opens again.
pub fn clamp_to_limit(vector: DVec3, limit: f64) -> DVec3 {
    vector.clamp(DVec3::splat(-limit), DVec3::splat(limit))
}
