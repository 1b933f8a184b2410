//! Builds a scene's solids. A fixed one is part of the ground, and one that moves is an obstacle of its own.

use std::sync::Arc;

use glam::DVec3;

use super::kind::{BuildContext, Template};
use super::{ObjectKind, PlacedShape};
use crate::geometry::{MotionProgress, Solid, SolidSettings};
use crate::property::Edit;
use crate::scene::{Changes, Collection, Command, ObjectChange, ObjectId, Scene};
use crate::sim::components::{MovingSolid, StaticCollider, Travel, Tween};
use crate::sim::{World, systems};

const PLATFORM: &str = "{ position = [0, 0.25, 0], size = [3, 0.5, 3], color = '#d9a441', motion = { path = [[0, 0.25, 8]], speed = 2, wait = 1 } }";

/// A new rock drops at most this many metres, which keeps it within sight where the sea has no bed.
const MAX_DROP: f64 = 30.0;

pub const KIND: ObjectKind = ObjectKind {
    sync,
    save,
    shape,
    templates: &[
        Template::new("Box", "{ position = [0, 0.5, 0], size = [2, 1, 2] }"),
        Template::new("Sphere", "{ shape = 'sphere', position = [0, 1, 0], size = [2, 2, 2] }"),
        Template::new("Cylinder", "{ shape = 'cylinder', position = [0, 1.5, 0], size = [1, 3, 1] }"),
        Template::new("Capsule", "{ shape = 'capsule', position = [0, 1.5, 0], size = [1, 3, 1] }"),
        Template::new("Rock", "{ shape = 'rock', position = [0, 0.5, 0], size = [2.4, 1.8, 2], color = '#86827c' }")
            .on_floor(MAX_DROP),
        Template::new("Coral", "{ shape = 'coral', position = [0, 0.9, 0], size = [2.4, 2, 2.4], color = '#f2766a' }")
            .on_floor(MAX_DROP),
        Template::new("Moving platform", PLATFORM),
    ],
    ..ObjectKind::inert(Collection::Solids)
};

fn sync(BuildContext { world, files, has_begun, .. }: &mut BuildContext<'_>, changes: &Changes) {
    for (id, change) in changes.of(Collection::Solids) {
        let settings = world.scene.solids.find(&id.name).filter(|solid| solid.enabled).cloned();
        if change.is_only_look() {
            if let Some(settings) = settings {
                restyle(world, id, settings);
            }
            continue;
        }
        files.clear_fault(id);
        let was_moving = take_out(world, id);
        let solid = settings.and_then(|settings| {
            let model = files.model(id, settings.shape, &settings.file).ok()?;
            Solid::new(id.name.clone(), settings, model)
        });
        let Some(solid) = solid else {
            world.entities.remove(id);
            continue;
        };
        let travel = travel_after(change, was_moving.as_ref(), &solid.settings);
        if solid.settings.motion.is_some() || travel != Travel::starting(&solid.settings) {
            put_moving(world, id, solid, travel, if *has_begun { was_moving } else { None });
        } else {
            world.settled_solids.note_change(&id.name, world.time.elapsed());
            let collider = world.physics.insert_static(solid.pose, solid.shape.clone());
            world.entities.put(id, (collider, Arc::new(solid)));
        }
    }
}

/// Gives a solid settings that change only how it looks, or its name.
fn restyle(world: &mut World, id: &ObjectId, settings: Arc<SolidSettings>) {
    if let Some(mut moving) = world.entities.get_mut::<MovingSolid>(id) {
        moving.name = id.path().to_string().into();
        moving.solid.id = id.name.clone();
        moving.solid.settings = settings;
        return;
    }
    if let Some(solid) = world.entities.cloned::<Arc<Solid>>(id) {
        world.entities.put(id, (Arc::new(Solid { id: id.name.clone(), settings, ..Solid::clone(&solid) }),));
    }
}

/// Takes a solid out of the physics and the ground. Returns it if it was a moving one.
fn take_out(world: &mut World, id: &ObjectId) -> Option<MovingSolid> {
    if world.entities.take::<Arc<Solid>>(id).is_some() {
        world.settled_solids.note_change(&id.name, world.time.elapsed());
    }
    world.physics.remove_static(world.entities.take(id));
    let moving = world.entities.take::<MovingSolid>(id)?;
    world.physics.world.remove_body(moving.body);
    Some(moving)
}

