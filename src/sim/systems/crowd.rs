//! `Crowd`: finds the characters that are near one another, so that each can bump into the rest.

use glam::{DMat3, DVec3};
use rapier3d_f64::parry::partitioning::{Bvh, BvhBuildStrategy};

use crate::character::Obstacle;
use crate::geometry::{Aabb, Ball};
use crate::sim::components::{CharacterName, Pawn};

/// An index of where the characters are, or will be by the end of this tick.
pub struct Crowd(Option<Bvh>);

impl Crowd {
    pub fn of<'a>(pawns: impl ExactSizeIterator<Item = &'a Pawn>, dt: f64) -> Self {
        if pawns.len() < 2 {
            return Self(None);
        }
        let bounds = |pawn: &Pawn| {
            let radius = pawn.settings.height + 2.0 * pawn.character.velocity.length() * dt;
            Ball { center: pawn.center_path().1, radius }.bounds()
        };
        Self(Some(Bvh::from_iter(BvhBuildStrategy::Binned, pawns.map(bounds).enumerate())))
    }

    /// The indexes, in order, of the characters but `own` that may be within `reach` of `point`.
    pub fn near(&self, point: DVec3, reach: f64, own: usize) -> Vec<usize> {
        let Some(index) = &self.0 else { return Vec::new() };
        let region = Aabb::from_half_extents(point, DVec3::splat(reach));
        let mut found: Vec<usize> =
            index.intersect_aabb(&region).map(|it| it as usize).filter(|it| *it != own).collect();
        found.sort_unstable();
        found
    }
}

/// A character as another meets it. Characters move one at a time, so it stands still while the other moves.
pub fn as_obstacle(CharacterName(name): &CharacterName, pawn: &Pawn) -> Obstacle {
    let (pose, shape) = pawn.collider();
    Obstacle {
        id: name.clone(),
        pose,
        previous_pose: pose,
        shape,
        center_of_mass: pose.translation,
        velocity: pawn.character.velocity,
        spin: DVec3::ZERO,
        inverse_mass: 1.0 / pawn.settings.mass,
        inverse_inertia: DMat3::ZERO,
        is_character: true,
    }
}
