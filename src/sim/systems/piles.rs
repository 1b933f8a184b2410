//! Spreads out swimmers that have been put inside one another. Collisions part a pair, but jam in a pile.
//! A swimmer that has been put inside the player is moved too, since a collision would throw the player aside.

use glam::{DVec2, DVec3};
use rstar::RTree;

use super::free_spot::GOLDEN_ANGLE;
use crate::geometry::{Ball, Ground, Pose, Ray, at_height, penetration};
use crate::sim::components::{CharacterName, Pawn, Swimmer};
use crate::sim::entities::Query;

/// A swimmer that finds no place in this many tries stays where it was put.
const MAX_TRIES: usize = 200;
/// A swimmer that is less than this many of its radii inside the player is only touching it.
const TOUCHING: f64 = 0.05;

pub fn spread_piles(mut characters: Query<'_, (&CharacterName, &mut Pawn, Option<&Swimmer>)>, ground: &Ground) {
    let is_placed = |pawn: &Pawn, swimmer: Option<&Swimmer>| swimmer.is_some() && pawn.external_motion.teleported;
    if !characters.iter().any(|(_, pawn, swimmer)| is_placed(pawn, swimmer)) {
        return;
    }
    let mut taken = RTree::new();
    let mut placed = Vec::new();
    let mut player = None;
    for (name, pawn, swimmer) in &mut characters {
        if swimmer.is_none() {
            player = Some(pawn.collider());
        }
        if is_placed(pawn, swimmer) {
            placed.push((name, pawn));
        } else {
            taken.insert(pawn.center_path().1.to_array());
        }
    }
    placed.sort_by_key(|(name, _)| *name);

    // The search goes on from where the last one in the same pile ended, so a large pile takes few tries.
    let mut pile = DVec3::NAN;
    let mut first_try = 0;
    for (_, pawn) in placed {
        let center = pawn.center_path().1;
        let radius = pawn.settings.capsule_radius();
        let is_clear = |point: DVec3, by: f64| taken.locate_within_distance(point.to_array(), by * by).next().is_none();
        let (pose, shape) = pawn.collider();
        let is_in_player = |offset: DVec3| {
            let Some((player_pose, player_shape)) = &player else { return false };
            let moved = Pose::from_parts(pose.translation + offset, pose.rotation);
            penetration(&moved, &shape, player_pose, player_shape) > TOUCHING * radius
        };
        if !is_clear(center, radius) || is_in_player(DVec3::ZERO) {
            if center != pile {
                pile = center;
                first_try = 0;
            }
            let offset = |index: usize| pawn.settings.allowed_motion(spiral(index) * radius);
            let is_free = |index: &usize| {
                let (direction, distance) = offset(*index).normalize_and_length();
                is_clear(center + offset(*index), 2.0 * radius)
                    && !is_in_player(offset(*index))
                    && ground.cast_ray(&Ray::new(center, direction), distance).is_none()
                    && !ground.intersects(&Ball { center: center + offset(*index), radius })
            };
            if let Some(index) = (first_try..first_try + MAX_TRIES).find(is_free) {
                first_try = index + 1;
                let feet = pawn.character.position + offset(index);
                pawn.character.position = feet;
                pawn.is_disturbed = true;
                pawn.note_teleport();
            }
        }
        taken.insert(pawn.center_path().1.to_array());
    }
}

/// Level points that lie a little over 2 apart, further out as `index` grows.
fn spiral(index: usize) -> DVec3 {
    let (sine, cosine) = libm::sincos(GOLDEN_ANGLE * index as f64);
    at_height(DVec2::new(cosine, sine) * 1.4 * (index as f64).sqrt(), 0.0)
}
