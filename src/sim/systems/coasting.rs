//! The props' broad phase. A prop (a movable rigid body) with nothing near it is moved here directly, or "coasts",
//! which is far cheaper than Rapier. The others are listed for the contact solver.

use hecs::{Entity, View};
use rapier3d_f64::prelude::RigidBodyHandle;

use crate::geometry::{Ball, Ground};
use crate::sim::components::{BroadPhaseProxy, Floating, Prop, PropMotion};
use crate::sim::entities::{Query, in_batches};
use crate::sim::resources::BroadPhase;

/// Rapier makes contacts across a gap of 2 cm.
const CONTACT_MARGIN: f64 = 0.025;
/// A prop's loose ball is wider than the prop by these metres, this share of its size, and this many ticks of its travel.
/// A wider ball is replaced less often, but hands more props to the contact solver.
const SLACK_METRES: f64 = 0.08;
const SLACK_SHARE: f64 = 0.15;
const SLACK_TICKS: f64 = 4.0;
const BATCH_SIZE: usize = 512;

type Parts = (Entity, &'static Prop, &'static Floating, &'static mut PropMotion, &'static mut BroadPhaseProxy);

/// What the contact solver must know after the broad phase. Each list is in the order of the rigid bodies.
#[derive(Default)]
pub struct BroadPhaseResult {
    /// The props that have something near them. They have not been moved.
    pub with_neighbors: Vec<(RigidBodyHandle, Entity)>,
    /// The props that had a neighbour in the last tick, and have none now.
    pub newly_alone: Vec<RigidBodyHandle>,
}

/// The ball that holds all that a prop could touch in this tick.
#[inline]
fn reach(prop: &Prop, motion: &PropMotion, dt: f64) -> Ball {
    Ball { center: motion.pose.translation, radius: prop.hull.extent + CONTACT_MARGIN + motion.velocity.length() * dt }
}

pub fn coast_props(
    mut props: Query<'_, Parts>,
    broad_phase: &mut BroadPhase,
    ground: &Ground,
    dt: f64,
) -> BroadPhaseResult {
    let found = in_batches(&mut props, BATCH_SIZE, |_: &mut (), batch| {
        let mut new_claims = Vec::new();
        let mut with_neighbors = Vec::new();
        for (entity, prop, floating, motion, proxy) in batch {
            motion.previous_pose = motion.pose;
            let reach = reach(prop, motion, dt);
            let is_within = proxy.ball.contains(&reach);
            if is_within && proxy.has_neighbors {
                with_neighbors.push((prop.body, entity));
            } else if is_within {
                motion.coast(prop.hull.center_of_mass, dt);
            } else if !floating.parked {
                let slack = SLACK_METRES + SLACK_SHARE * prop.hull.extent + SLACK_TICKS * motion.velocity.length() * dt;
                proxy.ball = Ball { radius: reach.radius + slack, ..reach };
                new_claims.push((prop.body, (entity, proxy.ball)));
            }
        }
        (new_claims, with_neighbors)
    });
    let (new_claims, with_neighbors): (Vec<_>, Vec<_>) = found.into_iter().unzip();
    let new_claims = new_claims.concat();
    let mut result = BroadPhaseResult { with_neighbors: with_neighbors.concat(), ..BroadPhaseResult::default() };
    // The props that left their balls have new ones, which may meet other props.
    broad_phase.claim(&new_claims);

    let mut props = props.view();
    let mut disturbed = Vec::new();
    for (body, (entity, ball)) in new_claims {
        let known = disturbed.len();
        let is_neighbour = |(other, its_ball): &(Entity, Ball)| *other != entity && ball.intersects(its_ball);
        disturbed.extend(broad_phase.claims_near(&ball.bounds()).filter(is_neighbour).map(|(other, _)| other));
        let (_, prop, floating, motion, proxy) = props.get_mut(entity).expect("it has just been listed");
        let has_neighbors = disturbed.len() > known || floating.contact_load.is_some() || ground.intersects(&ball);
        let had_neighbors = std::mem::replace(&mut proxy.has_neighbors, has_neighbors);
        if has_neighbors {
            result.with_neighbors.push((body, entity));
        } else {
            motion.coast(prop.hull.center_of_mass, dt);
            if had_neighbors {
                result.newly_alone.push(body);
            }
        }
    }
    for bounds in std::mem::take(&mut broad_phase.intrusions) {
        disturbed.extend(broad_phase.claims_near(&bounds).map(|(entity, _)| entity));
    }
    result.with_neighbors.extend(disturbed.into_iter().filter_map(|entity| undo_coast(&mut props, entity)));
    result.with_neighbors.sort_unstable_by_key(|(body, _)| body.into_raw_parts());
    result.newly_alone.sort_unstable_by_key(|body| body.into_raw_parts());
    result
}

/// Takes back the move of a prop that was thought to be alone.
fn undo_coast(props: &mut View<'_, Parts>, entity: Entity) -> Option<(RigidBodyHandle, Entity)> {
    let (_, prop, _, motion, proxy) = props.get_mut(entity).filter(|(.., proxy)| !proxy.has_neighbors)?;
    motion.pose = motion.previous_pose;
    proxy.has_neighbors = true;
    Some((prop.body, entity))
}
