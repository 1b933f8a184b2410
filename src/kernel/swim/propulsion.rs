//! Applies the water's drag and the stroke's thrust to the velocity.

use glam::DVec3;

use super::plan::SwimPlan;
use super::settings::{SwimSettings, Thrust};
use crate::kernel::body::Body;

/// A velocity through the water after a tick of drag, thrust and the speed limit.
pub fn propel(velocity: DVec3, plan: &SwimPlan, body: &Body, settings: &SwimSettings, dt: f64) -> DVec3 {
    let driven = add_thrust(drag(velocity, plan, body, settings, dt), plan, settings, dt);
    if settings.braking == 0.0 || !plan.has_input() || plan.wished_velocity.dot(velocity) >= 0.0 {
        return driven;
    }
    // Pulling back stops the swimmer at least as soon as letting go, which has Braking to help it.
    let ahead = velocity.normalize();
    let let_go = slow_down(velocity, (plan.handling.friction + settings.braking) * body.water.friction, settings, dt);
    driven - ahead * (driven.dot(ahead) - let_go.length()).max(0.0)
}

fn add_thrust(coasting: DVec3, plan: &SwimPlan, settings: &SwimSettings, dt: f64) -> DVec3 {
    let direction = plan.wished_velocity.normalize_or_zero();
    let speed = plan.wished_velocity.length();
    let max_gain = plan.handling.acceleration * speed * dt;
    // No limit takes away speed that the swimmer had before this thrust.
    if settings.thrust == Thrust::Constant && plan.has_input() {
        return (coasting + direction * max_gain).clamp_length_max(speed.max(coasting.length()));
    }
    let reached = if settings.thrust == Thrust::WholeSpeed { coasting.length() } else { coasting.dot(direction) };
    let driven = coasting + direction * (speed - reached).clamp(0.0, max_gain);
    if settings.limit_speed {
        return driven.clamp_length_max(plan.top_speed.max(speed).max(coasting.length()));
    }
    driven
}

fn drag(velocity: DVec3, plan: &SwimPlan, body: &Body, settings: &SwimSettings, dt: f64) -> DVec3 {
    let braking = if plan.has_input() { 0.0 } else { settings.braking };
    let friction = (plan.handling.friction + braking) * body.water.friction;
    let mut slowed = slow_down(velocity, friction, settings, dt);
    if settings.turn_friction > 0.0 && plan.has_input() && plan.wished_velocity != DVec3::ZERO {
        let direction = plan.wished_velocity.normalize_or_zero();
        slowed = slowed.lerp(direction * slowed.length(), (settings.turn_friction * dt).min(1.0));
    }
    slowed
}

fn slow_down(velocity: DVec3, friction: f64, settings: &SwimSettings, dt: f64) -> DVec3 {
    let slowed = velocity * (1.0 - friction * dt).max(0.0);
    if settings.quadratic_drag == 0.0 {
        return slowed;
    }
    slowed / (1.0 + settings.quadratic_drag * slowed.length() * dt)
}
