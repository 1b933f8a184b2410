//! Sums the impulses that characters have given to props, by pushing or standing on them, into one force and torque for
//! each prop.

use rapier3d_f64::prelude::RigidBodyHandle;

use crate::buoyancy::ExternalForce;
use crate::scene::{Collection, ObjectId};
use crate::sim::components::{CharacterName, Prop, PropLoads, PropMotion};
use crate::sim::entities::{Entities, Query, sorted_where};

/// Takes the characters' loads, and sums them for each prop.
pub fn sum_loads(
    mut characters: Query<'_, (&CharacterName, &mut PropLoads)>,
    props: &Entities,
    dt: f64,
) -> Vec<(RigidBodyHandle, ExternalForce)> {
    let mut sums: Vec<(RigidBodyHandle, ExternalForce)> = Vec::new();
    for load in
        sorted_where(&mut characters, |loads| !loads.0.is_empty()).into_iter().flat_map(|(_, loads)| loads.0.drain(..))
    {
        let id = ObjectId::new(Collection::Props, load.prop);
        let Some((prop, motion)) = props.get::<Prop>(&id).zip(props.get::<PropMotion>(&id)) else { continue };
        let index = sums.iter().position(|(body, _)| *body == prop.body).unwrap_or(sums.len());
        if index == sums.len() {
            sums.push((prop.body, ExternalForce::default()));
        }
        let sum = &mut sums[index].1;
        let force = load.impulse / dt;
        let arm = load.point - motion.pose * prop.hull.center_of_mass;
        sum.force += force;
        sum.torque += arm.cross(force);
        if load.rider_mass > 0.0 {
            sum.rider = load.rider_mass;
            sum.rider_at = arm;
        }
    }
    sums
}
