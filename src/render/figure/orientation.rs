//! Turns the figure with its collider. The collider has only an axis, so this carries the belly's direction along.

use glam::{DQuat, DVec3};

use crate::geometry::{at_height, heading_vector, smoothstep, wrap_degrees};
use crate::render::Figure;

/// The figure rolls about the axis with this time constant, and no faster than this many degrees a second.
const ROLL_SECONDS: f64 = 0.1;
const MAX_ROLL_RATE: f64 = 400.0;

#[derive(Clone, Copy, Default)]
pub struct Orientation {
    /// Y goes to the collider's axis, and Z to the belly's direction.
    pub world_from_collider: DQuat,
    /// The facing in the last frame.
    facing: f64,
}

impl Orientation {
    /// The orientation of a figure that has had time to settle.
    pub fn settled(figure: &Figure) -> Self {
        let standing = DQuat::from_rotation_y(figure.facing.to_radians());
        let mut settled = Self { world_from_collider: standing, facing: figure.facing };
        settled.follow(figure, 10.0);
        settled
    }

    pub fn follow(&mut self, figure: &Figure, seconds: f64) {
        let axis = figure.capsule.axis;
        // Near the vertical a change of facing is a roll, which must not lag on a figure that stands.
        let vertical = smoothstep((axis.y.abs() - 0.7) / 0.3).copysign(axis.y);
        let mut yaw = wrap_degrees(figure.facing - self.facing).to_radians() * vertical;
        // A flyer's facing jumps over the top of a loop, where its roll jumps too, and the figure must not turn at all.
        let roll = if figure.follows_collider { figure.roll.to_radians() } else { 0.0 };
        if figure.flying && figure.follows_collider {
            yaw = 0.0;
        }
        self.facing = figure.facing;
        let swing = DQuat::from_rotation_arc(self.world_from_collider * DVec3::Y, axis);
        let carried = swing * self.world_from_collider * DQuat::from_rotation_y(yaw);

        // The belly is down while the axis is level, ahead while it points up, and behind while it points down.
        // Where those cancel out, the pull fades, so that the figure does not spin.
        let unrolled = carried.inverse() * (DVec3::NEG_Y + at_height(heading_vector(figure.facing), 0.0) * axis.y);
        let wanted = DQuat::from_rotation_y(roll) * unrolled;
        let pull = wanted.with_y(0.0).length().min(1.0);
        let max_roll = MAX_ROLL_RATE.to_radians() * seconds;
        let twist = wanted.x.atan2(wanted.z) * (1.0 - (-pull * seconds / ROLL_SECONDS).exp());
        self.world_from_collider = (carried * DQuat::from_rotation_y(twist.clamp(-max_roll, max_roll))).normalize();
    }
}
