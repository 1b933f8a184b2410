//! Falling, with some steering in the air.

use glam::DVec3;

use crate::character::collision::{CollisionMode, GroundContact, ground_contact, steep_slope, travel};
use crate::character::step::StepContext;
use crate::character::{Character, riding};
use crate::geometry::{at_height, horizontal};
use crate::kernel::phases;

/// A fall is held up if it makes less than this share of its move.
const HELD_SHARE: f64 = 0.1;

pub fn step(character: &mut Character, step: &mut StepContext<'_>) -> Option<GroundContact> {
    let settings = step.settings;
    let dt = step.around.dt;
    let wish = step.tick.horizontal_wish();
    let ride = riding::in_the_air(character, settings, step.around);
    let before = riding::take(character, step, ride);
    character.turn_toward(wish, settings.walk.turn_rate * dt);

    let air_speed = phases::air_speed(&character.memory, settings, settings.walk.max_speed);
    let max_speed = (air_speed * step.speed_scale() * wish.length()).max(before.length());
    let steering = steep_slope::limit_steering(&step.mover, wish * settings.fall.air_acceleration);
    let steered = (before + steering * dt).clamp_length_max(max_speed);
    let pushed = steered + horizontal(step.stream) * dt;
    step.set_velocity(ride.velocity + at_height(pushed, step.mover.velocity.y));
    fly(step)
}

/// One tick of a ballistic arc. Moving at the mean velocity gives the same arc at any tick rate.
pub fn fly(step: &mut StepContext<'_>) -> Option<GroundContact> {
    let start = step.mover.velocity;
    let dt = step.around.dt;
    step.set_velocity(start - DVec3::Y * ((step.around.gravity - step.stream.y) * dt));
    let end = step.mover.velocity;
    let displacement = (start + end) * (dt / 2.0) - step.mover.ride.velocity * dt;
    let from = step.mover.feet + step.mover.ride.shift;
    travel::by(&mut step.mover, displacement, if end.y > 0.0 { CollisionMode::Free } else { CollisionMode::Land });
    // Sliding up a slope or over an edge must not turn level speed into a higher jump.
    step.mover.velocity.y = step.mover.velocity.y.min(end.y.max(0.0));
    let is_held = step.mover.feet.distance(from) < HELD_SHARE * displacement.length();
    ground_contact::land(&mut step.mover, is_held)
}
