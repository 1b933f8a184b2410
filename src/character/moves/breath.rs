//! The meter that staying under water uses up.

use glam::{DVec2, DVec3};

use crate::character::step::Step;
use crate::character::{Character, CharacterSettings, Happening, State, WhenEmpty};
use crate::water::Mode;

/// In a pocket of air too low to float in, this much breath ends a forced rise.
pub const GULP: f64 = 0.1;

/// A roof this close stops a rise.
pub const ROOF_REACH: f64 = 0.1;

/// From 0 to 1, or `None` while it is off.
pub fn left(character: &Character, settings: &CharacterSettings) -> Option<f64> {
    settings.breath.enabled.then_some(1.0 - character.memory.breath_used)
}

/// Whether it must be put back at the start.
pub fn has_drowned(character: &Character, settings: &CharacterSettings) -> bool {
    left(character, settings) == Some(0.0) && settings.breath.when_empty == WhenEmpty::Respawn
}

/// What is left of the player's steering in a forced rise: enough to get out from under a roof.
pub(in crate::character) fn level_wish(step: &Step<'_>) -> DVec2 {
    let (mover, above) = (&step.mover, DVec3::Y * (ROOF_REACH * step.settings.size()));
    if mover.has_room(mover.feet + above, mover.capsule.height) { DVec2::ZERO } else { step.input.level_wish() }
}

pub(in crate::character) fn draw(character: &mut Character, step: &mut Step<'_>) {
    let (settings, dt) = (&step.settings.breath, step.around.dt);
    if !settings.enabled {
        (character.memory.breath_used, character.memory.gasping) = (0.0, false);
        return;
    }
    let is_under = step.around.water.sample_without_depth(character.eye(step.settings), Mode::HeightOnly).inside;
    let memory = &mut character.memory;
    let used = memory.breath_used + if is_under { dt / settings.seconds } else { -dt / settings.refill_seconds };
    let is_empty = used > 1.0 - 1e-9;
    if is_empty && memory.breath_used < 1.0 {
        step.happenings.push(Happening::OutOfBreath);
    }
    memory.breath_used = if is_empty { 1.0 } else { used.max(0.0) };
    let is_up = !is_under && (memory.afloat || character.state != State::Swim || used < 1.0 - GULP);
    memory.gasping = settings.when_empty == WhenEmpty::Rise && (is_empty || memory.gasping) && !is_up;
}
