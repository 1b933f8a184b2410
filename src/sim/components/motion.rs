//! The components of a prop (a movable rigid body) that hold its pose and velocity, and its bounding sphere in the
//! broad phase.

use glam::{DQuat, DVec3};

use crate::geometry::{Ball, Pose};

/// These match Rapier's limits, in m/s and in radians a tick, and its number of substeps.
const MAX_SPEED: f64 = 400.0;
const MAX_TURN: f64 = std::f64::consts::FRAC_PI_4;
const SUBSTEPS: f64 = 4.0;

/// The true state of a prop's motion. Rapier is handed a copy for a step, if anything is near the prop.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PropMotion {
    pub pose: Pose,
    /// The velocity of its centre of mass.
    pub velocity: DVec3,
    /// The angular velocity, in radians a second.
    pub spin: DVec3,
    /// Where it was a tick ago, for drawing between ticks.
    pub previous_pose: Pose,
}

impl PropMotion {
    pub fn new(pose: Pose, velocity: DVec3, spin: DVec3) -> Self {
        Self { pose, velocity, spin, previous_pose: pose }
    }

    /// Moves the prop exactly as Rapier would if it met nothing. The `center_of_mass` is in its own space.
    #[inline]
    pub(in crate::sim) fn coast(&mut self, center_of_mass: DVec3, dt: f64) {
        self.velocity = self.velocity.clamp_length_max(MAX_SPEED);
        self.spin = self.spin.clamp_length_max(MAX_TURN / dt);
        // In each of its four substeps Rapier turns by the normalised quaternion (half, 1). Squaring that twice gives
        // all four turns at once.
        let square = |(along, cosine): (f64, f64), length_squared: f64| {
            (2.0 * cosine * along, cosine * cosine - along * along * length_squared)
        };
        let half = self.spin * (dt / SUBSTEPS / 2.0);
        let (along, cosine) = square(square((1.0, 1.0), half.length_squared()), half.length_squared());
        let rotation = (DQuat::from_vec4((half * along).extend(cosine)) * self.pose.rotation).normalize();
        self.pose.translation += self.velocity * dt;
        if center_of_mass != DVec3::ZERO {
            self.pose.translation += self.pose.rotation * center_of_mass - rotation * center_of_mass;
        }
        self.pose.rotation = rotation;
    }
}

/// A prop's loose bounding ball. While the prop stays inside it, and it meets no other ball and no ground, the prop
/// needs no contact solver.
#[derive(Clone, Copy, Debug, Default)]
pub struct BroadPhaseProxy {
    /// The ball has no size until the prop is first put in the broad phase.
    pub(in crate::sim) ball: Ball,
    pub(in crate::sim) has_neighbors: bool,
    /// The number of ticks in a row in which sweeps have taken back most of the prop's move.
    pub(in crate::sim) stalled_ticks: u8,
}
