//! Pulls the prop that the user is dragging with the mouse toward its target.

use crate::sim::components::{Held, PropMotion};
use crate::sim::entities::Query;

/// The share of the way to its target that a held prop covers each second.
const FOLLOW_RATE: f64 = 14.0;
const MAX_SPEED: f64 = 25.0;
const SPIN_DAMPING: f64 = 6.0;

/// Steers by velocity, so the prop still collides, can be held under, and is thrown when let go.
pub fn hold_props(mut props: Query<'_, (&mut PropMotion, &Held)>, dt: f64) {
    for (motion, held) in &mut props {
        motion.velocity = ((held.target - motion.pose.translation) * FOLLOW_RATE).clamp_length_max(MAX_SPEED);
        motion.spin *= libm::exp(-SPIN_DAMPING * dt);
    }
}
