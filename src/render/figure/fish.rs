//! The built-in fish: how it lies and beats its tail, and its body of capsules and ellipsoids.
//!
//! Lengths are in fish lengths. In its own axes its middle is the origin, Z is ahead, Y is up and X is to its left.

use std::f32::consts::TAU;
use std::f64::consts::FRAC_PI_2;

use glam::{DMat3, DQuat, DVec3, FloatExt, Quat, Vec3, Vec4, vec3};

use super::armature::{Armature, Probe, Segment};
use super::clearance::Correction;
use super::solids::NearbySolids;
use super::spine::Spine;
use crate::character::State;
use crate::geometry::{Shape, smoothstep};
use crate::kernel::math::eased_share;
use crate::render::Figure;
use crate::render::shapes::Instance;

pub(super) const BACK: Vec4 = Vec4::new(0.95, 0.23, 0.025, 1.0);
const BELLY: Vec4 = Vec4::new(0.95, 0.82, 0.6, 1.0);
pub(super) const FIN: Vec4 = Vec4::new(1.0, 0.52, 0.06, 1.0);
const PUPIL: Vec4 = Vec4::new(0.01, 0.015, 0.03, 1.0);

/// From the nose to the root of the tail: how far ahead of the middle each section is, and half of its height.
const PROFILE: [(f32, f32); 12] = [
    (0.445, 0.048),
    (0.4, 0.074),
    (0.34, 0.096),
    (0.26, 0.113),
    (0.16, 0.125),
    (0.06, 0.123),
    (-0.03, 0.11),
    (-0.11, 0.092),
    (-0.18, 0.072),
    (-0.24, 0.053),
    (-0.3, 0.036),
    (-0.36, 0.024),
];
/// The body is this share as wide as it is high.
const WIDTH: f32 = 0.68;

/// The tail beats this many times while the fish swims one length, and at least the second many times a second.
const BEATS_PER_LENGTH: f64 = 1.5;
const RESTING_BEAT: f64 = 0.6;
/// The tip of the tail swings this far to each side.
const TAIL_SWING: f32 = 0.1;
/// From its nose to its tail it bends by at most this many radians.
const MAX_BEND: f32 = 1.9;
/// It turns toward its attitude with this time constant, and no faster than this many degrees a second.
const TURN_SECONDS: f64 = 0.06;
const MAX_TURN_RATE: f64 = 600.0;
/// It points this many radians up as it begins to climb out of the water.
const REARING: f64 = 1.2;
/// It settles to a new height in its collider with this time constant.
const SETTLE_SECONDS: f64 = 0.12;

#[derive(Clone, Default)]
pub struct Fish {
    /// The turn from its own axes to the world's. It has none before its first frame.
    turn: Option<DQuat>,
    /// The height of its middle over the character's feet, in lengths.
    level: f64,
    /// The phase of the tail's beat, from 0 to 1.
    pub(super) beat: f64,
    /// The share of a full beat that it swings its tail through.
    vigour: f64,
    spine: Spine,
}

impl Fish {
    /// Moves on by `seconds`, at this `speed` through the water.
    pub fn advance(&mut self, figure: &Figure, speed: f64, seconds: f64) {
        let wanted = attitude(figure);
        let eased = |lag: f64| if self.turn.is_some() { eased_share(seconds, lag) } else { 1.0 };
        let pace = speed / figure.height;
        self.level = self.level.lerp(level(figure), eased(SETTLE_SECONDS));
        self.vigour = self.vigour.lerp(0.3 + 0.7 * smoothstep(pace / 0.8), eased(SETTLE_SECONDS));
        self.beat = (self.beat + (BEATS_PER_LENGTH * pace).max(RESTING_BEAT) * seconds).fract();
        let turn = match self.turn {
            Some(last) => {
                last.rotate_towards(last.slerp(wanted, eased(TURN_SECONDS)), MAX_TURN_RATE.to_radians() * seconds)
            }
            None => wanted,
        };
        self.turn = Some(turn.normalize());
        self.spine.follow(turn * DVec3::Z, pace, seconds);
    }

