//! The float line, which stops a rise and carries the body on the waves.

use glam::DVec2;

use super::sense::{LINE_TOLERANCE, Swim};
use crate::character::sensor::{LEAST_UPWARD_NORMAL, is_waterfall};
use crate::character::step::Step;
use crate::geometry::{at_height, horizontal};
use crate::water::{Mode, Span};

/// A body further under the line than this and a tick's travel cannot meet it, so the surface is not asked.
pub const LINE_REACH: f64 = LINE_TOLERANCE + 0.5;
/// The share of its height above the float line that a body sheds each second.
pub const SETTLE_RATE: f64 = 3.0;
/// Passing down through the surface faster than this is a plunge, which the line does not catch.
pub const PLUNGE_SPEED: f64 = 1.0;

pub fn hold(swim: &mut Swim, step: &Step<'_>) {
    let (dt, size) = (step.around.dt, step.settings.size());
    let reach = LINE_REACH * size + swim.free.velocity.length() * dt;
    let Some(above_line) = swim.above_line.filter(|above| *above > -reach) else { return };
    let rise = surface_rise(step, swim.surface, horizontal(swim.gliding.unwrap_or(swim.free).velocity));
    swim.free.velocity.y = swim.free.velocity.y.min(rise + (-above_line).max(0.0) / dt);

    // Staying up takes no more than the swimmer's own thrust.
    let is_dragged_under = -swim.pushed.y > swim.handling.acceleration * swim.top_speed * dt;
    if let Some(gliding) =
        swim.gliding.filter(|_| step.mover.velocity.y > rise - PLUNGE_SPEED * size && !is_dragged_under)
    {
        swim.free.velocity = gliding.velocity.with_y(rise);
        swim.settling = -above_line * if above_line > 0.0 { (SETTLE_RATE * dt).min(1.0) } else { 1.0 };
    }
}

/// How fast the surface rises under a swimmer who travels at `level_velocity` during this tick.
///
/// Looking at where it will be, rather than at the waves' own velocity, also follows tides,
/// rivers and a sea that is fading into another.
pub fn surface_rise(step: &Step<'_>, surface: f64, level_velocity: DVec2) -> f64 {
    const FASTEST_WAVE: f64 = 20.0;
    let dt = step.around.dt;
    // Anything further off is other water, not this surface.
    let reach = (FASTEST_WAVE * step.settings.size().max(1.0) + 2.0 * level_velocity.length()) * dt;
    let ahead = horizontal(step.mover.feet) + level_velocity * dt;
    let column = step.around.water.column(ahead, Mode::HeightOnly);
    let column = column.around(Span { bottom: step.mover.feet.y, top: surface });
    let next = column.wet_spans(Span { bottom: surface - reach, top: surface + reach }).into_iter().next();
    let rise =
        next.map(|span| span.top - surface).filter(|change| change.abs() < reach).map_or(0.0, |change| change / dt);
    // Over the lip of a waterfall, only gravity takes the body down any faster.
    let steepest = level_velocity.length() * (LEAST_UPWARD_NORMAL.powi(-2) - 1.0).sqrt();
    let meets_fall =
        rise.abs() > steepest.max(step.settings.size()) && is_waterfall(&step.around.water, at_height(ahead, surface));
    if meets_fall { rise.clamp(-steepest, steepest) } else { rise }
}
