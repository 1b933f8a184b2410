//! `Rig`: an imported, skinned character model with its skeleton and animation clips. It computes poses and skinning
//! matrices.

mod clip;
mod joint;
mod limbs;
mod posture;

use std::f32::consts::FRAC_PI_2;

use glam::{Mat4, Vec3, Vec3Swizzles};

pub use clip::{Channel, Clip, unit_rotation};
pub use joint::{Influence, Joint, Skeleton};
pub use limbs::Limbs;
pub use posture::Posture;

use self::posture::{Landmarks, bounds, skinned};
use super::ModelPart;

/// A clip's posture is the mean of this many phases.
const PHASES: u8 = 8;

#[derive(Debug)]
pub struct Rig {
    /// Each submesh, with an influence for each of its vertices. A mesh without a skin is bound to one bone.
    pub parts: Vec<(ModelPart, Vec<Influence>)>,
    pub clips: Vec<Clip>,
    pub warnings: Vec<String>,
    pub limbs: Limbs,
    skeleton: Skeleton,
    landmarks: Landmarks,
    /// The posture of each clip, followed by that of the rest pose.
    postures: Vec<Posture>,
}

impl Rig {
    /// `is_head` says, for each of the skeleton's bones, whether it belongs to the head.
    pub fn new(
        parts: Vec<(ModelPart, Vec<Influence>)>,
        skeleton: Skeleton,
        is_head: &[bool],
        clips: Vec<Clip>,
        warnings: Vec<String>,
    ) -> Self {
        let landmarks = Landmarks::of(&parts, is_head);
        let mut rig =
            Self { parts, clips, warnings, limbs: Limbs::default(), skeleton, landmarks, postures: Vec::new() };
        flip_mirrored_triangles(&mut rig);
        rig.postures = (0..rig.clips.len()).map(Some).chain([None]).map(|clip| measure_posture(&rig, clip)).collect();
        let nodes = rig.nodes(&rig.skeleton.rest);
        rig.limbs = Limbs::of(&rig.parts, &rig.skeleton, &nodes, is_head, rig.posture(None).length);
        rig
    }

    /// The joints at `phase`, from 0 to 1, of a `clip`. Without a clip, this is the rest pose.
    pub fn pose(&self, clip: Option<usize>, phase: f32) -> Vec<Joint> {
        let mut joints = self.skeleton.rest.clone();
        if let Some(clip) = clip {
            self.clips[clip].apply(phase, &mut joints);
        }
        joints
    }

    /// The matrix that takes each node's axes to the model's.
    pub fn nodes(&self, joints: &[Joint]) -> Vec<Mat4> {
        let mut placed: Vec<Mat4> = Vec::with_capacity(joints.len());
        for (joint, parent) in joints.iter().zip(&self.skeleton.parents) {
            let own = Mat4::from_scale_rotation_translation(joint.scale, joint.rotation, joint.translation);
            placed.push(parent.map_or(own, |parent| placed[parent] * own));
        }
        placed
    }

    /// The skinning matrix of each bone.
    pub fn bones(&self, joints: &[Joint]) -> Vec<Mat4> {
        self.skin(&self.nodes(joints))
    }

    /// The same, for `nodes` that have been placed already.
    pub fn skin(&self, nodes: &[Mat4]) -> Vec<Mat4> {
        self.skeleton.bones.iter().map(|(node, mesh)| nodes[*node] * *mesh).collect()
    }

    pub fn posture(&self, clip: Option<usize>) -> &Posture {
        &self.postures[clip.unwrap_or(self.clips.len())]
    }

    /// The middle of the body, and of its head if it has one.
    pub fn middle_and_head(&self, bones: &[Mat4]) -> (Vec3, Option<Vec3>) {
        self.landmarks.middle_and_head(bones)
    }
}

/// A bone that mirrors its triangles turns them inside out, so they are wound the other way to begin with.
fn flip_mirrored_triangles(rig: &mut Rig) {
    let is_mirrored: Vec<bool> = rig.bones(&rig.skeleton.rest).iter().map(|bone| bone.determinant() < 0.0).collect();
    for (part, influences) in &mut rig.parts {
        for triangle in &mut part.triangles {
            let (bones, shares) = influences[triangle[0] as usize];
            if is_mirrored[usize::from(bones[shares.max_position()])] {
                triangle.swap(1, 2);
            }
        }
    }
}

/// Measures where the body is, and how it leans, in a `clip` or else in the rest pose.
fn measure_posture(rig: &Rig, clip: Option<usize>) -> Posture {
    let bones = |phase: f32| rig.bones(&rig.pose(clip, phase));
    let first = bones(0.0);
    let middle_and_head_at = |phase: f32| rig.middle_and_head(&bones(phase));
    let (start_middle, _) = middle_and_head_at(0.0);
    let (end_middle, _) = middle_and_head_at(1.0);
    let travel = end_middle - start_middle;
    let mut middle = Vec3::ZERO;
    let mut head = Some(Vec3::ZERO);
    for phase in (0..PHASES).map(|step| f32::from(step) / f32::from(PHASES)) {
        let (middle_now, head_now) = middle_and_head_at(phase);
        let share = |place: Vec3| (place - travel * phase) / f32::from(PHASES);
        middle += share(middle_now);
        head = head.zip(head_now).map(|(sum, place)| sum + share(place));
    }
    // The rest pose sets the model's size, so it is measured from every vertex.
    let all_vertices = |(part, influences): &(ModelPart, Vec<Influence>)| {
        part.positions.iter().copied().zip(influences.clone()).collect::<Vec<_>>()
    };
    let points =
        if clip.is_none() { rig.parts.iter().flat_map(all_vertices).collect() } else { rig.landmarks.body.clone() };
    let (low, high) = bounds(skinned(&points, &first)).unwrap_or_default();
    let height = high.y - low.y;
    let reach = (high - low).xz().max_element();
    // Arms that are spread are a little wider than a body is tall.
    let is_long = reach > 1.25 * height;
    let to_head = head.and_then(|head| (head - middle).try_normalize());
    let lean = to_head.map_or(if is_long { FRAC_PI_2 } else { 0.0 }, |way| libm::acosf(way.y.clamp(0.0, 1.0)));
    Posture { middle, head, travel, lean, floor: low.y, length: if is_long { reach } else { height } }
}
