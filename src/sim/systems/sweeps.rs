//! Continuous collision detection between props (movable rigid bodies). Rapier sweeps a fast prop against solids and
//! terrain only.
//!
//! After the step, a pair that went deep into or through each other is put back where it first touched. Both keep
//! their velocities, so the next step solves the impact. Props that the steps fail to part are slowed until they can.

use std::collections::{HashMap, VecDeque};

use hecs::{Entity, View};
use rapier3d_f64::parry::bounding_volume::BoundingVolume;
use rapier3d_f64::parry::query::contact;

use super::coasting::BroadPhaseResult;
use crate::buoyancy::Hull;
use crate::geometry::{Ball, Pose, bisect};
use crate::sim::components::{BroadPhaseProxy, Prop, PropMotion};
use crate::sim::entities::Query;
use crate::sim::resources::BroadPhase;

/// The most that props of any size may sink into each other in a tick, in metres.
const MAX_SINKING: f64 = 0.1;
/// A pair is left this deep in each other, in metres, so that the next step is sure to find the contact.
const TOUCHING_DEPTH: f64 = 0.004;
/// Ends the search along a pair that slides a long way in contact.
const MAX_ADVANCES: usize = 512;
/// Stopping one prop can put it in the way of the next. This bounds the work on a pile, for each fast prop in it.
const MAX_SWEEPS_PER_PROP: usize = 16;
/// A prop has stalled if it is put back to less than this share of its move.
const STALLED_SHARE: f64 = 0.25;
/// A prop that has stalled for more ticks than this is slowed. It would otherwise hang in the air, and only gain speed.
const MAX_STALLED_TICKS: u8 = 4;
/// The share of its speed that such a prop keeps in each tick.
const STALLED_SPEED_SHARE: f64 = 0.5;

type Props<'a> = View<'a, (&'static Prop, &'static mut PropMotion)>;

/// A prop's move in this tick.
struct Sweep<'a> {
    hull: &'a Hull,
    from: Pose,
    to: Pose,
}

impl<'a> Sweep<'a> {
    fn of(prop: &'a Prop, motion: &PropMotion) -> Self {
        Self { hull: &prop.hull, from: motion.previous_pose, to: motion.pose }
    }

    fn pose_at(&self, time: f64) -> Pose {
        let translation = self.from.translation.lerp(self.to.translation, time);
        Pose::from_parts(translation, self.from.rotation.lerp(self.to.rotation, time))
    }

    /// The furthest that any point of its surface moves.
    fn travel(&self) -> f64 {
        let distance = self.from.translation.distance(self.to.translation);
        if self.hull.collider.as_ball().is_some() {
            return distance;
        }
        let chord = 2.0 * (self.from.rotation.inverse() * self.to.rotation).xyz().length();
        distance + chord * self.hull.extent
    }

    /// How far it may sink into another prop and still be pushed out the way that it came.
    fn safe_depth(&self) -> f64 {
        (self.hull.half_thickness / 2.0).min(MAX_SINKING)
    }
}

pub fn sweep_props(
    mut props: Query<'_, (&'static Prop, &'static mut PropMotion)>,
    mut proxies: Query<'_, &'static mut BroadPhaseProxy>,
    neighbors: &BroadPhaseResult,
    broad_phase: &BroadPhase,
) {
    let mut props = props.view();
    let mut queue = VecDeque::new();
    let mut shares_made = HashMap::new();
    for &(_, entity) in &neighbors.with_neighbors {
        let (prop, motion) = props.get_mut(entity).expect("it is a prop");
        let sweep = Sweep::of(prop, motion);
        if sweep.travel() > sweep.safe_depth() / 2.0 {
            queue.push_back(entity);
        }
    }
    for _ in 0..queue.len() * MAX_SWEEPS_PER_PROP {
        let Some(entity) = queue.pop_front() else { break };
        let Some(impact) = first_impact(entity, &mut props, broad_phase) else { continue };
        for member in [entity, impact.other] {
            let (prop, motion) = props.get_mut(member).expect("it is a prop");
            let sweep = Sweep::of(prop, motion);
            // A prop that hardly moved keeps its move, so that a rain of stones does not stall a boat.
            if sweep.travel() > impact.safe_depth / 4.0 {
                motion.pose = sweep.pose_at(impact.time);
                *shares_made.entry(member).or_insert(1.0) *= impact.time;
                queue.push_back(member);
            }
        }
    }
    let mut proxies = proxies.view();
    for &(_, entity) in &neighbors.with_neighbors {
        let proxy = proxies.get_mut(entity).expect("it is a prop");
        let has_stalled = shares_made.get(&entity).is_some_and(|share| *share < STALLED_SHARE);
        proxy.stalled_ticks = if has_stalled { proxy.stalled_ticks.saturating_add(1) } else { 0 };
        if proxy.stalled_ticks > MAX_STALLED_TICKS {
            let (_, motion) = props.get_mut(entity).expect("it is a prop");
            motion.velocity *= STALLED_SPEED_SHARE;
            motion.spin *= STALLED_SPEED_SHARE;
        }
    }
}