    /// The fish's parts, in metres from the character's feet and out of solids.
    pub fn pose(
        &self,
        figure: &Figure,
        correction: &mut Correction,
        solids: &NearbySolids,
        seconds: f64,
    ) -> Vec<Instance> {
        let length = figure.height as f32;
        let turn = self.turn.unwrap_or_default().as_quat();
        let middle = Vec3::Y * (self.level as f32 * length);
        let bend = self.spine.bend(middle, length, MAX_BEND);
        let place = |point: Vec3| bend.at(middle + turn * (point + Vec3::X * self.sway(point.z)) * length);

        // The head is the trunk, and the tail hangs on it, so that a wall bends the fish before it shoves it.
        let joints = [(0, 0.15), (0, -0.03), (1, -0.24)];
        let segments = joints.map(|(parent, ahead)| Segment { parent, pivot: place(Vec3::Z * ahead).0 });
        let segment_at = |ahead: f32| joints[1..].iter().filter(|(_, joint)| ahead < *joint).count();
        let mut armature = Armature { segments: segments.into(), probes: Vec::new() };
        for (ahead, radius) in PROFILE.into_iter().chain([(-0.44, 0.05)]) {
            let center = place(Vec3::Z * ahead).0;
            armature.probes.push(Probe { segment: segment_at(ahead), center, radius: radius * length });
        }
        let moved = correction.update(&armature, figure, solids, seconds);

        let posed = |point: Vec3| {
            let (position, bent) = place(point);
            let displacement = &moved[segment_at(point.z)];
            (displacement.apply(position), displacement.turn * bent * turn * self.swing(point.z))
        };
        parts(length, self.beat as f32, &posed)
    }

    /// How far the beat has turned the spine at this distance `ahead`.
    fn swing(&self, ahead: f32) -> Quat {
        Quat::from_rotation_y(((self.sway(ahead + 0.02) - self.sway(ahead - 0.02)) / 0.04).atan())
    }

    /// How far to its left the beat has put the spine at this distance `ahead`. A wave runs back, growing as it goes.
    fn sway(&self, ahead: f32) -> f32 {
        let back = 0.5 - ahead;
        let envelope = 0.2 - 0.8 * back + 1.6 * back * back;
        TAIL_SWING * self.vigour as f32 * envelope * (TAU * (0.9 * back - self.beat as f32)).sin()
    }
}

/// How the fish should lie. It points where the body does, and along the collider where a floor or a wall has turned that.
fn attitude(figure: &Figure) -> DQuat {
    let forward = figure.forward;
    let own = DQuat::from_mat3(&DMat3::from_cols(figure.up.cross(forward), figure.up, forward));
    let banked = own * DQuat::from_rotation_z(figure.bank.to_radians());
    if figure.state == State::Climb {
        return own * DQuat::from_rotation_x(-FRAC_PI_2);
    }
    if let Some(mantle) = figure.mantle {
        // It rears up at the ledge, and flops over it.
        return own * DQuat::from_rotation_x(-REARING * (1.0 - smoothstep(2.0 * mantle.progress - 1.0)));
    }
    if !figure.diving || !figure.follows_collider {
        return banked;
    }
    let axis = figure.capsule.axis;
    let share = smoothstep((figure.tilt().to_degrees() - 45.0) / 40.0) * smoothstep(2.0 * axis.dot(forward));
    DQuat::from_rotation_arc(forward, forward.lerp(axis, share).normalize()) * banked
}

/// The height over the feet at which the fish's middle should be: on the ground, just awash, or where the collider's is.
fn level(figure: &Figure) -> f64 {
    let center = figure.capsule.center(DVec3::ZERO).y / figure.height;
    let awash = figure.immersion - 0.07;
    match figure.state {
        State::Walk if figure.capsule.is_standing() => awash.max(0.13),
        State::Swim if !figure.diving && figure.mantle.is_none() => awash.min(center.max(0.75)),
        _ => center,
    }
}

