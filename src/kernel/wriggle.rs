//! Frees a lying collider that is caught at both ends.
//!
//! Turning can take the body into a hollow that no straight move leaves, and the axis that it wants need not lead back out.
//! So a wedged body turns whichever way lets it go where it is steered, as a rod does that is pushed through a gap.

use glam::DVec3;

use super::body::{Body, BodyPose};
use super::host::Host;
use super::math::{angle_between, horizontal_side, rotate_toward};
use super::plane;

/// It wriggles at this many degrees a second.
const TURN_RATE: f64 = 90.0;
/// It keeps its axis for this many seconds after a wriggle, or it would turn straight back into the hollow.
const HOLD_SECONDS: f64 = 0.4;
/// A turn must gain this share of the way that the body's ends move, so that it does not writhe against a dead end.
const MIN_GAIN: f64 = 0.05;
/// An end is caught if the body cannot slide this many radii toward it.
const PLAY: f64 = 0.2;

/// Whether a body that has tried to turn from `old_axis` can neither do that nor slide along its length.
pub fn is_wedged(body: &Body, old_axis: DVec3, dt: f64, host: &mut impl Host) -> bool {
    if angle_between(old_axis, body.axis) > TURN_RATE * dt / 2.0 {
        return false;
    }
    let distance = 2.0 * PLAY * body.radius;
    gain(body, body.axis, body.axis * distance, host) < 0.5 && gain(body, body.axis, body.axis * -distance, host) < 0.5
}

/// Makes the small turn that takes the body furthest along the unit vector `travel`, if any turn helps.
pub fn turn(body: &mut Body, pose: &mut BodyPose, travel: DVec3, is_side_on: bool, dt: f64, host: &mut impl Host) {
    let angle = TURN_RATE * dt;
    let length = (angle.to_radians() * (body.stature / 2.0 - body.radius)).min(PLAY * body.radius);
    let stride = if is_side_on { plane::flatten(travel) * length } else { travel * length };
    let side = if is_side_on { DVec3::new(0.0, 0.0, 1.0) } else { horizontal_side(body.axis) };
    let across = side.cross(body.axis);
    let mut best_axis = body.axis;
    let mut best_gain = gain(body, body.axis, stride, host).max(0.0) + MIN_GAIN;
    let ways = if is_side_on { 2 } else { 8 };
    for way in 0..ways {
        let (sine, cosine) = libm::sincos((360.0 * way as f64 / ways as f64).to_radians());
        let toward = if is_side_on { across * cosine } else { across * cosine + side * sine };
        let turned = rotate_toward(body.axis, toward, angle);
        let turned_gain = gain(body, turned, stride, host);
        if turned_gain > best_gain {
            best_axis = turned;
            best_gain = turned_gain;
        }
    }
    if best_axis == body.axis {
        return;
    }
    let raised = DVec3::Y * body.lift;
    body.feet = host.nearest_room(body.feet + raised + stride, best_axis) - raised;
    body.axis = best_axis;
    pose.axis = best_axis;
    pose.wriggle_time = HOLD_SECONDS;
}

/// The share of a `stride` that the collider makes if it lies along `axis`.
fn gain(body: &Body, axis: DVec3, stride: DVec3, host: &mut impl Host) -> f64 {
    let start = body.feet + DVec3::Y * body.lift;
    let room = host.nearest_room(start + stride, axis);
    // A wedge could otherwise throw the body aside.
    if !room.is_finite() || room.distance(start) > 2.0 * stride.length() || stride == DVec3::ZERO {
        return 0.0;
    }
    (room - start).dot(stride) / stride.length_squared()
}
