//! Moving the props that have nothing near them, which need no contact solver.

use hecs::{Entity, View};
use rapier3d_f64::prelude::RigidBodyHandle;

use crate::geometry::{Ball, Ground};
use crate::sim::components::{BroadPhaseProxy, Floating, Motion, Prop};
use crate::sim::entities::{Query, in_batches};
use crate::sim::resources::BroadPhase;

/// Rapier makes contacts across a gap of 2 cm.
const NEAR: f64 = 0.025;
/// A berth is wider than its prop by this many metres, this share of its size, and this many ticks of its travel.
/// More makes fewer claims, and more props that only seem to have company.
const SLACK: (f64, f64, f64) = (0.08, 0.15, 4.0);
const BATCH: usize = 512;

type Parts = (Entity, &'static Prop, &'static Floating, &'static mut Motion, &'static mut BroadPhaseProxy);

/// Each list is in the order of the bodies.
#[derive(Default)]
pub struct Sorted {
    /// They have not been moved.
    pub in_company: Vec<(RigidBodyHandle, Entity)>,
    pub newly_alone: Vec<RigidBodyHandle>,
}

/// All that it could touch in this tick.
#[inline]
fn reach(prop: &Prop, motion: &Motion, dt: f64) -> Ball {
    Ball { center: motion.pose.translation, radius: prop.hull.extent + NEAR + motion.velocity.length() * dt }
}

pub fn coast_props(mut props: Query<'_, Parts>, broad_phase: &mut BroadPhase, ground: &Ground, dt: f64) -> Sorted {
    let found = in_batches(&mut props, BATCH, |_: &mut (), batch| {
        let (mut strayed, mut in_company) = (Vec::new(), Vec::new());
        for (entity, prop, floating, motion, proxy) in batch {
            motion.previous_pose = motion.pose;
            let reach = reach(prop, motion, dt);
            let is_within = proxy.ball.holds(&reach);
            if is_within && proxy.has_neighbors {
                in_company.push((prop.body, entity));
            } else if is_within {
                motion.coast(prop.hull.center_of_mass, dt);
            } else if !floating.parked {
                let slack = SLACK.0 + SLACK.1 * prop.hull.extent + SLACK.2 * motion.velocity.length() * dt;
                proxy.ball = Ball { radius: reach.radius + slack, ..reach };
                strayed.push((prop.body, (entity, proxy.ball)));
            }
        }
        (strayed, in_company)
    });
    let (strayed, in_company): (Vec<_>, Vec<_>) = found.into_iter().unzip();
    let (strayed, mut sorted) = (strayed.concat(), Sorted { in_company: in_company.concat(), ..Sorted::default() });
    broad_phase.claim(&strayed);

    let (mut props, mut disturbed) = (props.view(), Vec::new());
    for (body, (entity, ball)) in strayed {
        let known = disturbed.len();
        let is_neighbour = |(other, its_ball): &(Entity, Ball)| *other != entity && ball.meets(its_ball);
        disturbed.extend(broad_phase.near(&ball.bounds()).filter(is_neighbour).map(|(other, _)| other));
        let (_, prop, floating, motion, proxy) = props.get_mut(entity).expect("it has just been listed");
        let has_neighbors = disturbed.len() > known || floating.pressure.is_some() || ground.meets(&ball);
        let had_neighbors = std::mem::replace(&mut proxy.has_neighbors, has_neighbors);
        if has_neighbors {
            sorted.in_company.push((body, entity));
        } else {
            motion.coast(prop.hull.center_of_mass, dt);
            sorted.newly_alone.extend(had_neighbors.then_some(body));
        }
    }
    for bounds in std::mem::take(&mut broad_phase.intrusions) {
        disturbed.extend(broad_phase.near(&bounds).map(|(entity, _)| entity));
    }
    sorted.in_company.extend(disturbed.into_iter().filter_map(|entity| call_back(&mut props, entity)));
    sorted.in_company.sort_unstable_by_key(|(body, _)| body.into_raw_parts());
    sorted.newly_alone.sort_unstable_by_key(|body| body.into_raw_parts());
    sorted
}

/// Takes back the move of a prop that was thought to be alone.
fn call_back(props: &mut View<'_, Parts>, entity: Entity) -> Option<(RigidBodyHandle, Entity)> {
    let (_, prop, _, motion, proxy) = props.get_mut(entity).filter(|(.., proxy)| !proxy.has_neighbors)?;
    (motion.pose, proxy.has_neighbors) = (motion.previous_pose, true);
    Some((prop.body, entity))
}
