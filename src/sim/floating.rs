//! The water pass: what water and the character do to props before contacts are solved.

use glam::DVec3;

use super::{Prop, Sim};

impl Sim {
    /// Reads the water around each prop without moving any, for tick 0.
    pub(super) fn sense_props(&mut self) {}

    pub(super) fn float_props(&mut self) {
        for prop in self.entities.world.query_mut::<&mut Prop>() {
            prop.previous_pose = *self.physics.0.bodies[prop.body].position();
        }
        let weight_impulse = DVec3::NEG_Y * self.scene.world.gravity * self.dt();
        for load in std::mem::take(&mut self.loads) {
            if let Some(body) = self.prop(&load.prop).map(|prop| prop.body) {
                self.physics.0.bodies[body].apply_impulse_at_point(
                    load.impulse + weight_impulse * load.rider_mass,
                    load.point,
                    true,
                );
            }
        }
    }
}
