//! `Crowd`: finds the characters that are near one another, so that each can bump into the rest.

use glam::{DMat3, DVec3};

use crate::character::Obstacle;
use crate::geometry::Ball;
use crate::sim::components::{CharacterName, Pawn};

/// An index of where the characters are, or will be by the end of this tick. It sorts them into rows along X, which
/// is several times as quick to build each tick as a tree.
pub struct Crowd {
    members: Vec<Member>,
    /// The radius of the largest member.
    radius: f64,
}

struct Member {
    row: i64,
    ball: Ball,
    index: usize,
}

impl Crowd {
    pub fn of<'a>(pawns: impl ExactSizeIterator<Item = &'a Pawn>, dt: f64) -> Self {
        let mut crowd = Self { members: Vec::new(), radius: 0.0 };
        if pawns.len() < 2 {
            return crowd;
        }
        for (index, Pawn { character, settings, .. }) in pawns.enumerate() {
            let radius = settings.height + 2.0 * character.velocity.length() * dt;
            let center = character.position + DVec3::Y * (settings.height / 2.0);
            crowd.members.push(Member { row: 0, ball: Ball { center, radius }, index });
            crowd.radius = crowd.radius.max(radius);
        }
        for member in &mut crowd.members {
            member.row = row_at(member.ball.center.z, crowd.radius);
        }
        crowd.members.sort_unstable_by(|a, b| a.row.cmp(&b.row).then(a.ball.center.x.total_cmp(&b.ball.center.x)));
        crowd
    }

    /// The indexes, in order, of the characters but `own` that may be within `reach` of `point`.
    pub fn near(&self, point: DVec3, reach: f64, own: usize) -> Vec<usize> {
        let mut found = Vec::new();
        if self.members.is_empty() {
            return found;
        }
        let low = point - (reach + self.radius);
        let high = point + (reach + self.radius);
        for row in row_at(low.z, self.radius)..=row_at(high.z, self.radius) {
            let first = self.members.partition_point(|it| (it.row, it.ball.center.x) < (row, low.x));
            for member in self.members[first..].iter().take_while(|it| it.row == row && it.ball.center.x <= high.x) {
                if member.index != own && member.ball.center.distance(point) <= reach + member.ball.radius {
                    found.push(member.index);
                }
            }
        }
        found.sort_unstable();
        found
    }
}

/// Rows are wide enough that most searches need only one or two.
fn row_at(z: f64, radius: f64) -> i64 {
    (z / (16.0 * radius)) as i64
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
