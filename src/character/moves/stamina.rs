//! The meter that sprinting in water and dashing use up.

use crate::character::step::Step;
use crate::character::{Character, CharacterSettings};

/// Keeps rounding from deciding the tick in which it runs out.
const HAIR: f64 = 1e-9;

/// From 0 to 1, or `None` while it is off.
pub fn left(character: &Character, settings: &CharacterSettings) -> Option<f64> {
    settings.stamina.enabled.then_some(1.0 - character.memory.stamina_used)
}

fn spend(character: &mut Character, step: &Step<'_>, share: f64) {
    let memory = &mut character.memory;
    memory.stamina_used += share;
    if memory.stamina_used > 1.0 - HAIR {
        (memory.stamina_used, memory.winded) = (1.0, true);
    }
    // This tick is no part of the delay.
    memory.stamina_wait = step.settings.stamina.refill_delay + step.around.dt;
}

/// Takes `cost` if there is that much, and returns whether there was.
pub(in crate::character) fn pay(character: &mut Character, step: &Step<'_>, cost: f64) -> bool {
    let Some(left) = left(character, step.settings).filter(|_| cost > 0.0) else { return true };
    let can_pay = left + HAIR >= cost;
    if can_pay {
        spend(character, step, cost);
    }
    can_pay
}

/// Returns whether a swimmer who is making way sprints in this tick.
pub(in crate::character) fn sprint(character: &mut Character, step: &Step<'_>) -> bool {
    let Some(left) = left(character, step.settings).filter(|_| step.input.sprint) else { return step.input.sprint };
    character.memory.winded |= left == 0.0;
    let sprints = !character.memory.winded;
    if sprints {
        spend(character, step, step.around.dt / step.settings.stamina.seconds);
    }
    sprints
}

pub(in crate::character) fn refill(character: &mut Character, step: &Step<'_>) {
    let (settings, memory, dt) = (&step.settings.stamina, &mut character.memory, step.around.dt);
    memory.winded &= settings.enabled && step.input.sprint;
    if !settings.enabled {
        (memory.stamina_used, memory.stamina_wait) = (0.0, 0.0);
    } else if memory.stamina_wait <= HAIR {
        memory.stamina_used = (memory.stamina_used - dt / settings.refill_seconds).max(0.0);
    }
    memory.stamina_wait = (memory.stamina_wait - dt).clamp(0.0, settings.refill_delay);
}
