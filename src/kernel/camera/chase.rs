//! Turns the view after a flyer. It leads a turn, and holds its heading through a loop. A view has no roll.

use glam::DVec2;

use super::memory::CameraMemory;
use super::subject::Subject;
use crate::kernel::math::{eased_share, wrap_degrees};

/// The view catches up with the flyer's heading and pitch with this time constant.
const LAG: f64 = 0.25;
/// It aims at the heading that the flyer will have in this many seconds, but at most this many degrees ahead.
const LEAD_SECONDS: f64 = 0.35;
const MAX_LEAD: f64 = 60.0;
/// It swings at most this many degrees a second faster than the flyer turns, and pitches at most at the second rate.
const MAX_SWING_RATE: f64 = 150.0;
const MAX_PITCH_RATE: f64 = 120.0;
/// It stays this far from the vertical, where a small swing would spin the picture.
const MAX_PITCH: f64 = 65.0;
/// It looks this many degrees below the flyer's path, which shows the flyer's back and not only its feet.
const DOWNWARD_TILT: f64 = 8.0;
/// A flyer who is upside down still counts as looping for this many seconds after it has stopped pitching.
const LOOP_SECONDS: f64 = 0.4;

/// The view's heading and pitch after a tick in which the player has held the `stick` this way.
pub fn follow_flyer(memory: &mut CameraMemory, subject: &Subject, stick: DVec2, dt: f64) -> DVec2 {
    memory.loop_time = if stick.y.abs() > stick.x.abs() { LOOP_SECONDS } else { (memory.loop_time - dt).max(0.0) };
    let eased = eased_share(dt, LAG);
    let look = subject.look;
    let lead = (subject.turn_speed * subject.up.y * LEAD_SECONDS).clamp(-MAX_LEAD, MAX_LEAD);
    let behind = wrap_degrees(subject.facing - look.x);

    // A steep flyer's heading says little of where it is going, and on the back of a loop it will soon be as it was.
    let level = libm::cos(subject.pitch.to_radians());
    let is_looping = memory.loop_time > 0.0 && subject.up.y < 0.0 && behind.abs() > 90.0;
    let weight = if is_looping { 0.0 } else { level * level };
    let max_swing = (MAX_SWING_RATE + subject.turn_speed.abs()) * dt;
    let swing = ((behind + lead) * eased * weight).clamp(-max_swing, max_swing);

    let tilt = ((subject.pitch - DOWNWARD_TILT).clamp(-MAX_PITCH, MAX_PITCH) - look.y) * eased;
    DVec2::new(wrap_degrees(look.x + swing), look.y + tilt.clamp(-MAX_PITCH_RATE * dt, MAX_PITCH_RATE * dt))
}
