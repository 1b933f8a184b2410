//! Builds a scene's props (movable rigid bodies that float), applies edits, grabs and pushes to them, and saves their
//! state back. An edit leaves a prop where it is, unless it sets its position or rotation.

use std::sync::Arc;

use glam::DVec3;
use rapier3d_f64::prelude::RigidBodyHandle;

use super::ObjectKind;
use super::kind::{BuildContext, Template};
use super::limits::{MAX_SPEED, clamp_to_limit};
use crate::buoyancy::PropSettings;
use crate::geometry::{Model, Pose, degrees_from_rotation, pose_from};
use crate::property::{Stale, WORLD_LIMIT};
use crate::scene::{Changes, Collection, ObjectChange, ObjectId, Scene};
use crate::sim::components::{
    Bilge, BroadPhaseProxy, CharacterName, Floating, Held, JustPlaced, Pawn, Prop, PropLoads, PropMotion, Wetness,
};
use crate::sim::entities::{Entities, sorted};
use crate::sim::{Environment, RunFiles, World, systems};

pub const KIND: ObjectKind = ObjectKind {
    sync,
    renamed,
    save,
    shape: |world, id| world.prop(id.name.clone()).map(|prop| (prop.motion.pose, prop.hull.collider.clone())),
    is_clickable: true,
    templates: &[Template::new("Crate", "{ position = [0, 1, 0], size = [0.8, 0.8, 0.8], density = 0.4 }")],
    ..ObjectKind::inert(Collection::Props)
};

fn sync(context: &mut BuildContext<'_>, changes: &Changes) {
    for (id, change) in changes.of(Collection::Props) {
        let old = context.world.entities.cloned::<Prop>(id);
        if old.is_none() && change.is_only_look() {
            continue;
        }
        let world = &mut *context.world;
        let was_authored = old.as_ref().and_then(|old| Bilge::as_authored(&old.settings));
        match edited_prop(world, context.files, id, change, old.as_ref()) {
            Some(prop) if old.is_some() && !change.sets("position") && !change.sets("rotation") => {
                update_in_place(world, id, prop, change)
            }
            Some(prop) => place_with_new_body(world, id, prop, change),
            None => {
                if let Some(old) = old {
                    world.physics.remove_prop(old.body);
                }
                world.entities.remove(id);
            }
        }
        sync_bilge(&mut world.entities, id, change, was_authored);
    }
    let World { entities, environment, .. } = context.world;
    systems::carry_air(entities.query(), &mut environment.water);
}

/// A boat keeps the water inside it, unless the edit says how much that is or puts the boat somewhere.
fn sync_bilge(entities: &mut Entities, id: &ObjectId, change: &ObjectChange, was_authored: Option<Bilge>) {
    let Some(bilge) = entities.cloned::<Prop>(id).and_then(|prop| Bilge::as_authored(&prop.settings)) else {
        entities.take::<Bilge>(id);
        return;
    };
    if was_authored.as_ref() != Some(&bilge) || change.sets("position") {
        entities.put(id, (bilge,));
    }
}

/// The prop as the scene now has it, still with its old body. `None` if it is not to be in the world.
fn edited_prop(
    world: &mut World,
    files: &mut RunFiles,
    id: &ObjectId,
    change: &ObjectChange,
    old: Option<&Prop>,
) -> Option<Prop> {
    files.clear_fault(id);
    let settings = world.scene.props.find(&id.name).filter(|prop| prop.enabled)?.clone();
    let model = match old {
        Some(old) if !change.stale.contains(Stale::SHAPE) => old.model.clone(),
        _ => load_model(files, id, &settings)?,
    };
    let hull = match old {
        Some(old) if !change.stale.intersects(Stale::SHAPE | Stale::HULL) => old.hull.clone(),
        _ => world.physics.hulls.get_or_build(&settings, &model),
    };
    Some(Prop {
        id: id.name.clone(),
        settings,
        model,
        hull,
        body: old.map_or(RigidBodyHandle::invalid(), |old| old.body),
    })
}

fn load_model(files: &mut RunFiles, id: &ObjectId, settings: &PropSettings) -> Option<Option<Arc<Model>>> {
    let model = files.model(id, settings.shape, &settings.file).ok()?;
    if model.as_ref().is_some_and(|model| settings.parts.is_empty() && model.convex_parts().is_empty()) {
        files.set_fault(id, "file", format!("{} has no area, so it cannot float", settings.file));
        return None;
    }
    Some(model)
}

/// Changes a prop in place. It keeps its rigid body, and so its contacts and whether it sleeps.
fn update_in_place(world: &mut World, id: &ObjectId, prop: Prop, change: &ObjectChange) {
    let mut motion = world.entities.cloned::<PropMotion>(id).expect("a prop has a motion");
    if change.sets("velocity") {
        motion.velocity = prop.settings.velocity;
    }
    if change.sets("angular_velocity") {
        motion.spin = prop.settings.angular_velocity.map(f64::to_radians);
    }
    if change.stale.intersects(Stale::SHAPE | Stale::HULL) {
        let shape = change.stale.contains(Stale::SHAPE).then(|| prop.hull.collider.clone());
        world.physics.refit_prop(prop.body, prop.mass_properties(), shape);
        motion.previous_pose = motion.pose;
        let fresh = Floating::new(&prop, &motion, &world.environment, world.time.dt());
        let parked = world.entities.get::<Floating>(id).expect("a prop floats").parked;
        world.entities.put(id, (Floating { parked, ..fresh }, JustPlaced));
    }
    world.entities.put(id, (prop, motion));
}

