//! Leaving the surface head first, at a press of Crouch.

use crate::character::states::swim::Swim;
use crate::character::step::Step;
use crate::character::{Character, SwimSettings};

pub const PITCH: f64 = -70.0;
/// It ends this many heights under the float line, or on slowing to this share of Dive Speed.
pub const DEPTH: f64 = 0.75;
pub const SPENT: f64 = 0.25;

pub fn pitch(settings: &SwimSettings) -> f64 {
    PITCH.max(-settings.pitch_limit)
}

/// Starts or ends one, and returns whether it has started.
pub fn update(swim: &Swim, character: &mut Character, step: &Step<'_>) -> bool {
    let (settings, memory) = (&step.settings.swim, &mut character.memory);
    let starts = step.pressed.crouch && settings.dive_speed > 0.0 && swim.is_at_surface && !memory.gasping;
    let is_shallow = swim.above_line.is_some_and(|above| above > -DEPTH * step.settings.height);
    memory.ducking = starts || (memory.ducking && is_shallow && -swim.free.velocity.y > SPENT * settings.dive_speed);
    if starts {
        memory.pitch = pitch(settings);
    }
    starts
}

pub fn kick(swim: &mut Swim, step: &Step<'_>) {
    swim.free.velocity.y = swim.free.velocity.y.min(-step.settings.swim.dive_speed);
}
