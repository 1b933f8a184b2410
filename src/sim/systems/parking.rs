//! Stops simulating ("parks") the props that have fallen or drifted out of the world.

use glam::DVec3;

use crate::property::WORLD_LIMIT;
use crate::sim::components::{BroadPhaseProxy, Floating, Prop, PropMotion};
use crate::sim::entities::Query;
use crate::sim::resources::{Environment, Physics};

/// A prop this far under the lowest ground or water is parked.
const PARKING_DEPTH: f64 = 500.0;
const TICKS_BETWEEN_PARKING: u64 = 32;

/// Stops the props that have left the world, and starts those that an edit has put back inside it.
pub fn park_lost_props(
    mut props: Query<'_, (&Prop, &mut PropMotion, &mut BroadPhaseProxy, &mut Floating)>,
    physics: &mut Physics,
    environment: &Environment,
    tick: u64,
) {
    if !tick.is_multiple_of(TICKS_BETWEEN_PARKING) {
        return;
    }
    let floor = environment.lowest() - PARKING_DEPTH;
    let mut changed = Vec::new();
    for (prop, motion, proxy, floating) in &mut props {
        let position = motion.pose.translation;
        let has_fallen = position.y < floor && position.y < prop.settings.position.y - PARKING_DEPTH;
        if floating.parked != (has_fallen || position.abs().max_element() > WORLD_LIMIT) {
            floating.parked = !floating.parked;
            motion.velocity = DVec3::ZERO;
            motion.spin = DVec3::ZERO;
            *proxy = BroadPhaseProxy::default();
            changed.push(prop.body);
        }
    }
    changed.sort_by_cached_key(|handle| handle.into_raw_parts());
    for handle in changed {
        physics.broad_phase.remove(handle);
        physics.world.bodies[handle].set_enabled(false);
    }
}
