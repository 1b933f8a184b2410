//! How far back from the character the camera can go, and still see it.
//!
//! Each answer is a share of the camera's arm, from 0 at the character's head to 1 at the place that is wanted.

use glam::DVec3;

use super::host::CameraHost;
use super::subject::Subject;
use crate::kernel::body::USUAL_HEIGHT;
use crate::kernel::math::{horizontal_side, side_toward};
use crate::kernel::sensor::is_waterfall;

/// The camera keeps this far from the ground, which is more than the near plane reaches.
const MARGIN: f64 = 0.2;
/// This bounds the search for falling water along a long arm.
const MAX_WATER_SAMPLES: f64 = 32.0;

/// A post or a bar up to this thick, in metres, may pass in front of the camera. For a small character it is less.
const THIN: f64 = 0.3;
/// Behind this many thin things, the next counts as a wall.
const MAX_THIN_THINGS: i64 = 3;

/// A thing's width is measured in this many lanes, which together are as wide as the widest thin thing.
const LANES: i64 = 16;

/// How much of the way from `from` to `to` is clear of solids.
pub fn of_solids(subject: &Subject, from: DVec3, to: DVec3, host: &mut impl CameraHost) -> f64 {
    host.cast_ball(from, to, ball_radius(subject))
}

/// The radius of the ball that is cast along the arm. It fits inside the capsule, so that it always starts clear.
pub fn ball_radius(subject: &Subject) -> f64 {
    MARGIN.min(0.7 * subject.radius)
}

/// How much of the way from `from` to `to` is clear of all but thin things, which must not make the camera jump.
pub fn of_walls(subject: &Subject, from: DVec3, to: DVec3, host: &mut impl CameraHost) -> f64 {
    let length = from.distance(to);
    let ahead = (to - from).normalize_or_zero();
    // The ball is past a thin thing after this far.
    let width = THIN * (subject.height / USUAL_HEIGHT).min(1.0) + 2.0 * ball_radius(subject);
    let mut start = 0.0;
    let mut clear = of_solids(subject, from, to, host);
    for _ in 0..MAX_THIN_THINGS {
        if clear >= 1.0 {
            return 1.0;
        }
        // The way past ends at the camera, which is how a camera that would be in the thing is found.
        let past = (clear + width / length).min(1.0);
        let near = from.lerp(to, (clear - width / length).max(start));
        let far = from.lerp(to, past);
        let side = horizontal_side(ahead);
        if !is_thin(subject, near, far, side * width, host)
            && !is_thin(subject, near, far, side_toward(ahead, DVec3::Y) * width, host)
        {
            return clear;
        }
        start = past;
        clear = past + (1.0 - past) * of_solids(subject, far, to, host);
    }
    clear
}

/// Whether what lies between `near` and `far` can be passed on both sides, along lines no further apart than `across`.
fn is_thin(subject: &Subject, near: DVec3, far: DVec3, across: DVec3, host: &mut impl CameraHost) -> bool {
    // Most walls are ruled out by a few casts.
    for side in [1.0, -1.0] {
        if of_solids(subject, near + across * side, far + across * side, host) < 1.0
            && of_solids(subject, near + across * (0.7 * side), far + across * (0.7 * side), host) < 1.0
            && of_solids(subject, near + across * (0.3 * side), far + across * (0.3 * side), host) < 1.0
        {
            return false;
        }
    }
    // Measuring the whole width gives the same answer wherever the line crosses the thing.
    let mut blocked_lanes = 0;
    for side in [1.0, -1.0] {
        let mut aside = DVec3::ZERO;
        for lane in 1..=LANES {
            aside = across * (side * lane as f64 / LANES as f64);
            if of_solids(subject, near + aside, far + aside, host) == 1.0 {
                break;
            }
            blocked_lanes += 1;
            if blocked_lanes >= LANES {
                return false;
            }
        }
        // The nearest open lane is used, so that the next post of a row is not in the way.
        if of_solids(subject, near, near + aside, host) < 1.0 || of_solids(subject, far + aside, far, host) < 1.0 {
            return false;
        }
    }
    true
}

/// How much of its height over the `head` the camera can keep, to follow through a low tunnel rather than be pushed in.
pub fn of_roof(subject: &Subject, head: DVec3, wanted: DVec3, host: &mut impl CameraHost) -> f64 {
    if of_walls(subject, head, wanted, host) == 1.0 {
        return 1.0;
    }
    let behind = wanted.with_y(head.y);
    let reach = of_solids(subject, head, behind, host);
    let mut least = 1.0;
    for along in [0.0, 0.5, 0.95] {
        let place = head.lerp(behind, along * reach);
        let share = of_solids(subject, place, place.with_y(wanted.y), host);
        if share < 1.0 {
            least = (0.95 * share).min(least);
        }
    }
    least
}

/// How much of the way from a dry `head` to `wanted` comes before a waterfall, or any sheet of water with air behind it.
pub fn of_falling_water(head: DVec3, wanted: DVec3, host: &mut impl CameraHost) -> f64 {
    if !host.may_have_hanging_water(head, wanted) || host.is_under_still_water(head) {
        return 1.0;
    }
    let length = head.distance(wanted);
    let count = (length / MARGIN).ceil().clamp(1.0, MAX_WATER_SAMPLES);
    let mut wet = 0.0;
    for index in 1..=count as i64 {
        let share = index as f64 / count;
        let point = head.lerp(wanted, share);
        let is_wet = host.is_under_still_water(point);
        let enters = is_wet && wet == 0.0;
        if enters {
            wet = share;
        }
        if (enters && is_waterfall(host.still_normal(point))) || (wet > 0.0 && !is_wet) {
            return (last_dry_share(head, wanted, wet - 1.0 / count, wet, host) - MARGIN / length).max(0.0);
        }
    }
    1.0
}

/// Finds the edge of the water between two shares of the way, by bisection.
fn last_dry_share(head: DVec3, wanted: DVec3, known_dry: f64, known_wet: f64, host: &mut impl CameraHost) -> f64 {
    let mut dry = known_dry;
    let mut wet = known_wet;
    for _ in 0..8 {
        let middle = (dry + wet) / 2.0;
        if host.is_under_still_water(head.lerp(wanted, middle)) {
            wet = middle;
        } else {
            dry = middle;
        }
    }
    dry
}
