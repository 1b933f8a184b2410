//! Poses a designer's rigged model: blends its clips, and places it where the character is.

use std::f32::consts::FRAC_PI_2;

use glam::{DVec2, FloatExt, Mat4, Quat, Vec3};

use super::Animation;
use super::armature::{Armature, Probe, Segment};
use super::solids::NearbySolids;
use super::stance::HEIGHT;
use crate::geometry::{Joint, Posture, Rig, look_vector, smoothstep};
use crate::render::Figure;
use crate::scene::ClipRole;
use crate::sim::CharacterModel;

/// How far the middle of the head is above the surface, in heights: at rest, and swimming.
const HEAD_TREADING: f32 = 0.09;
const HEAD_SWIMMING: f32 = 0.04;
/// An upright clip that stands in for a swim is leant this far, in radians.
const SWIMMING_LEAN: f32 = 1.2;
/// In place of an arch, a diver's whole body is raised from its path by this many radians.
pub(super) const DIVING_TRIM: f32 = 0.38;
/// A rig's balls only roughly fit its skin. They grow by the first of these many heights, so that the skin stays clear,
/// and on foot they shrink by the second, so that the soles reach the ground.
const SKIN: f32 = 0.006;
const SOLE: f32 = 0.025;

/// Maps a point of the model, turned to face ahead and in metres, to a point in the collider's axes.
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

/// The skinning matrix of each bone, which takes its vertices to metres from the feet, and out of solids.
pub fn pose(
    rig: &Rig,
    character_model: &CharacterModel,
    figure: &Figure,
    animation: &mut Animation,
    solids: &NearbySolids,
    seconds: f64,
) -> Vec<Mat4> {
    let height = figure.height as f32;
    let (joints, placed) = animate(rig, character_model, figure, animation);
    let scale = placed.x_axis.length();
    let mut nodes = rig.nodes(&joints);
    let middle = placed.transform_point3(rig.middle_and_head(&rig.skin(&nodes)).0);
    let bend = animation.bend(middle, rig.posture(None).length * scale);
    let unplaced = placed.inverse();
    for node in &mut nodes {
        *node = unplaced * bend.matrix_at(placed.transform_point3(node.w_axis.truncate())) * placed * *node;
    }
    let bones = rig.skin(&nodes);
    let mut armature = Armature { segments: vec![Segment { parent: 0, pivot: Vec3::ZERO }], probes: Vec::new() };
    for &(node, parent) in &rig.limbs.joints {
        armature.segments.push(Segment { parent, pivot: placed.transform_point3(nodes[node].w_axis.truncate()) });
    }
    let padding = SKIN.lerp(-SOLE, animation.on_foot()) * height;
    for ball in &rig.limbs.balls {
        armature.probes.push(Probe {
            segment: rig.limbs.segments[ball.bone],
            center: placed.transform_point3(bones[ball.bone].transform_point3(ball.center)),
            radius: (ball.radius * scale + padding).max(0.001 * height),
        });
    }
    // The middle of a bent body's bounds may be outside it, so the trunk turns about its own centroid.
    let mut sum = Vec3::ZERO;
    let mut volume = 1e-12;
    for probe in armature.probes.iter().filter(|probe| probe.segment == 0) {
        sum += probe.center * probe.radius.powi(3);
        volume += probe.radius.powi(3);
    }
    let pivot = sum / volume;
    armature.segments[0].pivot = pivot;
    if let (middle, Some(head)) = rig.middle_and_head(&bones) {
        let length = rig.posture(None).length * scale;
        let shins = placed.transform_point3(middle)
            - placed.transform_vector3(head - middle).normalize_or_zero() * 0.36 * length;
        armature.add_tail(pivot, pivot.lerp(shins, animation.prone()), 0.05 * length * animation.prone());
    }

    let moved = animation.correction.update(&armature, figure, solids, seconds);
    let corrected = |(bone, segment): (&Mat4, &usize)| {
        let moved = &moved[*segment];
        Mat4::from_rotation_translation(moved.turn, moved.apply(Vec3::ZERO)) * placed * *bone
    };
    bones.iter().zip(&rig.limbs.segments).map(corrected).collect()
}

/// The joints of the blended clips, and the matrix that takes the model to metres from the feet.
fn animate(rig: &Rig, character_model: &CharacterModel, figure: &Figure, animation: &Animation) -> (Vec<Joint>, Mat4) {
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
        let roll =
            if matches!(role, ClipRole::Swim | ClipRole::Dive | ClipRole::Dash) { animation.roll(figure) } else { 0.0 };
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
    let spine = if figure.follows_collider { Vec3::Y } else { look_vector(DVec2::Y * animation.pitch).as_vec3() };
    let turn = Quat::from_axis_angle(spine, placement.roll) * Quat::from_rotation_x(placement.lean);
    let (collider, foot) = animation.collider_axes(figure);
    let mut placed = Mat4::from_rotation_translation(collider, foot)
        * Mat4::from_rotation_translation(turn, placement.to)
        * Mat4::from_translation(-placement.from)
        * fitted;
    // A collider that tips into a dive takes the head under with it.
    let head_up = smoothstep(figure.capsule.axis.y / 0.2);
    let afloat = (animation.afloat * head_up) as f32 * afloat / total;
    if afloat > 1e-3
        && let Some(head) = rig.middle_and_head(&rig.bones(&joints)).1
    {
        let sunk = (figure.immersion as f32 + HEAD_SWIMMING / 2.0) * height - placed.transform_point3(head).y;
        placed = Mat4::from_translation(Vec3::Y * sunk.max(0.0) * afloat) * placed;
    }
    let offset = Quat::from_rotation_y(figure.facing.to_radians() as f32) * settings.offset.as_vec3();
    (joints, Mat4::from_translation(offset) * placed)
}

/// How much further than its clip the body leans in a role, and how far its middle is along the collider.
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
    let middle = figure.capsule.height as f32 / 2.0;
    let trim = if role == ClipRole::Dive && posture.head.is_some() { DIVING_TRIM * animation.arch.amount } else { 0.0 };
    // A long model already lies level, so it must not tip over as the collider lies down.
    let level = if is_upright { 0.0 } else { -posture.lean.min(figure.tilt() as f32) };
    match role {
        ClipRole::Tread => (level, middle.lerp(floating(0.0, HEAD_TREADING).1, animation.afloat as f32)),
        ClipRole::Swim | ClipRole::Dive | ClipRole::Dash if figure.follows_collider => (-posture.lean - trim, middle),
        ClipRole::Swim => floating(if is_upright { SWIMMING_LEAN - posture.lean } else { 0.0 }, HEAD_SWIMMING),
        ClipRole::Dive | ClipRole::Dash => {
            (FRAC_PI_2 - posture.lean - trim - animation.pitch.to_radians() as f32, animation.middle as f32 * height)
        }
        // A swim clip that stands in on land has its own floor.
        _ => (level, standing.max((posture.middle.y - posture.floor) * scale)),
    }
}
