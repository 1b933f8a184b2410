//! What the camera asks of the engine that runs it.

use glam::DVec3;

/// What the camera asks of the engine that runs it.
pub trait CameraHost {
    fn is_under_water(&mut self, point: DVec3) -> bool;

    /// The height of the surface of the water at or under `point`. It is minus infinity where there is none.
    fn surface_at(&mut self, point: DVec3) -> f64;

    /// The share of the way from `from` to `to` that a ball of this `radius` goes before it meets something solid.
    fn cast_ball(&mut self, from: DVec3, to: DVec3, radius: f64) -> f64;

    /// Whether `point` is inside something solid, as when a boat has run over the camera.
    fn is_in_solid(&mut self, point: DVec3) -> bool;

    /// Whether a river or a volume of fluid may lie between the two points. If not, the next two are not asked.
    fn may_have_hanging_water(&mut self, from: DVec3, to: DVec3) -> bool;

    /// Whether `point` would be under water if there were no waves.
    fn is_under_still_water(&mut self, point: DVec3) -> bool;

    /// The normal of the surface at `point` without its waves. For a volume of fluid it is straight up.
    fn still_normal(&mut self, point: DVec3) -> DVec3;
}
