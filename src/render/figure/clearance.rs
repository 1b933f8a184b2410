//! Keeps a posed figure out of solids, by bending its limbs and by shifting and tilting its trunk.
//!
//! The correction carries over from frame to frame. Each frame relaxes it a little, and then pushes the figure out of
//! whatever that and the animation have put it in. So contacts stay shallow, and the pose stays continuous.

use glam::{DVec3, Quat, Vec3};

use super::armature::{Armature, Displacement, Probe};
use super::solids::{NearbySolids, Plane};
use crate::render::Figure;

/// The correction relaxes with this time constant, and turns no faster than this many radians a second.
const RELAX_SECONDS: f32 = 0.15;
const MAX_RELAX_RATE: f32 = 4.0;
/// A longer frame relaxes no further, since that could put a limb through a thin wall.
const MAX_STEP_SECONDS: f32 = 0.04;
/// How readily the trunk, an upper limb and a lower limb turn, where the trunk's shift is 1. Lengths are in heights.
const MOBILITY: [f32; 3] = [13.0, 1200.0, 3000.0];
/// One push turns a joint by at most this many radians, since a straight limb has almost no leverage.
const MAX_PUSH: f32 = 0.15;
/// A limb's joint bends at most this many radians from its animation.
const MAX_BEND: f32 = 2.0;
/// Planes are gathered this many times at most, and each set is gone through this many times.
const ROUNDS: usize = 5;
const ITERATIONS: usize = 12;
/// Planes are gathered within this many heights of a ball, and an overlap of this many heights is let be.
const MARGIN: f32 = 0.05;
const TOLERANCE: f32 = 0.0005;
/// A solid adds at most this many heights a second to a limb's speed. A limb that is hooked on a thin edge is therefore
/// drawn off it over a few frames, where it would otherwise snap.
const MAX_FLING_SPEED: f32 = 5.0;

/// How far solids have moved the figure from its animation.
#[derive(Clone, Default)]
pub struct Correction {
    shift: Vec3,
    /// Each segment's turn, relative to its parent's.
    turns: Vec<Quat>,
    /// The position of the feet in the last frame.
    feet: DVec3,
    /// The ball at the tip of each segment, and where it was from the feet in the last frame.
    tips: Vec<(usize, Vec3)>,
}

impl Correction {
    /// Moves on by `seconds`, and returns the displacement of each of the armature's segments.
    pub fn update(
        &mut self,
        armature: &Armature,
        figure: &Figure,
        solids: &NearbySolids,
        seconds: f64,
    ) -> Vec<Displacement> {
        let has_teleported = self.feet.distance(figure.feet) > figure.height + figure.velocity.length() * seconds;
        if has_teleported || self.turns.len() != armature.segments.len() || !self.shift.is_finite() {
            self.shift = Vec3::ZERO;
            self.turns = vec![Quat::IDENTITY; armature.segments.len()];
            self.tips.clear();
        }
        self.feet = figure.feet;
        self.relax((seconds as f32).min(MAX_STEP_SECONDS));
        if !solids.is_empty() {
            let unpushed = self.clone();
            // The trunk goes first, so that the limbs start from open space.
            self.push_out(armature, 1, figure, solids);
            self.push_out(armature, armature.segments.len(), figure, solids);
            // A paused figure still leaves a solid that is moved into it.
            if seconds > 0.0 {
                self.limit_flings(armature, &unpushed, MAX_FLING_SPEED * (figure.height * seconds) as f32);
            }
        }
        let moved = self.displacements(armature);
        self.tips.clear();
        for index in armature.tips().into_iter().flatten() {
            let probe = &armature.probes[index];
            self.tips.push((index, moved[probe.segment].apply(probe.center)));
        }
        moved
    }

    /// Takes the trunk and then each limb back toward its `unpushed` pose, until the push adds no more than `max_step` to the way
    /// that it moves in this frame.
    fn limit_flings(&mut self, armature: &Armature, unpushed: &Self, max_step: f32) {
        let pushed = self.clone();
        for limb in (0..pushed.turns.len()).filter(|segment| armature.segments[*segment].parent == 0) {
            if self.longest_step(armature, limb) <= max_step {
                continue;
            }
            let set_share = |correction: &mut Self, share: f32| {
                for segment in (limb..pushed.turns.len()).filter(|segment| armature.limb_of(*segment) == limb) {
                    correction.turns[segment] = unpushed.turns[segment].slerp(pushed.turns[segment], share);
                }
                if limb == 0 {
                    correction.shift = unpushed.shift.lerp(pushed.shift, share);
                }
                correction.longest_step(armature, limb)
            };
            let allowed = set_share(self, 0.0) + max_step;
            for share in [1.0, 0.8, 0.6, 0.45, 0.3, 0.2, 0.1, 0.05, 0.0] {
                if set_share(self, share) <= allowed {
                    break;
                }
            }
        }
    }

    /// How far a `limb` has moved about the feet since the last frame.
    fn longest_step(&self, armature: &Armature, limb: usize) -> f32 {
        let moved = self.displacements(armature);
        let mut longest: f32 = 0.0;
        for (index, before) in &self.tips {
            if let Some(probe) = armature.probes.get(*index)
                && armature.limb_of(probe.segment) == limb
            {
                longest = longest.max(moved[probe.segment].apply(probe.center).distance(*before));
            }
        }
        longest
    }

