//! Swimming: the wish, the velocity update, the float line and the water jump.

use std::f64::consts::TAU;

use glam::{DVec2, DVec3};

use super::body::Step;
use super::mover::{Footing, Gait};
use super::{Character, CharacterSettings, State, Steering, SwimSettings, mantle};
use crate::geometry::{heading_vector, level, lift, look_vector};
use crate::water::{Mode, Span};

/// A water jump needs the top of the head no deeper than this.
const JUMP_DEPTH: f64 = 0.1;
/// This close under the float line counts as on it.
const LINE_TOLERANCE: f64 = 0.03;
/// The share of its height above the float line that a body sheds each second.
const SETTLE_RATE: f64 = 3.0;
/// Passing down through the surface faster than this is a plunge, which the line does not catch.
const PLUNGE_SPEED: f64 = 1.0;
/// A surface steeper than 60 degrees, such as the side of a ball of water, is swum out of.
const LEAST_UPWARD_NORMAL: f64 = 0.5;

pub fn try_water_jump(character: &mut Character, settings: &CharacterSettings, pressed: bool, dt: f64) -> bool {
    if character.state != State::Swim || character.memory.mantle.is_some() {
        return false;
    }
    let shallow =
        character.reading.surface.is_some_and(|surface| surface - character.head(settings) <= JUMP_DEPTH + 1e-9);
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

pub fn step(character: &mut Character, step: &mut Step<'_>) -> Option<Footing> {
    if let Some(under_way) = character.memory.mantle.take() {
        mantle::advance(character, under_way, step);
        return step.mover.footing().filter(|_| character.memory.mantle.is_none());
    }
    let (settings, dt) = (step.settings, step.around.dt);
    let swim = &settings.swim;
    let (wish, level_wish) = steer(character, step);
    let has_input = wish.length_squared() > 1e-12;
    let top_speed = top_speed(character, step);
    let full_speed = top_speed * advance_stroke(character, swim, has_input, dt);

    let reading = &character.reading;
    let (surface, normal) = (reading.surface.unwrap_or(character.position.y), reading.normal);
    let has_float_line = normal.y >= LEAST_UPWARD_NORMAL;
    let above_line = character.position.y + swim.float_line() * settings.height - surface;
    let at_surface = has_float_line && above_line > -LINE_TOLERANCE;
    let dives = wish.y < -wish.length() * swim.dive_angle.to_radians().sin() - 1e-9;
    let stays_up = at_surface && if has_input { !dives } else { swim.tread_water };

    let along_surface = |level_part: DVec2| lift(level_part, 0.0 - level(normal).dot(level_part) / normal.y);
    let wished = match (stays_up, has_input) {
        (true, _) => along_surface(level_wish).normalize_or_zero() * (level_wish.length() * full_speed),
        (false, true) => wish * DVec3::new(1.0, swim.vertical_speed_scale, 1.0) * full_speed,
        (false, false) => DVec3::NEG_Y * swim.sink_speed,
    };

    let water = &reading.middle;
    let lift_of_fluid = swim.buoyancy * step.around.gravity * (water.density - 1.0);
    let pushed = (water.stream_force / 1000.0 + DVec3::Y * lift_of_fluid) * (reading.immersion * dt);
    let update =
        |relative: DVec3| thrust(relative, wished, top_speed, swim, water.friction, dt) + water.velocity + pushed;
    let before = step.mover.velocity;
    let mut velocity = update(before - water.velocity);

    // Staying up takes no more than the swimmer's own thrust.
    let is_dragged_under = -pushed.y > swim.acceleration * top_speed * dt;
    let mut settling = 0.0;
    if has_float_line && above_line > -LINE_TOLERANCE - velocity.length() * dt - 0.5 {
        let gliding = stays_up.then(|| update(along_surface(level(before - water.velocity))));
        let rise = surface_rise(step, surface, level(gliding.unwrap_or(velocity)));
        // Swimming upward stops at the float line.
        let highest = rise + (-above_line).max(0.0) / dt;
        velocity.y = velocity.y.min(highest);
        if let Some(gliding) = gliding.filter(|_| before.y > rise - PLUNGE_SPEED && !is_dragged_under) {
            velocity = gliding.with_y(rise);
            settling = -above_line * if above_line > 0.0 { (SETTLE_RATE * dt).min(1.0) } else { 1.0 };
        }
    }

    step.set_velocity(velocity);
    step.mover.travel(step.mover.velocity * dt, Gait::Free);
    if settling.abs() > 1e-9 {
        // Kept out of the velocity, so that it neither slides the swimmer off a beach nor reads as a plunge.
        step.mover.travel(DVec3::Y * settling, Gait::Land);
    }
    if character.is_surface_swimming(settings) && !dives {
        character.memory.mantle = mantle::find(step, level_wish, surface);
    }
    step.mover.footing()
}

/// Friction, thrust toward the `wished` velocity, and the speed limit, all relative to the water.
fn thrust(relative: DVec3, wished: DVec3, top_speed: f64, swim: &SwimSettings, fluid_friction: f64, dt: f64) -> DVec3 {
    let slowed = relative * (1.0 - swim.friction * fluid_friction * dt).max(0.0);
    let (direction, speed) = (wished.normalize_or_zero(), wished.length());
    let driven = slowed + direction * (speed - slowed.dot(direction)).clamp(0.0, swim.acceleration * speed * dt);
    if swim.limit_speed { driven.clamp_length_max(top_speed.max(speed).max(slowed.length())) } else { driven }
}

/// Turns the body, and returns the wish, no longer than 1, and the level wish for the surface.
fn steer(character: &mut Character, step: &Step<'_>) -> (DVec3, DVec2) {
    let (swim, input) = (&step.settings.swim, step.input);
    let look = if swim.steering == Steering::Level { input.look.with_y(0.0) } else { input.look };
    let vertical = f64::from(input.jump) - f64::from(input.crouch);
    let wish =
        (look_vector(look) * input.movement.y + lift(input.right() * input.movement.x, vertical)).clamp_length_max(1.0);
    let level_wish = input.level_wish();
    character.turn_toward(level_wish, swim.turn_rate * step.around.dt);
    if swim.steering != Steering::Body {
        return (wish, level_wish);
    }
    let ahead = heading_vector(character.facing);
    (lift(ahead * level(wish).length(), wish.y), ahead * level_wish.length())
}

fn top_speed(character: &Character, step: &Step<'_>) -> f64 {
    let swim = &step.settings.swim;
    let sprint = if step.input.sprint { swim.sprint_scale } else { 1.0 };
    let surface = if character.is_surface_swimming(step.settings) { swim.surface_speed_scale } else { 1.0 };
    swim.max_speed * step.speed_scale() * sprint * surface
}

/// The share of full thrust in this tick. Each stroke starts at full thrust.
fn advance_stroke(character: &mut Character, swim: &SwimSettings, has_input: bool, dt: f64) -> f64 {
    let phase = &mut character.memory.stroke_phase;
    if !has_input || swim.stroke_rate == 0.0 {
        *phase = 0.0;
        return 1.0;
    }
    *phase = (*phase + swim.stroke_rate * dt).fract();
    1.0 - swim.stroke_depth * (1.0 - (TAU * *phase).cos()) / 2.0
}

/// How fast the surface rises under a swimmer who travels at `level_velocity` during this tick.
///
/// Looking at where it will be, rather than at the waves' own velocity, also follows tides,
/// rivers and a sea that is fading into another.
fn surface_rise(step: &Step<'_>, surface: f64, level_velocity: DVec2) -> f64 {
    const FASTEST_WAVE: f64 = 20.0;
    let dt = step.around.dt;
    // Anything further off is other water, not this surface.
    let reach = (FASTEST_WAVE + 2.0 * level_velocity.length()) * dt;
    let column = step.around.water.column(level(step.mover.feet) + level_velocity * dt, Mode::HeightOnly);
    let column = column.around(Span { bottom: step.mover.feet.y, top: surface });
    let next = column.wet_spans(Span { bottom: surface - reach, top: surface + reach }).into_iter().next();
    next.map(|span| span.top - surface).filter(|change| change.abs() < reach).map_or(0.0, |change| change / dt)
}
