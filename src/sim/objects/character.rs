//! The playable character. An edit to its start moves it there, and any other leaves it moving as it was.

use std::sync::Arc;

use glam::{DVec2, DVec3};

use super::kind::Building;
use super::limits::{MAX_SPEED, within};
use super::{ObjectKind, Placed};
use crate::character::{self, CharacterSettings, RespawnPoint};
use crate::geometry::{Pose, SharedShape, wrap_degrees};
use crate::scene::{Changes, Collection, ObjectId, Scene};
use crate::sim::World;
use crate::sim::components::{ExternalMotion, Player, Wetness};
use crate::sim::entities::Query;

pub const KIND: ObjectKind = ObjectKind {
    follow,
    save,
    shape,
    is_clickable: true,
    additions: &[("Character", "{}")],
    ..ObjectKind::settings(Collection::Character)
};

fn id() -> ObjectId {
    ObjectId::only(Collection::Character)
}

fn follow(Building { world, .. }: &mut Building<'_>, changes: &Changes) {
    let Some(change) = changes.to(&id()) else { return };
    let Some(settings) = world.scene.character.as_ref().filter(|settings| settings.enabled) else {
        return world.entities.remove(&id());
    };
    if change.is_whole || world.player().is_none() {
        return start(world);
    }
    for (player, wetness) in &mut world.entities.query::<(&mut Player, &mut Wetness)>() {
        player.settings = Arc::new(settings.clone());
        if change.sets("position") {
            player.character.teleport(settings.position);
            (player.previous.0, player.squeeze) = (settings.position, None);
            wetness.teleport();
        }
        if change.sets("velocity") {
            (player.character.velocity, player.external_motion.velocity) = (settings.velocity, DVec3::ZERO);
        }
        if change.sets("facing") {
            player.character.facing = wrap_degrees(settings.facing.unwrap_or(settings.look.x));
        }
        if change.sets("look") {
            world.controls.input.look = start_look(settings);
        }
        player.external_motion.teleported |= ["position", "velocity", "facing"].iter().any(|key| change.sets(key));
    }
}

fn start_look(settings: &CharacterSettings) -> DVec2 {
    settings.look.with_y(settings.look.y.clamp(-90.0, 90.0))
}

/// A teleport during a run leaves the respawn point alone, unless `respawn_point` is set with it.
pub fn keep_respawn_point(edited: &mut Scene, before: &Scene, changes: &Changes) {
    if let Some(change) = changes.to(&id())
        && RespawnPoint::START_KEYS.iter().any(|key| change.sets(key))
        && !change.sets("respawn_point")
        && let (Some(old), Some(new)) = (&before.character, &mut edited.character)
    {
        new.respawn_point = Some(old.respawn_point());
    }
}

/// Puts it where the scene starts it.
fn start(world: &mut World) {
    if let Some(settings) = world.scene.character.clone() {
        spawn(world, &settings);
    }
}

/// Puts it at its respawn point.
pub fn respawn(world: &mut World) {
    if let Some(settings) = world.scene.character.clone() {
        let RespawnPoint { position, look, facing, velocity } = settings.respawn_point();
        spawn(world, &CharacterSettings { position, look, facing, velocity, ..settings });
    }
}

/// Makes the character anew, where `start` places it.
fn spawn(world: &mut World, start: &CharacterSettings) {
    let Some(settings) = world.scene.character.as_ref().filter(|settings| settings.enabled) else { return };
    let character = character::spawn(start, &world.scenery(0.0).around(start.position, DVec3::ZERO, start));
    let player = Player {
        previous: (character.position, character.facing),
        character,
        settings: Arc::new(settings.clone()),
        external_motion: ExternalMotion { teleported: true, ..ExternalMotion::default() },
        squeeze: None,
        is_disturbed: world.player().is_some_and(|player| player.is_disturbed),
    };
    let mut wetness = world.entities.cloned::<Wetness>(&id()).unwrap_or_default();
    wetness.teleport();
    world.controls.input.look = start_look(start);
    world.entities.put(&id(), (player, wetness));
}

/// As loading would make it, but for where the player has looked and how it has been pushed.
pub fn start_afresh(world: &mut World) {
    let Some((look, pushed)) =
        world.player().map(|player| (world.controls.input.look, player.external_motion.velocity))
    else {
        return;
    };
    start(world);
    world.controls.input.look = look;
    for player in &mut world.query::<&mut Player>() {
        player.is_disturbed = false;
        if pushed != DVec3::ZERO {
            kick(player, pushed);
        }
    }
}

pub fn push(mut players: Query<'_, &mut Player>, impulse: DVec3) {
    players.iter().for_each(|player| kick(player, impulse / player.settings.mass));
}

fn kick(player: &mut Player, velocity: DVec3) {
    player.character.velocity += velocity;
    player.external_motion.velocity += velocity;
    player.is_disturbed = true;
}

fn save(world: &World, moment: &mut Scene) {
    if let (Some(settings), Some(player)) = (&mut moment.character, world.player()) {
        let character = &player.character;
        (settings.position, settings.velocity) = (character.position, within(character.velocity, MAX_SPEED));
        (settings.look, settings.facing) = (world.controls.input.look, Some(character.facing));
        (settings.state, settings.memory) = (character.state, character.memory.clone());
        // A moment starts, and so respawns, where it was saved.
        settings.respawn_point = None;
    }
}

fn shape(world: &World, _: &ObjectId) -> Option<Placed> {
    let player = world.player()?;
    let (half_height, radius) = (player.settings.height / 2.0, player.settings.capsule_radius());
    let pose = Pose::from_translation(player.character.position + DVec3::Y * half_height);
    Some((pose, SharedShape::capsule_y(half_height - radius, radius)))
}