/// The parts of a fish of this `length`. `posed` takes a point of its own axes to its place and its turn.
fn parts(length: f32, beat: f32, posed: &impl Fn(Vec3) -> (Vec3, Quat)) -> Vec<Instance> {
    let mut parts = trunk(length, posed);
    for part in fins_and_eyes(beat) {
        let (position, rotation) = posed(part.position);
        parts.push(Instance { position, rotation: rotation * part.rotation, scale: part.scale * length, ..part });
    }
    parts
}

/// The parts of a fish that is 1 long, in its own axes, at this phase of its `beat`.
#[cfg(test)]
pub(super) fn swimming_straight(beat: f32) -> Vec<Instance> {
    let fish = Fish { beat: beat.into(), vigour: 0.8, ..Fish::default() };
    parts(1.0, beat, &|point| (point + Vec3::X * fish.sway(point.z), fish.swing(point.z)))
}

/// The body, as a capsule between each two sections, with a paler one a little lower for the belly.
fn trunk(length: f32, posed: &impl Fn(Vec3) -> (Vec3, Quat)) -> Vec<Instance> {
    let mut parts = Vec::new();
    for pair in PROFILE.windows(2) {
        for (color, drop, size) in [(BACK, -0.04, 0.96), (BELLY, 0.1, 0.92)] {
            let end = |(ahead, radius): (f32, f32)| (posed(vec3(0.0, -drop * radius, ahead)).0, radius * size * length);
            let (front, back) = (end(pair[0]), end(pair[1]));
            let along = (front.0 - back.0).normalize_or(Vec3::Z);
            // The capsule's Y runs along the body, and its X is turned to the side, where it is narrow.
            let lying = posed(Vec3::Z * pair[0].0).1 * Quat::from_rotation_x(TAU / 4.0);
            let round = Instance::limb(back, front, color);
            let rotation = Quat::from_rotation_arc(lying * Vec3::Y, along) * lying;
            parts.push(Instance { rotation, scale: round.scale * vec3(WIDTH, 1.0, 1.0), ..round });
        }
    }
    parts
}

/// The parts that are stiff, in the fish's own axes.
fn fins_and_eyes(beat: f32) -> Vec<Instance> {
    let oval =
        |center: Vec3, turn: Quat, radii: Vec3, color: Vec4| Instance::new(Shape::Sphere, center, turn, radii, color);
    let raked = |degrees: f32| Quat::from_rotation_x(degrees.to_radians());
    let mut parts = vec![
        oval(vec3(0.0, 0.068, -0.425), raked(44.0), vec3(0.008, 0.036, 0.115), FIN),
        oval(vec3(0.0, -0.068, -0.425), raked(-44.0), vec3(0.008, 0.036, 0.115), FIN),
        oval(vec3(0.0, 0.135, 0.07), raked(32.0), vec3(0.008, 0.05, 0.11), FIN),
        oval(vec3(0.0, 0.085, -0.15), raked(18.0), vec3(0.006, 0.022, 0.06), FIN),
        oval(vec3(0.0, -0.09, -0.15), raked(-28.0), vec3(0.006, 0.024, 0.06), FIN),
    ];
    for side in [1.0, -1.0] {
        let flap = -0.45 + 0.12 * (TAU * beat).sin();
        let spread = Quat::from_rotation_z(side * flap) * Quat::from_rotation_y(-side * 0.8);
        let root = vec3(side * 0.06, -0.045, 0.24);
        parts.push(oval(root + spread * Vec3::NEG_Z * 0.08, spread, vec3(0.036, 0.007, 0.095), FIN));
        parts.push(oval(vec3(side * 0.047, 0.026, 0.385), Quat::IDENTITY, vec3(0.016, 0.024, 0.024), Vec4::ONE));
        parts.push(oval(vec3(side * 0.055, 0.027, 0.389), Quat::IDENTITY, vec3(0.011, 0.015, 0.015), PUPIL));
    }
    parts
}
