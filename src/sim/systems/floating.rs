//! The water pass: what gravity, water and the character do to props before contacts are solved.

use hecs::{Entity, Satisfies};
use rapier3d_f64::prelude::RigidBodyHandle;

use super::WaterNearby;
use crate::buoyancy::{Drive, ExternalForce, Pass, Tick};
use crate::sim::components::{Floating, Held, Motion, Prop, Wetness};
use crate::sim::entities::{Query, in_batches};
use crate::sim::resources::{Environment, Physics, place_of};
use crate::water::{BatchQuery, LANES};

type Parts =
    (Entity, &'static Prop, &'static mut Motion, &'static mut Floating, &'static Wetness, Satisfies<&'static Held>);

/// Returns the props that may enter or leave water in this tick, which in a floating crowd are few.
pub fn float_props(
    mut props: Query<'_, Parts>,
    physics: &Physics,
    environment: &Environment,
    burdens: &[(RigidBodyHandle, ExternalForce)],
    dt: f64,
) -> Vec<(Entity, WaterNearby)> {
    let (tick, touching) = (Tick { gravity: environment.gravity, dt }, physics.touching());
    let query = BatchQuery::new(&environment.water);
    let unsettled = in_batches(&mut props, LANES, |pass: &mut Pass<'_>, batch| {
        let (mut members, mut floaters) = (Vec::with_capacity(LANES), Vec::with_capacity(LANES));
        for (entity, prop, motion, floating, wetness, is_held) in batch {
            let burden = burdens.iter().find(|(handle, _)| *handle == prop.body).map(|(_, burden)| burden);
            floaters.push(floating.floater(prop, motion, burden, touching[place_of(prop.body)]));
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
            match (&outcome.drive, &mut floating.pressure) {
                (_, pressure) if floating.parked || is_held => *pressure = None,
                (Drive::Velocity(screw), pressure) => {
                    (motion.velocity, motion.spin, *pressure) = (screw.linear, screw.angular, None)
                }
                (Drive::Pressure(now), Some(pressure)) => **pressure = *now,
                (Drive::Pressure(now), pressure) => *pressure = Some(Box::new(*now)),
            }
        }
        unsettled
    });
    unsettled.concat()
}
