//! `Shape`: the choice of shape for a solid or a prop, with each one's bounds and collider.

use glam::DVec3;
use rapier3d_f64::parry::shape::Cylinder;

use super::sculptures::{self, Sculpture};
use super::{Aabb, Pose, SharedShape};
use crate::property::choice;

choice! {
    pub enum Shape {
        Box = "box",
        Sphere = "sphere",
        Cylinder = "cylinder",
        Capsule = "capsule",
        Mesh = "mesh",
        Rock = "rock",
        Coral = "coral",
    }
}

/// The shapes that a `size` describes.
pub const SIZED: &[&str] = &["box", "sphere", "cylinder", "capsule", "rock", "coral"];
/// The shapes whose volume under water has a formula.
pub const PRIMITIVES: &[&str] = &["box", "sphere", "cylinder", "capsule"];

impl Shape {
    /// Half the extents of the shape's bounding box. A round shape takes its diameter from
    /// `size.x`, and a capsule is never shorter than it is wide.
    pub fn half_extents(self, size: DVec3) -> DVec3 {
        0.5 * match self {
            Self::Box | Self::Mesh | Self::Rock | Self::Coral => size,
            Self::Sphere => DVec3::splat(size.x),
            Self::Cylinder => DVec3::new(size.x, size.y, size.x),
            Self::Capsule => DVec3::new(size.x, size.y.max(size.x), size.x),
        }
    }

    /// The collision shape. A mesh gets its own from its model.
    pub fn collider(self, size: DVec3) -> Option<SharedShape> {
        let half = self.half_extents(size);
        match self {
            Self::Box => Some(SharedShape::cuboid(half.x, half.y, half.z)),
            Self::Sphere => Some(SharedShape::ball(half.x)),
            Self::Cylinder => Some(SharedShape::cylinder(half.y, half.x)),
            Self::Capsule => Some(SharedShape::capsule_y(half.y - half.x, half.x)),
            Self::Rock | Self::Coral => self.sculpture()?.collider(half),
            Self::Mesh => None,
        }
    }

    /// The built-in model that the shape stands for, if it is one of those.
    pub fn sculpture(self) -> Option<&'static Sculpture> {
        match self {
            Self::Rock => Some(&sculptures::ROCK),
            Self::Coral => Some(&sculptures::CORAL),
            _ => None,
        }
    }
}

/// The world bounds of a box about `pose`.
pub fn box_bounds(pose: &Pose, half_extents: DVec3) -> Aabb {
    Aabb::from_half_extents(DVec3::ZERO, half_extents).transform_by(pose)
}

/// The cylinders in `shape`, each with its pose in the shape's axes.
pub fn cylinders_in(shape: &SharedShape) -> impl Iterator<Item = (Pose, &Cylinder)> {
    let parts = shape.as_compound().map_or(&[][..], |compound| compound.shapes());
    let parts = parts.iter().filter_map(|(pose, part)| Some((*pose, part.as_cylinder()?)));
    shape.as_cylinder().map(|cylinder| (Pose::IDENTITY, cylinder)).into_iter().chain(parts)
}
