//! Measures three of the swimmer's optional moves by simulating them in a test tank: how far a dash goes, how high a
//! breach (a leap out of the water) gets, and how far one breath lasts.

use glam::DVec3;

use super::tank::{Measured, NoValue};
use super::trial::{FAR_DOWN, Trial, horizontal_speed};
use crate::character::State;

pub fn dash_distance(trial: &Trial<'_>) -> Measured {
    let mut tank = trial.submerged_tank(0.0)?;
    tank.input.dash = true;
    for _ in 0..tank.max_ticks() {
        if !tank.step().memory.moves.dash.is_under_way() {
            return tank.glide_to_rest(trial.tuning.moves.dash.speed);
        }
    }
    Err(NoValue::Unbounded)
}

pub fn breach_height(trial: &Trial<'_>) -> Measured {
    let mut tank = trial.swimming_tank(None, DVec3::NEG_Y * FAR_DOWN)?;
    tank.input.jump = true;
    let speed = tank.steady_value(|character| character.velocity.y)?;
    // The character keeps its speed, and skips to just under the surface.
    tank.character.position.y = -2.0 * (trial.tuning.height + speed * tank.dt());
    tank.step();
    tank.time_until(|character| {
        let is_submerged = character.state == State::Swim && !character.memory.swim.stayed_up;
        if is_submerged { -character.position.y } else { 0.0 }
    })
    .or(Err(NoValue::Never))?;
    if tank.character.memory.moves.breach.is_in_flight { tank.top_of_arc() } else { Err(NoValue::Never) }
}

pub fn breath_range(trial: &Trial<'_>) -> Measured {
    let mut tank = trial.submerged_tank(1.0)?;
    let Ok(ended) = tank.time_until(|character| 1.0 - character.memory.moves.breath.used) else {
        // A long breath outlasts the trial, and the rest of it is swum at a steady speed.
        let speed = tank.steady_value(horizontal_speed)?;
        let seconds_left = (1.0 - tank.character.memory.moves.breath.used) * trial.tuning.moves.breath.seconds;
        return Ok(tank.character.position.z + speed * seconds_left);
    };
    // The last tick ran a little past the end.
    Ok(tank.character.position.z - (ended - trial.tuning.moves.breath.seconds) * horizontal_speed(&tank.character))
}
