//! Flying steering: the stick yaws and pitches the body about its own axes, and Stroke swims ahead.
//!
//! The body's attitude is kept as a facing, a pitch from -90 to 90, and a roll. Over the top of a loop the facing and the
//! roll both jump by 180, while the forward and up vectors that they give go on smoothly.

use super::plan::{SwimMemory, SwimPlan};
use super::settings::{DiveBy, SwimSettings};
use super::turning;
use crate::kernel::body::{Body, BodyPose};
use crate::kernel::math::{
    VECTOR_EPSILON, approach, heading_of, heading_vector, horizontal, pitch_of, right_of, rotate, wrap_degrees,
};
use crate::kernel::moves::Moves;
use crate::kernel::moves::duck_dive::DuckDive;
use crate::kernel::tick::Tick;

/// A flyer pitches at this many degrees a second if its Pitch Rate is 0.
const USUAL_PITCH_RATE: f64 = 120.0;
/// The surface, a duck dive and a forced rise pitch the body at this many degrees a second.
const FORCED_PITCH_RATE: f64 = 240.0;
/// A flyer who is left alone keeps its attitude for this many seconds, and then comes upright.
const HOLD_SECONDS: f64 = 1.5;
/// The roll levels out at its full rate once the level part of the forward vector is this long.
const LEVELLING_REACH: f64 = 0.2;

/// How many degrees the head goes to the body's right and up in one tick, and how many the body rolls to its right.
#[derive(Clone, Debug, Default)]
pub struct Turns {
    pub right: f64,
    pub up: f64,
    pub roll: f64,
}

pub fn pitch_rate(settings: &SwimSettings) -> f64 {
    if settings.pitch_rate > 0.0 { settings.pitch_rate } else { USUAL_PITCH_RATE }
}

/// Turns and banks the body as the player says.
pub fn turn(
    plan: &SwimPlan,
    body: &mut Body,
    pose: &mut BodyPose,
    memory: &SwimMemory,
    settings: &SwimSettings,
    tick: &Tick,
) {
    let rate = plan.handling.turn_rate;
    let max_change =
        if settings.turn_acceleration > 0.0 { settings.turn_acceleration * tick.dt } else { f64::INFINITY };
    // Adding zero, or subtracting from it, keeps -0 out of the trace.
    pose.turn_speed = approach(pose.turn_speed, -tick.steer.x * rate, max_change) + 0.0;
    pose.bank = if rate > 0.0 { 0.0 - settings.bank * (pose.turn_speed / rate).clamp(-1.0, 1.0) } else { 0.0 };

    let turns = Turns {
        right: -pose.turn_speed * tick.dt,
        up: -tick.steer.y * pitch_rate(settings) * tick.dt,
        roll: tick.roll * settings.roll_rate * tick.dt,
    };
    if turns.right == 0.0 && turns.up == 0.0 && turns.roll == 0.0 {
        return;
    }
    let limit = settings.pitch_limit;
    if memory.stayed_up {
        // At the surface the body cannot pitch up, and with Dive By `button` it cannot pitch down either.
        let lowest = if settings.dive_by == DiveBy::Button { 0.0 } else { -limit.min(90.0) };
        turn_within(body, pose, &turns, lowest.min(pose.pitch), pose.pitch.max(0.0));
        return;
    }
    if turn_freely(body, pose, &turns, limit) {
        return;
    }
    // Past the vertical the body is on its back, and the limit keeps it from getting any flatter.
    if limit <= 90.0 {
        turn_within(body, pose, &turns, pose.pitch.min(-limit), pose.pitch.max(limit));
    } else if pose.pitch > 0.0 {
        turn_within(body, pose, &turns, pose.pitch.min(180.0 - limit), 90.0);
    } else {
        turn_within(body, pose, &turns, -90.0, pose.pitch.max(limit - 180.0));
    }
}

