//! All that the character meets during one tick, and what it does to props in return.

use std::sync::Arc;

use glam::{DMat3, DVec3};

use crate::geometry::{GatheredShapes, Ground, Ladder, Pose, SharedShape, wrap_degrees};
use crate::water::Water;

/// The world as it stands at the end of the tick being stepped.
#[derive(Clone)]
pub struct Surroundings {
    pub water: Water,
    pub ground: Arc<Ground>,
    /// The part of the ground that is already known to be near, which only saves searching for it.
    pub nearby_shapes: GatheredShapes,
    pub props: Vec<Obstacle>,
    pub ladders: Arc<[Arc<Ladder>]>,
    pub gravity: f64,
    pub dt: f64,
    /// The product of the speed scales that scripts supply.
    pub speed_scale: f64,
    /// Whether the player's controls reverse a flyer's pitch.
    pub inverts_pitch: bool,
}

/// A prop, a moving solid or another character, as far as the character needs to know it.
#[derive(Clone)]
pub struct Obstacle {
    pub id: Arc<str>,
    pub pose: Pose,
    /// Its pose at the start of the tick.
    pub previous_pose: Pose,
    pub shape: SharedShape,
    pub center_of_mass: DVec3,
    pub velocity: DVec3,
    /// Its angular velocity, in radians a second.
    pub spin: DVec3,
    pub growth: Option<Growth>,
    pub inverse_mass: f64,
    /// Its inverse inertia, in the world's axes.
    pub inverse_inertia: DMat3,
    /// Another character is only bumped into. It is no ledge to climb, and no wall to lie along.
    pub is_character: bool,
}

/// How a solid has changed its size in this tick, along its own axes.
#[derive(Clone, Copy)]
pub struct Growth {
    pub previous_half_extents: DVec3,
    /// How far its faces have moved outward, and how fast.
    pub shift: DVec3,
    pub velocity: DVec3,
}

impl Growth {
    /// The share of the faces' motion that a `local` point has. A point outside moves as the nearest face does.
    fn share_at(&self, local: DVec3) -> DVec3 {
        (local / self.previous_half_extents).clamp(DVec3::NEG_ONE, DVec3::ONE)
    }
}

impl Obstacle {
    /// Where this tick has taken the part of it that was at `point`.
    pub fn carry(&self, point: DVec3) -> DVec3 {
        let local = self.previous_pose.inverse_transform_point(point);
        self.pose.transform_point(local + self.growth_at(local))
    }

    /// How far a change of size has moved the part of it at `local`, along its own axes.
    pub fn growth_at(&self, local: DVec3) -> DVec3 {
        self.growth.map_or(DVec3::ZERO, |growth| growth.shift * growth.share_at(local))
    }

    /// A run that is recorded is handed props from further off, so no rule may count those that are not near.
    pub fn is_near(&self, feet: DVec3, height: f64) -> bool {
        let sphere = self.shape.compute_bounding_sphere(&self.pose);
        sphere.center.distance(feet) - sphere.radius < 1.9 * height
    }

    /// How far its heading has turned in this tick, in degrees.
    pub fn turn(&self) -> f64 {
        let turn = self.pose.rotation * self.previous_pose.rotation.inverse();
        wrap_degrees(2.0 * libm::atan2(turn.y, turn.w).to_degrees())
    }

    pub fn velocity_at(&self, point: DVec3) -> DVec3 {
        let rigid = self.velocity + self.spin.cross(point - self.center_of_mass);
        let Some(growth) = &self.growth else { return rigid };
        rigid + self.pose.rotation * (growth.velocity * growth.share_at(self.pose.inverse_transform_point(point)))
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

/// Props press on a character that has nowhere to go. For a tick, this capsule stands in for it among them.
#[derive(Clone, Debug, PartialEq)]
pub struct Squeeze {
    pub center: DVec3,
    pub radius: f64,
    /// From the centre to the centre of one cap.
    pub half_axis: DVec3,
    /// The mean velocity of what the character is caught between.
    pub velocity: DVec3,
    /// The mass of the heaviest prop near it, since contacts between very unequal masses give way.
    pub mass: f64,
    pub stops: Vec<Stop>,
}

/// A prop that has gone too far into the character, and how far back it belongs.
#[derive(Clone, Debug, PartialEq)]
pub struct Stop {
    pub prop: Arc<str>,
    pub by: DVec3,
    /// The point at which the prop presses on the character.
    pub point: DVec3,
}
