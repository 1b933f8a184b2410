//! Climbing ladders.

use glam::{DVec2, DVec3};
use rapier3d_f64::parry::shape::Cuboid;

use super::fall;
use crate::character::collision::{CollisionMode, GroundContact, ground_contact, travel};
use crate::character::step::StepContext;
use crate::character::{Capsule, Character, CharacterSettings, Surroundings};
use crate::geometry::{Ladder, Ray, at_height, heading_of, heading_vector, horizontal};
use crate::kernel::tick::Tick;

/// The cosine of the widest angle at which input counts as toward a ladder, or away from it.
const TOWARD: f64 = 0.5;
/// A climber moves sideways at this share of its speed.
const SIDESTEP: f64 = 0.4;

/// Takes hold of a ladder that the character pushes toward, and lets go of one that it has left.
pub fn update_grip(character: &mut Character, settings: &CharacterSettings, around: &Surroundings, tick: &Tick) {
    let capsule = character.capsule(settings);
    let feet = character.position;
    let touched = touched_ladder(feet, capsule, settings, around);
    let floats_off = !settings.climb.under_water && character.reading.immersion >= settings.swim.float_line();
    let supported = character.ground_contact.is_some() || floats_off;
    // There is nothing to climb for one who stands at the top.
    let is_over = |ladder: &Ladder| feet.y + settings.step_height >= ladder.pose.translation.y + ladder.half_extents.y;
    let has_arrived = character.ground_contact.is_some() && touched.is_some_and(is_over);
    // A diver in a low tunnel cannot stand up to climb, so it swims past.
    let has_headroom = || {
        let up = Ray::new(capsule.center(feet), DVec3::Y);
        capsule.is_standing() || around.ground.cast_ray(&up, capsule.height - capsule.radius).is_none()
    };
    let memory = &mut character.memory.ground;
    let toward = touched.map(|ladder| memory.ladder_heading.map_or_else(|| direction_to(ladder, feet), heading_vector));
    let push =
        toward.map_or(0.0, |toward| climbing_push(tick, tick.horizontal_wish().normalize_or_zero(), toward, settings));
    memory.left_ladder &= push > TOWARD;
    if toward.is_none() || (push < -TOWARD && supported) || (settings.is_side_on() && has_arrived) {
        memory.ladder_heading = None;
    } else if push > TOWARD && !memory.left_ladder && !has_arrived && memory.ladder_heading.is_none() && has_headroom()
    {
        memory.ladder_heading = toward.map(heading_of);
    }
}

fn touched_ladder<'a>(
    feet: DVec3,
    capsule: Capsule,
    settings: &CharacterSettings,
    around: &'a Surroundings,
) -> Option<&'a Ladder> {
    let reach = 0.02 * settings.size();
    around.ladders.iter().map(|ladder| &**ladder).find(|ladder| {
        let mut touching = false;
        if feet.distance(ladder.pose.translation) < ladder.half_extents.length() + 2.0 * capsule.height {
            capsule.touch(feet, reach, &ladder.pose, &Cuboid::new(ladder.half_extents), &mut |_| touching = true);
        }
        touching
    })
}

/// How much the player means to climb, from -1 for down to 1 for up. Side-on, the stick's up and down say that, and so
/// does pushing `toward` a ladder that is on a wall ahead.
fn climbing_push(tick: &Tick, wish: DVec2, toward: DVec2, settings: &CharacterSettings) -> f64 {
    if !settings.is_side_on() {
        return wish.dot(toward);
    }
    if tick.rise == 0.0 { wish.dot(toward).max(0.0) } else { tick.rise }
}

/// The level direction from `feet` into the side of the ladder's box that is nearest.
fn direction_to(ladder: &Ladder, feet: DVec3) -> DVec2 {
    let local = ladder.pose.inverse_transform_point(feet);
    let outside = local.abs() - ladder.half_extents;
    let inward = if outside.x > outside.z { DVec3::X * -local.x.signum() } else { DVec3::Z * -local.z.signum() };
    horizontal(ladder.pose.rotation * inward).normalize_or(DVec2::Y)
}

/// Pushing toward the ladder climbs, pulling back descends, and Jump or Crouch lets go. So does a stream that a
/// walker could not stand against.
pub fn step(character: &mut Character, step: &mut StepContext<'_>) -> Option<GroundContact> {
    let dt = step.around.dt;
    let toward = heading_vector(character.memory.ground.ladder_heading.expect("Climb runs only with a grip"));
    if step.tick.pressed.jump || step.tick.held.crouch || step.stream.length() > step.settings.walk.acceleration {
        character.memory.ground.ladder_heading = None;
        character.memory.ground.left_ladder = true;
        let kick = if step.tick.pressed.jump { step.settings.walk.jump_speed } else { 0.0 };
        step.set_velocity(at_height(-toward * 0.6, 0.6) * kick);
        return fall::fly(step);
    }
    character.turn_toward(toward, step.settings.walk.turn_rate * dt);
    let wish = step.tick.horizontal_wish();
    let speed = step.settings.climb.max_speed * step.speed_scale();
    let mut push = climbing_push(step.tick, wish, toward, step.settings);
    let mut sideways = toward.perp() * (SIDESTEP * wish.dot(toward.perp()));
    if step.settings.is_side_on() {
        // Leaning on the wall takes a climber over its top with the stick held straight up.
        sideways = wish + toward * (SIDESTEP * push.max(0.0));
        // A ladder that is behind the plane leads over no wall, so the climber stops at its top.
        let higher = step.mover.feet + DVec3::Y * (2.0 * speed * dt);
        if toward.x.abs() < TOWARD && touched_ladder(higher, step.mover.capsule, step.settings, step.around).is_none() {
            push = push.min(0.0);
        }
    }
    step.set_velocity(at_height(sideways, push) * speed);
    let displacement = step.mover.velocity * dt;
    travel::by(&mut step.mover, displacement, CollisionMode::Free);
    ground_contact::find(&step.mover, CollisionMode::Free)
}
