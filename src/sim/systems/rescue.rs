//! Putting back a character that has fallen out of the world.

use crate::character::State;
use crate::sim::components::Player;
use crate::sim::entities::Query;
use crate::sim::resources::{Environment, EventKind, Events};
use crate::sim::{World, objects};

/// A character that has fallen this far below everything will meet nothing more.
const LOST_DEPTH: f64 = 1000.0;

pub fn is_character_lost(mut players: Query<'_, &Player>, environment: &Environment) -> bool {
    players.iter().any(|Player { character, settings, .. }| {
        let is_far_below = |height: f64| character.position.y < height - LOST_DEPTH;
        character.state == State::Fall && is_far_below(settings.position.y) && is_far_below(environment.lowest())
    })
}

pub fn rescue_character(world: &mut World, events: &mut Events) {
    objects::character::respawn(world);
    events.emit(EventKind::Respawn);
}
