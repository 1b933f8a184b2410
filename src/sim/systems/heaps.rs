//! Spreads out props (movable rigid bodies) that were spawned inside one another, in a "heap".
//!
//! Each overlapping pair is a contact, so the solver's time and memory grow as the square of a heap, and it throws
//! the props far.

use hecs::{Entity, View};
use rapier3d_f64::parry::query::contact;

use super::free_spot::FreeSpots;
use crate::geometry::{Ball, Ground};
use crate::sim::components::{BroadPhaseProxy, Floating, JustPlaced, Prop, PropMotion};
use crate::sim::entities::Query;
use crate::sim::resources::{BroadPhase, EventKind, Events};

/// A prop that is deep inside this many others is in a heap. The contact solver parts a pair by itself.
const MIN_OVERLAPS: usize = 2;

type Props<'a> = View<'a, (&'static Prop, &'static mut PropMotion)>;

pub fn spread_heaps(
    mut placed: Query<'_, hecs::With<(Entity, &Floating, &mut BroadPhaseProxy), &JustPlaced>>,
    mut props: Query<'_, (&'static Prop, &'static mut PropMotion)>,
    broad_phase: &mut BroadPhase,
    ground: &Ground,
    events: &mut Events,
) {
    let mut props = props.view();
    let mut claims = Vec::new();
    for (entity, floating, proxy) in &mut placed {
        if !floating.parked {
            let (prop, motion) = props.get_mut(entity).expect("it is a prop");
            claims.push((prop.body, (entity, Ball { center: motion.pose.translation, radius: prop.hull.extent })));
            // These bounding spheres have no slack, so the prop must claim a new one in the broad phase before it
            // moves.
            proxy.ball = Ball::default();
        }
    }
    if claims.is_empty() {
        return;
    }
    broad_phase.claim(&claims);

    claims.retain(|(_, (entity, ball))| is_in_heap(*entity, ball, &mut props, broad_phase));
    // The largest go first, and the smaller ones fill the gaps between them.
    claims.sort_by(|(a, (_, a_ball)), (b, (_, b_ball))| {
        b_ball.radius.total_cmp(&a_ball.radius).then(a.into_raw_parts().cmp(&b.into_raw_parts()))
    });
    for (body, _) in &claims {
        broad_phase.remove(*body);
    }
    let mut spots = FreeSpots::new(ground);
    for &(body, (entity, ball)) in &claims {
        let center = spots.find(entity, &mut props, broad_phase);
        let (_, motion) = props.get_mut(entity).expect("it is a prop");
        motion.pose.translation = center;
        motion.previous_pose = motion.pose;
        broad_phase.claim(&[(body, (entity, Ball { center, ..ball }))]);
    }
    if !claims.is_empty() {
        events.emit(EventKind::Spread { props: claims.len() });
    }
}

fn is_in_heap(entity: Entity, ball: &Ball, props: &mut Props<'_>, broad_phase: &BroadPhase) -> bool {
    let (prop, motion) = props.get_mut(entity).expect("it is a prop");
    let hull = prop.hull.clone();
    let pose = motion.pose;
    let bounds = hull.collider.compute_aabb(&pose);
    let mut overlaps = 0;
    for (other, _) in broad_phase.claims_near(&ball.bounds()) {
        let (other_prop, other_motion) = props.get_mut(other).expect("only props make claims");
        let other_hull = &other_prop.hull;
        // Small props do not count, or a raft would be moved from under its cargo.
        if other == entity || other_hull.extent < hull.extent / 2.0 {
            continue;
        }
        let deep = hull.half_thickness.min(other_hull.half_thickness) / 2.0;
        let shared = bounds.intersection(&other_hull.collider.compute_aabb(&other_motion.pose));
        if shared.is_none_or(|shared| shared.extents().min_element() < deep) {
            continue;
        }
        if let Ok(Some(hit)) = contact(&pose, &*hull.collider, &other_motion.pose, &*other_hull.collider, 0.0)
            && hit.dist < -deep
        {
            overlaps += 1;
            if overlaps == MIN_OVERLAPS {
                return true;
            }
        }
    }
    false
}
