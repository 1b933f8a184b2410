//! Poses a designer's rigged model: blends its clips, and places it where the character is.

use std::f32::consts::FRAC_PI_2;

use glam::{Mat4, Quat, Vec3};

use super::Animation;
use super::stance::HEIGHT;
use crate::character::State;
use crate::geometry::{Joint, Posture, Rig};
use crate::render::Figure;
use crate::scene::ClipRole;
use crate::sim::CharacterModel;

/// How far the middle of the head is above the surface, in heights: at rest, and swimming.
const HEAD_TREADING: f32 = 0.09;
const HEAD_SWIMMING: f32 = 0.04;
/// An upright clip that stands in for a swim is leant this far, in radians.
const SWIMMING_LEAN: f32 = 1.2;

/// Maps a point of the model, turned to face ahead and in metres, to a point relative to the feet.
#[derive(Clone, Copy, Default)]
struct Placement {
    from: Vec3,
    to: Vec3,
    /// The lean and the roll, in radians.
    lean: f32,
    roll: f32,
}

impl Placement {
    fn lerp(&self, other: &Self, share: f32) -> Self {
        let (from, to) = (self.from.lerp(other.from, share), self.to.lerp(other.to, share));
        Self {
            from,
            to,
            lean: self.lean + (other.lean - self.lean) * share,
            roll: self.roll + (other.roll - self.roll) * share,
        }
    }
}

/// The skinning matrix of each bone, which takes its vertices to metres from the feet.
pub fn posed(rig: &Rig, character_model: &CharacterModel, figure: &Figure, animation: &Animation) -> Vec<Mat4> {
    let settings = &character_model.settings;
    let rest = rig.posture(None);
    let height = figure.height as f32;
    let scale = settings.scale.map_or(height / rest.length, |scale| scale as f32);
    let fitted = Mat4::from_scale(Vec3::splat(scale)) * Mat4::from_rotation_y(settings.turn.to_radians() as f32);
    let seconds_of =
        |role: ClipRole| character_model.clips[role as usize].map_or(1.0, |clip| rig.clips[clip].seconds.into());

    let mut joints = rig.pose(None, 0.0);
    let mut placement = Placement::default();
    let mut total = 0.0;
    let mut afloat = 0.0;
    for (role, weight, phase) in animation.roles(seconds_of).into_iter().filter(|(_, weight, _)| *weight > 1e-3) {
        let clip = character_model.clips[role as usize];
        let weight = weight as f32;
        let phase = phase as f32;
        let pose = rig.pose(clip, phase);
        let posture = rig.posture(clip);
        // A climb's root motion is too uneven to take out by its phase.
        let middle = if role == ClipRole::Mantle {
            rig.middle_and_head(&rig.bones(&pose)).0
        } else {
            posture.middle + posture.travel * phase
        };
        let standing = (posture.middle.y - rest.floor) * scale;
        let (lean, level) = attitude(role, posture, standing, scale, figure, animation);
        let stands = matches!(role, ClipRole::Idle | ClipRole::Walk | ClipRole::Run);
        let ahead = if stands { fitted.transform_vector3(posture.middle - rest.middle) } else { Vec3::ZERO };
        let roll = if matches!(role, ClipRole::Swim | ClipRole::Dive | ClipRole::Dash) {
            animation.bank.to_radians() as f32
        } else {
            0.0
        };
        let (to, lean) = if role == ClipRole::Mantle {
            // The model keeps as close to the ledge as the built-in figure does, and a borrowed clip leans as that
            // figure does.
            let stance = animation.mantle_stance(figure);
            let is_borrowed = character_model.clips.iter().filter(|it| **it == clip).count() > 1;
            (stance.pelvis * height / HEIGHT, if is_borrowed { (stance.lean - posture.lean).max(0.0) } else { 0.0 })
        } else {
            (ahead.with_y(level), lean)
        };
        total += weight;
        afloat += if matches!(role, ClipRole::Tread | ClipRole::Swim) { weight } else { 0.0 };
        placement =
            placement.lerp(&Placement { from: fitted.transform_point3(middle), to, lean, roll }, weight / total);
        joints = joints.iter().zip(&pose).map(|(blend, own)| Joint::lerp(blend, own, weight / total)).collect();
    }
    let turn = Quat::from_rotation_z(placement.roll) * Quat::from_rotation_x(placement.lean);
    let mut placed =
        Mat4::from_rotation_translation(turn, placement.to) * Mat4::from_translation(-placement.from) * fitted;
    let bones = rig.bones(&joints);
    if is_at_surface(figure)
        && let Some(head) = rig.middle_and_head(&bones).1
    {
        let sunk = (figure.immersion as f32 + HEAD_SWIMMING / 2.0) * height - placed.transform_point3(head).y;
        placed = Mat4::from_translation(Vec3::Y * sunk.max(0.0) * afloat / total) * placed;
    }
    let placed = Mat4::from_rotation_y(figure.facing.to_radians() as f32)
        * Mat4::from_translation(settings.offset.as_vec3())
        * placed;
    bones.into_iter().map(|bone| placed * bone).collect()
}

fn is_at_surface(figure: &Figure) -> bool {
    figure.state == State::Swim && !figure.diving
}

/// How much further than its clip the body leans in a role, and the height of its middle over the feet.
fn attitude(
    role: ClipRole,
    posture: &Posture,
    standing: f32,
    scale: f32,
    figure: &Figure,
    animation: &Animation,
) -> (f32, f32) {
    let height = figure.height as f32;
    let surface = figure.immersion as f32 * height;
    let is_upright = posture.lean < FRAC_PI_2 / 2.0;
    let floating = |lean: f32, clearance: f32| {
        let to_head = posture.head.map(|head| head.distance(posture.middle) * scale);
        // Without a head, the top of an upright body stands for one, and a long body lies awash.
        let to_head = to_head.unwrap_or(if is_upright { 0.43 * height } else { 0.0 });
        let clearance = if is_upright || posture.head.is_some() { clearance } else { -HEAD_SWIMMING };
        (lean, surface + clearance * height - to_head * (posture.lean + lean).cos())
    };
    match role {
        ClipRole::Tread if is_at_surface(figure) => floating(0.0, HEAD_TREADING),
        ClipRole::Tread => (0.0, figure.stature as f32 / 2.0),
        ClipRole::Swim => floating(if is_upright { SWIMMING_LEAN - posture.lean } else { 0.0 }, HEAD_SWIMMING),
        ClipRole::Dive | ClipRole::Dash => {
            (FRAC_PI_2 - posture.lean - animation.pitch.to_radians() as f32, animation.middle as f32 * height)
        }
        // A swim clip that stands in on land has its own floor.
        _ => (0.0, standing.max((posture.middle.y - posture.floor) * scale)),
    }
}
