//! The gates of a course.

use std::sync::Arc;

use glam::DVec3;
use rapier3d_f64::parry::query::RayCast;
use rapier3d_f64::parry::shape::Cuboid;

use super::{Pose, Ray, pose_from};
use crate::property::{Rotation, tunables};

tunables! {
    pub struct GateSettings {
        /// Off leaves it out of the course.
        enabled: bool = true;
        /// Gates are passed from the lowest to the highest. Those that tie go by name.
        order: i64 = 0 => slider(0.0, 30.0);
        /// The centre of the box that the middle of the character must enter. The box is not solid.
        position: DVec3 = DVec3::ZERO => unit("m");
        /// Turns about the world's Z first, then its X, then its Y.
        rotation: Rotation = DVec3::ZERO => unit("°");
        /// Whole extents. Its ring fills X and Y.
        size: DVec3 = DVec3::new(3.0, 3.0, 0.5) => at_least(0.001).unit("m");
    }
}

#[derive(Clone, Debug)]
pub struct Gate {
    pub id: Arc<str>,
    pub order: i64,
    pub pose: Pose,
    pub half_extents: DVec3,
}

impl Gate {
    pub fn new(id: Arc<str>, settings: &GateSettings) -> Self {
        Self {
            id,
            order: settings.order,
            pose: pose_from(settings.position, settings.rotation),
            half_extents: settings.size / 2.0,
        }
    }

    /// How much of the way `from` a point `to` another comes before the gate, if the way meets it.
    pub fn entry(&self, from: DVec3, to: DVec3) -> Option<f64> {
        Cuboid::new(self.half_extents).cast_ray(&self.pose, &Ray::new(from, to - from), 1.0, true)
    }
}
