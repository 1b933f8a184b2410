//! The float line as a spring.

use std::f64::consts::TAU;

use super::float_line::surface_rise;
use super::sense::Swim;
use crate::character::step::Step;
use crate::geometry::horizontal;

/// It starts from the velocity before drag, so that Friction adds nothing to the damping.
pub fn spring(swim: &mut Swim, step: &Step<'_>) {
    let (Some(gliding), Some(above_line)) = (swim.gliding, swim.above_line) else { return };
    let (settings, dt) = (&step.settings.swim, step.around.dt);
    let (rise, rate) = (surface_rise(step, swim.surface, horizontal(gliding.velocity)), TAU * settings.bob_frequency);
    let pulled = step.mover.velocity.y - rise + swim.pushed.y - rate * rate * above_line * dt;
    swim.free.velocity = gliding.velocity.with_y(rise + pulled / (1.0 + 2.0 * settings.bob_damping * rate * dt));
}
