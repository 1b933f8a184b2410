//! From the input to the velocity that the swimmer is after.

use std::f64::consts::TAU;

use glam::DVec3;

use super::sense::{Motion, Swim};
use crate::character::step::Step;
use crate::character::{Character, Steering, SwimSettings};
use crate::geometry::{at_height, heading_vector, horizontal, look_vector};

/// Turns the body, and finds the direction of the wish.
pub fn steer(swim: &mut Swim, character: &mut Character, step: &Step<'_>) {
    let (settings, input) = (&step.settings.swim, step.input);
    let look = if settings.steering == Steering::Level { input.look.with_y(0.0) } else { input.look };
    let vertical = f64::from(input.jump) - f64::from(input.crouch);
    let aside = at_height(input.right() * input.movement.x, vertical);
    swim.wish = (look_vector(look) * input.movement.y + aside).clamp_length_max(1.0);
    swim.level_wish = input.level_wish();
    character.turn_toward(swim.level_wish, settings.turn_rate * step.around.dt);
    if settings.steering == Steering::Body {
        let ahead = heading_vector(character.facing);
        swim.wish = at_height(ahead * horizontal(swim.wish).length(), swim.wish.y);
        swim.level_wish = ahead * swim.level_wish.length();
    }
    swim.dives = swim.wish.y < -swim.wish.length() * settings.dive_angle.to_radians().sin() - 1e-9;
}

/// Gives the wish its speed: along the surface, through the water, or sinking.
pub fn aim(swim: &mut Swim, character: &mut Character, step: &Step<'_>) {
    let settings = &step.settings.swim;
    let has_input = swim.wish.length_squared() > 1e-12;
    swim.top_speed = top_speed(character, step);
    let full_speed = swim.top_speed * advance_stroke(character, settings, has_input, step.around.dt);
    let stays_up =
        swim.is_at_surface(step.settings.size()) && if has_input { !swim.dives } else { settings.tread_water };
    swim.wished_velocity = match (stays_up, has_input) {
        (true, _) => swim.along_surface(swim.level_wish).normalize_or_zero() * (swim.level_wish.length() * full_speed),
        (false, true) => swim.wish * DVec3::new(1.0, settings.vertical_speed_scale, 1.0) * full_speed,
        (false, false) => DVec3::NEG_Y * settings.sink_speed,
    };
    swim.gliding =
        stays_up.then(|| Motion { velocity: swim.along_surface(horizontal(swim.free.velocity)), ..swim.free });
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
