//! The water pass: what gravity, water and the character do to props before contacts are solved.

use hecs::Satisfies;
use rapier3d_f64::prelude::RigidBodyHandle;

use crate::buoyancy::{Around, Burden, Drive, Outcome, Pass, Tick};
use crate::sim::components::{Floating, Held, Motion, Prop, WaterNearby, Wetness};
use crate::sim::entities::{Query, in_batches};
use crate::sim::resources::{Environment, Physics, place_of};
use crate::water::{BatchQuery, LANES};

pub fn float_props(
    mut props: Query<'_, (&Prop, &mut Motion, &mut Floating, &Wetness, Satisfies<&Held>)>,
    physics: &Physics,
    environment: &Environment,
    burdens: &[(RigidBodyHandle, Burden)],
    dt: f64,
) {
    let (tick, touching) = (Tick { gravity: environment.gravity, dt }, physics.touching());
    let query = BatchQuery::new(&environment.water);
    in_batches(&mut props, LANES, |pass: &mut Pass<'_>, batch| {
        let (mut members, mut floaters) = (Vec::with_capacity(LANES), Vec::with_capacity(LANES));
        for (prop, motion, floating, wetness, is_held) in batch {
            let burden = burdens.iter().find(|(handle, _)| *handle == prop.body).map(|(_, burden)| burden);
            floaters.push(floating.floater(prop, motion, burden, touching[place_of(prop.body)]));
            members.push((motion, floating, wetness, is_held));
        }
        for ((motion, floating, wetness, is_held), outcome) in
            members.into_iter().zip(pass.run(&query, tick, &floaters))
        {
            observe(floating, wetness, outcome);
            match (&outcome.drive, &mut floating.pressure) {
                (_, pressure) if floating.parked || is_held => *pressure = None,
                (Drive::Velocity(screw), pressure) => {
                    (motion.velocity, motion.spin, *pressure) = (screw.linear, screw.angular, None)
                }
                (Drive::Pressure(now), Some(pressure)) => **pressure = *now,
                (Drive::Pressure(now), pressure) => *pressure = Some(Box::new(*now)),
            }
        }
    });
}

#[inline(always)]
fn observe(floating: &mut Floating, wetness: &Wetness, Outcome { submersion, around, .. }: &Outcome<'_>) {
    floating.submersion = *submersion;
    floating.nearby = match around {
        Around::Nothing => WaterNearby::None,
        Around::Only(water) if submersion.volume > 0.0 && wetness.is_in(water) => WaterNearby::Same,
        _ => WaterNearby::Unsure,
    };
}
