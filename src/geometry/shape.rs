//! The shapes that solids and props share.

use glam::DVec3;

use super::{Aabb, Pose, SharedShape};
use crate::property::choice;

choice! {
    pub enum Shape {
        Box = "box",
        Sphere = "sphere",
        Cylinder = "cylinder",
        Capsule = "capsule",
        Mesh = "mesh",
    }
}

/// The shapes that a `size` describes.
pub const PRIMITIVES: &[&str] = &["box", "sphere", "cylinder", "capsule"];

impl Shape {
    /// Half the extents of the shape's bounding box. A round shape takes its diameter from
    /// `size.x`, and a capsule is never shorter than it is wide.
    pub fn half_extents(self, size: DVec3) -> DVec3 {
        0.5 * match self {
            Self::Box | Self::Mesh => size,
            Self::Sphere => DVec3::splat(size.x),
            Self::Cylinder => DVec3::new(size.x, size.y, size.x),
            Self::Capsule => DVec3::new(size.x, size.y.max(size.x), size.x),
        }
    }

    /// The collision shape of a primitive. A mesh gets its own from its model.
    pub fn collider(self, size: DVec3) -> Option<SharedShape> {
        let half = self.half_extents(size);
        match self {
            Self::Box => Some(SharedShape::cuboid(half.x, half.y, half.z)),
            Self::Sphere => Some(SharedShape::ball(half.x)),
            Self::Cylinder => Some(SharedShape::cylinder(half.y, half.x)),
            Self::Capsule => Some(SharedShape::capsule_y(half.y - half.x, half.x)),
            Self::Mesh => None,
        }
    }
}

/// The world bounds of a box about `pose`.
pub fn box_bounds(pose: &Pose, half_extents: DVec3) -> Aabb {
    Aabb::from_half_extents(DVec3::ZERO, half_extents).transform_by(pose)
}
