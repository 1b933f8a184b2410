//! The calls that an engine makes in every tick and in every state, in the order in which it makes them.
//!
//! `controls::interpret` comes first. Between `try_water_jump` and `advance_timers`, the engine updates the posture and
//! moves the body as its state says.

use super::body::{Body, State};
use super::host::Host;
use super::math::{heading_vector, turn_toward, wrap_degrees};
use super::memory::Memory;
use super::plane;
use super::posture;
use super::settings::{BodyFacing, CharacterSettings};
use super::swim::plan::SwimMemory;
use super::tick::Tick;

/// Returns whether a water jump starts. The engine then chooses the state again, since the arc is a fall.
pub fn try_water_jump(
    body: &mut Body,
    memory: &mut Memory,
    settings: &CharacterSettings,
    tick: &Tick,
    host: &mut impl Host,
) -> bool {
    let moves = &mut memory.moves;
    if body.state != State::Swim || moves.mantle.is_under_way() || moves.breath.is_gasping {
        return false;
    }
    let head = body.feet.y + settings.capsule_height(memory.pose.crouching, false);
    moves.water_jump.begin(&settings.swim.water_jump, body, head, tick, host)
}

/// The speed that steering in the air can reach. After a leap out of the water it is no more than the swim's own, or
/// hopping would be faster than swimming.
pub fn air_speed(memory: &Memory, settings: &CharacterSettings, walk_speed: f64) -> f64 {
    if !memory.moves.water_jump.is_airborne {
        return walk_speed;
    }
    walk_speed.min(settings.swim.handling(true).max_speed * settings.swim.surface_speed_scale)
}

/// Runs the moves' timers. A body that follows the view takes its heading, and the `view_turn` of what it rides.
pub fn advance_timers(body: &mut Body, memory: &mut Memory, settings: &CharacterSettings, tick: &Tick, view_turn: f64) {
    memory.moves.advance_timers(&settings.moves, body, tick);
    if settings.is_side_on() && tick.movement.y == 0.0 && body.state != State::Climb {
        // A turn that the player has let go of is finished, so that the body never rests across its plane.
        let side = heading_vector(plane::nearest_heading(body.facing));
        body.facing = turn_toward(body.facing, side, settings.walk.turn_rate * tick.dt);
    } else if settings.body_facing == BodyFacing::View && !tick.ignores_view {
        body.facing = wrap_degrees(tick.look.x + view_turn);
    }
}

/// Does what depends on where the tick has left the body.
pub fn end_tick(body: &Body, memory: &mut Memory, settings: &CharacterSettings, dt: f64, host: &mut impl Host) {
    posture::follow_flight(body, &mut memory.pose, &memory.moves, settings, dt);
    memory.moves.breath.update(&settings.moves.breath, body, memory.swim.stayed_up, dt, host);
}

/// Forgets what does not outlast a swim. The engine calls it each time that it has chosen a `state`.
pub fn keep_to_state(memory: &mut Memory, state: State) {
    if state != State::Swim {
        memory.swim = SwimMemory::default();
        memory.pose.turn_speed = 0.0;
        memory.pose.bank = 0.0;
        memory.pose.is_stranded = false;
        memory.moves.leave_water();
    }
    if state != State::Fall {
        memory.moves.water_jump.land();
        memory.moves.breach.land();
    }
}

/// Slows a plunge. The engine calls it when the state has changed to swimming.
pub fn enter_water(body: &mut Body, settings: &CharacterSettings) {
    body.velocity.y *= settings.swim.entry_speed_kept;
}
