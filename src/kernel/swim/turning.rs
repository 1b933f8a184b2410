//! How the body turns, banks and pitches toward the wish.

use super::plan::{Steering, SwimPlan};
use super::settings::SwimSettings;
use crate::kernel::body::{Body, BodyPose};
use crate::kernel::math::{
    approach, at_height, heading_of, heading_vector, horizontal, pitch_of, turn_toward, wrap_degrees,
};
use crate::kernel::moves::Moves;
use crate::kernel::moves::duck_dive::DuckDive;

/// An idle body levels out at this many degrees a second, so that it does not float up head down.
pub const IDLE_PITCH_RATE: f64 = 60.0;
/// A roll that flying steering has left behind is undone at this many degrees a second.
const UNROLL_RATE: f64 = 360.0;

/// Turns and banks the body. With `body` steering, the wish then follows it.
pub fn turn(plan: &mut SwimPlan, body: &mut Body, pose: &mut BodyPose, settings: &SwimSettings, dt: f64) {
    let rate = plan.handling.turn_rate;
    let before = body.facing;
    if settings.turn_acceleration > 0.0 {
        let has_heading = plan.horizontal_wish.length_squared() > 1e-12;
        let left = if has_heading { wrap_degrees(heading_of(plan.horizontal_wish) - before) } else { 0.0 };
        let change = settings.turn_acceleration * dt;
        let wanted = stoppable_speed(left.abs(), change, dt).min(rate).copysign(left);
        pose.turn_speed = approach(pose.turn_speed, wanted, change) + 0.0;
        body.facing = wrap_degrees(before + pose.turn_speed * dt);
    } else {
        pose.turn_speed = 0.0;
        body.facing = turn_toward(before, plan.horizontal_wish, rate * dt);
    }
    let share = if rate > 0.0 { wrap_degrees(before - body.facing) / (rate * dt) } else { 0.0 };
    pose.bank = settings.bank * share.clamp(-1.0, 1.0) + 0.0;

    if plan.handling.steering == Steering::Body {
        let ahead = heading_vector(body.facing);
        plan.wish = at_height(ahead * horizontal(plan.wish).length(), plan.wish.y);
        plan.horizontal_wish = ahead * plan.horizontal_wish.length();
    }
}

/// Pitches the body. It levels out at the surface, and slowly with no input.
pub fn pitch(plan: &mut SwimPlan, body: &Body, pose: &mut BodyPose, moves: &Moves, settings: &SwimSettings, dt: f64) {
    let wished = if plan.has_input() { pitch_of(plan.wish) } else { approach(pose.pitch, 0.0, IDLE_PITCH_RATE * dt) };
    let mut wanted = wished;
    if moves.duck_dive.is_under_way {
        wanted = wished.min(DuckDive::pitch(settings.pitch_limit));
    } else if plan.stays_up {
        wanted = 0.0;
    }
    wanted = wanted.clamp(-settings.pitch_limit, settings.pitch_limit);
    let max_change = if settings.pitch_rate > 0.0 { settings.pitch_rate * dt } else { 180.0 };
    pose.pitch = approach(pose.pitch, wanted, max_change) + 0.0;
    pose.roll = approach(pose.roll, 0.0, UNROLL_RATE * dt) + 0.0;
    if plan.handling.steering == Steering::Body && pose.pitch != wished {
        plan.wish = pose.forward(body.facing) * plan.wish.length();
    }
}

/// The speed from which losing `change` in each tick comes to rest in just this `angle`.
pub fn stoppable_speed(angle: f64, change: f64, dt: f64) -> f64 {
    let ticks = ((0.25 + 2.0 * angle / (change * dt)).sqrt() - 0.5).floor();
    angle / (dt * (ticks + 1.0)) + change * ticks / 2.0
}
