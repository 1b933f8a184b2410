//! The character's turn: handing it its surroundings, and taking back what it does.

use glam::DVec3;

use super::Scenery;
use crate::character::{self, Character, Input, Load, Outcome, Surroundings};
use crate::sim::components::{ExternalMotion, Player};
use crate::sim::entities::Query;
use crate::sim::resources::Events;

/// One tick as the character lived it.
#[derive(Clone)]
pub struct CharacterTick {
    /// The character once commands had acted on it, before it moved.
    pub start: Character,
    /// Commands put it at `start`, so a ghost must jump there too.
    pub teleported: bool,
    /// The change in velocity that pushes gave it.
    pub kick: DVec3,
    /// The world before the tick, if an edit made the character sense it again.
    pub resensed: Option<Surroundings>,
    pub around: Surroundings,
    pub input: Input,
    /// Degrees that its deck turned the view.
    pub view_turn: f64,
}

/// The first part of a [`CharacterTick`], from before the props moved.
pub struct TickStart {
    character: Character,
    resensed: Option<Surroundings>,
}

/// Makes it sense again before it moves, because its world has changed between ticks.
pub fn disturb_character(mut players: Query<'_, &mut Player>) {
    players.iter().for_each(|player| player.is_disturbed = true);
}

/// Lets an edit change the state before the tick that follows it.
pub fn reconsider_character(
    mut players: Query<'_, &mut Player>,
    scenery: Scenery<'_>,
    input: &Input,
    loads: &mut Vec<Load>,
    events: &mut Events,
) -> Option<TickStart> {
    let Player { character, settings, is_disturbed, .. } = players.iter().next()?;
    let start = character.clone();
    let resensed = std::mem::take(is_disturbed).then(|| scenery.around(start.position, start.velocity, settings));
    if let Some(around) = &resensed {
        report(|outcome| character::reconsider(character, settings, around, input, outcome), loads, events);
    }
    Some(TickStart { character: start, resensed })
}

pub fn move_character(
    mut players: Query<'_, &mut Player>,
    scenery: Scenery<'_>,
    start: Option<TickStart>,
    input: &Input,
    loads: &mut Vec<Load>,
    events: &mut Events,
) -> Option<CharacterTick> {
    let TickStart { character: start, resensed } = start?;
    let Player { character, settings, previous, external_motion, squeeze, .. } = players.iter().next()?;
    let around = scenery.around(start.position, character.velocity, settings);
    let outcome = report(|outcome| character::step(character, settings, &around, input, outcome), loads, events);
    *squeeze = outcome.squeeze;
    *previous = (start.position, start.facing);
    let ExternalMotion { teleported, velocity: kick } = std::mem::take(external_motion);
    Some(CharacterTick { start, teleported, kick, resensed, around, input: *input, view_turn: outcome.view_turn })
}

fn report(act: impl FnOnce(&mut Outcome), loads: &mut Vec<Load>, events: &mut Events) -> Outcome {
    let mut outcome = Outcome::default();
    act(&mut outcome);
    loads.append(&mut outcome.loads);
    outcome.events.drain(..).for_each(|happening| events.emit(happening.into()));
    outcome
}
