//! The buoyancy system, or "water pass": applies gravity, buoyancy, drag and the characters' pushes to props before
//! contacts are solved.

use hecs::{Entity, Satisfies};
use rapier3d_f64::prelude::RigidBodyHandle;

use super::WaterNearby;
use crate::buoyancy::{Drive, ExternalForce, Pass, Tick};
use crate::sim::components::{Floating, Held, Prop, PropMotion, Wetness};
use crate::sim::entities::{Query, in_batches};
use crate::sim::resources::{Environment, Physics, body_index};
use crate::water::{BatchQuery, LANES};

type Parts =
    (Entity, &'static Prop, &'static mut PropMotion, &'static mut Floating, &'static Wetness, Satisfies<&'static Held>);

/// Returns the props that may enter or leave water in this tick, which in a floating crowd are few.
pub fn float_props(
    mut props: Query<'_, Parts>,
    physics: &Physics,
    environment: &Environment,
    loads: &[(RigidBodyHandle, ExternalForce)],
    dt: f64,
) -> Vec<(Entity, WaterNearby)> {
    let tick = Tick { gravity: environment.gravity, dt };
    let touching = physics.touching();
    let query = BatchQuery::new(&environment.water);
    let unsettled = in_batches(&mut props, LANES, |pass: &mut Pass<'_>, batch| {
        let mut members = Vec::with_capacity(LANES);
        let mut floaters = Vec::with_capacity(LANES);
        for (entity, prop, motion, floating, wetness, is_held) in batch {
            let external_force =
                loads.iter().find(|(handle, _)| *handle == prop.body).map(|(_, external_force)| external_force);
            floaters.push(floating.floater(prop, motion, external_force, touching[body_index(prop.body)]));
            members.push((entity, motion, floating, wetness, is_held));
        }
        let mut unsettled = Vec::new();
        for ((entity, motion, floating, wetness, is_held), outcome) in
            members.into_iter().zip(pass.run(&query, tick, &floaters))
        {
            floating.submersion = outcome.submersion;
            if let Some(nearby) = WaterNearby::unless_settled(outcome, wetness) {
                unsettled.push((entity, nearby));
            }
            match (&outcome.drive, &mut floating.contact_load) {
                (_, contact_load) if floating.parked || is_held => *contact_load = None,
                (Drive::Velocity(velocity), contact_load) => {
                    motion.velocity = velocity.linear;
                    motion.spin = velocity.angular;
                    *contact_load = None;
                }
                (Drive::ContactLoad(now), Some(contact_load)) => **contact_load = *now,
                (Drive::ContactLoad(now), contact_load) => *contact_load = Some(Box::new(*now)),
            }
        }
        unsettled
    });
    unsettled.concat()
}
