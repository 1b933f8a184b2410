//! Which state runs, and why.

use super::states::climb;
use super::{Character, CharacterSettings, Input, State, Surroundings, riding};

/// Keeps rounding from deciding a comparison with a threshold.
const HAIR: f64 = 1e-9;

/// Of the states that can run, takes the one of highest priority.
pub fn choose(character: &mut Character, settings: &CharacterSettings, around: &Surroundings, input: &Input) {
    if character.velocity.y <= 0.0 || character.footing.is_some() {
        character.memory.water_jumping = false;
    }
    climb::update_grip(character, settings, around, input);
    let swimming = character.state == State::Swim;
    character.can_run = State::RUNNABLE.map(|state| {
        settings.rank(state).0
            && match state {
                State::Climb => character.memory.ladder_heading.is_some(),
                State::Swim => swim_obstacle(character, swimming, settings).is_none(),
                State::Walk => character.footing.is_some(),
                State::Fall | State::None => true,
            }
    });
    let runnable = State::RUNNABLE.into_iter().filter(|state| character.can_run[*state as usize]);
    character.state = runnable
        .fold(State::None, |best, state| if settings.rank(state).1 > settings.rank(best).1 { state } else { best });

    let memory = &mut character.memory;
    if character.state != State::Climb {
        memory.ladder_heading = None;
    }
    if character.state != State::Swim {
        (memory.mantle, memory.jump_buffer_left, memory.stroke_phase) = (None, 0.0, 0.0);
        (memory.afloat, memory.ducking, memory.idle_time) = (false, false, 0.0);
        (memory.turn_speed, memory.bank) = (0.0, 0.0);
    }
    memory.breaching &= character.state == State::Fall;
    riding::note_deck(character, around);
}

enum SwimObstacle {
    NoSensor,
    WaterJump,
    Waterfall,
    Immersion { needed: f64 },
    FluidHeight { needed: f64 },
    TooHigh { above: f64 },
}

/// What keeps swimming from going on if it is `under_way`, and otherwise from starting.
fn swim_obstacle(character: &Character, under_way: bool, settings: &CharacterSettings) -> Option<SwimObstacle> {
    let (swim, sensor, reading) = (&settings.swim, &settings.sensor, &character.reading);
    let (immersion, gate) = if under_way {
        (swim.leave_depth, sensor.leave_fluid_height)
    } else {
        (swim.swim_depth, sensor.enter_fluid_height)
    };
    let above = character.position.y + settings.height / 2.0 - reading.surface.unwrap_or(f64::MIN);
    if !sensor.enabled {
        Some(SwimObstacle::NoSensor)
    } else if character.memory.water_jumping {
        Some(SwimObstacle::WaterJump)
    } else if character.memory.mantle.is_some() {
        None
    } else if reading.is_in_waterfall {
        Some(SwimObstacle::Waterfall)
    } else if reading.immersion + HAIR < immersion {
        Some(SwimObstacle::Immersion { needed: immersion })
    } else if reading.sample.depth + HAIR < gate * settings.height {
        Some(SwimObstacle::FluidHeight { needed: gate * settings.height })
    } else if !under_way && above > sensor.activation_distance + HAIR {
        Some(SwimObstacle::TooHigh { above })
    } else {
        None
    }
}

/// Why `state` cannot run. `under_way` says whether it was running.
fn hindrance(character: &Character, state: State, under_way: bool, settings: &CharacterSettings) -> String {
    if !settings.rank(state).0 {
        return format!("{state:?} is turned off");
    }
    let reading = &character.reading;
    let (depth, gate) = if under_way { ("Leave Depth", "Leave") } else { ("Swim Depth", "Enter") };
    match (state, swim_obstacle(character, under_way, settings)) {
        (State::Climb, _) => "it holds no ladder".to_owned(),
        (State::Swim, Some(SwimObstacle::NoSensor)) => "the sensor is turned off".to_owned(),
        (State::Swim, Some(SwimObstacle::WaterJump)) => {
            format!("a {} is rising", if character.memory.breaching { "breach" } else { "water jump" })
        }
        (State::Swim, Some(SwimObstacle::Waterfall)) => "the water is falling, steeper than 60°".to_owned(),
        (State::Swim, Some(SwimObstacle::Immersion { needed })) => {
            format!("immersion {:.3} is under {depth} {needed}", reading.immersion)
        }
        (State::Swim, Some(SwimObstacle::FluidHeight { needed })) => {
            format!("the water is {:.2} m deep, and {gate} Fluid Height needs {needed:.2} m", reading.sample.depth)
        }
        (State::Swim, Some(SwimObstacle::TooHigh { above })) => {
            format!("its centre is {above:.2} m above the surface, past Activation Distance")
        }
        _ => "it is off the ground".to_owned(),
    }
}

/// Why the character's state has just taken over from `from`, for a person.
pub fn reason(character: &Character, from: State, settings: &CharacterSettings) -> String {
    let to = character.state;
    let (to_priority, from_priority) = (settings.rank(to).1, settings.rank(from).1);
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
