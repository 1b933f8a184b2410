//! Says what the stick means: a way to go relative to the view, a turn of a flyer's body, or a way to go in the plane.

use glam::DVec2;

use super::body::{Body, State};
use super::memory::Memory;
use super::plane;
use super::settings::CharacterSettings;
use super::swim::plan::Steering;
use super::tick::Tick;

/// Rewrites the `tick` for a side-on character or a flyer, so that every state can still read it as "forward, along the
/// view". The engine calls it once, after it has filled in the tick.
pub fn interpret(tick: &mut Tick, body: &Body, memory: &Memory, settings: &CharacterSettings, inverts_pitch: bool) {
    let stick = tick.movement;
    tick.rise = 0.0;
    tick.steer = DVec2::ZERO;
    let flies = is_flying(body, memory, settings);
    tick.ignores_view = flies || settings.is_side_on();
    if settings.is_side_on() {
        tick.look = DVec2::new(plane::nearest_heading(body.facing), 0.0);
        tick.movement = DVec2::new(0.0, if tick.look.x > 0.0 { stick.x } else { -stick.x });
        tick.rise = stick.y;
    } else if flies {
        tick.look = DVec2::new(body.facing, memory.pose.pitch);
        tick.movement = DVec2::new(0.0, f64::from(tick.held.stroke || memory.moves.dash.is_under_way()));
        tick.steer = if inverts_pitch { stick.with_y(-stick.y) } else { stick };
    } else if tick.held.stroke && settings.can_fly() {
        // Stroke goes on pushing ahead, so that a flyer who is pulling up does not stop dead at the surface or a beach.
        tick.movement.y = 1.0;
    }
}

/// Whether the stick turns the body now. It does so through a leap too, or pulling up would steer a flyer backward.
pub fn is_flying(body: &Body, memory: &Memory, settings: &CharacterSettings) -> bool {
    if !settings.can_fly() {
        return false;
    }
    if body.state == State::Swim {
        return settings.swim.handling(!body.is_diving()).steering == Steering::Fly;
    }
    memory.moves.water_jump.is_airborne && settings.swim.steering == Steering::Fly
}
