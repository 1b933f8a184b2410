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
    /// From -1 to 1. It rolls a flyer to its right.
    pub roll: f64,
    pub held: Buttons,
    /// The buttons that have gone down in this tick.
    pub pressed: Buttons,

    /// A side-on character's stick, from -1 for down to 1 for up. `controls::interpret` sets this and the next two.
    pub rise: f64,
    /// A flyer's stick, which turns its head right and down.
    pub steer: DVec2,
    /// `look` is the way that the body points, and not the player's view.
    pub ignores_view: bool,
}

impl Tick {
    /// The movement in the world's `(x, z)`, ignoring pitch and no longer than 1.
    pub fn horizontal_wish(&self) -> DVec2 {
        self.wish_along(self.look.x)
    }

    /// The same, for a view that has this `heading`.
    pub fn wish_along(&self, heading: f64) -> DVec2 {
        let forward = heading_vector(heading);
        (forward * self.movement.y + forward.perp() * self.movement.x).clamp_length_max(1.0)
    }
}
