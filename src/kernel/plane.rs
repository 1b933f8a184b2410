//! Keeps a side-on character's motion and collider in its plane, which is that of X and Y.

use glam::DVec3;

use super::body::Body;
use crate::property::choice;

choice! {
    pub enum SwimPlane {
        None = "none",
        Xy = "xy",
    }
}

/// The part of `vector` that lies in the plane.
pub fn flatten(vector: DVec3) -> DVec3 {
    DVec3::new(vector.x, vector.y, 0.0)
}

/// Drops the part of the body's motion, and of the water's, that would leave the plane.
pub fn confine(body: &mut Body) {
    body.velocity = flatten(body.velocity);
    body.water.velocity = flatten(body.water.velocity);
    body.water.stream_force = flatten(body.water.stream_force);
}

/// The heading along the plane that is nearest to `facing`.
pub fn nearest_heading(facing: f64) -> f64 {
    if facing < 0.0 { -90.0 } else { 90.0 }
}

/// The unit vector `direction`, with its Z turned into height. A body that turns round then passes through the vertical.
pub fn fold(direction: DVec3) -> DVec3 {
    let height = (direction.y * direction.y + direction.z * direction.z).sqrt();
    DVec3::new(direction.x, if direction.y < -0.01 { -height } else { height }, 0.0)
}

/// What the unit vector `from` should turn toward on its way to `to`. Opposite vectors turn by way of the upper side.
pub fn waypoint(from: DVec3, to: DVec3) -> DVec3 {
    if from.dot(to) > -0.999 {
        return to;
    }
    if from.x < 0.0 { DVec3::new(from.y, -from.x, 0.0) } else { DVec3::new(-from.y, from.x, 0.0) }
}
