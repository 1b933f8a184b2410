//! Builds the built-in human's body from capsules and ellipsoids, posed by a stance.

use glam::{FloatExt, Quat, Vec3, Vec4, vec3};

use super::Animation;
use super::armature::{Armature, Probe, Segment};
use super::solids::NearbySolids;
use super::stance::{HEIGHT, SIDES, Stance};
use crate::geometry::{Shape, smoothstep};
use crate::render::objects::{ObjectBatches, Shading};
use crate::render::shapes::{Instance, PrimitiveMesh};
use crate::render::view::RenderView;
use crate::render::{Figure, Rgba};

pub(super) const SUIT: Vec4 = Vec4::new(0.95, 0.21, 0.03, 1.0);
const LIMB: Vec4 = Vec4::new(0.8, 0.66, 0.52, 1.0);
const TRIM: Vec4 = Vec4::new(0.025, 0.04, 0.075, 1.0);
/// A part fades out between these distances from the eye, in heights.
pub(super) const NEAR_FADE: (f64, f64) = (0.35, 0.65);

/// The chest arches about this point of the spine, and solids tilt the whole body about it.
const WAIST: Vec3 = Vec3::new(0.0, 0.14, 0.0);

/// The figure's parts, in metres from its feet and out of solids.
pub(super) fn pose(figure: &Figure, animation: &mut Animation, solids: &NearbySolids, seconds: f64) -> Vec<Instance> {
    let stance = animation.stance(figure);
    let scale = figure.height as f32 / HEIGHT;
    let (collider, foot) = animation.collider_axes(figure);
    let pelvis = foot + collider * stance.pelvis * scale;
    let turn = collider * Quat::from_rotation_x(stance.lean) * Quat::from_rotation_y(stance.roll);
    let spine = animation.bend(pelvis, figure.height as f32);
    let bent = |point: Vec3| spine.at(pelvis + turn * point * scale);
    let place = |point: Vec3| bent(point).0;

    let (mut segments, mut parts) = build(&stance);
    for segment in &mut segments {
        segment.pivot = place(segment.pivot);
    }
    let mut armature = Armature { segments, probes: Vec::new() };
    for (segment, part) in &mut parts {
        let (position, bend) = bent(part.position);
        part.position = position;
        part.rotation = bend * turn * part.rotation;
        part.scale *= scale;
        part.stretch *= scale;
        armature.probes.extend(probes_in(part, *segment));
    }
    armature.add_tail(pelvis, place(Vec3::NEG_Y * 0.75 * animation.prone()), 0.11 * scale);

    let moved = animation.correction.update(&armature, figure, solids, seconds);
    let chest = moved[0].apply(place(Vec3::Y * 0.4));
    animation.tuck.feel(solids, chest, moved[0].turn * turn, scale, seconds as f32);
    let corrected = |(segment, part): (usize, Instance)| Instance {
        position: moved[segment].apply(part.position),
        rotation: moved[segment].turn * part.rotation,
        ..part
    };
    parts.into_iter().map(corrected).collect()
}

/// A row of balls that fills a `part`.
fn probes_in(part: &Instance, segment: usize) -> impl Iterator<Item = Probe> {
    let radius = part.scale.max_element();
    let gaps = (part.stretch / radius).ceil();
    (0..=gaps as usize).map(move |index| {
        let along = 2.0 * index as f32 / gaps.max(1.0) - 1.0;
        let center = part.position + part.rotation * Vec3::Y * part.stretch * along;
        Probe { segment, center, radius: radius * (1.0 + part.taper * along) }
    })
}

