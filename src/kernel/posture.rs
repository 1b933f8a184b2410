//! How the body lies: the height of its capsule, and its pitch out of the water.

use super::body::{Body, BodyPose, State};
use super::host::Host;
use super::math::pitch_of;
use super::moves::Moves;
use super::settings::CharacterSettings;
use super::tick::Tick;

/// Lowers the capsule to crouch or to dive. It grows back only where there is room.
pub fn resize(body: &mut Body, pose: &mut BodyPose, settings: &CharacterSettings, tick: &Tick, host: &mut impl Host) {
    let crouching = tick.held.crouch && body.state == State::Walk;
    let lying = settings.swim.swim_height < 1.0 && body.state == State::Swim && body.is_covered_to(body.height);
    if crouching == pose.crouching && lying == pose.lying {
        return;
    }
    let height = settings.capsule_height(crouching, lying);
    if height <= body.stature || host.can_grow(height) {
        pose.crouching = crouching;
        pose.lying = lying;
        body.stature = height;
    }
}

/// The body points along the arc of a breach, and is otherwise level when it is not swimming.
pub fn follow_flight(body: &Body, pose: &mut BodyPose, moves: &Moves) {
    if body.state != State::Swim || moves.mantle.is_under_way() {
        pose.pitch = if moves.breach.is_in_flight { pitch_of(body.velocity) } else { 0.0 };
    }
}
