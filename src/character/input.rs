//! What the player is doing during one tick.

use glam::DVec2;
use serde::Serialize;

use crate::geometry::heading_vector;

/// What the player holds. Start from [`Input::default`], which holds nothing and looks along +Z.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Input {
    /// Right and forward, each from -1 to 1.
    #[serde(rename = "move")]
    pub movement: DVec2,
    /// The view's heading and pitch.
    pub look: DVec2,
    /// Jumps, and swims up.
    pub jump: bool,
    /// Crouches, and swims down.
    pub crouch: bool,
    /// Moves faster.
    pub sprint: bool,
    /// Dashes, in the water.
    pub dash: bool,
    /// A spare button for scripts.
    pub action: bool,
}

impl Input {
    /// Whether it holds anything that moves the character.
    pub(crate) fn is_moving(&self) -> bool {
        self.movement != DVec2::ZERO || self.jump || self.crouch || self.dash
    }

    /// The view's right, as a level `(x, z)`.
    pub(crate) fn right(&self) -> DVec2 {
        heading_vector(self.look.x).perp()
    }

    /// The movement in the world's `(x, z)`, ignoring pitch and no longer than 1.
    pub(crate) fn level_wish(&self) -> DVec2 {
        let forward = heading_vector(self.look.x);
        (forward * self.movement.y + forward.perp() * self.movement.x).clamp_length_max(1.0)
    }
}
