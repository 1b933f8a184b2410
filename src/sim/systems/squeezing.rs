//! Stopping props that press on a character with nowhere to go.

use rapier3d_f64::prelude::{ColliderBuilder, RigidBodyBuilder};

use crate::geometry::Ground;
use crate::scene::{Collection, ObjectId};
use crate::sim::components::{Player, Prop};
use crate::sim::entities::{Entities, Query};
use crate::sim::resources::Physics;

/// Steps the props. A squeezed character is a body among them for the step, so that it bears the push of each prop
/// and of all those behind it.
pub fn step_props(mut players: Query<'_, &Player>, physics: &mut Physics, ground: &Ground, dt: f64) {
    let stand_in = players.iter().find_map(|player| player.squeeze.as_ref()).map(|squeeze| {
        let body = RigidBodyBuilder::dynamic().translation(squeeze.center).linvel(squeeze.velocity).lock_rotations();
        let capsule = ColliderBuilder::capsule_y(squeeze.half_length, squeeze.radius).mass(squeeze.mass).friction(0.0);
        physics.world.insert(body, capsule).0
    });
    physics.step(ground, dt);
    stand_in.and_then(|body| physics.world.remove_body(body));
}

/// Puts back the props that went into the character before it could bear them.
pub fn stop_props(mut players: Query<'_, &Player>, props: &Entities, physics: &mut Physics) {
    for stop in players.iter().flat_map(|player| &player.squeeze).flat_map(|squeeze| &squeeze.stops) {
        if let Some(prop) = props.get::<Prop>(&ObjectId::new(Collection::Props, stop.prop.clone())) {
            let body = &mut physics.world.bodies[prop.body];
            body.set_translation(body.translation() + stop.by, true);
        }
    }
}
