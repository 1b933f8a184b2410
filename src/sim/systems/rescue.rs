//! Putting back a character that has fallen out of the world, or drowned.

use crate::character::State;
use crate::sim::World;
use crate::sim::components::Player;
use crate::sim::entities::Query;
use crate::sim::resources::{Environment, EventKind, Events};

/// A character that has fallen this far below everything will meet nothing more.
const LOST_DEPTH: f64 = 1000.0;

pub fn is_character_lost(mut players: Query<'_, &Player>, environment: &Environment) -> bool {
    players.iter().any(|Player { character, settings, .. }| {
        let is_far_below = |height: f64| character.position.y < height - LOST_DEPTH;
        let has_fallen_out =
            character.state == State::Fall && is_far_below(settings.position.y) && is_far_below(environment.lowest());
        has_fallen_out || character.has_drowned(settings)
    })
}

pub fn rescue_character(world: &mut World, events: &mut Events) {
    super::respawn(world);
    // A saved moment may start it with next to no breath.
    world.query::<&mut Player>().iter().for_each(|player| player.character.memory.moves.breath.used = 0.0);
    events.emit(EventKind::Respawn);
}
