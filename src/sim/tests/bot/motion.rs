//! The rules of motion: no speed from nowhere, no penalty or loophole in a move, no flicker, and rest that is rest.

use glam::{DVec2, DVec3};

use super::played::{Played, points_along};
use crate::character::{CharacterSettings, State, Steering};
use crate::geometry::{Aabb, horizontal};
use crate::water::Mode;

/// The fastest that input and moves alone can make it swim.
fn top_swim_speed(settings: &CharacterSettings) -> f64 {
    let swim = &settings.swim;
    let stroke =
        swim.max_speed.max(swim.handling(true).max_speed * swim.surface_speed_scale) * swim.sprint_scale.max(1.0);
    // Without the limit, a turn can add a stroke's speed at right angles to the last.
    let stroke = stroke * swim.vertical_speed_scale.max(1.0) * if swim.limit_speed { 1.0 } else { 1.5 };
    let dash = &settings.moves.dash;
    let dashed = if dash.enabled { dash.speed * (1.0 + dash.chain_bonus * dash.chain_limit as f64) } else { 0.0 };
    libm::hypot(stroke.max(dashed), swim.duck_dive.speed) * swim.breach.scale.max(1.0)
}

pub fn too_fast(Played { tick, character, settings, past, .. }: &Played<'_>) -> Option<String> {
    let dt = tick.around.dt;
    let carried = past.iter().map(|past| past.carried).fold(0.0, f64::max);
    let dropped = past.iter().map(|past| past.feet.y - character.position.y).fold(0.0, f64::max);
    let own = (settings.walk.max_speed * settings.walk.sprint_scale).max(top_swim_speed(settings));
    // A walker's speed is level, and a mantle takes the time that it is given.
    let is_mantling = character.memory.moves.mantle.is_under_way() || tick.start.memory.moves.mantle.is_under_way();
    let velocity = if character.state == State::Walk { character.velocity.with_y(0.0) } else { character.velocity };
    let jump_speed = settings.swim.water_jump.speed.max(settings.walk.jump_speed);
    let jump = if character.state == State::Walk { 0.0 } else { jump_speed };
    let allowed = 1.02 * ((own * own + jump * jump + 2.0 * tick.around.gravity * dropped).sqrt() + 2.0 * carried);
    let way = character.position - tick.start.position;
    // Turning the collider can lever it off a wall.
    let levered = character.memory.pose.axis.distance(tick.start.memory.pose.axis) * settings.height;
    let stride = 1.5 * allowed * dt + levered;
    // Stepping down into a cleft is also a step to the side.
    let has_leapt = horizontal(way).length()
        > stride + 0.1 * settings.radius + (-way.y).clamp(0.0, settings.step_height)
        || way.y.abs() > stride + settings.step_height + settings.radius;
    (!is_mantling && (velocity.length() > allowed || has_leapt))
        .then(|| format!("{:.2} m/s and a move of {way:.3}, where {allowed:.2} m/s is allowed", velocity.length()))
}

/// In the open, a swimmer gains no more speed in a tick than its stroke, gravity and the water can give.
pub fn speed_from_nowhere(played: &Played<'_>) -> Option<String> {
    let Played { tick, character, settings, .. } = played;
    let moves = &character.memory.moves;
    let gain = character.velocity.length() - tick.start.velocity.length();
    let thrust = settings.swim.acceleration.max(settings.swim.handling(true).acceleration) * top_swim_speed(settings);
    let water = tick.start.reading.middle.velocity.length() + character.reading.middle.velocity.length();
    let slope =
        horizontal(tick.start.reading.normal).length() / tick.start.reading.normal.y * character.velocity.length();
    let spring = (std::f64::consts::TAU * settings.swim.bob_frequency).powi(2) * 2.0 * settings.height;
    let allowed = (thrust + spring + tick.around.gravity + 20.0) * tick.around.dt + water + slope;
    let has_kicked = moves.dash.last.as_ref().is_some_and(|dash| dash.age <= settings.moves.dash.duration + 0.1)
        || (moves.duck_dive.is_under_way && character.memory.held.crouch && !tick.start.memory.held.crouch);
    (gain > allowed && played.has_swum() && !has_kicked && played.is_clear())
        .then(|| format!("it gained {gain:.2} m/s in a tick, where {allowed:.2} is allowed"))
}

