//! Swimming: the kernel plans the tick, and this moves the capsule as the plan says.

use glam::{DQuat, DVec3};

use crate::character::collision::{CollisionMode, GroundContact, ground_contact, travel};
use crate::character::step::StepContext;
use crate::character::{Character, riding};
use crate::geometry::horizontal;
use crate::kernel::ground_memory::MovementBase;
use crate::kernel::host::Contact;
use crate::kernel::math::EPSILON;
use crate::kernel::swim::plan::SwimPlan;
use crate::kernel::swim::swimming;

pub fn step(character: &mut Character, step: &mut StepContext<'_>) -> Option<GroundContact> {
    if advance_mantle(character, step) {
        let is_done = !character.memory.moves.mantle.is_under_way();
        return if is_done { ground_contact::find(&step.mover, CollisionMode::Free) } else { None };
    }
    let settings = step.settings;
    let mut body = character.body(settings);
    // Turning the collider may have moved the feet earlier in this tick.
    body.feet = step.mover.feet;
    body.velocity = step.mover.velocity;
    let plan = swimming::plan_tick(&mut body, &mut character.memory, settings, step.tick, step);
    character.facing = body.facing;
    step.mover.velocity = body.velocity;
    follow_plan(&plan, character.ground_contact.filter(|ground| ground.is_cleft), step);

    body.feet = step.mover.feet;
    body.velocity = step.mover.velocity;
    let wall = step.mover.wall.map(|wall| Contact { point: wall.point, normal: wall.normal }).unwrap_or_default();
    swimming::after_move(&plan, &body, &wall, &mut character.memory, settings, step);
    if character.memory.moves.mantle.is_under_way() {
        let base = |index: usize| MovementBase { prop: step.around.props[index].id.clone(), ..MovementBase::default() };
        character.memory.ground.base = step.ledge_prop.map(base);
    }
    if plan.leaps { None } else { ground_contact::find(&step.mover, CollisionMode::Free) }
}

/// `cleft` is the ground that the swimmer lies on, if that is the bottom of a gully.
fn follow_plan(plan: &SwimPlan, cleft: Option<GroundContact>, step: &mut StepContext<'_>) {
    let mode = if plan.grips_ground {
        CollisionMode::Land
    } else if plan.dives || plan.leaps {
        CollisionMode::Free
    } else {
        CollisionMode::Swim(plan.horizontal_wish)
    };
    travel::by(&mut step.mover, plan.displacement, mode);
    if cleft.is_some_and(|cleft| ground_contact::climb_rate(cleft.normal, plan.horizontal_wish) > 0.0)
        && plan.settling <= 0.0
    {
        // The gully is a beach to this swimmer. Its sides are no walls, and settling would only slide back down them.
        step.mover.wall = step.mover.wall.filter(|wall| wall.normal.y <= EPSILON);
    } else if plan.settling.abs() > EPSILON {
        // This is kept out of the velocity, so that it neither slides the swimmer off a beach nor reads as a plunge.
        travel::by(&mut step.mover, DVec3::Y * plan.settling, CollisionMode::Land);
    }
}

/// Returns whether a climb out of the water took the tick. A climb onto a prop moves along with that prop.
fn advance_mantle(character: &mut Character, step: &mut StepContext<'_>) -> bool {
    let Some(ledge) = character.memory.moves.mantle.climb.as_ref().map(|path| path.to) else { return false };
    let settings = step.settings;
    let ride = riding::at(character, settings, step.around, ledge);
    let mut body = character.body(settings);
    body.feet = step.mover.feet;
    let mantle = &mut character.memory.moves.mantle;
    if ride.base.is_some()
        && let Some(path) = &mut mantle.climb
    {
        let back = DQuat::from_rotation_y(ride.turn.to_radians()) * (path.from - path.to);
        path.to += ride.shift;
        path.from = path.to + back;
    }
    let turn_rate = settings.walk.turn_rate;
    let has_moved = mantle.advance(&settings.swim.mantle, &mut body, ride.velocity, turn_rate, step.tick.dt, step);
    character.facing = body.facing;
    step.mover.feet = body.feet;
    step.mover.velocity = body.velocity;
    if has_moved && let Some(base) = &mut character.memory.ground.base {
        base.velocity = horizontal(ride.velocity);
    }
    has_moved
}
