//! Where a prop is, and whether anything is near it.

use glam::{DQuat, DVec3};

use crate::geometry::{Ball, Pose};

/// Rapier's limits, in m/s and in radians a tick, and the parts in which it takes a step.
const MAX_SPEED: f64 = 400.0;
const MAX_TURN: f64 = std::f64::consts::FRAC_PI_4;
const SUBSTEPS: f64 = 4.0;

/// Systems read and write this. Rapier is handed it for a step, if anything is near the prop.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Motion {
    pub pose: Pose,
    /// Of its centre of mass.
    pub velocity: DVec3,
    pub spin: DVec3,
    /// Where it was a tick ago, for drawing between ticks.
    pub previous_pose: Pose,
}

impl Motion {
    pub fn new(pose: Pose, velocity: DVec3, spin: DVec3) -> Self {
        Self { pose, velocity, spin, previous_pose: pose }
    }

    /// What Rapier would do with it if it met nothing. The `center_of_mass` is in its own space.
    #[inline]
    pub(in crate::sim) fn coast(&mut self, center_of_mass: DVec3, dt: f64) {
        (self.velocity, self.spin) =
            (self.velocity.clamp_length_max(MAX_SPEED), self.spin.clamp_length_max(MAX_TURN / dt));
        // Rapier turns by the unit quaternion along (half, 1) in each of the substeps, so this is that, squared twice.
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

/// The ball that a prop has claimed. While it keeps inside, and the ball meets no other and no ground, it is alone.
#[derive(Clone, Copy, Debug, Default)]
pub struct BroadPhaseProxy {
    /// It has no size until the prop has claimed one.
    pub(in crate::sim) ball: Ball,
    pub(in crate::sim) has_neighbors: bool,
}
