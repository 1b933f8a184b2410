//! Spawns the playable character from the scene, applies edits to it, and saves its state back. An edit to its start
//! moves it there, and any other leaves it moving as it was.

use std::sync::Arc;

use glam::DVec3;

use super::ObjectKind;
use super::kind::{BuildContext, Template};
use super::limits::{MAX_SPEED, clamp_to_limit};
use crate::character::RespawnPoint;
use crate::geometry::wrap_degrees;
use crate::scene::{Changes, Collection, Meter, ObjectId, Scene};
use crate::sim::World;
use crate::sim::components::{Pawn, Wetness};
use crate::sim::entities::Entities;

pub const KIND: ObjectKind = ObjectKind {
    sync,
    save,
    shape: |world, _| world.player().map(|player| player.collider()),
    is_clickable: true,
    templates: &[Template::new("Character", "{}")],
    ..ObjectKind::inert(Collection::Character)
};

fn player_id() -> ObjectId {
    ObjectId::only(Collection::Character)
}

fn sync(context: &mut BuildContext<'_>, changes: &Changes) {
    let world = &mut *context.world;
    let Some(change) = changes.to(&player_id()) else { return };
    let Some(settings) = world.scene.character.as_ref().filter(|settings| settings.enabled) else {
        world.entities.take::<Pawn>(&player_id());
        world.entities.take::<Wetness>(&player_id());
        return;
    };
    if change.is_whole || world.player().is_none() {
        context.prepare_water();
        return spawn(context.world);
    }
    let mut pawn = world.entities.get_mut::<Pawn>(&player_id()).expect("the player has a body");
    pawn.settings = Arc::new(settings.clone());
    if change.sets("position") {
        pawn.character.teleport(settings.position);
        pawn.note_teleport();
        world.entities.get_mut::<Wetness>(&player_id()).expect("a body has a wetness").teleport();
    }
    if change.sets("velocity") {
        pawn.character.velocity = settings.velocity;
        pawn.external_motion.velocity = DVec3::ZERO;
    }
    if change.sets("facing") {
        pawn.character.facing = wrap_degrees(settings.facing.unwrap_or(settings.look.x));
    }
    if change.sets("look") {
        world.player_controls().set_view(settings.look);
    }
    pawn.external_motion.teleported |= ["position", "velocity", "facing"].iter().any(|key| change.sets(key));
}

/// A teleport during a run leaves the respawn point alone, unless `respawn_point` is set with it.
pub fn keep_respawn_point(edited: &mut Scene, before: &Scene, changes: &Changes) {
    if let Some(change) = changes.to(&player_id())
        && RespawnPoint::START_KEYS.iter().any(|key| change.sets(key))
        && !change.sets("respawn_point")
        && let (Some(old), Some(new)) = (&before.character, &mut edited.character)
    {
        new.respawn_point = Some(old.respawn_point());
    }
}

/// Gives the player a new body, where the scene starts it.
fn spawn(world: &mut World) {
    let Some(settings) = world.scene.character.as_ref().filter(|settings| settings.enabled) else { return };
    let around = world.scenery().around(settings.position, DVec3::ZERO, settings, 0.0);
    let mut pawn = Pawn::new(Arc::new(settings.clone()), settings, &around);
    if let Some(old) = world.player() {
        pawn.is_disturbed = old.is_disturbed;
        pawn.teleports = old.teleports + 1;
    }
    let mut wetness = world.entities.cloned::<Wetness>(&player_id()).unwrap_or_default();
    wetness.teleport();
    world.player_controls().set_view(settings.look);
    world.entities.put(&player_id(), (pawn, wetness));
}

/// Makes the character as loading would, but keeps where the player has looked and how it has been pushed.
pub fn rebuild_for_start(world: &mut World) {
    let Some(pushed) = world.player().map(|pawn| pawn.external_motion.velocity) else { return };
    let look = world.input().look;
    spawn(world);
    world.player_controls().input.look = look;
    let mut pawn = world.entities.get_mut::<Pawn>(&player_id()).expect("it has just been spawned");
    pawn.is_disturbed = false;
    if pushed != DVec3::ZERO {
        pawn.add_velocity(pushed);
    }
}

pub fn push(entities: &Entities, impulse: DVec3) {
    if let Some(mut pawn) = entities.get_mut::<Pawn>(&player_id()) {
        let velocity = impulse / pawn.settings.mass;
        pawn.add_velocity(velocity);
    }
}

pub fn refill(entities: &Entities, meters: &[Meter]) {
    let Some(mut pawn) = entities.get_mut::<Pawn>(&player_id()) else { return };
    let moves = &mut pawn.character.memory.moves;
    for meter in meters {
        match meter {
            Meter::Breath => moves.breath.refill(),
            Meter::Stamina => moves.stamina = Default::default(),
        }
    }
}

/// Writes the character's present state into `moment`, a scene that will start from it.
fn save(world: &World, moment: &mut Scene) {
    let (Some(settings), Some(player)) = (&mut moment.character, world.player()) else { return };
    let character = &player.character;
    settings.position = character.position;
    settings.velocity = clamp_to_limit(character.velocity, MAX_SPEED);
    settings.look = world.input().look;
    settings.facing = Some(character.facing);
    settings.state = character.state;
    settings.memory = character.memory.clone();
    // A moment starts, and so respawns, where it was saved.
    settings.respawn_point = None;
}
