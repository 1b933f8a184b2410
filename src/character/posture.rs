//! How the body lies: the height of its capsule, and its pitch out of the water.

use super::collision::Mover;
use super::collision::travel::room_near;
use super::step::Step;
use super::{Character, State};
use crate::geometry::pitch_of;

/// Lowers the capsule to crouch or to dive. It grows back only where there is room.
pub fn resize(character: &mut Character, step: &mut Step<'_>) {
    let (settings, memory) = (step.settings, &mut character.memory);
    let is_covered = character.reading.surface.is_some_and(|surface| surface > character.position.y + settings.height);
    let crouching = step.input.crouch && character.state == State::Walk;
    let lying = settings.swim.swim_height < 1.0 && character.state == State::Swim && is_covered;
    if (crouching, lying) == (memory.crouching, memory.lying) {
        return;
    }
    let height = settings.capsule_height(crouching, lying);
    if height <= step.mover.capsule.height || can_grow(&step.mover, height) {
        (memory.crouching, memory.lying) = (crouching, lying);
        step.mover.capsule.height = height;
    }
}

/// A slight overlap is allowed only if it can be left. Growing into one in a pocket would wedge it for good.
fn can_grow(mover: &Mover<'_>, height: f64) -> bool {
    let mut grown = mover.clone();
    grown.capsule.height = height;
    mover.has_room(mover.feet, height) && room_near(&grown, mover.feet).is_some()
}

/// The body points along the arc of a breach, and is otherwise level when it is not swimming.
pub fn follow_flight(character: &mut Character) {
    if character.state != State::Swim || character.memory.mantle.is_some() {
        character.memory.pitch = if character.memory.breaching { pitch_of(character.velocity) } else { 0.0 };
    }
}
