//! The float line: the height at which a swimmer rests at the surface. It stops a rise, and carries the body on waves.

use std::f64::consts::TAU;

use glam::{DVec2, DVec3};

use super::plan::{SwimMemory, SwimPlan};
use super::settings::SwimSettings;
use crate::kernel::body::Body;
use crate::kernel::host::{Contact, Host};
use crate::kernel::math::{EPSILON, at_height, horizontal};
use crate::kernel::moves::breach::Breach;
use crate::kernel::sensor::{MIN_UPWARD_NORMAL, is_waterfall};

/// This close under the float line counts as on it.
const TOLERANCE: f64 = 0.03;
/// A body further under the line than this and a tick's travel cannot meet it, so the surface is not asked.
const REACH: f64 = TOLERANCE + 0.5;
/// A bobbing body that is this many heights under the line has dived, whatever took it there.
const SPRING_REACH: f64 = 2.0;
/// The share of its height above the float line that a body sheds each second.
const SETTLE_RATE: f64 = 3.0;
/// Passing down through the surface faster than this is a plunge, which the line does not catch.
const PLUNGE_SPEED: f64 = 1.0;
/// A surface that seems to move faster than this is other water.
const FASTEST_WAVE: f64 = 20.0;

/// A surface that seems to gain vertical speed faster than this, in m/s², has a step in it.
const MAX_SURFACE_ACCELERATION: f64 = 20.0;
/// A body that the surface has left behind floats back up to the line at this speed.
const CATCH_UP_SPEED: f64 = 3.0;
/// A slope of 60 degrees leaves a quarter of the horizontal speed, and no steeper one is made up for.
const MAX_SLOPE_GAIN: f64 = 4.0;

/// Finds how far the body is from the line, and whether it is on it.
pub fn find(plan: &mut SwimPlan, body: &Body, memory: &SwimMemory, settings: &SwimSettings, host: &mut impl Host) {
    if plan.normal.y < MIN_UPWARD_NORMAL {
        return;
    }
    let above = body.feet.y + settings.float_line() * body.height - plan.surface;
    let mut catching_depth = TOLERANCE * body.size();
    if memory.stayed_up && settings.bob_frequency > 0.0 {
        catching_depth = SPRING_REACH * body.height;
    } else if !memory.stayed_up && Breach::is_fast_enough(&settings.breach, plan.closing_speed(plan.velocity)) {
        // A swimmer who is about to breach must not be caught just short of the line.
        catching_depth = 0.0;
    } else if memory.was_held_by_line && above <= -catching_depth && host.has_room_above(catching_depth) {
        // The water has risen under the body, unless it is a roof that has pushed the body down.
        catching_depth = body.height;
    }
    plan.above_line = Some(above);
    plan.is_on_float_line = above > -catching_depth;
}

/// Holds the body to the line, or lets it bob there.
pub fn hold(
    plan: &mut SwimPlan,
    body: &Body,
    memory: &mut SwimMemory,
    settings: &SwimSettings,
    dt: f64,
    host: &mut impl Host,
) {
    memory.was_held_by_line = false;
    let Some(above) = plan.above_line else { return };
    if settings.bob_frequency > 0.0 {
        if plan.stays_up {
            bob(plan, above, body, memory, settings, dt, host);
        }
        return;
    }
    if !plan.stays_up && above <= -(REACH * body.size() + plan.velocity.length() * dt) {
        return;
    }
    let travel = if plan.stays_up { plan.gliding } else { plan.velocity };
    let rise = surface_rise(plan, body, horizontal(travel), dt, host);
    plan.velocity.y = plan.velocity.y.min(rise + (-above).max(0.0) / dt);

    // Staying up takes no more than the swimmer's own thrust.
    let is_dragged_under = -plan.pushed.y > plan.handling.acceleration * plan.top_speed * dt;
    let is_plunging = body.velocity.y <= rise - PLUNGE_SPEED * body.size();
    if plan.stays_up && !is_plunging && !is_dragged_under {
        plan.velocity = plan.gliding.with_y(rise);
        if above > 0.0 && body.axis != DVec3::Y && body.water.depth < settings.leave_depth * body.height {
            // A body that is getting up on a reef must not be pulled back down its side.
            plan.settling = 0.0;
        } else if above > 0.0 {
            plan.settling = -above * (SETTLE_RATE * dt).min(1.0);
        } else {
            plan.settling = (-above).min(TOLERANCE.max(CATCH_UP_SPEED * dt) * body.size());
        }
        memory.was_held_by_line = true;
    }
}