struct Impact {
    other: Entity,
    /// The time of the impact, as a share of the tick.
    time: f64,
    safe_depth: f64,
}

fn first_impact(entity: Entity, props: &mut Props<'_>, broad_phase: &BroadPhase) -> Option<Impact> {
    let (prop, motion) = props.get_mut(entity).expect("it is a prop");
    let hull = prop.hull.clone();
    let own = Sweep { hull: &hull, from: motion.previous_pose, to: motion.pose };
    let bounds_at = |pose: &Pose| Ball { center: pose.translation, radius: hull.extent }.bounds();

    let mut first: Option<(Impact, (u32, u32))> = None;
    for (other, _) in broad_phase.claims_near(&bounds_at(&own.from).merged(&bounds_at(&own.to))) {
        if other == entity {
            continue;
        }
        let (other_prop, other_motion) = props.get_mut(other).expect("only props make claims");
        let theirs = Sweep::of(other_prop, other_motion);
        let safe_depth = (own.safe_depth() + theirs.safe_depth()).min(MAX_SINKING);
        let Some(time) = time_of_impact(&own, &theirs, safe_depth) else { continue };
        // The index's order depends on its history, so a tie goes by the body.
        let body = other_prop.body.into_raw_parts();
        if first.as_ref().is_none_or(|(impact, first_body)| (time, body) < (impact.time, *first_body)) {
            first = Some((Impact { other, time, safe_depth }, body));
        }
    }
    first.map(|(impact, _)| impact)
}

/// When the two first touch, if they go on to sink in by about `safe_depth`. It uses conservative advancement.
fn time_of_impact(a: &Sweep<'_>, b: &Sweep<'_>, safe_depth: f64) -> Option<f64> {
    let (small, large) = if a.hull.extent <= b.hull.extent { (a, b) } else { (b, a) };
    // Seen from the larger one, cargo that rides along with it does not move at all.
    let relative = Sweep { hull: small.hull, from: large.from.inv_mul(&small.from), to: large.to.inv_mul(&small.to) };
    let travel = relative.travel();
    if travel <= safe_depth || relative.from.translation.length() > a.hull.extent + b.hull.extent + travel {
        return None;
    }
    let gap_at = |time: f64| {
        let found =
            contact(&small.pose_at(time), &*small.hull.collider, &large.pose_at(time), &*large.hull.collider, travel);
        found.ok().flatten().map_or(travel, |contact| contact.dist)
    };

    let mut gap = gap_at(0.0);
    let resting_gap = gap.min(0.0);
    let mut time = 0.0;
    for _ in 0..MAX_ADVANCES {
        let sunk = resting_gap - gap;
        if sunk > safe_depth / 2.0 {
            let touching = resting_gap - TOUCHING_DEPTH.min(safe_depth / 4.0);
            return Some(bisect(0.0, time, 16, |time| gap_at(time) > touching).0);
        }
        if time == 1.0 || gap >= travel {
            break;
        }
        time = (time + (safe_depth - sunk) / travel).min(1.0);
        gap = gap_at(time);
    }
    None
}
