//! From the input to the velocity that the swimmer is after.

use std::f64::consts::TAU;

use glam::DVec3;

use super::sense::{Motion, Swim};
use super::turning;
use crate::character::moves::{breath, stamina};
use crate::character::step::Step;
use crate::character::{Character, DiveBy, Steering, SwimSettings};
use crate::geometry::{at_height, heading_vector, horizontal, look_vector};

/// Turns the body, and finds the direction of the wish.
pub fn steer(swim: &mut Swim, character: &mut Character, step: &Step<'_>) {
    let (steering, input) = (swim.handling.steering, step.input);
    let look = if steering == Steering::Level { input.look.with_y(0.0) } else { input.look };
    let vertical = f64::from(input.jump) - f64::from(input.crouch);
    let aside = at_height(input.right() * input.movement.x, vertical);
    (swim.wish, swim.level_wish) = if character.memory.gasping {
        let level = breath::level_wish(step);
        (at_height(level, 1.0).normalize(), level)
    } else {
        ((look_vector(look) * input.movement.y + aside).clamp_length_max(1.0), input.level_wish())
    };
    turning::turn(swim, character, step);
    if steering == Steering::Body {
        let ahead = heading_vector(character.facing);
        swim.wish = at_height(ahead * horizontal(swim.wish).length(), swim.wish.y);
        swim.level_wish = ahead * swim.level_wish.length();
    }
}

/// Decides whether it dives, stays up, or is left to sink or rise.
pub fn choose_level(swim: &mut Swim, character: &mut Character, step: &Step<'_>) {
    let (settings, input, memory) = (&step.settings.swim, step.input, &mut character.memory);
    let by_button = settings.dive_by == DiveBy::Button;
    swim.dives = if by_button && swim.is_at_surface {
        input.crouch && !input.jump && !memory.gasping
    } else {
        swim.wish.y < -swim.wish.length() * libm::sin(settings.dive_angle.to_radians()) - 1e-9
    };
    swim.dives |= memory.ducking;

    swim.is_idle = !swim.has_input() && memory.idle_time >= settings.idle_delay - 1e-9;
    memory.idle_time =
        if swim.has_input() { 0.0 } else { (memory.idle_time + step.around.dt).min(settings.idle_delay) };
    let floats = settings.tread_water || by_button || settings.rise_speed > 0.0 || settings.bob_frequency > 0.0;
    swim.stays_up = swim.is_at_surface && !swim.dives && (floats || !swim.is_idle);
    memory.afloat = swim.stays_up;
}

/// Gives the wish its speed: along the surface, through the water, or sinking or rising.
pub fn aim(swim: &mut Swim, character: &mut Character, step: &Step<'_>) {
    let settings = &step.settings.swim;
    swim.top_speed = top_speed(swim, character, step);
    let full_speed = swim.top_speed * advance_stroke(character, settings, swim.has_input(), step.around.dt);
    swim.wished_velocity = if swim.stays_up {
        swim.along_surface(swim.level_wish).normalize_or_zero() * (swim.level_wish.length() * full_speed)
    } else if character.memory.gasping {
        at_height(swim.level_wish, 1.0).normalize() * swim.top_speed
    } else if !swim.is_idle {
        swim.wish * DVec3::new(1.0, settings.vertical_speed_scale, 1.0) * full_speed
    } else if settings.rise_speed > 0.0 {
        DVec3::Y * settings.rise_speed
    } else {
        DVec3::NEG_Y * settings.sink_speed
    };
    swim.gliding =
        swim.stays_up.then(|| Motion { velocity: swim.along_surface(horizontal(swim.free.velocity)), ..swim.free });
}

fn top_speed(swim: &Swim, character: &mut Character, step: &Step<'_>) -> f64 {
    let settings = &step.settings.swim;
    // Holding Sprint while at rest costs nothing.
    let sprints = !character.memory.gasping
        && if swim.has_input() { stamina::sprint(character, step) } else { step.input.sprint };
    let sprint = if sprints { settings.sprint_scale } else { 1.0 };
    let surface = if character.is_surface_swimming(step.settings) { settings.surface_speed_scale } else { 1.0 };
    swim.handling.max_speed * step.speed_scale() * sprint * surface
}

/// The share of full thrust in this tick. Each stroke starts at full thrust.
fn advance_stroke(character: &mut Character, swim: &SwimSettings, has_input: bool, dt: f64) -> f64 {
    let phase = &mut character.memory.stroke_phase;
    if !has_input || swim.stroke_rate == 0.0 {
        *phase = 0.0;
        return 1.0;
    }
    *phase = (*phase + swim.stroke_rate * dt).fract();
    1.0 - swim.stroke_depth * (1.0 - libm::cos(TAU * *phase)) / 2.0
}
