//! What the character does to props.

use rapier3d_f64::prelude::RigidBodyHandle;

use crate::buoyancy::ExternalForce;
use crate::character::Load;
use crate::scene::{Collection, ObjectId};
use crate::sim::components::{Motion, Prop};
use crate::sim::entities::Entities;

/// The loads of the last tick, summed for each prop.
pub fn sum_loads(
    loads: impl Iterator<Item = Load>,
    props: &Entities,
    dt: f64,
) -> Vec<(RigidBodyHandle, ExternalForce)> {
    let mut burdens: Vec<(RigidBodyHandle, ExternalForce)> = Vec::new();
    for load in loads {
        let id = ObjectId::new(Collection::Props, load.prop);
        let Some((prop, motion)) = props.get::<Prop>(&id).zip(props.get::<Motion>(&id)) else { continue };
        let index = burdens.iter().position(|(handle, _)| *handle == prop.body).unwrap_or_else(|| {
            burdens.push((prop.body, ExternalForce::default()));
            burdens.len() - 1
        });
        let (burden, force) = (&mut burdens[index].1, load.impulse / dt);
        let arm = load.point - motion.pose * prop.hull.center_of_mass;
        burden.force += force;
        burden.torque += arm.cross(force);
        if load.rider_mass > 0.0 {
            (burden.rider, burden.rider_at) = (load.rider_mass, arm);
        }
    }
    burdens
}