/// A flyer's attitude turns no faster than it is steered, or than the surface levels it.
pub fn attitude_snaps(played: &Played<'_>) -> Option<String> {
    let Played { tick, character, settings, .. } = played;
    let (before, swim) = (&tick.start, &settings.swim);
    let ups = [before, character].map(|it| it.memory.pose.up(it.facing));
    let rate = swim.turn_rate + swim.pitch_rate.max(120.0) + swim.roll_rate + swim.level_rate + 240.0;
    let turn = ups[0].angle_between(ups[1]).to_degrees();
    // A water jump stands it up, even if a roof ends that jump within the tick.
    let has_jumped = tick.input.jump && !before.memory.held.jump;
    let is_free = played.has_swum() && before.is_flying(settings) && !has_jumped;
    (is_free && turn > rate * tick.around.dt).then(|| format!("its back turned {turn:.1} degrees in a tick"))
}

/// In still, open water a dash that is under way neither brakes the swimmer nor reverses it.
pub fn dash_penalty(played: &Played<'_>) -> Option<String> {
    let Played { tick, character, settings, past, .. } = played;
    let is_dashing = tick.start.memory.moves.dash.is_under_way() && character.memory.moves.dash.is_under_way();
    let is_same_dash = tick.start.memory.held.dash || !character.memory.held.dash;
    if !is_dashing
        || !is_same_dash
        || !played.has_swum()
        || character.memory.swim.stayed_up
        || past.back()?.carried > 0.0
    {
        return None;
    }
    let speed = settings.moves.dash.speed;
    let is_near_surface = character.reading.immersion < 1.0;
    let has_reversed = tick.start.velocity.length() > 0.99 * speed && character.velocity.dot(tick.start.velocity) < 0.0;
    ((character.velocity.length() < 0.99 * speed || has_reversed) && !is_near_surface && played.is_clear())
        .then(|| format!("the dash went from {:.2} to {:.2}", tick.start.velocity, character.velocity))
}

/// Sprinting uses no stamina while the swimmer stays where it is.
pub fn idle_sprint(Played { sim, character, settings, past, .. }: &Played<'_>) -> Option<String> {
    let second: Vec<_> = past.iter().rev().take((1.0 / sim.dt()) as usize).collect();
    let is_still = second
        .iter()
        .all(|past| past.carried == 0.0 && past.feet.distance(character.position) < 0.01 * settings.size());
    let used = second.first()?.stamina_used - second.last()?.stamina_used;
    let allowed = 0.25 / settings.moves.stamina.seconds + 2.0 * settings.moves.dash.cost;
    (is_still && used > allowed).then(|| format!("it used {used:.2} of its stamina without moving"))
}

/// A swim does not break off while the whole collider is under water that is deep enough.
pub fn flicker(Played { tick, character, settings, .. }: &Played<'_>) -> Option<String> {
    if tick.start.state != State::Swim
        || character.state == State::Swim
        || character.memory.moves.water_jump.is_airborne
    {
        return None;
    }
    let capsule = character.capsule(settings);
    let is_under = |point: DVec3| tick.around.water.sample(point + DVec3::Y * capsule.radius, Mode::HeightOnly).inside;
    let is_deep = character.reading.sample.depth
        > settings.height * settings.sensor.leave_fluid_height.max(settings.swim.swim_depth);
    (is_deep && points_along(character.position, capsule).all(is_under))
        .then(|| "it stopped swimming under water".to_owned())
}

/// With no input, in still water, nothing starts to slide along ground that could be walked on.
pub fn restless(played: &Played<'_>) -> Option<String> {
    let Played { tick, character, settings, past, .. } = played;
    let gain = horizontal(character.velocity).length() - horizontal(tick.start.velocity).length();
    let is_idle =
        tick.input.movement == DVec2::ZERO && !tick.input.dash && !tick.start.memory.moves.dash.is_under_way();
    // With `body` steering, Jump and Crouch swim ahead until the body has pitched. A flyer swims by Stroke.
    let is_idle =
        is_idle && (matches!(settings.swim.steering, Steering::View | Steering::Level) || !tick.input.is_moving());
    let is_still = past.back()?.carried == 0.0 && tick.around.props.is_empty();
    if gain < 1e-6 || !is_idle || !is_still || !played.has_swum() || tick.start.velocity.y > 0.0 {
        return None;
    }
    let capsule = character.capsule(settings);
    let region = Aabb::from_half_extents(capsule.center(character.position), DVec3::splat(capsule.height));
    for (pose, shape) in tick.around.ground.shapes_near(&region) {
        for point in points_along(character.position, capsule) {
            let away = point - shape.project_point(pose, point, true).point;
            // A mesh can have a steep face just beside the nearest.
            let is_steep = !shape.is_convex() || away.normalize_or_zero().y < settings.walk.min_upward_normal() + 0.05;
            if away.length() < 1.5 * capsule.radius && is_steep {
                return None;
            }
        }
    }
    Some(format!("it gained {gain:.4} m/s along a gentle bed"))
}
