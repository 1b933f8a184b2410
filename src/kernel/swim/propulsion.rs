//! Applies the water's drag and the stroke's thrust to the velocity.

use glam::DVec3;

use super::plan::SwimPlan;
use super::settings::{SwimSettings, Thrust};
use crate::kernel::body::Body;

/// A velocity through the water after a tick of drag, thrust and the speed limit.
pub fn propel(velocity: DVec3, plan: &SwimPlan, body: &Body, settings: &SwimSettings, dt: f64) -> DVec3 {
    let coasting = drag(velocity, plan, body, settings, dt);
    let direction = plan.wished_velocity.normalize_or_zero();
    let speed = plan.wished_velocity.length();
    let max_gain = plan.handling.acceleration * speed * dt;
    // No limit takes away speed that the swimmer had before this thrust.
    if settings.thrust == Thrust::Constant && plan.has_input() {
        return (coasting + direction * max_gain).clamp_length_max(speed.max(coasting.length()));
    }
    let driven = coasting + direction * (speed - coasting.dot(direction)).clamp(0.0, max_gain);
    if settings.limit_speed {
        return driven.clamp_length_max(plan.top_speed.max(speed).max(coasting.length()));
    }
    driven
}

fn drag(velocity: DVec3, plan: &SwimPlan, body: &Body, settings: &SwimSettings, dt: f64) -> DVec3 {
    let braking = if plan.has_input() { 0.0 } else { settings.braking };
    let friction = (plan.handling.friction + braking) * body.water.friction;
    let mut slowed = velocity * (1.0 - friction * dt).max(0.0);
    slowed /= 1.0 + settings.quadratic_drag * slowed.length() * dt;
    let direction = plan.wished_velocity.normalize_or_zero();
    if settings.turn_friction > 0.0 && plan.has_input() && direction != DVec3::ZERO {
        slowed = slowed.lerp(direction * slowed.length(), (settings.turn_friction * dt).min(1.0));
    }
    slowed
}
