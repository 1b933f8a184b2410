//! The float line, which stops a rise and carries the body on the waves.

use glam::DVec2;

use super::sense::{LINE_TOLERANCE, Swim};
use crate::character::step::Step;
use crate::geometry::horizontal;
use crate::water::{Mode, Span};

/// A body further under the line than this and a tick's travel cannot meet it, so the surface is not asked.
pub const LINE_REACH: f64 = LINE_TOLERANCE + 0.5;
/// The share of its height above the float line that a body sheds each second.
pub const SETTLE_RATE: f64 = 3.0;
/// Passing down through the surface faster than this is a plunge, which the line does not catch.
pub const PLUNGE_SPEED: f64 = 1.0;

pub fn hold(swim: &mut Swim, step: &Step<'_>) {
    let dt = step.around.dt;
    let reach = LINE_REACH + swim.free.velocity.length() * dt;
    let Some(above_line) = swim.above_line.filter(|above| *above > -reach) else { return };
    let rise = surface_rise(step, swim.surface, horizontal(swim.gliding.unwrap_or(swim.free).velocity));
    swim.free.velocity.y = swim.free.velocity.y.min(rise + (-above_line).max(0.0) / dt);

    // Staying up takes no more than the swimmer's own thrust.
    let is_dragged_under = -swim.pushed.y > step.settings.swim.acceleration * swim.top_speed * dt;
    if let Some(gliding) = swim.gliding.filter(|_| step.mover.velocity.y > rise - PLUNGE_SPEED && !is_dragged_under) {
        swim.free.velocity = gliding.velocity.with_y(rise);
        swim.settling = -above_line * if above_line > 0.0 { (SETTLE_RATE * dt).min(1.0) } else { 1.0 };
    }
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
    let column = step.around.water.column(horizontal(step.mover.feet) + level_velocity * dt, Mode::HeightOnly);
    let column = column.around(Span { bottom: step.mover.feet.y, top: surface });
    let next = column.wet_spans(Span { bottom: surface - reach, top: surface + reach }).into_iter().next();
    next.map(|span| span.top - surface).filter(|change| change.abs() < reach).map_or(0.0, |change| change / dt)
}