/// Gives a prop a new rigid body, which takes from the old one what the edit has not set.
fn place_with_new_body(world: &mut World, id: &ObjectId, prop: Prop, change: &ObjectChange) {
    world.physics.remove_prop(prop.body);
    let old = world.entities.cloned::<PropMotion>(id);
    let settings = &prop.settings;
    let kept = |key: &str| if change.sets(key) { None } else { old };
    let authored = pose_from(settings.position, settings.rotation);
    let pose = Pose::from_parts(
        kept("position").map_or(authored.translation, |old| old.pose.translation),
        kept("rotation").map_or(authored.rotation, |old| old.pose.rotation),
    );
    let velocity = kept("velocity").map_or(settings.velocity, |old| old.velocity);
    let spin = kept("angular_velocity").map_or(settings.angular_velocity.map(f64::to_radians), |old| old.spin);
    let mut wetness = world.entities.cloned::<Wetness>(id).unwrap_or_default();
    if change.sets("position") {
        wetness.teleport();
    }
    if change.is_whole {
        world.entities.take::<Held>(id);
    }
    let components = with_new_body(world, prop, PropMotion::new(pose, velocity, spin));
    world.entities.put(id, components);
    world.entities.put(id, (wetness, JustPlaced));
}

fn with_new_body(
    world: &mut World,
    mut prop: Prop,
    motion: PropMotion,
) -> (Prop, PropMotion, BroadPhaseProxy, Floating) {
    prop.body = world.physics.insert_prop(motion.pose, prop.mass_properties(), prop.hull.collider.clone());
    let floating = Floating::new(&prop, &motion, &world.environment, world.time.dt());
    (prop, motion, BroadPhaseProxy::default(), floating)
}

/// Gives each prop a body in the world's new physics.
pub fn rebuild_for_start(world: &mut World) {
    for id in world.entities.ids_with::<Prop>() {
        let prop = world.entities.cloned(&id).expect("it has just been listed");
        let motion = world.entities.cloned(&id).expect("a prop has a motion");
        let components = with_new_body(world, prop, motion);
        world.entities.put(&id, components);
    }
}

pub fn grab(entities: &mut Entities, name: &Arc<str>, target: DVec3) {
    let id = ObjectId::new(Collection::Props, name.clone());
    if entities.get::<Held>(&id).is_none() {
        release(entities);
    }
    if entities.get::<Prop>(&id).is_some() {
        entities.put(&id, (Held { target },));
    }
}

pub fn release(entities: &mut Entities) {
    for id in entities.ids_with::<Held>() {
        entities.take::<Held>(&id);
    }
}

pub fn push(
    entities: &Entities,
    environment: &Environment,
    dt: f64,
    name: &Arc<str>,
    impulse: DVec3,
    point: Option<DVec3>,
) {
    let id = ObjectId::new(Collection::Props, name.clone());
    let Some((prop, floating)) = entities.get::<Prop>(&id).zip(entities.get::<Floating>(&id)) else { return };
    let mut motion = entities.get_mut::<PropMotion>(&id).expect("a prop has a motion");
    let mut displaced = floating.submersion.displaced;
    if entities.get::<JustPlaced>(&id).is_some() {
        displaced = Floating::new(&prop, &motion, environment, dt).submersion.displaced;
    }
    motion.velocity += impulse / prop.hull.moving_mass(displaced);
    if let Some(point) = point {
        let pushed = prop.as_obstacle(&motion, displaced);
        motion.spin += pushed.inverse_inertia * (point - pushed.center_of_mass).cross(impulse);
    }
}

fn renamed(world: &mut World, old: &Arc<str>, new: &Arc<str>) {
    for loads in &mut world.query::<&mut PropLoads>() {
        for load in &mut loads.0 {
            if load.prop == *old {
                load.prop = new.clone();
            }
        }
    }
}

/// Writes each prop's present state into `moment`, a scene that will start from it.
fn save(world: &World, moment: &mut Scene) {
    // The characters' last pushes have yet to take effect, so the moment must hold their result.
    let mut pushes = Vec::new();
    for (_, (pawn, loads)) in sorted(&mut world.query::<(&CharacterName, (&Pawn, &PropLoads))>()) {
        let around = world.scenery().around(pawn.character.position, pawn.character.velocity, &pawn.settings, 0.0);
        for load in &loads.0 {
            if let Some(pushed) = around.props.iter().find(|near| near.id == load.prop) {
                let spin = pushed.inverse_inertia * (load.point - pushed.center_of_mass).cross(load.impulse);
                pushes.push((load.prop.clone(), load.impulse * pushed.inverse_mass, spin));
            }
        }
    }
    for prop in world.props() {
        let mut velocity = prop.motion.velocity;
        let mut spin = prop.motion.spin;
        for (id, added_velocity, added_spin) in &pushes {
            if *id == prop.id {
                velocity += added_velocity;
                spin += added_spin;
            }
        }
        let saved = PropSettings {
            position: clamp_to_limit(prop.motion.pose.translation, WORLD_LIMIT),
            rotation: degrees_from_rotation(prop.motion.pose.rotation),
            velocity: clamp_to_limit(velocity, MAX_SPEED),
            angular_velocity: clamp_to_limit(spin.map(f64::to_degrees), WORLD_LIMIT),
            ..PropSettings::clone(world.scene.props.find(&prop.id).expect("a prop in the world is in the scene"))
        };
        let bilge = world.entities.get::<Bilge>(&ObjectId::new(Collection::Props, prop.id.clone()));
        moment.props.insert(&prop.id, bilge.map(|bilge| bilge.written_into(&saved)).unwrap_or(saved));
    }
}
