//! `Crowd`: finds the characters that are near one another, so that each can bump into the rest.

use glam::{DMat3, DVec3};

use crate::character::Obstacle;
use crate::geometry::Ball;
use crate::sim::components::{CharacterName, Pawn};

/// A row is this many cells wide, so that most searches need only one or two.
const ROW_WIDTH: f64 = 32.0;

/// An index of where the characters are, or will be by the end of this tick. It sorts them into the cells of rows
/// that run along X, which is several times as quick to build each tick as a tree.
#[derive(Default)]
pub struct Crowd {
    /// Each character's cell and index, in order.
    cells: Vec<(i64, usize)>,
    /// For each character, its bounds and its place in that order.
    balls: Vec<Ball>,
    ranks: Vec<usize>,
    /// The radius of the largest ball, which is also the length of a cell.
    radius: f64,
}

impl Crowd {
    pub fn of<'a>(pawns: impl ExactSizeIterator<Item = &'a Pawn>, dt: f64) -> Self {
        let mut crowd = Self::default();
        if pawns.len() < 2 {
            return crowd;
        }
        for Pawn { character, settings, .. } in pawns {
            let radius = settings.height + 2.0 * character.velocity.length() * dt;
            crowd.balls.push(Ball { center: character.position + DVec3::Y * (settings.height / 2.0), radius });
            crowd.radius = crowd.radius.max(radius);
        }
        let cell = |ball: &Ball| crowd.cell_at(crowd.row_at(ball.center.z), ball.center.x);
        crowd.cells = crowd.balls.iter().map(cell).zip(0..).collect();
        crowd.cells.sort_unstable_by_key(|(cell, _)| *cell);
        crowd.ranks = vec![0; crowd.cells.len()];
        for (rank, (_, index)) in crowd.cells.iter().enumerate() {
            crowd.ranks[*index] = rank;
        }
        crowd
    }

    /// The indexes, in order, of the characters but `own` that may be within `reach` of `point`.
    pub fn near(&self, point: DVec3, reach: f64, own: usize) -> Vec<usize> {
        let mut found = Vec::new();
        if self.cells.is_empty() {
            return found;
        }
        let low = point - (reach + self.radius);
        let high = point + (reach + self.radius);
        for row in self.row_at(low.z)..=self.row_at(high.z) {
            let wanted = self.cell_at(row, low.x)..=self.cell_at(row, high.x);
            let rank = self.ranks[own];
            let first = if wanted.contains(&self.cells[rank].0) {
                rank - self.cells[..rank].iter().rev().take_while(|(cell, _)| wanted.contains(cell)).count()
            } else {
                self.cells.partition_point(|(cell, _)| cell < wanted.start())
            };
            for &(_, index) in self.cells[first..].iter().take_while(|(cell, _)| cell <= wanted.end()) {
                let Ball { center, radius } = self.balls[index];
                if index != own && center.distance_squared(point) <= (reach + radius) * (reach + radius) {
                    found.push(index);
                }
            }
        }
        found.sort_unstable();
        found
    }

    fn row_at(&self, z: f64) -> i64 {
        (z / (ROW_WIDTH * self.radius)) as i64
    }

    fn cell_at(&self, row: i64, x: f64) -> i64 {
        (row << 32) + (x / self.radius) as i64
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
        growth: None,
        inverse_mass: 1.0 / pawn.settings.mass,
        inverse_inertia: DMat3::ZERO,
        is_character: true,
    }
}
