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
/// A ladder is on a wall that is within this many metres behind it.
const WALL_GAP: f64 = 0.4;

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
    let mut push = 0.0;
    if let Some((ladder, toward)) = touched.zip(toward) {
        let lean = lean_on(ladder, toward, settings, around);
        push = climbing_push(tick, tick.horizontal_wish().normalize_or_zero(), lean, settings);
    }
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

/// The direction in which pushing climbs. Side-on there is none unless the ladder leads onto something in the plane,
/// since the character must be able to walk past any other.
fn lean_on(ladder: &Ladder, toward: DVec2, settings: &CharacterSettings, around: &Surroundings) -> DVec2 {
    if !settings.is_side_on() {
        return toward;
    }
    let half = ladder.half_extents;
    let behind_top = ladder.pose.translation + at_height(toward * (half.x.min(half.z) + WALL_GAP), half.y);
    let is_on_wall = around.ground.cast_ray(&Ray::new(behind_top, DVec3::NEG_Y), half.y).is_some();
    if toward.x.abs() > TOWARD && is_on_wall { toward } else { DVec2::ZERO }
}

/// How much the player means to climb, from -1 for down to 1 for up. Side-on, the stick's up and down say that too.
fn climbing_push(tick: &Tick, wish: DVec2, lean: DVec2, settings: &CharacterSettings) -> f64 {
    if !settings.is_side_on() {
        return wish.dot(lean);
    }
    if tick.rise == 0.0 { wish.dot(lean).max(0.0) } else { tick.rise }
}

/// The share of a `rise` after which the climber would still touch a ladder.
fn share_before_top(rise: f64, step: &StepContext<'_>) -> f64 {
    for share in [1.0, 0.5, 0.25, 0.125] {
        let higher = step.mover.feet + DVec3::Y * (rise * share + 1e-3);
        if touched_ladder(higher, step.mover.capsule, step.settings, step.around).is_some() {
            return share;
        }
    }
    0.0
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
    let ladder = touched_ladder(step.mover.feet, step.mover.capsule, step.settings, step.around);
    let lean = ladder.map_or(toward, |ladder| lean_on(ladder, toward, step.settings, step.around));
    let mut push = climbing_push(step.tick, wish, lean, step.settings);
    let mut sideways = toward.perp() * (SIDESTEP * wish.dot(toward.perp()));
    if step.settings.is_side_on() {
        // Leaning on the wall takes a climber over its top with the stick held straight up. With no wall, it stops there.
        sideways = wish + lean * (SIDESTEP * push.max(0.0));
        if lean == DVec2::ZERO && push > 0.0 {
            push *= share_before_top(push * speed * dt, step);
        }
    }
    step.set_velocity(at_height(sideways, push) * speed);
    let displacement = step.mover.velocity * dt;
    travel::by(&mut step.mover, displacement, CollisionMode::Free);
    ground_contact::find(&step.mover, CollisionMode::Free)
}
