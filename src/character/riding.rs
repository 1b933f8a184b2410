//! Riding a prop. The prop that the character stands on or has jumped from is its base, and it moves relative to that.

use glam::{DVec2, DVec3};

use super::collision::{GroundContact, Ride};
use super::step::StepContext;
use super::{Character, CharacterSettings, Load, State, Surroundings};
use crate::geometry::{Ray, at_height, horizontal, wrap_degrees};
use crate::kernel::ground_memory::MovementBase;

fn base_index(character: &Character, around: &Surroundings) -> Option<usize> {
    let base = character.memory.ground.base.as_ref()?;
    around.props.iter().position(|prop| prop.id == base.prop)
}

/// The ride that its base gives the place that was at `point`.
pub fn at(character: &Character, settings: &CharacterSettings, around: &Surroundings, point: DVec3) -> Ride {
    let Some(index) = base_index(character, around) else { return Ride::default() };
    let prop = &around.props[index];
    let carried = around.props[index].carry(point);
    Ride {
        base: Some(index),
        velocity: settings.allowed_motion(prop.velocity_at(carried)),
        shift: settings.allowed_motion(carried - point),
        turn: if settings.is_side_on() { 0.0 } else { prop.turn() },
    }
}

/// A jump follows its base while it is over it, and then goes on as the base was going.
pub fn in_the_air(character: &Character, settings: &CharacterSettings, around: &Surroundings) -> Ride {
    let Some(base) = &character.memory.ground.base else { return Ride::default() };
    let index =
        base_index(character, around).filter(|index| around.props[*index].is_near(character.position, settings.height));
    let ray = Ray::new(character.position, DVec3::NEG_Y);
    let prop = index.map(|index| &around.props[index]);
    match prop.and_then(|prop| prop.shape.cast_ray(&prop.previous_pose, &ray, f64::MAX, true)) {
        Some(distance) => {
            let ride = at(character, settings, around, ray.point_at(distance));
            Ride { velocity: ride.velocity.with_y(0.0), shift: ride.shift.with_y(0.0), ..ride }
        }
        None => {
            let velocity = at_height(base.velocity, 0.0);
            Ride { base: index, velocity, shift: velocity * around.dt, turn: 0.0 }
        }
    }
}

/// Takes the `ride` for this tick, and returns the character's level velocity over the base, which turns with it.
pub fn take(character: &mut Character, step: &mut StepContext<'_>, ride: Ride) -> DVec2 {
    step.mover.ride = ride;
    let Some(base) = &mut character.memory.ground.base else { return horizontal(step.mover.velocity) };
    let before = std::mem::replace(&mut base.velocity, horizontal(ride.velocity));
    character.facing = wrap_degrees(character.facing + ride.turn);
    DVec2::from_angle(-ride.turn.to_radians()).rotate(horizontal(step.mover.velocity) - before)
}

/// Gives the base the reaction to each push that the character has given to other props.
pub fn push_back(step: &mut StepContext<'_>) {
    let Some(base) = step.mover.ride.base.map(|index| &step.around.props[index]) else { return };
    // Another character is only bumped into. A light one would be fired off by the reaction to a heavy one's push.
    if base.is_character {
        return;
    }
    let reaction = |load: &Load| Load { prop: base.id.clone(), impulse: -load.impulse.with_y(0.0), ..load.clone() };
    let reactions: Vec<Load> = step.mover.loads.iter().filter(|load| load.prop != base.id).map(reaction).collect();
    step.mover.loads.extend(reactions);
}

/// Makes the prop under the character its base. A fall or a mantle keeps the base, and any other state drops it.
pub fn update_base(character: &mut Character, settings: &CharacterSettings, around: &Surroundings) {
    match (character.state, character.ground_contact) {
        (State::Walk, Some(GroundContact { prop: Some(index), velocity, .. })) => {
            character.memory.ground.base = Some(MovementBase {
                prop: around.props[index].id.clone(),
                velocity: horizontal(settings.allowed_motion(velocity)),
            });
        }
        (State::Fall, _) => {}
        _ if character.memory.moves.mantle.climb.is_some() => {}
        _ => character.memory.ground.base = None,
    }
}
