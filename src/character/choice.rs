//! Chooses the character's state by priority, and explains the choice to the user.

use super::states::climb;
use super::{Character, CharacterSettings, State, Surroundings, riding};
use crate::kernel::phases;
use crate::kernel::sensor::{self, Hindrance};
use crate::kernel::tick::Tick;

/// Puts the character in the state that has the highest priority among those that can run.
pub fn choose(character: &mut Character, settings: &CharacterSettings, around: &Surroundings, tick: &Tick) {
    let body = character.body(settings);
    character.memory.moves.water_jump.update(&body, character.ground_contact.is_some());
    climb::update_grip(character, settings, around, tick);
    character.state = State::None;
    for state in State::RUNNABLE {
        let (is_enabled, priority) = settings.rank(state);
        let is_possible = match state {
            State::Climb => character.memory.ground.ladder_heading.is_some(),
            State::Swim => settings.sensor.enabled && sensor::can_swim(&body, &character.memory, settings),
            State::Walk => character.ground_contact.is_some(),
            State::Fall | State::None => true,
        };
        character.can_run[state as usize] = is_enabled && is_possible;
        if is_enabled && is_possible && priority > settings.rank(character.state).1 {
            character.state = state;
        }
    }

    if character.state != State::Climb {
        character.memory.ground.ladder_heading = None;
    }
    phases::keep_to_state(&mut character.memory, character.state);
    riding::update_base(character, settings, around);
}

/// Why `state` cannot run. `under_way` says whether it was running.
fn hindrance(character: &Character, state: State, under_way: bool, settings: &CharacterSettings) -> String {
    let moves = &character.memory.moves;
    match state {
        _ if !settings.rank(state).0 => format!("{state:?} is turned off"),
        State::Climb => "it holds no ladder".to_owned(),
        State::Swim if !settings.sensor.enabled => "the sensor is turned off".to_owned(),
        State::Swim if moves.water_jump.is_rising => {
            format!("a {} is rising", if moves.breach.is_in_flight { "breach" } else { "water jump" })
        }
        State::Swim => hindrance_in_water(character, under_way, settings),
        _ => "it is off the ground".to_owned(),
    }
}

fn hindrance_in_water(character: &Character, under_way: bool, settings: &CharacterSettings) -> String {
    let body = character.body(settings);
    let (depth, gate) = if under_way { ("Leave Depth", "Leave") } else { ("Swim Depth", "Enter") };
    match sensor::find_hindrance(&body, settings, under_way) {
        Hindrance::Waterfall => "the water is falling, steeper than 60°".to_owned(),
        Hindrance::Immersion => {
            let needed = sensor::needed_immersion(settings, under_way);
            format!("immersion {:.3} is under {depth} {needed}", body.water.immersion)
        }
        Hindrance::FluidHeight => {
            let needed = sensor::needed_depth(settings, under_way);
            format!("the water is {:.2} m deep, and {gate} Fluid Height needs {needed:.2} m", body.water.depth)
        }
        Hindrance::TooHigh => {
            let above = sensor::center_above_surface(&body);
            format!("its centre is {above:.2} m above the surface, past Activation Distance")
        }
        Hindrance::Nothing => "it is off the ground".to_owned(),
    }
}

/// Why the character's state has just taken over from `from`, for a person.
pub fn reason(character: &Character, from: State, settings: &CharacterSettings) -> String {
    let to = character.state;
    let to_priority = settings.rank(to).1;
    let from_priority = settings.rank(from).1;
    let cause = match to {
        State::Swim => Some(format!(
            "immersion {:.3} is at or over Swim Depth {}",
            character.reading.immersion, settings.swim.swim_depth
        )),
        State::Walk => Some("it is on the ground".to_owned()),
        State::Climb => Some("it pushes toward a ladder".to_owned()),
        State::Fall | State::None => None,
    };
    let contest = match from {
        State::None => format!("{to:?} can run"),
        _ if !character.can_run[from as usize] => hindrance(character, from, true, settings),
        _ if to_priority == from_priority => {
            format!("{to:?} ties with {from:?} at priority {to_priority} and comes first")
        }
        _ => format!("{to:?} at priority {to_priority} beats {from:?} at {from_priority}"),
    };
    cause.into_iter().chain([contest]).collect::<Vec<_>>().join("; ")
}

/// Why `state` cannot run now, for a person. `None` if it can.
pub fn why_not(character: &Character, state: State, settings: &CharacterSettings) -> Option<String> {
    (!character.can_run[state as usize]).then(|| hindrance(character, state, false, settings))
}