    fn relax(&mut self, seconds: f32) {
        let share = 1.0 - (-seconds / RELAX_SECONDS).exp();
        self.shift *= 1.0 - share;
        for turn in &mut self.turns {
            let vector = rotation_vector(*turn);
            *turn = Quat::from_scaled_axis(vector - (vector * share).clamp_length_max(MAX_RELAX_RATE * seconds));
        }
    }

    fn displacements(&self, armature: &Armature) -> Vec<Displacement> {
        let mut moved: Vec<Displacement> = Vec::with_capacity(self.turns.len());
        for (segment, turn) in armature.segments.iter().zip(&self.turns) {
            let from = segment.pivot;
            moved.push(match moved.get(segment.parent) {
                Some(parent) => Displacement { turn: parent.turn * *turn, from, to: parent.apply(from) },
                None => Displacement { turn: *turn, from, to: from + self.shift },
            });
        }
        moved
    }

    /// Pushes the first `count` segments out of the solids.
    fn push_out(&mut self, armature: &Armature, count: usize, figure: &Figure, solids: &NearbySolids) {
        let height = figure.height as f32;
        let mut moved = self.displacements(armature);
        for _ in 0..ROUNDS {
            let contacts = gather(armature, &moved[..count], figure, solids);
            for iteration in 0..ITERATIONS {
                let mut is_clear = true;
                for (probe, plane) in &contacts {
                    let center = moved[probe.segment].apply(probe.center);
                    let depth = probe.radius - plane.normal.dot(center - plane.point);
                    if depth > TOLERANCE * height {
                        self.push(armature, &moved, probe, plane.normal, depth, height);
                        moved = self.displacements(armature);
                        is_clear = false;
                    }
                }
                if is_clear && iteration == 0 {
                    return;
                }
                if is_clear {
                    break;
                }
            }
        }
    }

    /// Moves a probe by `depth` along `normal`. Each joint above it gives way by its leverage and its mobility.
    fn push(
        &mut self,
        armature: &Armature,
        moved: &[Displacement],
        probe: &Probe,
        normal: Vec3,
        depth: f32,
        height: f32,
    ) {
        let center = moved[probe.segment].apply(probe.center);
        let parent_of = |segment: &usize| (*segment > 0).then(|| armature.segments[*segment].parent);
        let mut spins = Vec::new();
        let mut compliance = 1.0;
        for segment in std::iter::successors(Some(probe.segment), parent_of) {
            let level = std::iter::successors(parent_of(&segment), parent_of).take(2).count();
            let torque = (center - moved[segment].to).cross(normal);
            let parent = parent_of(&segment).map_or(Quat::IDENTITY, |parent| moved[parent].turn);
            let spin = parent.inverse() * torque * MOBILITY[level] / (height * height);
            let bend = rotation_vector(self.turns[segment]);
            if segment == 0 || bend.length() < MAX_BEND || bend.dot(spin) < 0.0 {
                compliance += spin.length() * torque.length();
                spins.push((segment, spin));
            }
        }
        let fastest = spins.iter().map(|(_, spin)| spin.length()).fold(1e-6, f32::max);
        let impulse = (depth / compliance).min(MAX_PUSH / fastest);
        self.shift += normal * impulse;
        for (segment, spin) in spins {
            self.turns[segment] = (Quat::from_scaled_axis(spin * impulse) * self.turns[segment]).normalize();
        }
    }
}

/// The planes that bound each probe of the `moved` segments.
///
/// A ball that is past a thin wall touches nothing. So each must also be in sight of its segment's pivot, and the
/// trunk's pivot in sight of the collider's axis, which is always in open space.
fn gather<'a>(
    armature: &'a Armature,
    moved: &[Displacement],
    figure: &Figure,
    solids: &NearbySolids,
) -> Vec<(&'a Probe, Plane)> {
    let capsule = figure.capsule;
    let center = capsule.center(DVec3::ZERO);
    let half_length = (capsule.height / 2.0 - capsule.radius).max(0.0);
    let along = capsule.axis.dot(moved[0].to.as_dvec3() - center).clamp(-half_length, half_length);
    let mut walls = vec![solids.first_between((center + capsule.axis * along).as_vec3(), moved[0].to)];
    for (segment, own) in armature.segments.iter().zip(moved).skip(1) {
        walls.push(walls[segment.parent].or_else(|| solids.first_between(moved[segment.parent].to, own.to)));
    }
    let mut contacts = Vec::new();
    for probe in armature.probes.iter().filter(|probe| probe.segment < moved.len()) {
        let own = &moved[probe.segment];
        let center = own.apply(probe.center);
        let range = probe.radius + MARGIN * figure.height as f32;
        match walls[probe.segment].or_else(|| solids.first_between(own.to, center)) {
            Some(wall) => contacts.push((probe, wall)),
            None => solids.planes_near(center, range, |plane| contacts.push((probe, plane))),
        }
    }
    contacts
}

/// The axis of a turn, times its angle the short way round.
fn rotation_vector(turn: Quat) -> Vec3 {
    if turn.w < 0.0 { (-turn).to_scaled_axis() } else { turn.to_scaled_axis() }
}