/// A solid that is edited goes on from where it has got to. Setting its position starts its path over.
fn travel_after(change: &ObjectChange, old: Option<&MovingSolid>, settings: &SolidSettings) -> Travel {
    let mut travel = Travel::starting(settings);
    let Some(old) = old else { return travel };
    let old_start = old.solid.settings.motion.as_ref().map(|motion| motion.memory);
    if !change.sets("position") {
        travel.position = old.travel.position;
        if old_start == settings.motion.as_ref().map(|motion| motion.memory) {
            travel.progress = old.travel.progress;
        }
    }
    if !change.sets("rotation") {
        travel.rotation = old.travel.rotation;
    }
    if !change.sets("size") {
        travel.size = old.travel.size;
    }
    travel
}

fn put_moving(world: &mut World, id: &ObjectId, solid: Solid, travel: Travel, old: Option<MovingSolid>) {
    let mut moving = MovingSolid::new(solid, travel, id.path().to_string().into());
    if let Some(old) = old {
        moving.go_on_from(&old);
    } else if travel.progress != MotionProgress::default() {
        // A saved moment finds the solid under way, at the speed of its next tick.
        let mut next = moving.clone();
        next.step(world.time.dt());
        moving.go_on_from(&next);
    }
    moving.body = world.physics.insert_kinematic(moving.solid.pose, moving.solid.shape.clone());
    world.entities.put(id, (moving,));
}

/// Sets a solid's `position`, `rotation` or `size` moving to `target`. Returns false if the solid is not in the world.
pub fn start_tween(world: &mut World, id: &ObjectId, key: &str, target: DVec3, seconds: f64) -> bool {
    if let Some(solid) = world.entities.cloned::<Arc<Solid>>(id) {
        take_out(world, id);
        put_moving(world, id, Solid::clone(&solid), Travel::starting(&solid.settings), None);
        systems::disturb_characters(world.query());
    }
    let Some(mut moving) = world.entities.get_mut::<MovingSolid>(id) else { return false };
    let tween = match key {
        "position" => &mut moving.travel.position,
        "rotation" => &mut moving.travel.rotation,
        _ => &mut moving.travel.size,
    };
    *tween = Tween::new(tween.now, target, seconds);
    true
}

/// The commands that would finish the solids' tweens.
pub fn remaining_tweens(world: &World) -> Vec<Command> {
    let mut commands = Vec::new();
    for moving in world.moving_solids() {
        let path = ObjectId::new(Collection::Solids, moving.solid.id.clone()).path();
        let Travel { position, rotation, size, .. } = moving.travel;
        for (key, tween) in [("position", position), ("rotation", rotation), ("size", size)] {
            if tween.seconds_left > 0.0 {
                let edits = vec![Edit::set(path.join(key), tween.target)];
                commands.push(Command::Ease { edits, seconds: tween.seconds_left });
            }
        }
    }
    commands
}

/// Gives each moving solid a body in the world's new physics.
pub fn rebuild_for_start(world: &mut World) {
    for id in world.entities.ids_with::<MovingSolid>() {
        let mut moving = world.entities.get_mut::<MovingSolid>(&id).expect("it has just been listed");
        moving.body = world.physics.insert_kinematic(moving.solid.pose, moving.solid.shape.clone());
    }
}

fn save(world: &World, moment: &mut Scene) {
    for moving in world.moving_solids() {
        let name = &moving.solid.id;
        let mut saved = SolidSettings::clone(world.scene.solids.find(name).expect("it is in the scene"));
        if let Some(motion) = &mut saved.motion {
            motion.memory = moving.travel.progress;
        }
        moment.solids.insert(name, saved);
    }
}

fn shape(world: &World, id: &ObjectId) -> Option<PlacedShape> {
    let fixed = world.entities.cloned::<StaticCollider>(id).map(|fixed| (fixed.pose, fixed.shape));
    fixed
        .or_else(|| world.entities.get::<MovingSolid>(id).map(|moving| (moving.solid.pose, moving.solid.shape.clone())))
}
