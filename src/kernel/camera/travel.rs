//! Limits how fast the camera moves, so that it does not jump.
//!
//! The place that the camera should be in can change at once, as when a corner comes between it and the character.
//! The camera then flies to the new place, round whatever is in the way. It cuts there only if it has no way out.

use glam::DVec3;

use super::clearance;
use super::host::CameraHost;
use super::memory::CameraTravel;
use super::subject::Subject;
use crate::kernel::math::{approach, horizontal_side, side_toward};

/// At its top speed, the camera flies the whole length of its arm in this many seconds.
const ARM_SECONDS: f64 = 0.3;
/// A camera that is still out of sight of its place after this many seconds is put there, so that none is left behind.
const MAX_LOST_SECONDS: f64 = 1.0;
/// One that has no way at all waits for this many seconds, since what shuts it in is often a prop that is passing.
const MAX_WAIT_SECONDS: f64 = 0.4;
/// The view tilts by at most this many degrees a second, or passing close by the head would snap it round.
const MAX_TILT_RATE: f64 = 90.0;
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
    // The camera may always go as far as the arm's end has swung, and as far as the character has moved.
    let arm = head.distance(orbit).max(subject.height);
    let share = (head.distance(from).max(head.distance(goal)) / arm).min(1.0);
    let swing = orbit.distance(old_feet + travel.orbit) * share;
    // Close to the character the same speed looks much faster, so the camera slows down within half of its arm.
    let speed = (arm * (2.0 * share).min(1.0)).max(subject.height) / ARM_SECONDS;
    let max_step = swing + subject.moved.length() + speed * seconds;

    let mut position = goal;
    let mut waypoint = head;
    if from.distance(goal) > max_step && travel.lost_time < MAX_LOST_SECONDS {
        waypoint = old_feet + travel.waypoint;
        if host.is_in_solid(from) {
            position = way_out(subject, from, goal, max_step, host);
        } else {
            waypoint = next_waypoint(subject, from, waypoint, goal, host);
            if waypoint == from {
                waypoint = long_way_round(subject, from, goal, host);
            }
            if waypoint != from || travel.lost_time < MAX_WAIT_SECONDS {
                position = from + (waypoint - from).clamp_length_max(max_step);
            }
            // A cast can miss a prop that the ball already touches, so a way that seems clear may lead into it.
            if position != goal && host.is_in_solid(position) {
                position = way_out(subject, from, goal, max_step, host);
            }
        }
    }
    travel.lost_time = if position == goal || waypoint == goal { 0.0 } else { travel.lost_time + seconds };
    travel.position = position - subject.feet;
    travel.orbit = orbit - subject.feet;
    travel.waypoint = waypoint - subject.feet;
    position
}

/// Turns the view toward its `wanted` tilt, and returns the tilt that it then has. The tilt may always change as much
/// as the player has changed the `pitch`, since it may be making up for that.
pub fn tilt_toward(travel: &mut CameraTravel, wanted: f64, pitch: f64, seconds: f64) -> f64 {
    travel.tilt = approach(travel.tilt, wanted, MAX_TILT_RATE * seconds + (pitch - travel.pitch).abs());
    travel.pitch = pitch;
    travel.tilt
}

/// An open place that is `max_step` from a camera which a prop has run over. With none, it is the `goal`.
fn way_out(subject: &Subject, from: DVec3, goal: DVec3, max_step: f64, host: &mut impl CameraHost) -> DVec3 {
    let ahead = (goal - from).normalize();
    let right = horizontal_side(ahead);
    let up = side_toward(ahead, DVec3::Y);
    for forward in [1.0, 0.0] {
        for quarter in 0..4 {
            let (sine, cosine) = libm::sincos((90.0 * quarter as f64).to_radians());
            let place = from + (ahead * forward + up * cosine + right * sine).normalize() * max_step;
            // A place with no way on from it could be behind a wall.
            if !host.is_in_solid(place) && next_waypoint(subject, place, place, goal, host) != place {
                return place;
            }
        }
    }
    goal
}

/// A place in sight of `from` that has a way on to `goal`, for a camera in a nook. With none, it is `from` itself.
fn long_way_round(subject: &Subject, from: DVec3, goal: DVec3, host: &mut impl CameraHost) -> DVec3 {
    let ahead = (goal - from).normalize();
    let right = horizontal_side(ahead);
    let up = side_toward(ahead, DVec3::Y);
    for heights in [0.5, 1.0, 2.0] {
        for eighth in 0..8 {
            let (sine, cosine) = libm::sincos((45.0 * eighth as f64).to_radians());
            let place = from + (up * cosine + right * sine) * (heights * subject.height);
            if is_clear(subject, from, place, host) && next_waypoint(subject, place, place, goal, host) != place {
                return place;
            }
        }
    }
    from
}

/// The point to fly straight at, on the way to `goal`. It is `from` itself if the camera is shut in.
fn next_waypoint(subject: &Subject, from: DVec3, last: DVec3, goal: DVec3, host: &mut impl CameraHost) -> DVec3 {
    if is_clear(subject, from, goal, host) {
        return goal;
    }
    // The last waypoint starts as the place where the camera last saw the head, which leads round most corners.
    let can_reach_last = from.distance(last) > 0.01 * subject.height && is_clear(subject, from, last, host);
    if can_reach_last && is_clear(subject, last, goal, host) {
        return last;
    }
    let ahead = (goal - from).normalize();
    let right = horizontal_side(ahead);
    let up = side_toward(ahead, DVec3::Y);
    for heights in [0.2, 0.5, 1.0, 2.0] {
        for quarter in 0..4 {
            let (sine, cosine) = libm::sincos((90.0 * quarter as f64).to_radians());
            for along in [0.0, 0.5, 1.0] {
                let aside = from.lerp(goal, along) + (up * cosine + right * sine) * (heights * subject.height);
                if is_clear(subject, from, aside, host) && is_clear(subject, aside, goal, host) {
                    return aside;
                }
            }
        }
    }
    if can_reach_last {
        return last;
    }
    if is_clear(subject, from, subject.head(), host) { subject.head() } else { from }
}

fn is_clear(subject: &Subject, from: DVec3, to: DVec3, host: &mut impl CameraHost) -> bool {
    host.cast_ball(from, to, BALL_SHARE * clearance::ball_radius(subject)) == 1.0
}
