//! How the body turns, banks and pitches toward the wish.

use glam::DVec2;

use super::sense::Swim;
use crate::character::moves::duck_dive;
use crate::character::step::Step;
use crate::character::{Character, Steering};
use crate::geometry::{approach, heading_of, look_vector, pitch_of, wrap_degrees};

pub fn turn(swim: &Swim, character: &mut Character, step: &Step<'_>) {
    let (settings, rate, dt) = (&step.settings.swim, swim.handling.turn_rate, step.around.dt);
    let before = character.facing;
    if settings.turn_acceleration > 0.0 {
        let has_heading = swim.level_wish.length_squared() > 1e-12;
        let left = if has_heading { wrap_degrees(heading_of(swim.level_wish) - before) } else { 0.0 };
        let change = settings.turn_acceleration * dt;
        let wanted = stoppable_speed(left.abs(), change, dt).min(rate).copysign(left);
        character.memory.turn_speed = approach(character.memory.turn_speed, wanted, change) + 0.0;
        character.facing = wrap_degrees(before + character.memory.turn_speed * dt);
    } else {
        character.memory.turn_speed = 0.0;
        character.turn_toward(swim.level_wish, rate * dt);
    }
    let share = if rate > 0.0 { wrap_degrees(before - character.facing) / (rate * dt) } else { 0.0 };
    character.memory.bank = settings.bank * share.clamp(-1.0, 1.0) + 0.0;
}

/// The speed from which losing `change` in each tick comes to rest in just this `angle`.
fn stoppable_speed(angle: f64, change: f64, dt: f64) -> f64 {
    let ticks = ((0.25 + 2.0 * angle / (change * dt)).sqrt() - 0.5).floor();
    angle / (dt * (ticks + 1.0)) + change * ticks / 2.0
}

/// With no input it keeps its pitch, and at the surface it levels out.
pub fn pitch(swim: &mut Swim, character: &mut Character, step: &Step<'_>) {
    let (settings, memory) = (&step.settings.swim, &mut character.memory);
    let wished = if swim.has_input() { pitch_of(swim.wish) } else { memory.pitch };
    let wanted = match (memory.ducking, swim.stays_up) {
        (true, _) => wished.min(duck_dive::pitch(settings)),
        (false, true) => 0.0,
        (false, false) => wished,
    };
    let most = if settings.pitch_rate > 0.0 { settings.pitch_rate * step.around.dt } else { 180.0 };
    memory.pitch = approach(memory.pitch, wanted.clamp(-settings.pitch_limit, settings.pitch_limit), most) + 0.0;
    if swim.handling.steering == Steering::Body && memory.pitch != wished {
        swim.wish = look_vector(DVec2::new(character.facing, memory.pitch)) * swim.wish.length();
    }
}