/// Turns the body about its own axes, unless that would take it past the `pitch_limit`. Returns whether it has turned.
fn turn_freely(body: &mut Body, pose: &mut BodyPose, turns: &Turns, pitch_limit: f64) -> bool {
    let old_forward = pose.forward(body.facing);
    let old_up = pose.up(body.facing);
    // One rotation about the sum of the three axes gives the same path at any tick rate.
    let rotation = old_forward.cross(old_up) * turns.up - old_up * turns.right + old_forward * turns.roll;
    let ahead = rotate(old_forward, rotation);
    let above = rotate(old_up, rotation);
    let new_pitch = pitch_of(ahead);
    if pitch_limit <= 90.0 {
        let has_gone_over = new_pitch.abs() > 45.0 && horizontal(ahead).dot(heading_vector(body.facing)) < -1e-6;
        if has_gone_over || new_pitch.abs() > pitch_limit.max(pose.pitch.abs()) + VECTOR_EPSILON {
            return false;
        }
    } else if above.y < 0.0 && 180.0 - new_pitch.abs() > pitch_limit && new_pitch.abs() < pose.pitch.abs() {
        return false;
    }
    // Straight up or down there is no heading, and the roll makes up for whichever one is kept.
    if horizontal(ahead).length() > 1e-4 {
        body.facing = heading_of(horizontal(ahead));
    }
    pose.pitch = new_pitch;
    let right = right_of(body.facing);
    pose.roll = libm::atan2(above.dot(right), above.dot(right.cross(ahead))).to_degrees() + 0.0;
    true
}

/// Turns the body about the world's vertical, and keeps its pitch from `lowest` to `highest`.
fn turn_within(body: &mut Body, pose: &mut BodyPose, turns: &Turns, lowest: f64, highest: f64) {
    let (sine, cosine) = libm::sincos(pose.roll.to_radians());
    body.facing = wrap_degrees(body.facing - turns.right * cosine - turns.up * sine);
    pose.pitch = (pose.pitch + turns.up * cosine - turns.right * sine).clamp(lowest, highest) + 0.0;
    pose.roll = wrap_degrees(pose.roll + turns.roll);
}

/// Rolls the body belly-down, and pitches it where something other than the player decides that.
pub fn level_out(
    plan: &SwimPlan,
    pose: &mut BodyPose,
    memory: &mut SwimMemory,
    moves: &Moves,
    settings: &SwimSettings,
    tick: &Tick,
) {
    let is_steered = tick.steer.length() > 0.0 || tick.roll != 0.0;
    memory.hold_time = if is_steered { HOLD_SECONDS } else { (memory.hold_time - tick.dt).max(0.0) };
    if !is_steered || (plan.stays_up && tick.roll == 0.0) {
        // Near the vertical no side is down, so levelling there would only spin the body.
        let share = (libm::cos(pose.pitch.to_radians()) / LEVELLING_REACH).min(1.0);
        pose.roll = approach(pose.roll, 0.0, settings.level_rate * share.max(0.0) * tick.dt) + 0.0;
    }

    let forced = FORCED_PITCH_RATE * tick.dt;
    if moves.duck_dive.is_under_way {
        pose.pitch = approach(pose.pitch, pose.pitch.min(DuckDive::pitch(settings.pitch_limit)), forced);
    } else if plan.stays_up {
        if pose.pitch > 0.0 || tick.steer.y == 0.0 || settings.dive_by == DiveBy::Button {
            pose.pitch = approach(pose.pitch, 0.0, forced) + 0.0;
        }
    } else if moves.breath.forces_rise(tick) {
        pose.pitch = approach(pose.pitch, pitch_of(plan.wish).min(settings.pitch_limit), forced);
    } else if memory.hold_time == 0.0 && !tick.held.stroke && settings.level_rate > 0.0 {
        pose.pitch = approach(pose.pitch, 0.0, turning::IDLE_PITCH_RATE * tick.dt) + 0.0;
    }
}
