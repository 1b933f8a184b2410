//! Holding a prop, as the pointer does.

use std::sync::Arc;

use glam::DVec3;

use super::Sim;

/// The share of the way to its target that a held prop covers each second.
const FOLLOW_RATE: f64 = 14.0;
const MOST_SPEED: f64 = 25.0;
const SPIN_DAMPING: f64 = 6.0;

#[derive(Clone, Debug)]
pub struct Grab {
    pub prop: Arc<str>,
    pub target: DVec3,
}

impl Sim {
    /// Steers by velocity, so the prop still collides, can be held under, and is thrown when let go.
    pub(super) fn hold_grabbed_prop(&mut self) {
        let dt = self.dt();
        let Some((handle, target)) =
            self.grab.as_ref().and_then(|grab| Some((self.prop(&grab.prop)?.body, grab.target)))
        else {
            return;
        };
        let body = &mut self.physics.world.bodies[handle];
        body.set_linvel(((target - body.translation()) * FOLLOW_RATE).clamp_length_max(MOST_SPEED), true);
        body.set_angvel(body.angvel() * (-SPIN_DAMPING * dt).exp(), true);
    }
}
