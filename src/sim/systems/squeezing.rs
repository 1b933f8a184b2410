//! Stopping props that press on a character with nowhere to go.

use rapier3d_f64::prelude::{ColliderBuilder, RigidBodyBuilder, RigidBodyHandle};

use crate::geometry::Ball;
use crate::scene::{Collection, ObjectId};
use crate::sim::components::{Motion, Player};
use crate::sim::entities::{Entities, Query};
use crate::sim::resources::Physics;

/// A squeezed character is a body among the props for one step, so that it bears the push of each prop and of all
/// those behind it.
pub fn add_stand_in(mut players: Query<'_, &Player>, physics: &mut Physics, dt: f64) -> Option<RigidBodyHandle> {
    let squeeze = players.iter().find_map(|player| player.squeeze.as_ref())?;
    let body = RigidBodyBuilder::dynamic().translation(squeeze.center).linvel(squeeze.velocity).lock_rotations();
    let capsule = ColliderBuilder::capsule_y(squeeze.half_length, squeeze.radius).mass(squeeze.mass).friction(0.0);
    let radius = squeeze.half_length + squeeze.radius + squeeze.velocity.length() * dt;
    physics.broad_phase.intrusions.push(Ball { center: squeeze.center, radius }.bounds());
    Some(physics.world.insert(body, capsule).0)
}

pub fn remove_stand_in(stand_in: Option<RigidBodyHandle>, physics: &mut Physics) {
    stand_in.and_then(|body| physics.world.remove_body(body));
}

/// Puts back the props that went into the character before it could bear them.
pub fn stop_props(mut players: Query<'_, &Player>, props: &Entities) {
    for stop in players.iter().flat_map(|player| &player.squeeze).flat_map(|squeeze| &squeeze.stops) {
        if let Some(mut motion) = props.get_mut::<Motion>(&ObjectId::new(Collection::Props, stop.prop.clone())) {
            motion.pose.translation += stop.by;
        }
    }
}
