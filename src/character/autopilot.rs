//! Steers a character of any steering as a player would, for the measures' trials and for bots.

use glam::DVec2;

use super::{Character, CharacterSettings, Input};
use crate::kernel::math::look_vector;
use crate::kernel::swim::{flying, turning};

/// The input that does what `wanted` would do with `view` steering, which is to swim along its look.
pub fn follow_view(wanted: Input, character: &Character, settings: &CharacterSettings, dt: f64) -> Input {
    if settings.is_side_on() {
        let way = look_vector(wanted.look);
        // A way that runs across the plane gives no input.
        let in_plane = if way.truncate().length() > 1e-6 { way.truncate().normalize() } else { DVec2::ZERO };
        return Input { movement: in_plane * wanted.movement.y, ..wanted };
    }
    if wanted.movement.y <= 0.0 || !character.is_flying(settings) {
        return wanted;
    }
    let way = look_vector(wanted.look);
    let forward = character.memory.pose.forward(character.facing);
    let up = character.memory.pose.up(character.facing);
    let to_right = libm::atan2(way.dot(forward.cross(up)), way.dot(forward)).to_degrees();
    // Pitching toward a way that is behind would start a loop, so the pitch aims along the body's own heading.
    let ahead = look_vector(DVec2::new(character.facing, wanted.look.y));
    let upward = libm::atan2(ahead.dot(up), ahead.dot(forward)).to_degrees();

    let swim = &settings.swim;
    let mut yaw_speed = to_right / dt;
    if swim.turn_acceleration > 0.0 {
        yaw_speed = turning::stoppable_speed(to_right.abs(), swim.turn_acceleration * dt, dt).copysign(to_right);
    }
    let turn_rate = swim.handling(!character.is_diving(settings)).turn_rate.max(f64::MIN_POSITIVE);
    let stick = DVec2::new(yaw_speed / turn_rate, -upward / (flying::pitch_rate(swim) * dt));
    let roll = -character.memory.pose.roll / (swim.roll_rate.max(f64::MIN_POSITIVE) * dt);
    Input { roll: roll.clamp(-1.0, 1.0), movement: stick.clamp(DVec2::NEG_ONE, DVec2::ONE), stroke: true, ..wanted }
}
