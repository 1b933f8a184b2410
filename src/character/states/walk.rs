//! Walking and wading.

use glam::{DVec2, DVec3, FloatExt};

use super::{fall, jump};
use crate::character::collision::ground_contact::climb_rate;
use crate::character::collision::{CollisionMode, GroundContact, Ride, ground_contact, travel};
use crate::character::step::StepContext;
use crate::character::{Character, riding};
use crate::geometry::{at_height, horizontal, smoothstep};

pub fn step(character: &mut Character, step: &mut StepContext<'_>) -> Option<GroundContact> {
    let walk = &step.settings.walk;
    let dt = step.around.dt;
    let ground_contact = character.ground_contact.expect("Walk runs only on the ground");
    let ride = riding::at(character, step.settings, step.around, ground_contact.point);
    let own = riding::take(character, step, ride) + horizontal(step.stream) * dt;
    character.turn_toward(step.tick.horizontal_wish(), walk.turn_rate * dt);
    let own = own.move_towards(wished_velocity(character, step), walk.acceleration * dt);

    let jumps = step.tick.pressed.jump && walk.jump_speed > 0.0;
    if jumps || step.stream.y > step.around.gravity {
        let lifted = at_height(own, (step.mover.velocity.y - ride.velocity.y).max(0.0));
        let take_off = if jumps { jump::take_off(own, ground_contact.normal, step) } else { lifted };
        step.set_velocity(ride.velocity + take_off);
        step.mover.ride = Ride { velocity: ride.velocity.with_y(0.0), shift: ride.shift.with_y(0.0), ..ride };
        return fall::fly(step);
    }

    let mode = CollisionMode::Walk(ground_contact.point.y + ride.shift.y);
    // A slope lifts a walker that runs into it, but the sides of a cleft are walls, which would brake it.
    let rise = if ground_contact.is_cleft { climb_rate(ground_contact.normal, own).max(0.0) } else { 0.0 };
    if rise > 0.0 {
        step.mover.up = ground_contact.normal;
    }
    step.set_velocity(ride.velocity + at_height(own, rise));
    let displacement = (step.mover.velocity - ride.velocity) * dt;
    travel::by(&mut step.mover, displacement, mode);
    let steepest_descent = own.length() * dt * libm::tan(walk.max_slope.to_radians());
    let reach = step.settings.step_height.max(steepest_descent).max(0.05 * step.settings.size());
    let Some(landed) = ground_contact::snap_down(&mut step.mover, reach, mode) else {
        // Off an edge, it falls from rest.
        step.mover.velocity.y = ride.velocity.y;
        return None;
    };
    step.set_velocity(along_ground(step.mover.velocity, &ride, &landed));
    Some(landed)
}

fn wished_velocity(character: &Character, step: &StepContext<'_>) -> DVec2 {
    let walk = &step.settings.walk;
    let reading = &character.reading;
    let wading = 1.0.lerp(walk.wade_speed_scale, smoothstep(reading.immersion / step.settings.swim.swim_depth));
    // A body that has no room to stand up crawls.
    let is_low = character.memory.pose.crouching || character.memory.pose.axis.y < 0.5;
    let stance = match (is_low, step.tick.held.sprint) {
        (true, _) => walk.crouch_speed_scale,
        (false, true) => walk.sprint_scale,
        (false, false) => 1.0,
    };
    let flow = reading.middle.flow + (reading.middle.velocity - reading.middle.flow) * reading.middle.breaking;
    let current = horizontal(flow - step.mover.ride.velocity) * (walk.current_scale * reading.immersion);
    step.tick.horizontal_wish() * (walk.max_speed * wading * stance * step.speed_scale()) + current
}

/// The velocity that keeps the walker's level speed as it passes from its `ride` onto the ground at `to`.
fn along_ground(velocity: DVec3, ride: &Ride, to: &GroundContact) -> DVec3 {
    // Stepping on or off a moving prop keeps the world velocity; staying on one follows it.
    let own = horizontal(velocity - if ride.base == to.prop { ride.velocity } else { to.velocity });
    to.velocity + at_height(own, climb_rate(to.normal, own))
}
