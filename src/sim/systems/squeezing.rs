//! Keeps props from crushing into a character that is pinned against something.
//!
//! A character is no rigid body, so it cannot hold a prop back. While it is squeezed, a capsule stands in for it in
//! each physics step, and bears the push of each prop and of all those behind it.

use rapier3d_f64::prelude::{ColliderBuilder, RigidBodyBuilder, RigidBodyHandle};

use crate::geometry::Ball;
use crate::scene::{Collection, ObjectId};
use crate::sim::components::{CharacterName, Pawn, PropMotion};
use crate::sim::entities::{Entities, Query, sorted_where};
use crate::sim::resources::Physics;

type Characters<'a> = Query<'a, (&'static CharacterName, &'static Pawn)>;

pub fn add_stand_ins(mut characters: Characters<'_>, physics: &mut Physics, dt: f64) -> Vec<RigidBodyHandle> {
    let mut stand_ins = Vec::new();
    for (_, pawn) in sorted_where(&mut characters, |pawn| pawn.squeeze.is_some()) {
        let Some(squeeze) = &pawn.squeeze else { continue };
        let body = RigidBodyBuilder::dynamic().translation(squeeze.center).linvel(squeeze.velocity).lock_rotations();
        let capsule = ColliderBuilder::capsule_from_endpoints(-squeeze.half_axis, squeeze.half_axis, squeeze.radius);
        let capsule = capsule.mass(squeeze.mass).friction(0.0);
        let radius = squeeze.half_axis.length() + squeeze.radius + squeeze.velocity.length() * dt;
        physics.broad_phase.intrusions.push(Ball { center: squeeze.center, radius }.bounds());
        stand_ins.push(physics.world.insert(body, capsule).0);
    }
    stand_ins
}

pub fn remove_stand_ins(stand_ins: &[RigidBodyHandle], physics: &mut Physics) {
    for &body in stand_ins {
        physics.world.remove_body(body);
    }
}

/// Puts back the props that went into a character before its stand-in was there to bear them.
pub fn push_props_out_of_characters(mut characters: Characters<'_>, props: &Entities) {
    for (_, pawn) in sorted_where(&mut characters, |pawn| pawn.squeeze.is_some()) {
        let Some(squeeze) = &pawn.squeeze else { continue };
        for stop in &squeeze.stops {
            if let Some(mut motion) = props.get_mut::<PropMotion>(&ObjectId::new(Collection::Props, stop.prop.clone()))
            {
                motion.pose.translation += stop.by;
            }
        }
    }
}
