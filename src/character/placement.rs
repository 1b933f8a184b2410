//! Runs the kernel's search for open space, for a character that is put somewhere between two ticks.

use glam::DVec3;

use super::collision::Mover;
use super::step::StepContext;
use super::{Character, CharacterSettings, Surroundings};
use crate::kernel::body::Body;
use crate::kernel::placement;
use crate::kernel::tick::Tick;

/// Lays down a character with the `body` collider that has no room to stand where it is, as in a tunnel.
pub fn lie_down_to_fit(character: &mut Character, settings: &CharacterSettings, around: &Surroundings) {
    place(character, settings, around, |body, host| placement::lie_down_to_fit(body, settings, host));
}

/// Moves the character to a near place where it overlaps nothing, and which can be seen from the open point `anchor`.
pub fn make_room(character: &mut Character, settings: &CharacterSettings, around: &Surroundings, anchor: DVec3) {
    place(character, settings, around, |body, host| placement::make_room(body, settings, anchor, host));
}

/// Gives the character the place and the pose that a `rule` of the kernel chooses for its body.
fn place(
    character: &mut Character,
    settings: &CharacterSettings,
    around: &Surroundings,
    rule: impl FnOnce(&mut Body, &mut StepContext<'_>),
) {
    let mut host = StepContext {
        settings,
        around,
        tick: &Tick::default(),
        stream: DVec3::ZERO,
        mover: Mover::new(character.position, DVec3::ZERO, character.capsule(settings), settings, around),
        events: &mut Vec::new(),
        ledge_prop: None,
    };
    let mut body = character.body(settings);
    rule(&mut body, &mut host);
    character.position = body.feet;
    character.memory.pose.axis = body.axis;
    character.memory.pose.lift = body.lift;
}
