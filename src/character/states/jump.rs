//! The velocity with which a walker jumps. A run uphill would overtake a jump of just Jump Speed.

use glam::{DVec2, DVec3};

use crate::character::collision::GroundContact;
use crate::character::step::StepContext;
use crate::geometry::at_height;

/// A jump leaves rising ground with at least this share of Jump Speed.
const MIN_SHARE: f64 = 0.5;

/// The take-off of a walker who has this level `velocity` over the `ground`.
pub fn take_off(velocity: DVec2, ground: &GroundContact, step: &StepContext<'_>) -> DVec3 {
    let jump_speed = step.settings.walk.jump_speed;
    let parting = MIN_SHARE * jump_speed;
    let climb_rate = ground.climb_rate(velocity);
    if climb_rate + parting <= jump_speed {
        return at_height(velocity, jump_speed);
    }
    // Only a slope that goes on adds to the jump, or every small bump would be a launch ramp. A bump slows the run.
    let lasting = climb_rate_ahead(velocity, ground, step).min(climb_rate);
    let rise = jump_speed.max(lasting + parting);
    at_height(velocity * ((rise - parting) / climb_rate), rise)
}

/// How fast the ground rises where a jump along the slope would land.
fn climb_rate_ahead(velocity: DVec2, ground: &GroundContact, step: &StepContext<'_>) -> f64 {
    let flight = 2.0 * MIN_SHARE * step.settings.walk.jump_speed / step.around.gravity;
    let landing = step.mover.feet + at_height(velocity, ground.climb_rate(velocity)) * flight;
    if !landing.is_finite() {
        return 0.0;
    }
    let height = step.settings.height;
    match step.mover.obstacles.top_below(landing + DVec3::Y * height, 2.0 * height) {
        Some(top) if top.normal.y > 0.0 => GroundContact { normal: top.normal, ..*ground }.climb_rate(velocity),
        _ => 0.0,
    }
}
