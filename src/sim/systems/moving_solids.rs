//! Moves the solids that have a motion or a tween, and holds them up where a prop or a character has no room to give way.

use std::sync::Arc;

use glam::DVec3;
use rapier3d_f64::parry::query::contact;
use rapier3d_f64::prelude::RigidBodyHandle;

use super::rigging::Rigging;
use crate::geometry::SolidSettings;
use crate::property::Path;
use crate::scene::{ObjectId, Scene};
use crate::sim::components::{CharacterName, Controls, MovingSolid, Pawn, Prop, PropMotion};
use crate::sim::entities::{Entities, Query, sorted_where};
use crate::sim::resources::Physics;

/// Contacts push a free prop out before it is this many metres inside a solid.
const JAMMED_DEPTH: f64 = 0.02;

/// Moves each solid, and has Rapier make the same move in its next step.
pub fn move_solids(mut solids: Query<'_, &mut MovingSolid>, physics: &mut Physics, dt: f64) {
    let mut moved = Vec::new();
    for moving in &mut solids {
        let previous_shape = moving.solid.shape.clone();
        moving.step(dt);
        moved.push((moving.body, previous_shape, moving.as_obstacle()));
    }
    // Rapier's result depends on the order in which its bodies are changed.
    moved.sort_by_cached_key(|(body, ..)| body.into_raw_parts());
    for (handle, previous_shape, solid) in moved {
        let collider = physics.world.bodies[handle].colliders()[0];
        if !Arc::ptr_eq(&physics.world.colliders[collider].shared_shape().0, &previous_shape.0) {
            physics.world.colliders[collider].set_shape(previous_shape);
        }
        let body = &mut physics.world.bodies[handle];
        if *body.position() != solid.previous_pose {
            body.set_position(solid.previous_pose, true);
        }
        body.set_linvel(solid.velocity, true);
        body.set_angvel(solid.spin, true);
        physics.broad_phase.intrusions.push(solid.shape.compute_swept_aabb(&solid.previous_pose, &solid.pose));
    }
}

/// Gives the props that a growing solid runs into the speed of its faces, which Rapier takes to be at rest.
pub fn push_props_from_growing_solids(
    mut solids: Query<'_, &MovingSolid>,
    mut props: Query<'_, (&Prop, &mut PropMotion)>,
    dt: f64,
) {
    let mut growing: Vec<_> = solids.iter().map(MovingSolid::as_obstacle).filter(|it| it.growth.is_some()).collect();
    growing.sort_by_cached_key(|it| it.id.clone());
    for solid in growing {
        for (prop, motion) in &mut props {
            let reach = motion.velocity.length() * dt;
            let hit = contact(&solid.previous_pose, &*solid.shape, &motion.pose, &*prop.hull.collider, reach);
            let Ok(Some(hit)) = hit else { continue };
            let face_speed = solid.velocity_at(hit.point1).dot(hit.normal1);
            let closing = face_speed - motion.velocity.dot(hit.normal1) - hit.dist.max(0.0) / dt;
            if face_speed > 0.0 && closing > 0.0 {
                motion.velocity += hit.normal1 * closing;
            }
        }
    }
}

/// Takes back the move of a solid that is pressing into a jammed prop.
pub fn hold_solids_at_props(entities: &Entities, rigging: &Rigging, physics: &Physics, dt: f64) {
    let world = &physics.world;
    for moving in &mut entities.query::<&mut MovingSolid>() {
        let own = world.bodies[moving.body].colliders()[0];
        let is_jammed = world.narrow_phase.contact_pairs_with(own).any(|pair| {
            let other = if pair.collider1 == own { pair.collider2 } else { pair.collider1 };
            let Some(prop) = world.colliders.get(other).filter(|_| pair.has_any_active_contact()) else { return false };
            let solid = moving.as_obstacle();
            let Ok(Some(hit)) = contact(&solid.pose, &*solid.shape, prop.position(), prop.shape(), 0.0) else {
                return false;
            };
            let face_speed = solid.velocity_at(hit.point1).dot(hit.normal1);
            if hit.dist >= -JAMMED_DEPTH || face_speed <= 1e-6 {
                return false;
            }
            // A prop that has only landed hard is as deep, but nothing keeps it from giving way.
            let touches = world.narrow_phase.contact_pairs_with(other).filter(|it| it.has_any_active_contact());
            touches.count() > 1 || prop.parent().is_some_and(|body| is_tied(body, rigging, entities))
        });
        if is_jammed {
            moving.hold_up(0.0, dt);
        }
    }
}

fn is_tied(body: RigidBodyHandle, rigging: &Rigging, entities: &Entities) -> bool {
    let body_of = |entity| entities.entity(entity).get::<&Prop>().map(|prop| prop.body);
    rigging.props.iter().any(|(entity, _)| body_of(*entity) == Some(body))
}

/// Takes back the part of a solid's move that a squeezed character could not make room for.
pub fn hold_solids_at_characters(
    mut characters: Query<'_, (&CharacterName, (&Pawn, &Controls))>,
    solids: &Entities,
    dt: f64,
) {
    for (_, (pawn, controls)) in sorted_where(&mut characters, |(pawn, _)| pawn.squeeze.is_some()) {
        let Some(squeeze) = &pawn.squeeze else { continue };
        let mut stops = squeeze.stops.clone();
        stops.sort_by_cached_key(|it| it.prop.clone());
        for same_obstacle in stops.chunk_by(|a, b| a.prop == b.prop) {
            // A character knows a solid by its path in the scene, and a prop by its bare id.
            let id = ObjectId::split(&Path::parse(&same_obstacle[0].prop)).map(|(id, _)| id);
            let Some(mut moving) = id.and_then(|id| solids.get_mut::<MovingSolid>(&id)) else { continue };
            let excess: DVec3 = same_obstacle.iter().map(|stop| stop.by).sum();
            // A solid that spins can press at one point while it draws back at another.
            let point = same_obstacle[0].point;
            let moved = moving.as_obstacle().carry(point) - point;
            let moved_inward = -moved.dot(excess.normalize_or_zero());
            if moved_inward > 0.0 {
                moving.hold_up((1.0 - excess.length() / moved_inward).max(0.0), dt);
                moving.is_resisted = controls.input.is_moving();
            }
        }
    }
}

/// Writes how far each tween has got into the run's scene, where scripts and later steps read it.
pub fn note_tweens(mut solids: Query<'_, &MovingSolid>, scene: &mut Scene) {
    for MovingSolid { solid, travel, .. } in &mut solids {
        let position = travel.position.now;
        let rotation = travel.rotation.now;
        let size = travel.size.now;
        let settings = scene.solids.find(&solid.id).expect("a solid in the world is in the scene");
        if settings.position != position || settings.rotation != rotation || settings.size != size {
            let moved = SolidSettings { position, rotation, size, ..SolidSettings::clone(settings) };
            scene.solids.insert(&solid.id, moved);
        }
    }
}
