//! Keeps props from crushing into a character that is pinned against something.
//!
//! A character is no rigid body, so it cannot hold a prop back. While it is squeezed, a capsule stands in for it in
//! each physics step, and bears the push of each prop and of all those behind it.

use glam::DVec3;
use hecs::Entity;
use rapier3d_f64::prelude::{ColliderBuilder, RigidBodyBuilder, RigidBodyHandle};

use crate::geometry::{Ball, Pose, bisect, penetration};
use crate::scene::{Collection, ObjectId};
use crate::sim::components::{CharacterName, PLAYER_NAME, Pawn, Prop, PropMotion};
use crate::sim::entities::{Entities, Query, sorted_where};
use crate::sim::resources::Physics;

/// Another character may press a prop this far into a player of the usual size, in metres.
const MAX_PRESS: f64 = 0.005;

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
pub fn push_props_out_of_characters(mut characters: Characters<'_>, props: &Entities, player: Entity) {
    let player = props.entity(player).get::<&Pawn>();
    let mut squeezed = sorted_where(&mut characters, |pawn| pawn.squeeze.is_some());
    // A prop may be caught between two characters. The player is the one who is seen up close, and so keeps its room.
    squeezed.sort_by_cached_key(|(name, _)| &*name.0 != PLAYER_NAME);
    for (name, pawn) in squeezed {
        let Some(squeeze) = &pawn.squeeze else { continue };
        for stop in &squeeze.stops {
            let id = ObjectId::new(Collection::Props, stop.prop.clone());
            let (Some(prop), Some(mut motion)) = (props.get::<Prop>(&id), props.get_mut::<PropMotion>(&id)) else {
                continue;
            };
            let share = match &player {
                Some(player) if &*name.0 != PLAYER_NAME => share_clear_of(player, &prop, &motion.pose, stop.by),
                _ => 1.0,
            };
            motion.pose.translation += stop.by * share;
        }
    }
}

/// How much of a `shift` a prop at `pose` can make before it presses further into the `pawn`.
fn share_clear_of(pawn: &Pawn, prop: &Prop, pose: &Pose, shift: DVec3) -> f64 {
    let (capsule_pose, capsule) = pawn.collider();
    let depth_at = |share: f64| {
        let shifted = Pose::from_parts(pose.translation + shift * share, pose.rotation);
        penetration(&capsule_pose, &capsule, &shifted, &prop.hull.collider)
    };
    let allowed = depth_at(0.0).max(MAX_PRESS * pawn.settings.size());
    if depth_at(1.0) <= allowed {
        return 1.0;
    }
    bisect(0.0, 1.0, 12, |share| depth_at(share) <= allowed).0
}
