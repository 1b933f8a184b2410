//! Limits how fast the camera moves, so that it never jumps.
//!
//! The place that the camera should be in can change at once, as when a corner comes between it and the character.
//! The camera then flies to the new place, round whatever is in the way.

use glam::DVec3;

use super::clearance;
use super::host::CameraHost;
use super::memory::CameraTravel;
use super::subject::Subject;
use crate::kernel::math::{horizontal_side, side_toward};

/// The camera flies the whole length of its arm in this many seconds.
const ARM_SECONDS: f64 = 0.3;
/// A camera that has found no way to its place in this many seconds is put there, so that none is left behind.
const MAX_LOST_SECONDS: f64 = 1.0;
/// The flying camera's ball is this share of the arm's, since it often starts where the arm's ball touches a wall.
const BALL_SHARE: f64 = 0.6;

/// Moves the camera toward its `goal` for `seconds`, and returns where it then is. `orbit` is the arm's free end.
pub fn toward(
    travel: &mut CameraTravel,
    goal: DVec3,
    orbit: DVec3,
    subject: &Subject,
    seconds: f64,
    host: &mut impl CameraHost,
) -> DVec3 {
    let head = subject.head();
    let old_feet = subject.feet - subject.moved;
    let from = old_feet + travel.position;
    // The player's own turning and the character's own motion are never held back.
    let arm = head.distance(orbit).max(subject.height);
    let share = (head.distance(from).max(head.distance(goal)) / arm).min(1.0);
    let swing = orbit.distance(old_feet + travel.orbit) * share;
    let max_step = swing + subject.moved.length() + arm * seconds / ARM_SECONDS;

    let mut position = goal;
    let mut waypoint = head;
    if from.distance(goal) <= max_step || travel.lost_time >= MAX_LOST_SECONDS || host.is_in_solid(from) {
        travel.lost_time = 0.0;
    } else if is_clear(subject, from, goal, host) {
        position = from + (goal - from).clamp_length_max(max_step);
        // The character may be round a corner from here, but the goal is in sight of both.
        waypoint = goal;
    } else {
        travel.lost_time += seconds;
        waypoint = old_feet + travel.waypoint;
        if from.distance(waypoint) <= max_step || is_clear(subject, from, head, host) {
            waypoint = head;
        }
        position = step_round(subject, from, waypoint, max_step, host);
    }
    travel.position = position - subject.feet;
    travel.orbit = orbit - subject.feet;
    travel.waypoint = waypoint - subject.feet;
    position
}

/// A step from `from` that gets nearer to `to`: straight there if that is clear, and else to one side.
fn step_round(subject: &Subject, from: DVec3, to: DVec3, max_step: f64, host: &mut impl CameraHost) -> DVec3 {
    let length = max_step.min(from.distance(to));
    let ahead = (to - from).normalize_or_zero();
    if is_clear(subject, from, from + ahead * length, host) {
        return from + ahead * length;
    }
    let right = horizontal_side(ahead);
    let up = side_toward(ahead, DVec3::Y);
    for slant in [1.0, 4.0] {
        for quarter in 0..4 {
            let (sine, cosine) = libm::sincos((90.0 * quarter as f64).to_radians());
            let place = from + (ahead + (up * cosine + right * sine) * slant).normalize() * length;
            if place.distance(to) < from.distance(to) && is_clear(subject, from, place, host) {
                return place;
            }
        }
    }
    from
}

fn is_clear(subject: &Subject, from: DVec3, to: DVec3, host: &mut impl CameraHost) -> bool {
    host.cast_ball(from, to, BALL_SHARE * clearance::ball_radius(subject)) == 1.0
}
