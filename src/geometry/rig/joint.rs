//! The data of a skinned model's skeleton: its joints' transforms, its hierarchy, and each vertex's bone weights.

use glam::{Mat4, Quat, Vec3, Vec4};

/// A node's transform, relative to its parent.
#[derive(Clone, Copy, Debug)]
pub struct Joint {
    pub translation: Vec3,
    pub rotation: Quat,
    pub scale: Vec3,
}

impl Joint {
    pub fn lerp(&self, other: &Self, share: f32) -> Self {
        Self {
            translation: self.translation.lerp(other.translation, share),
            rotation: self.rotation.lerp(other.rotation, share),
            scale: self.scale.lerp(other.scale, share),
        }
    }
}

/// The indices and the weights of the bones that move a vertex.
pub type Influence = ([u16; 4], Vec4);

#[derive(Debug)]
pub struct Skeleton {
    /// The parent of each node. A parent comes before its children.
    pub parents: Vec<Option<usize>>,
    /// The transform of each node in the rest pose.
    pub rest: Vec<Joint>,
    /// Each bone's node and inverse bind matrix.
    pub bones: Vec<(usize, Mat4)>,
}
