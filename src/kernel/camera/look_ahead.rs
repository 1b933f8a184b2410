//! Predicts what will be in the camera's way, so that it can ease in beforehand and need not jump.

use glam::{DVec3, FloatExt};

use super::clearance;
use super::host::CameraHost;
use super::subject::Subject;
use crate::kernel::math::{horizontal_side, look_vector};

/// The camera starts to come in this many seconds before the character's motion would put a wall in its way.
const LOOK_AHEAD_TIME: f64 = 0.5;
/// A predicted move that is shorter than this, in metres, counts as none.
const MIN_SHIFT: f64 = 0.2;
/// The camera is not told the world's gravity, and this is near enough to guess the course of a jump or a fall.
const USUAL_GRAVITY: f64 = 9.81;
/// The way ahead is tried at this many places, since a lintel or a ledge is in the way for only a part of it.
const SAMPLES: i64 = 5;
/// The prediction goes this share of the way to what the head would run into, so that the next ball starts clear.
const STOP_SHORT: f64 = 0.9;
/// The camera comes within this many heights of a crawler who is leaving a tunnel, or the lintel would snatch it in.
const MOUTH_DISTANCE: f64 = 0.3;
/// In a narrow tunnel the camera is one height away, and it comes within this many as a bend draws near.
const BEND_DISTANCE: f64 = 0.4;

/// How far the character is about to move.
pub fn predicted_shift(subject: &Subject, host: &mut impl CameraHost) -> DVec3 {
    let mut way = subject.velocity * LOOK_AHEAD_TIME;
    if subject.is_airborne && way.y > 0.0 {
        way.y = way.y.min(subject.velocity.y * subject.velocity.y / (2.0 * USUAL_GRAVITY));
    } else if subject.is_airborne {
        way.y -= USUAL_GRAVITY * LOOK_AHEAD_TIME * LOOK_AHEAD_TIME / 2.0;
    }
    if way.length() < MIN_SHIFT {
        return DVec3::ZERO;
    }
    let head = subject.head();
    let shift = way * (STOP_SHORT * clearance::of_solids(subject, head, head + way, host));
    shift.with_y(rise_that_fits(subject, shift, host))
}

/// The upward part of the head's `shift`, shortened where a floor or a roof would stop the rest of the body first.
fn rise_that_fits(subject: &Subject, shift: DVec3, host: &mut impl CameraHost) -> f64 {
    let head = subject.head();
    let direction = if shift.y > 0.0 { 1.0 } else { -1.0 };
    let extent = if shift.y > 0.0 { subject.above_head } else { subject.below_head };
    let needed = extent - clearance::ball_radius(subject);
    let share = clearance::of_solids(subject, head + shift, head + shift + DVec3::Y * (direction * needed), host);
    direction * (shift.y.abs() - needed * (1.0 - share)).max(0.0)
}

/// The least of its height over the head that a roof will leave the camera, while the character moves by `shift`.
pub fn headroom(subject: &Subject, shift: DVec3, wanted: DVec3, host: &mut impl CameraHost) -> f64 {
    let mut least = 1.0;
    let samples = sample_count(shift);
    for index in 1..=samples {
        let part = shift * (index as f64 / samples as f64);
        least = clearance::of_roof(subject, subject.head() + part, wanted + part, host).min(least);
    }
    least
}

/// The least of the way to `wanted` that will be clear, while the character moves by `shift`.
pub fn room(subject: &Subject, shift: DVec3, wanted: DVec3, host: &mut impl CameraHost) -> f64 {
    let head = subject.head();
    let allowed = tunnel_room(subject, shift, wanted, host);
    if subject.is_crawling && shift != DVec3::ZERO && will_stand_up_hidden(subject, shift, wanted, host) {
        return (MOUTH_DISTANCE * subject.height / head.distance(wanted)).min(allowed);
    }
    let mut least = allowed;
    let samples = sample_count(shift);
    for index in 1..=samples {
        let part = shift * (index as f64 / samples as f64);
        least = clearance::of_walls(subject, head + part, wanted + part, host).min(least);
    }
    least
}

/// The share of its arm that the camera keeps in a narrow tunnel. It stays close, since a bend would hide the character.
fn tunnel_room(subject: &Subject, shift: DVec3, wanted: DVec3, host: &mut impl CameraHost) -> f64 {
    let narrow = narrowness(subject, shift, wanted, host);
    if narrow == 0.0 {
        return 1.0;
    }
    let head = subject.head();
    // A weaving swimmer heads for a wall, and a sloping tunnel blocks the level view. A bend does both.
    let way = subject.velocity * LOOK_AHEAD_TIME;
    let view = look_vector(subject.look.with_y(0.0)) * way.length();
    let open_way = clearance::of_solids(subject, head, head + way, host);
    let straight = clearance::of_solids(subject, head, head + view, host).max(open_way);
    // The easing lags, so it aims to be in by the time that the bend is half as far away.
    let heights = BEND_DISTANCE.lerp(1.0, (2.0 * straight - 1.0).max(0.0));
    let close = (heights * subject.height / head.distance(wanted)).min(1.0);
    1.0 - (1.0 - close) * narrow
}

/// This is 1 while a lying character is in a narrow tunnel, and rises from 0 as its `shift` takes it into one.
fn narrowness(subject: &Subject, shift: DVec3, wanted: DVec3, host: &mut impl CameraHost) -> f64 {
    if !subject.is_lying {
        return 0.0;
    }
    let side = horizontal_side(wanted - subject.head()) * (subject.height / 2.0);
    for index in 0..sample_count(shift) {
        let share = index as f64 / SAMPLES as f64;
        let place = subject.head() + shift * share;
        if clearance::of_walls(subject, place, place + side, host) < 1.0
            && clearance::of_walls(subject, place, place - side, host) < 1.0
        {
            return 1.0 - share;
        }
    }
    0.0
}

/// Whether a crawler will have room to stand once it has gone on by `shift`, while a roof would hide it if it stood now.
fn will_stand_up_hidden(subject: &Subject, shift: DVec3, wanted: DVec3, host: &mut impl CameraHost) -> bool {
    let head = subject.head();
    let rise = DVec3::Y * (subject.stature - 2.0 * subject.radius);
    if clearance::of_solids(subject, head + shift, head + shift + rise, host) < 1.0 {
        return false;
    }
    clearance::of_solids(subject, head, head + rise, host) < 1.0
        || clearance::of_walls(subject, head + rise, wanted, host) < 1.0
}

/// How many places to try along `shift`. At rest they would all be the same.
fn sample_count(shift: DVec3) -> i64 {
    if shift == DVec3::ZERO { 1 } else { SAMPLES }
}
