//! Turns the input into the wish, which is the velocity that the swimmer wants.

use std::f64::consts::TAU;

use glam::{DVec2, DVec3};

use super::plan::{Steering, SwimMemory, SwimPlan};
use super::settings::{DiveBy, SwimSettings};
use crate::kernel::math::{EPSILON, VECTOR_EPSILON, at_height, heading_vector, horizontal};
use crate::kernel::moves::Moves;
use crate::kernel::settings::CharacterSettings;
use crate::kernel::tick::Tick;

/// A side-on swimmer who dives by a button also dives with the stick pushed this far down.
const DIVING_PUSH: f64 = 0.5;
/// A swimmer has left the place where it was held once it is this many heights from there.
const BLOCKED_REACH: f64 = 0.012;

/// Finds the direction of the wish, where forward is along the heading and the pitch of this `view`.
pub fn steer(plan: &mut SwimPlan, view: DVec2, moves: &Moves, tick: &Tick) {
    plan.horizontal_wish = tick.wish_along(view.x);
    if moves.breath.forces_rise(tick) {
        plan.wish = at_height(plan.horizontal_wish, 1.0).normalize();
        return;
    }
    let pitch = if plan.handling.steering == Steering::Level { 0.0 } else { view.y };
    let (up, along) = libm::sincos(pitch.to_radians());
    let ahead = heading_vector(view.x);
    let vertical = (f64::from(tick.held.jump) - f64::from(tick.held.crouch) + tick.rise).clamp(-1.0, 1.0);
    let aside = at_height(ahead.perp() * tick.movement.x, vertical);
    plan.wish = (at_height(ahead * along, up) * tick.movement.y + aside).clamp_length_max(1.0);
    moves.steer(plan);
}

/// Decides whether the swimmer dives, stays up, or is left to sink or rise.
pub fn choose_dive_or_float(
    plan: &mut SwimPlan,
    memory: &mut SwimMemory,
    moves: &Moves,
    settings: &SwimSettings,
    tick: &Tick,
) {
    let by_button = settings.dive_by == DiveBy::Button;
    if moves.duck_dive.is_under_way {
        plan.dives = true;
    } else if by_button && plan.is_on_float_line {
        plan.dives = (tick.held.crouch || tick.rise < -DIVING_PUSH) && !tick.held.jump;
    } else {
        let steepest = plan.wish.length() * libm::sin(settings.dive_angle.to_radians());
        plan.dives = plan.wish.y < -steepest - VECTOR_EPSILON;
    }

    plan.is_idle = !plan.has_input() && memory.idle_time >= settings.idle_delay - EPSILON;
    memory.idle_time = if plan.has_input() { 0.0 } else { (memory.idle_time + tick.dt).min(settings.idle_delay) };
    let floats = settings.tread_water || by_button || settings.rise_speed > 0.0 || settings.bob_frequency > 0.0;
    plan.stays_up = plan.is_on_float_line && !plan.dives && (floats || !plan.is_idle);
    memory.stayed_up = plan.stays_up;
    memory.dives = plan.dives;
    if plan.stays_up {
        plan.gliding = plan.along_surface(horizontal(plan.velocity));
    }
}

/// Gives the wish its speed: along the surface, through the water, or sinking or rising.
pub fn choose_speed(
    plan: &mut SwimPlan,
    memory: &mut SwimMemory,
    moves: &mut Moves,
    settings: &CharacterSettings,
    tick: &Tick,
) {
    let swim = &settings.swim;
    memory.effort = if moves.duck_dive.is_under_way { 1.0 } else { plan.effort() };
    plan.top_speed = plan.handling.max_speed * (settings.speed_scale * tick.speed_scale);
    if plan.is_head_out {
        plan.top_speed *= swim.surface_speed_scale;
    }
    let mut sprints = tick.held.sprint && !moves.breath.is_gasping;
    // Sprint costs nothing while the wish moves the swimmer nowhere.
    update_blocked_place(plan, memory, settings);
    if sprints && plan.effort() > 1e-6 && memory.blocked_at.is_none() {
        sprints = moves.stamina.pay_for_sprint(&settings.moves.stamina, tick.dt);
    } else {
        sprints = sprints && !moves.stamina.is_winded;
        // A dash has its own cost.
        let extra_speed = if moves.dash.is_under_way() { 0.0 } else { plan.velocity.length() - plan.top_speed };
        moves.stamina.coast(extra_speed, plan.top_speed * (swim.sprint_scale - 1.0), tick.dt);
    }
    if sprints {
        plan.top_speed *= swim.sprint_scale;
    }

    let speed = plan.top_speed * advance_stroke(memory, swim, plan.has_input(), tick.dt);
    if plan.stays_up {
        let direction = plan.along_surface(plan.horizontal_wish).normalize_or_zero();
        plan.wished_velocity = direction * (plan.horizontal_wish.length() * speed);
    } else if moves.breath.forces_rise(tick) {
        plan.wished_velocity = at_height(plan.horizontal_wish, 1.0).normalize() * plan.top_speed;
    } else if !plan.is_idle {
        plan.wished_velocity = plan.wish.with_y(plan.wish.y * swim.vertical_speed_scale) * speed;
    } else if swim.rise_speed > 0.0 {
        plan.wished_velocity = DVec3::Y * swim.rise_speed;
    } else {
        plan.wished_velocity = DVec3::NEG_Y * swim.sink_speed;
    }
}

/// A swimmer who jitters in a nook moves in some ticks, so it counts as held until it has left the place.
fn update_blocked_place(plan: &SwimPlan, memory: &mut SwimMemory, settings: &CharacterSettings) {
    if memory.is_blocked {
        memory.blocked_at = Some(plan.start);
    }
    let Some(place) = memory.blocked_at else { return };
    if plan.effort() == 0.0 || place.distance(plan.start) > BLOCKED_REACH * settings.height {
        memory.blocked_at = None;
    }
}

/// Returns the share of full thrust in this tick. Each stroke starts at full thrust.
fn advance_stroke(memory: &mut SwimMemory, settings: &SwimSettings, has_input: bool, dt: f64) -> f64 {
    if !has_input || settings.stroke_rate == 0.0 {
        memory.stroke_phase = 0.0;
        return 1.0;
    }
    memory.stroke_phase = (memory.stroke_phase + settings.stroke_rate * dt).rem_euclid(1.0);
    1.0 - settings.stroke_depth * (1.0 - libm::cos(TAU * memory.stroke_phase)) / 2.0
}
