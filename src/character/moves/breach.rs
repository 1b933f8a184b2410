//! Leaping out of the water on the speed of a rise.

use glam::DVec3;

use crate::character::collision::{Gait, travel};
use crate::character::states::swim::Swim;
use crate::character::step::Step;
use crate::character::{Character, Happening};

/// Returns whether one starts, and so has taken the tick. The tick is split at the float line, so that the leap is
/// as high at any tick rate.
pub fn leap(swim: &Swim, character: &mut Character, step: &mut Step<'_>) -> bool {
    let (settings, dt) = (&step.settings.swim, step.around.dt);
    let Some(above_line) = swim.above_line.filter(|_| settings.breach_speed > 0.0 && !swim.is_at_surface) else {
        return false;
    };
    let closing = swim.closing(swim.free.velocity - swim.water_velocity);
    let flight = dt + above_line / closing;
    if closing < settings.breach_speed - 1e-9 || flight <= 0.0 {
        return false;
    }
    let fall = DVec3::NEG_Y * (step.around.gravity * flight);
    step.set_velocity(swim.free.velocity);
    let rise = step.mover.velocity * (dt - flight);
    step.set_velocity(swim.free.velocity * settings.breach_scale + fall);
    let arc = (step.mover.velocity - fall / 2.0) * flight;
    travel::by(&mut step.mover, rise + arc, Gait::Free);
    // A roof may have stopped it.
    if step.mover.velocity.y > 0.0 {
        (character.memory.water_jumping, character.memory.breaching) = (true, true);
        step.happenings.push(Happening::Breach);
    }
    true
}
