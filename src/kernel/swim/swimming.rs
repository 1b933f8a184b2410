//! A tick of swimming, as a list of phases.

use glam::{DVec2, DVec3};

use super::plan::{Steering, SwimPlan};
use super::{float_line, flying, propulsion, turning, wish};
use crate::kernel::body::Body;
use crate::kernel::host::{Contact, Host};
use crate::kernel::math::horizontal;
use crate::kernel::memory::Memory;
use crate::kernel::moves::breach::Breach;
use crate::kernel::moves::duck_dive::DuckDive;
use crate::kernel::plane;
use crate::kernel::settings::CharacterSettings;
use crate::kernel::tick::Tick;

/// A swimmer is held by a solid if it makes less than this share of the move that was planned.
const BLOCKED_SHARE: f64 = 0.2;

/// Works out the body's velocity and facing, and returns how the engine should move it.
pub fn plan_tick(
    body: &mut Body,
    memory: &mut Memory,
    settings: &CharacterSettings,
    tick: &Tick,
    host: &mut impl Host,
) -> SwimPlan {
    let swim = &settings.swim;
    let moves = &mut memory.moves;
    if settings.is_side_on() {
        plane::confine(body);
    }
    let mut plan = sense(body, settings, tick);
    float_line::regain_slope_loss(&mut plan, body, &memory.swim);
    float_line::find(&mut plan, body, &memory.swim, swim, host);
    let ducks = moves.duck_dive.update(&swim.duck_dive, &plan, body, tick, moves.breath.is_gasping);
    // A flyer's attitude steers it and its camera, so that pitches down over a few ticks.
    if ducks && plan.handling.steering != Steering::Fly {
        memory.pose.pitch = DuckDive::pitch(swim.pitch_limit);
    }

    if plan.handling.steering == Steering::Fly {
        flying::turn(&plan, body, &mut memory.pose, &memory.swim, swim, tick);
        wish::steer(&mut plan, DVec2::new(body.facing, memory.pose.pitch), moves, tick);
        wish::choose_dive_or_float(&mut plan, &mut memory.swim, moves, swim, tick);
        flying::level_out(&plan, &mut memory.pose, &mut memory.swim, moves, swim, tick);
    } else {
        memory.swim.hold_time = 0.0;
        wish::steer(&mut plan, tick.look, moves, tick);
        turning::turn(&mut plan, body, &mut memory.pose, swim, tick.dt);
        wish::choose_dive_or_float(&mut plan, &mut memory.swim, moves, swim, tick);
        turning::pitch(&mut plan, body, &mut memory.pose, moves, swim, tick.dt);
    }
    if plan.is_side_on {
        plan.wish = plane::flatten(plan.wish);
        plan.horizontal_wish.y = 0.0;
    }
    moves.begin(&settings.moves, &plan, body, &memory.pose, tick, host);
    wish::choose_speed(&mut plan, &mut memory.swim, moves, settings, tick);

    if plan.stays_up {
        plan.gliding = propulsion::propel(plan.gliding, &plan, body, swim, tick.dt);
    }
    plan.velocity = propulsion::propel(plan.velocity, &plan, body, swim, tick.dt);
    moves.override_motion(&settings.moves, &mut plan, body, tick.dt);
    if ducks {
        DuckDive::kick(&swim.duck_dive, &mut plan);
    }
    plan.gliding = plan.gliding + body.water.velocity + plan.pushed;
    plan.velocity = plan.velocity + body.water.velocity + plan.pushed;

    Breach::leap(&swim.breach, &mut plan, body, tick);
    if !plan.leaps {
        float_line::hold(&mut plan, body, &mut memory.swim, swim, tick.dt, host);
        body.velocity = Body::limit_velocity(plan.velocity);
        plan.displacement = body.velocity * tick.dt;
        plan.grips_ground = horizontal(plan.wish).length_squared() < 1e-6 && plan.displacement.y < 0.0;
    }
    plan
}

/// Starts what depends on where the engine's move has ended. The `wall` is the last that the body ran into.
pub fn after_move(
    plan: &SwimPlan,
    body: &Body,
    wall: &Contact,
    memory: &mut Memory,
    settings: &CharacterSettings,
    host: &mut impl Host,
) {
    note_progress(plan, body, wall, memory);
    let moves = &mut memory.moves;
    if plan.leaps {
        moves.breach.confirm(&mut moves.water_jump, body, host);
    } else {
        moves.mantle.begin(&settings.swim.mantle, plan, body, wall, host);
    }
}

/// Notes how much of the planned move the body has made. An engine that moves the body after its tick calls this again then.
pub fn note_progress(plan: &SwimPlan, body: &Body, wall: &Contact, memory: &mut Memory) {
    let progress = (body.feet - plan.start).dot(plan.displacement);
    memory.swim.is_blocked = progress < BLOCKED_SHARE * plan.displacement.length_squared() - 1e-12;
    float_line::note_slope_loss(plan, body, wall, &mut memory.swim);
    float_line::note_wall_lift(plan, body, wall, &mut memory.swim);
}

/// What the swimmer finds at the start of the tick.
fn sense(body: &Body, settings: &CharacterSettings, tick: &Tick) -> SwimPlan {
    let water = &body.water;
    let lift = settings.swim.buoyancy * tick.gravity * (water.density - 1.0);
    let mut plan = SwimPlan {
        handling: settings.swim.handling(!body.is_diving()),
        is_side_on: settings.is_side_on(),
        is_head_out: !body.is_diving(),
        surface: water.surface.unwrap_or(body.feet.y),
        normal: water.normal,
        pushed: (water.stream_force / 1000.0 + DVec3::Y * lift) * (water.immersion * tick.dt),
        velocity: body.velocity - water.velocity,
        start: body.feet,
        ..SwimPlan::default()
    };
    // In a plane the stick says where to go, so a flyer turns toward that as `body` steering does.
    if plan.is_side_on && plan.handling.steering == Steering::Fly {
        plan.handling.steering = Steering::Body;
    }
    plan
}
