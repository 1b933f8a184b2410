//! The body's posture: the length and the axis of its capsule, and its pitch out of the water.

use glam::DVec3;

use super::body::{Body, BodyPose, State};
use super::body_axis;
use super::host::Host;
use super::math::{approach, pitch_of};
use super::memory::Memory;
use super::moves::Moves;
use super::settings::CharacterSettings;
use super::swim::settings::SwimCollider;
use super::tick::Tick;

/// The capsule shrinks and grows by this many heights a second, so that the eye never jumps.
const RESIZE_SPEED: f64 = 3.0;
/// The capsule stays lowered for this many seconds after a dive. A dive that is only just steep enough can start and
/// end in every tick, which would shake the eye.
const DIVE_HOLD_SECONDS: f64 = 0.3;
/// Out of the water, a flyer rights itself at this many degrees a second.
const RIGHTING_RATE: f64 = 360.0;

/// Resizes and turns the capsule, as far as there is room. The engine then takes back the body's feet too.
pub fn update(body: &mut Body, memory: &mut Memory, settings: &CharacterSettings, tick: &Tick, host: &mut impl Host) {
    choose_height(body, memory, settings, tick, host);
    let chosen = settings.capsule_height(memory.pose.crouching, memory.pose.lying);
    let resized = approach(body.stature, chosen, RESIZE_SPEED * body.height * tick.dt);
    if resized <= body.stature || host.can_grow(resized) {
        body.stature = resized;
    }
    memory.pose.extra_height = body.stature - chosen;
    body_axis::turn(body, memory, settings, tick, host);
}

/// The length of the capsule in this `pose`.
pub fn stature(pose: &BodyPose, settings: &CharacterSettings) -> f64 {
    let chosen = settings.capsule_height(pose.crouching, pose.lying);
    (chosen + pose.extra_height).clamp(2.0 * settings.capsule_radius(), settings.height)
}

/// Decides whether the capsule is lowered to crouch or to dive. It stays lowered until there is room to grow back.
fn choose_height(body: &Body, memory: &mut Memory, settings: &CharacterSettings, tick: &Tick, host: &mut impl Host) {
    // A crouch lasts through a fall, or rough ground would make the eye bob.
    let can_crouch = body.state == State::Walk || (body.state == State::Fall && memory.pose.crouching);
    let crouching = tick.held.crouch && can_crouch && body.axis == DVec3::Y;
    let can_lower = settings.swim.collider == SwimCollider::Upright && settings.swim.swim_height < 1.0;
    let may_lie = can_lower && body.state == State::Swim;
    let hold_left = (memory.pose.dive_hold - tick.dt).max(0.0);
    memory.pose.dive_hold = if may_lie && memory.swim.dives { DIVE_HOLD_SECONDS } else { hold_left };
    let lying = may_lie && (memory.pose.dive_hold > 0.0 || body.is_covered_to(body.height));
    if crouching == memory.pose.crouching && lying == memory.pose.lying {
        return;
    }
    let height = settings.capsule_height(crouching, lying);
    if height <= body.stature || host.can_grow(height) {
        memory.pose.crouching = crouching;
        memory.pose.lying = lying;
    }
}

/// The body points along the arc of a breach, and is otherwise level when it is not swimming.
pub fn follow_flight(body: &Body, pose: &mut BodyPose, moves: &Moves, settings: &CharacterSettings, dt: f64) {
    if body.state == State::Swim && !moves.mantle.is_under_way() {
        return;
    }
    let pitch = if moves.breach.is_in_flight { pitch_of(body.velocity) } else { 0.0 };
    // A flyer may leave the water in any attitude, so it turns to the new one and does not snap.
    let max_change = if settings.can_fly() { RIGHTING_RATE * dt } else { 360.0 };
    pose.pitch = approach(pose.pitch, pitch, max_change);
    if !moves.breach.is_in_flight {
        pose.roll = approach(pose.roll, 0.0, max_change);
    }
}
