//! Walking, wading and riding on props.

use glam::{DVec3, FloatExt};

use super::fall;
use crate::character::Character;
use crate::character::collision::{Footing, Gait};
use crate::character::step::Step;
use crate::geometry::{at_height, horizontal, smoothstep};

pub fn step(character: &mut Character, step: &mut Step<'_>) -> Option<Footing> {
    let (walk, dt) = (&step.settings.walk, step.around.dt);
    let footing = character.footing.expect("Walk runs only on the ground");
    let wish = step.input.level_wish();
    character.turn_toward(wish, walk.turn_rate * dt);

    let wading =
        1.0.lerp(walk.wade_speed_scale, smoothstep(character.reading.immersion / step.settings.swim.swim_depth));
    let stance = match (character.memory.crouching, step.input.sprint) {
        (true, _) => walk.crouch_speed_scale,
        (false, true) => walk.sprint_scale,
        (false, false) => 1.0,
    };
    let wished = wish * (walk.max_speed * wading * stance * step.speed_scale());
    let own = horizontal(step.mover.velocity - footing.velocity).move_towards(wished, walk.acceleration * dt);

    if step.jump_pressed && walk.jump_speed > 0.0 {
        step.set_velocity(footing.velocity + at_height(own, walk.jump_speed));
        return fall::fly(step);
    }

    let gait = Gait::Walk(footing.point.y);
    step.set_velocity(footing.velocity + at_height(own, 0.0));
    step.mover.travel(step.mover.velocity * dt, gait);
    let steepest_descent = own.length() * dt * walk.max_slope.to_radians().tan();
    let Some(landed) = step.mover.snap_down(step.settings.step_height.max(steepest_descent).max(0.05), gait) else {
        // Off an edge, it goes on as the ground was taking it, but is never launched upward.
        step.mover.velocity.y = along_ground(step.mover.velocity, &footing, &footing).y.min(footing.velocity.y);
        return None;
    };
    step.set_velocity(along_ground(step.mover.velocity, &footing, &landed));
    Some(landed)
}

/// The velocity that keeps its level speed over the ground as it passes `from` one footing `to` the next.
fn along_ground(velocity: DVec3, from: &Footing, to: &Footing) -> DVec3 {
    // Stepping on or off a moving prop keeps the world velocity; staying on one follows it.
    let carried = if from.prop.is_some() == to.prop.is_some() { from.velocity } else { to.velocity };
    let own = horizontal(velocity - carried);
    to.velocity + at_height(own, 0.0 - horizontal(to.normal).dot(own) / to.normal.y)
}
