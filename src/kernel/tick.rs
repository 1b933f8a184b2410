//! What one tick is given: its length, and what the player does in it.

use glam::DVec2;

use super::input::Buttons;
use super::math::heading_vector;

/// The length of one tick, and what the player does in it.
#[derive(Clone, Debug, Default)]
pub struct Tick {
    /// The tick's length, in seconds.
    pub dt: f64,
    pub gravity: f64,
    /// Multiplies the top speeds in this tick, for power-ups and the like.
    pub speed_scale: f64,
    /// Right and forward, each from -1 to 1.
    pub movement: DVec2,
    /// The view's heading and pitch.
    pub look: DVec2,
    pub held: Buttons,
    /// The buttons that have gone down in this tick.
    pub pressed: Buttons,
}

impl Tick {
    /// The movement in the world's `(x, z)`, ignoring pitch and no longer than 1.
    pub fn horizontal_wish(&self) -> DVec2 {
        let forward = heading_vector(self.look.x);
        (forward * self.movement.y + forward.perp() * self.movement.x).clamp_length_max(1.0)
    }
}
