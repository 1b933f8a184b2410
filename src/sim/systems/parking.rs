//! Props that leave the world.

use crate::property::WORLD_LIMIT;
use crate::sim::components::{Floating, Prop};
use crate::sim::entities::Query;
use crate::sim::resources::{Environment, Physics};

/// A prop this far under the lowest ground or water is parked.
const PARKING_DEPTH: f64 = 500.0;
const TICKS_BETWEEN_PARKING: u64 = 32;

/// Stops the props that have left the world, and starts those that it has reached again.
pub fn park_lost_props(
    mut props: Query<'_, (&Prop, &mut Floating)>,
    physics: &mut Physics,
    environment: &Environment,
    tick: u64,
) {
    if !tick.is_multiple_of(TICKS_BETWEEN_PARKING) {
        return;
    }
    let (floor, bodies) = (environment.lowest() - PARKING_DEPTH, &mut physics.world.bodies);
    let mut changed = Vec::new();
    for (prop, floating) in &mut props {
        let position = bodies[prop.body].translation();
        let has_fallen = position.y < floor.min(prop.settings.position.y - PARKING_DEPTH);
        if floating.parked != (has_fallen || position.abs().max_element() > WORLD_LIMIT) {
            floating.parked = !floating.parked;
            changed.push((prop.body, floating.parked));
        }
    }
    changed.sort_by_key(|(handle, _)| handle.into_raw_parts());
    for (handle, parked) in changed {
        let body = &mut bodies[handle];
        body.set_vels(Default::default(), true);
        body.set_enabled(!parked);
    }
}
