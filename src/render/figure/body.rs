//! Builds the built-in figure's body from capsules and ellipsoids, posed by a stance.

use glam::{FloatExt, Quat, Vec3, Vec4, vec3};

use super::Animation;
use super::stance::{HEIGHT, SIDES};
use crate::geometry::{Shape, smoothstep};
use crate::render::objects::{ObjectBatches, Shading};
use crate::render::shapes::{Instance, PrimitiveMesh};
use crate::render::view::RenderView;
use crate::render::{Figure, Rgba};

const SUIT: Vec4 = Vec4::new(0.95, 0.21, 0.03, 1.0);
const LIMB: Vec4 = Vec4::new(0.8, 0.66, 0.52, 1.0);
const TRIM: Vec4 = Vec4::new(0.025, 0.04, 0.075, 1.0);
/// A part fades out between these distances from the eye, in heights.
pub(super) const NEAR_FADE: (f64, f64) = (0.35, 0.65);

/// Adds the figure to `objects`. With a `ghost` colour it is translucent and casts no shadow.
pub fn add_figure(
    objects: &mut ObjectBatches,
    view: &RenderView,
    figure: &Figure,
    animation: &Animation,
    ghost: Option<Rgba>,
) {
    let stance = animation.stance(figure);
    let scale = figure.height as f32 / HEIGHT;
    let facing = Quat::from_rotation_y(figure.facing.to_radians() as f32);
    let pelvis = view.local(figure.feet) + facing * stance.pelvis * scale;
    let turn = facing * Quat::from_rotation_x(stance.lean) * Quat::from_rotation_y(stance.roll);
    let mut parts = Vec::new();
    let limb = Instance::limb;
    let oval =
        |center: Vec3, turn: Quat, radii: Vec3, color: Vec4| Instance::new(Shape::Sphere, center, turn, radii, color);

    let chest = Quat::from_rotation_y(stance.twist);
    let hips = Quat::from_rotation_y(0.35 * stance.twist);
    let neck = Vec3::Y * 0.585;
    let nod = Quat::from_rotation_x(stance.nod) * hips;
    let head = neck + nod * vec3(0.0, 0.135, 0.015);
    let trunk = |from: (f32, f32), to: (f32, f32), turn: Quat, color: Vec4| {
        let round = limb((Vec3::Y * from.0, from.1), (Vec3::Y * to.0, to.1), color);
        Instance { rotation: turn, scale: round.scale * vec3(1.3, 0.9, 0.86), ..round }
    };
    parts.extend([
        trunk((0.02, 0.128), (0.1, 0.112), hips, TRIM),
        trunk((0.2, 0.112), (0.42, 0.14), chest, SUIT),
        limb((chest * vec3(0.17, 0.465, 0.0), 0.062), (chest * vec3(-0.17, 0.465, 0.0), 0.062), SUIT),
        limb((Vec3::Y * 0.52, 0.056), (head, 0.046), LIMB),
        oval(head, nod, vec3(0.098, 0.122, 0.11), LIMB),
        oval(head + nod * vec3(0.0, 0.03, -0.012), nod, vec3(0.103, 0.103, 0.113), SUIT),
        oval(head + nod * vec3(0.0, 0.012, 0.066), nod, vec3(0.088, 0.038, 0.058), TRIM),
    ]);
    for (index, side) in SIDES.into_iter().enumerate() {
        let shoulder = chest * vec3(0.185 * side, 0.455, 0.0);
        let (elbow, wrist) = bend(shoulder, stance.hands[index], stance.elbows[index], 0.275);
        let fingers = wrist + (wrist - elbow).normalize() * 0.085;
        let hip = hips * vec3(0.088 * side, -0.01, 0.0);
        let (knee, ankle) = bend(hip, stance.ankles[index], vec3(0.15 * side, 0.1, 1.0), 0.428);
        let flat = Quat::from_rotation_x(-stance.lean) * vec3(0.12 * side, -0.25, 1.0);
        let toe = ankle + flat.lerp((ankle - knee).normalize() + Vec3::Z * 0.3, stance.toes).normalize() * 0.15;
        parts.extend([
            limb((shoulder, 0.06), (shoulder.lerp(elbow, 0.4), 0.054), SUIT),
            limb((shoulder, 0.055), (elbow, 0.044), LIMB),
            limb((elbow, 0.045), (wrist, 0.031), LIMB),
            limb((wrist, 0.036), (fingers, 0.032), TRIM),
            limb((hip, 0.093), (hip.lerp(knee, 0.5), 0.078), TRIM),
            limb((hip, 0.082), (knee, 0.06), LIMB),
            limb((knee, 0.061), (ankle, 0.039), LIMB),
            limb((ankle, 0.05), (toe, 0.038), SUIT),
        ]);
    }

    let form =
        PrimitiveMesh::of(Shape::Capsule, 0.05 * figure.height / view.eye().distance(figure.feet).max(figure.height));
    let ghost = ghost.map(ghost_color);
    for part in parts {
        let position = pelvis + turn * part.position * scale;
        // A swimmer's legs reach a camera that its head is still well clear of.
        let range = f64::from(position.distance(view.local(view.eye()))) / figure.height;
        let opacity = figure.opacity * smoothstep(f64::inverse_lerp(NEAR_FADE.0, NEAR_FADE.1, range));
        let shading = match ghost {
            Some(_) => Shading::Ghost,
            None if opacity == 0.0 => Shading::Unseen,
            None if opacity < 1.0 => Shading::Fading,
            None => Shading::Smooth,
        };
        let placed = Instance {
            position,
            rotation: turn * part.rotation,
            scale: part.scale * scale,
            stretch: part.stretch * scale,
            color: ghost.unwrap_or(part.color.with_w(opacity as f32)),
            ..part
        };
        objects.add(shading, form, placed);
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
