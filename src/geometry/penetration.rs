//! How far one shape reaches into another.

use rapier3d_f64::parry::query::contact;

use super::{Pose, SharedShape};

/// The length of the shortest move that parts the two shapes. It is 0 if they are apart.
pub fn penetration(pose: &Pose, shape: &SharedShape, other_pose: &Pose, other: &SharedShape) -> f64 {
    contact(pose, &**shape, other_pose, &**other, 0.0).ok().flatten().map_or(0.0, |contact| -contact.dist)
}
