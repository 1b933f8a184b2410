//! The velocity with which a walker jumps. A run uphill would overtake a jump of just Jump Speed.

use glam::{DVec2, DVec3};

use crate::character::collision::ground_contact::climb_rate;
use crate::character::step::StepContext;
use crate::geometry::at_height;

/// A jump leaves rising ground with at least this share of Jump Speed.
const MIN_SHARE: f64 = 0.5;

/// The take-off of a walker who has this level `velocity` over ground with this `normal`.
pub fn take_off(velocity: DVec2, normal: DVec3, step: &StepContext<'_>) -> DVec3 {
    let jump_speed = step.settings.walk.jump_speed;
    let separation_speed = MIN_SHARE * jump_speed;
    let climb = climb_rate(normal, velocity);
    if climb + separation_speed <= jump_speed {
        return at_height(velocity, jump_speed);
    }
    // Only a slope that goes on adds to the jump, or every small bump would be a launch ramp. A bump slows the run.
    let sustained_climb = climb_rate_ahead(velocity, climb, step).min(climb);
    let rise = jump_speed.max(sustained_climb + separation_speed);
    at_height(velocity * ((rise - separation_speed) / climb), rise)
}

/// How fast the ground rises where a jump would land, if the slope went on rising at the rate `climb`.
fn climb_rate_ahead(velocity: DVec2, climb: f64, step: &StepContext<'_>) -> f64 {
    let flight = 2.0 * MIN_SHARE * step.settings.walk.jump_speed / step.around.gravity;
    let landing = step.mover.feet + at_height(velocity, climb) * flight;
    if !landing.is_finite() {
        return 0.0;
    }
    let height = step.settings.height;
    match step.mover.obstacles.top_below(landing + DVec3::Y * height, 2.0 * height) {
        Some(top) if top.normal.y > 0.0 => climb_rate(top.normal, velocity),
        _ => 0.0,
    }
}
