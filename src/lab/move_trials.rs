//! The trials of the dash, the breach and the breath.

use glam::DVec3;

use super::tank::{Measured, NoValue};
use super::trial::{FAR_DOWN, Trial, level_speed};
use crate::character::State;

pub fn dash_distance(trial: &Trial<'_>) -> Measured {
    let mut tank = trial.submerged(0.0)?;
    tank.input.dash = true;
    (0..tank.max_ticks()).find(|_| !tank.step().memory.moves.dash.is_under_way()).ok_or(NoValue::Unbounded)?;
    tank.glide_to_rest(trial.tuning.moves.dash.speed)
}

pub fn breach_height(trial: &Trial<'_>) -> Measured {
    let mut tank = trial.swimming(None, DVec3::NEG_Y * FAR_DOWN)?;
    tank.input.jump = true;
    let speed = tank.steady(|character| character.velocity.y)?;
    // The character keeps its speed, and skips to just under the surface.
    tank.character.position.y = -2.0 * (trial.tuning.height + speed * tank.dt());
    tank.step();
    tank.time_until(|character| {
        f64::from(character.state == State::Swim && !character.memory.swim.stayed_up) * -character.position.y
    })
    .or(Err(NoValue::Never))?;
    if tank.character.memory.moves.breach.is_in_flight { tank.top_of_arc() } else { Err(NoValue::Never) }
}

pub fn breath_range(trial: &Trial<'_>) -> Measured {
    let mut tank = trial.submerged(1.0)?;
    let Ok(ended) = tank.time_until(|character| 1.0 - character.memory.moves.breath.used) else {
        // A long breath outlasts the trial, and the rest of it is swum at a steady speed.
        let speed = tank.steady(level_speed)?;
        let seconds_left = (1.0 - tank.character.memory.moves.breath.used) * trial.tuning.moves.breath.seconds;
        return Ok(tank.character.position.z + speed * seconds_left);
    };
    // The last tick ran a little past the end.
    Ok(tank.character.position.z - (ended - trial.tuning.moves.breath.seconds) * level_speed(&tank.character))
}