/// Notes how much horizontal speed a swimmer on the line has lost by sliding up the bed.
///
/// The line drops the upward part of that slide in every tick. Unless the loss is made good, a swimmer crawls up a steep
/// beach, and the more slowly the higher the tick rate is.
pub fn note_slope_loss(plan: &SwimPlan, body: &Body, wall: &Contact, memory: &mut SwimMemory) {
    let speed = horizontal(body.velocity).length();
    let has_slid_up = wall.normal == DVec3::ZERO && body.velocity.y > plan.velocity.y + 1e-4 && speed > 0.0;
    memory.slope_gain = 1.0;
    if memory.was_held_by_line && has_slid_up && !memory.is_blocked {
        // What was planned across the way that it went, as into the side of a gully, is not given back.
        let planned = horizontal(plan.velocity).dot(horizontal(body.velocity)) / speed;
        memory.slope_gain = (planned / speed).clamp(1.0, MAX_SLOPE_GAIN);
    }
}

/// Gives back the speed that `note_slope_loss` found missing after the last tick.
pub fn regain_slope_loss(plan: &mut SwimPlan, body: &Body, memory: &SwimMemory) {
    if memory.slope_gain > 1.0 {
        plan.velocity += body.velocity.with_y(0.0) * (memory.slope_gain - 1.0);
    }
}

/// Notes how much upward speed a swimmer on the line has gained by sliding up a wall.
///
/// A bobbing swimmer keeps its upward speed, and each stroke into the wall would add to it, until the wall threw it out.
pub fn note_wall_lift(plan: &SwimPlan, body: &Body, wall: &Contact, memory: &mut SwimMemory) {
    memory.wall_lift = 0.0;
    if plan.stays_up && wall.normal.y > EPSILON {
        memory.wall_lift = (body.velocity.y - plan.velocity.y.max(0.0)).max(0.0);
    }
}

/// The line as a spring. It starts from the velocity before drag, so that Friction adds nothing to the damping.
fn bob(
    plan: &mut SwimPlan,
    above: f64,
    body: &Body,
    memory: &SwimMemory,
    settings: &SwimSettings,
    dt: f64,
    host: &mut impl Host,
) {
    let rise = surface_rise(plan, body, horizontal(plan.gliding), dt, host);
    let rate = TAU * settings.bob_frequency;
    let pulled = body.velocity.y - memory.wall_lift - rise + plan.pushed.y - rate * rate * above * dt;
    plan.velocity = plan.gliding.with_y(rise + pulled / (1.0 + 2.0 * settings.bob_damping * rate * dt));
}

/// How fast the surface rises under a swimmer who travels at `horizontal_velocity`. Looking at where the swimmer will be,
/// rather than at the waves' own velocity, also follows tides, rivers and a sea that is fading into another.
fn surface_rise(plan: &SwimPlan, body: &Body, horizontal_velocity: DVec2, dt: f64, host: &mut impl Host) -> f64 {
    let surface = plan.surface;
    let search = (FASTEST_WAVE * body.size().max(1.0) + 2.0 * horizontal_velocity.length()) * dt;
    let ahead = horizontal(body.feet) + horizontal_velocity * dt;
    let change = host.surface_near(ahead, surface, search) - surface;
    let rise = if change.abs() < search { change / dt } else { 0.0 };
    // Over the lip of a waterfall, only gravity takes the body down any faster.
    let steepest = horizontal_velocity.length() * (1.0 / (MIN_UPWARD_NORMAL * MIN_UPWARD_NORMAL) - 1.0).sqrt();
    if rise.abs() > steepest.max(body.size()) && is_waterfall(host.still_normal(at_height(ahead, surface))) {
        return rise.clamp(-steepest, steepest);
    }
    // A step would otherwise be read as a speed. A wave's rise is near to what its slope gives, or to the last tick's.
    let by_slope = body.water.velocity.y + plan.along_surface(horizontal_velocity - horizontal(body.water.velocity)).y;
    let slack = MAX_SURFACE_ACCELERATION * dt;
    rise.clamp(by_slope.min(body.velocity.y) - slack, by_slope.max(body.velocity.y) + slack)
}
