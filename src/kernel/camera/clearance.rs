//! How far back from the character the camera can go, and still see it.

use glam::DVec3;

use super::host::CameraHost;
use super::subject::Subject;
use crate::kernel::sensor::is_waterfall;

/// The camera keeps this far from the ground, which is more than the near plane reaches.
const MARGIN: f64 = 0.2;
/// This bounds the search for falling water along a long arm.
const MAX_WATER_SAMPLES: f64 = 32.0;

/// How much of the way from `from` to `to` is clear of solids.
pub fn of_solids(subject: &Subject, from: DVec3, to: DVec3, host: &mut impl CameraHost) -> f64 {
    // The ball must start clear, wherever the capsule is.
    host.cast_ball(from, to, MARGIN.min(0.7 * subject.radius))
}

/// How much of its height over the head the camera can keep, to follow through a low tunnel rather than be pushed in.
pub fn of_roof(subject: &Subject, wanted: DVec3, host: &mut impl CameraHost) -> f64 {
    let head = subject.head();
    if of_solids(subject, head, wanted, host) == 1.0 {
        return 1.0;
    }
    let level = wanted.with_y(head.y);
    let reach = of_solids(subject, head, level, host);
    let mut least = 1.0;
    for along in [0.0, 0.5, 0.95] {
        let place = head.lerp(level, along * reach);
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