/// The segments of a body in this `stance`, and its parts with the segment of each, in the body's axes.
pub(super) fn build(stance: &Stance) -> (Vec<Segment>, Vec<(usize, Instance)>) {
    let limb = Instance::limb;
    let oval =
        |center: Vec3, turn: Quat, radii: Vec3, color: Vec4| Instance::new(Shape::Sphere, center, turn, radii, color);
    let arch = Quat::from_rotation_x(-stance.arch);
    let arched = |point: Vec3| WAIST + arch * (point - WAIST);
    let chest = Quat::from_rotation_y(stance.twist);
    let hips = Quat::from_rotation_y(0.35 * stance.twist);
    let nod = arch * Quat::from_rotation_x(stance.nod) * hips;
    let head = arched(Vec3::Y * 0.585) + nod * vec3(0.0, 0.135, 0.015);
    let flattened =
        |round: Instance, turn: Quat| Instance { rotation: turn, scale: round.scale * vec3(1.3, 0.9, 0.86), ..round };
    let collar = |side: f32| (arched(chest * vec3(0.17 * side, 0.465, 0.0)), 0.062);
    let trunk = [
        flattened(limb((Vec3::Y * 0.02, 0.128), (Vec3::Y * 0.1, 0.112), TRIM), hips),
        flattened(limb((arched(Vec3::Y * 0.2), 0.112), (arched(Vec3::Y * 0.42), 0.14), SUIT), arch * chest),
        limb(collar(1.0), collar(-1.0), SUIT),
        limb((arched(Vec3::Y * 0.52), 0.056), (head, 0.046), LIMB),
        oval(head, nod, vec3(0.098, 0.122, 0.11), LIMB),
        oval(head + nod * vec3(0.0, 0.03, -0.012), nod, vec3(0.103, 0.103, 0.113), SUIT),
        oval(head + nod * vec3(0.0, 0.012, 0.066), nod, vec3(0.088, 0.038, 0.058), TRIM),
    ];
    let mut segments = vec![Segment { parent: 0, pivot: WAIST }];
    let mut parts = Vec::from(trunk.map(|part| (0, part)));
    for (index, side) in SIDES.into_iter().enumerate() {
        let shoulder = arched(chest * vec3(0.185 * side, 0.455, 0.0));
        let (elbow, wrist) = bend(shoulder, arched(stance.hands[index]), arch * stance.elbows[index], 0.275);
        let fingers = wrist + (wrist - elbow).normalize() * 0.085;
        let hip = hips * vec3(0.088 * side, -0.01, 0.0);
        // The knee bends at right angles to the leg, so that it does not flip as a foot comes up in front.
        let forward = (stance.ankles[index] - hip).cross(Vec3::X).normalize_or(Vec3::Z);
        let (knee, ankle) = bend(hip, stance.ankles[index], forward + Vec3::X * side * (0.15 + stance.splay), 0.428);
        let flat = Quat::from_rotation_x(-stance.lean) * vec3(0.12 * side, -0.25, 1.0);
        let toe = ankle + flat.lerp((ankle - knee).normalize() + Vec3::Z * 0.3, stance.toes).normalize() * 0.15;
        let [arm, forearm, thigh, shin] = [0, 1, 2, 3].map(|offset| segments.len() + offset);
        let joints = [(0, shoulder), (arm, elbow), (0, hip), (thigh, knee)];
        segments.extend(joints.map(|(parent, pivot)| Segment { parent, pivot }));
        parts.extend([
            (arm, limb((shoulder, 0.06), (shoulder.lerp(elbow, 0.4), 0.054), SUIT)),
            (arm, limb((shoulder, 0.055), (elbow, 0.044), LIMB)),
            (forearm, limb((elbow, 0.045), (wrist, 0.031), LIMB)),
            (forearm, limb((wrist, 0.036), (fingers, 0.032), TRIM)),
            (thigh, limb((hip, 0.093), (hip.lerp(knee, 0.5), 0.078), TRIM)),
            (thigh, limb((hip, 0.082), (knee, 0.06), LIMB)),
            (shin, limb((knee, 0.061), (ankle, 0.039), LIMB)),
            (shin, limb((ankle, 0.05), (toe, 0.038), SUIT)),
        ]);
    }
    (segments, parts)
}

/// Adds the figure's posed `parts` to `objects`. With a `ghost` colour it is translucent and casts no shadow.
pub fn add_figure(
    objects: &mut ObjectBatches,
    view: &RenderView,
    figure: &Figure,
    parts: &[Instance],
    ghost: Option<Rgba>,
) {
    let form =
        PrimitiveMesh::of(Shape::Capsule, 0.05 * figure.height / view.eye().distance(figure.feet).max(figure.height));
    let ghost = ghost.map(ghost_color);
    for part in parts {
        let position = view.local(figure.feet) + part.position;
        // A swimmer's legs reach a camera that its head is still well clear of.
        let range = f64::from(position.distance(view.local(view.eye()))) / figure.height;
        let opacity = figure.opacity * smoothstep(f64::inverse_lerp(NEAR_FADE.0, NEAR_FADE.1, range));
        let shading = match ghost {
            Some(_) => Shading::Ghost,
            None if opacity == 0.0 => Shading::Unseen,
            None if opacity < 1.0 => Shading::Fading,
            None => Shading::Uncut,
        };
        let color = ghost.unwrap_or(part.color.with_w(opacity as f32));
        objects.add(shading, form, Instance { position, color, ..*part });
    }
}

pub(super) fn ghost_color([red, green, blue, opacity]: Rgba) -> Vec4 {
    Vec4::new(red * red, green * green, blue * blue, opacity)
}

/// Two-bone inverse kinematics: the middle joint and the end of a limb with bones of `length`, from `root` toward
/// `target`.
fn bend(root: Vec3, target: Vec3, toward: Vec3, length: f32) -> (Vec3, Vec3) {
    let reach = (target - root).clamp_length_max(1.998 * length);
    let aside = toward.reject_from(reach).normalize_or(Vec3::Z);
    (root + reach / 2.0 + aside * (length * length - reach.length_squared() / 4.0).sqrt(), root + reach)
}
