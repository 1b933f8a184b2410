//! Finds open space for a character that is put somewhere, such as at a respawn.

use glam::{DVec2, DVec3, IVec3};

use super::collision::{Capsule, Mover};
use super::{Character, CharacterSettings, Surroundings};
use crate::geometry::{Ray, look_vector};
use crate::kernel::swim::settings::Collider;

/// The search goes this many steps from the wanted place on each axis. A step is a tenth of the character's height.
const SEARCH_STEPS: i32 = 10;

/// Lays down a character with the `body` collider that has no room to stand where it is, as in a tunnel.
pub fn lie_down_to_fit(character: &mut Character, settings: &CharacterSettings, around: &Surroundings) {
    let capsule = character.capsule(settings);
    if settings.swim.collider != Collider::Body || fits(capsule, character.position, settings, around) {
        return;
    }
    // One that is only sunk into the floor is pushed out of it, and stays standing.
    let center = capsule.center(character.position);
    let lying = Capsule { axis: look_vector(DVec2::new(character.facing, 0.0)), ..capsule };
    let has_roof = around.ground.cast_ray(&Ray::new(center, DVec3::Y), capsule.height).is_some();
    if has_roof && fits(lying, character.position, settings, around) {
        character.memory.pose.axis = lying.axis;
    }
}

/// Moves the character to the nearest place where it overlaps nothing, and which can be seen from the open point
/// `anchor`. The line of sight keeps it on the right side of a thin floor or wall. With no such place, it stays.
pub fn make_room(character: &mut Character, settings: &CharacterSettings, around: &Surroundings, anchor: DVec3) {
    let wanted = character.position;
    let is_open = |character: &mut Character, feet: DVec3| {
        character.position = feet;
        character.memory.pose.axis = DVec3::Y;
        if !is_in_sight(anchor, character.capsule(settings).center(feet), around) {
            return false;
        }
        lie_down_to_fit(character, settings, around);
        fits(character.capsule(settings), feet, settings, around)
    };
    let axis = character.memory.pose.axis;
    if is_in_sight(anchor, character.capsule(settings).center(wanted), around)
        && fits(character.capsule(settings), wanted, settings, around)
    {
        return;
    }
    let mut offsets = Vec::new();
    for x in -SEARCH_STEPS..=SEARCH_STEPS {
        for y in (-SEARCH_STEPS..=SEARCH_STEPS).rev() {
            for z in -SEARCH_STEPS..=SEARCH_STEPS {
                offsets.push(IVec3::new(x, y, z));
            }
        }
    }
    offsets.sort_by_key(|offset| offset.length_squared());
    let step = settings.height / f64::from(SEARCH_STEPS);
    // The anchor's own surroundings are tried last, for a wanted place that is buried deep.
    for origin in [wanted, anchor - DVec3::Y * settings.height / 2.0] {
        for offset in &offsets {
            if is_open(character, origin + offset.as_dvec3() * step) {
                return;
            }
        }
    }
    character.position = wanted;
    character.memory.pose.axis = axis;
}

fn fits(capsule: Capsule, feet: DVec3, settings: &CharacterSettings, around: &Surroundings) -> bool {
    Mover::new(feet, DVec3::ZERO, capsule, settings, around).has_room(feet, capsule)
}

/// A solid that `from` lies inside does not block the way out of it.
fn is_in_sight(from: DVec3, to: DVec3, around: &Surroundings) -> bool {
    let Some(direction) = (to - from).try_normalize() else { return true };
    around.ground.cast_ray(&Ray::new(from, direction), from.distance(to)).is_none_or(|hit| hit.distance == 0.0)
}
