//! All that the character meets during one tick, and what it does to props in return.

use std::sync::Arc;

use glam::{DMat3, DVec3};

use crate::geometry::{Ground, Ladder, Pose, SharedShape};
use crate::water::Water;

/// The world as it stands at the end of the tick being stepped.
#[derive(Clone)]
pub struct Surroundings {
    pub water: Water,
    pub ground: Arc<Ground>,
    pub props: Vec<Obstacle>,
    pub ladders: Arc<[Arc<Ladder>]>,
    pub gravity: f64,
    pub dt: f64,
    /// The product of the speed scales that scripts supply.
    pub speed_scale: f64,
}

/// A prop, as far as the character needs to know it.
#[derive(Clone)]
pub struct Obstacle {
    pub id: Arc<str>,
    pub pose: Pose,
    pub shape: SharedShape,
    pub center_of_mass: DVec3,
    pub velocity: DVec3,
    /// Radians a second.
    pub spin: DVec3,
    pub inverse_mass: f64,
    /// In the world's axes.
    pub inverse_inertia: DMat3,
}

impl Obstacle {
    pub fn velocity_at(&self, point: DVec3) -> DVec3 {
        self.velocity + self.spin.cross(point - self.center_of_mass)
    }

    /// How the velocity at `point` changes for an `impulse` at `applied_at`.
    pub fn response(&self, impulse: DVec3, applied_at: DVec3, point: DVec3) -> DVec3 {
        let spin = self.inverse_inertia * (applied_at - self.center_of_mass).cross(impulse);
        impulse * self.inverse_mass + spin.cross(point - self.center_of_mass)
    }
}

/// What the character does to a prop, which takes effect in the next tick.
#[derive(Clone, Debug, PartialEq)]
pub struct Load {
    pub prop: Arc<str>,
    pub point: DVec3,
    pub impulse: DVec3,
    /// The mass that stands on the prop at `point`, or 0.
    pub rider_mass: f64,
}
