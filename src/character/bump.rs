//! What a bump from another character does to this one.

use glam::DVec3;

use super::{Character, CharacterSettings, State};

/// The velocity that this `impulse` adds.
pub fn bump_velocity(character: &Character, settings: &CharacterSettings, impulse: DVec3) -> DVec3 {
    let velocity = impulse / settings.mass;
    // A swimmer who presses on a walker's feet would otherwise take it off the ground in every tick.
    if character.state == State::Walk { velocity.with_y(0.0) } else { velocity }
}
