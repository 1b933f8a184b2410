//! Jumping out of the water.

use crate::character::{Character, CharacterSettings, State};

/// Returns whether one starts. It comes before the state's step, since the arc is Fall's.
pub fn begin(character: &mut Character, settings: &CharacterSettings, pressed: bool, dt: f64) -> bool {
    if character.state != State::Swim || character.memory.mantle.is_some() || character.memory.gasping {
        return false;
    }
    let deepest = settings.swim.water_jump_depth * settings.height;
    let head = character.position.y + settings.capsule_height(character.memory.crouching, false);
    let shallow = character.reading.surface.is_some_and(|surface| surface - head <= deepest + 1e-9);
    let memory = &mut character.memory;
    if shallow && (pressed || memory.jump_buffer_left > 0.0) {
        (memory.water_jumping, memory.jump_buffer_left) = (true, 0.0);
        character.velocity.y = settings.swim.water_jump_speed;
        character.footing = None;
        return true;
    }
    memory.jump_buffer_left = if pressed { settings.swim.jump_buffer } else { (memory.jump_buffer_left - dt).max(0.0) };
    false
}
