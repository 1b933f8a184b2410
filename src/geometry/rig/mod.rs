//! An imported model that can be posed: its skeleton, its skin and its clips.

mod clip;
mod posture;
mod read;

use std::path::Path;

use anyhow::Result;
use glam::{Mat4, Quat, Vec3, Vec4};

use self::clip::Clip;
use self::posture::Landmarks;
pub use self::posture::Posture;
use super::ModelPart;
use super::gltf_file::with_gltf;

/// A node's place in its parent.
#[derive(Clone, Copy, Debug)]
pub struct Joint {
    translation: Vec3,
    rotation: Quat,
    scale: Vec3,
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

/// The bones that move a vertex, and by what shares.
pub type Influence = ([u16; 4], Vec4);

#[derive(Debug)]
pub struct Rig {
    /// Each with an influence for each of its vertices. A mesh without a skin hangs on one bone.
    pub parts: Vec<(ModelPart, Vec<Influence>)>,
    pub clips: Vec<Clip>,
    pub warnings: Vec<String>,
    /// For each node. A parent comes before its children.
    parents: Vec<Option<usize>>,
    rest: Vec<Joint>,
    /// Each is a node, and the mesh's place in that node.
    bones: Vec<(usize, Mat4)>,
    landmarks: Landmarks,
    /// One for each clip, and last one for no clip.
    postures: Vec<Posture>,
}

impl Rig {
    pub fn load(path: &Path) -> Result<Self> {
        with_gltf(path, read::rig)
    }

    /// At `phase`, from 0 to 1, of a `clip`. With none, it is at rest.
    pub fn pose(&self, clip: Option<usize>, phase: f32) -> Vec<Joint> {
        let mut joints = self.rest.clone();
        clip.into_iter().for_each(|clip| self.clips[clip].apply(phase, &mut joints));
        joints
    }

    /// What each bone does to its vertices.
    pub fn bones(&self, joints: &[Joint]) -> Vec<Mat4> {
        let mut placed: Vec<Mat4> = Vec::with_capacity(joints.len());
        for (joint, parent) in joints.iter().zip(&self.parents) {
            let own = Mat4::from_scale_rotation_translation(joint.scale, joint.rotation, joint.translation);
            placed.push(parent.map_or(own, |parent| placed[parent] * own));
        }
        self.bones.iter().map(|(node, mesh)| placed[*node] * *mesh).collect()
    }

    pub fn posture(&self, clip: Option<usize>) -> &Posture {
        &self.postures[clip.unwrap_or(self.clips.len())]
    }

    /// The middle of the body, and of its head if it has one.
    pub fn middle_and_head(&self, bones: &[Mat4]) -> (Vec3, Option<Vec3>) {
        self.landmarks.middle_and_head(bones)
    }
}
