//! Puts a character back at its last gate or its respawn point: on command, or when it falls out of the world or drowns.

use glam::DVec3;

use super::Scenery;
use crate::character::{CharacterSettings, RespawnPoint, State, make_room};
use crate::geometry::{heading_of, horizontal};
use crate::scene::CourseProgress;
use crate::sim::components::{CharacterName, Controls, Pawn, Wetness};
use crate::sim::entities::{Query, sorted_where};
use crate::sim::resources::{Environment, EventKind, Events};

/// A character that has fallen this many metres below everything will meet nothing more.
const LOST_DEPTH: f64 = 1000.0;

/// The components that a respawn resets.
pub type Respawning<'a> = (&'a mut Pawn, &'a mut Controls, &'a mut Wetness, &'a mut CourseProgress);

pub fn respawn_lost_characters(
    mut characters: Query<'_, (&CharacterName, Respawning<'_>)>,
    mut scenery: Scenery<'_>,
    events: &mut Events,
) {
    let lost = sorted_where(&mut characters, |(pawn, ..)| is_lost(pawn, scenery.environment));
    for (name, (pawn, controls, wetness, progress)) in lost {
        respawn((pawn, controls, wetness, progress), &mut scenery);
        // A saved moment may start the character with next to no breath.
        pawn.character.memory.moves.breath.refill();
        events.emit_about(name, EventKind::Respawn);
    }
}

fn is_lost(pawn: &Pawn, environment: &Environment) -> bool {
    let Pawn { character, settings, .. } = pawn;
    let is_far_below = |height: f64| character.position.y < height - LOST_DEPTH;
    let has_fallen_out = character.state == State::Fall
        && is_far_below(pawn.respawn_point().position.y)
        && is_far_below(environment.lowest());
    has_fallen_out || character.has_drowned(settings)
}

/// Puts the character in open space in the last gate that it passed, facing the next. With no course under way, it
/// starts over.
pub fn respawn((pawn, controls, wetness, progress): Respawning<'_>, scenery: &mut Scenery<'_>) {
    let settings = pawn.settings.clone();
    let RespawnPoint { position, look, facing, velocity } = pawn.respawn_point();
    let start = CharacterSettings { position, look, facing, velocity, ..CharacterSettings::clone(&settings) };
    let fresh = Pawn::new(settings.clone(), &start, &scenery.around(position, DVec3::ZERO, &start, 0.0));
    *pawn = Pawn { is_disturbed: pawn.is_disturbed, teleports: pawn.teleports, home: pawn.home.take(), ..fresh };
    controls.set_view(look);
    wetness.teleport();

    let character = &mut pawn.character;
    let passed = progress.splits.len();
    let gates = &scenery.environment.gates;
    if passed == 0 || passed >= gates.len() {
        *progress = CourseProgress::default();
    } else {
        let last = gates[passed - 1].pose.translation;
        let heading = heading_of(horizontal(gates[passed].pose.translation - last));
        controls.input.look.x = heading;
        let feet = last - DVec3::Y * settings.height / 2.0;
        character.teleport(if settings.is_side_on() { feet.with_z(position.z) } else { feet });
        character.velocity = DVec3::ZERO;
        character.facing = heading;
    }
    let anchor = progress.passed_at.unwrap_or(character.capsule(&settings).center(character.position));
    let around = scenery.around(character.position, DVec3::ZERO, &settings, settings.height);
    make_room(character, &settings, &around, anchor);
    pawn.is_disturbed |= character.position != position;
    pawn.note_teleport();
}
