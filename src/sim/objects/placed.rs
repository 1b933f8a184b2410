//! `PlacedShape`: the collision shape and pose of a scene's object, which the editor uses for picking and outlines.

use glam::DVec3;

use crate::geometry::{Aabb, Pose, SharedShape};

/// A shape, and where it stands.
pub type PlacedShape = (Pose, SharedShape);

pub fn cuboid(pose: Pose, half: DVec3) -> PlacedShape {
    (pose, SharedShape::cuboid(half.x, half.y, half.z))
}

pub fn cuboid_filling(bounds: Aabb) -> PlacedShape {
    cuboid(Pose::from_translation(bounds.center()), bounds.half_extents())
}
