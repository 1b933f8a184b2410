//! Holding a prop, as the pointer does.

use crate::sim::components::{Held, Prop};
use crate::sim::entities::Query;
use crate::sim::resources::Physics;

/// The share of the way to its target that a held prop covers each second.
const FOLLOW_RATE: f64 = 14.0;
const MOST_SPEED: f64 = 25.0;
const SPIN_DAMPING: f64 = 6.0;

/// Steers by velocity, so the prop still collides, can be held under, and is thrown when let go.
pub fn hold_props(mut props: Query<'_, (&Prop, &Held)>, physics: &mut Physics, dt: f64) {
    for (prop, held) in &mut props {
        let body = &mut physics.world.bodies[prop.body];
        body.set_linvel(((held.target - body.translation()) * FOLLOW_RATE).clamp_length_max(MOST_SPEED), true);
        body.set_angvel(body.angvel() * libm::exp(-SPIN_DAMPING * dt), true);
    }
}
