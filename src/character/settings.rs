//! Helpers on the kernel's settings and input that only swimlab needs, and so are not exported to engines.

use glam::{DVec2, DVec3};

use crate::kernel::body::{State, USUAL_HEIGHT};
use crate::kernel::input::{Button, Input};
use crate::kernel::moves::MoveSettings;
use crate::kernel::plane;
use crate::kernel::respawn_point::RespawnPoint;
use crate::kernel::settings::{CharacterSettings, WalkSettings};
use crate::property::Field;

/// Whether `key` names a move's settings, such as `dash`.
pub fn is_move_table(key: &str) -> bool {
    MoveSettings::KIND.property(key).is_some()
}

impl State {
    /// The states that can run, in the order that breaks ties in priority.
    pub(crate) const RUNNABLE: [Self; 4] = [Self::Climb, Self::Swim, Self::Walk, Self::Fall];
}

impl Button {
    /// The buttons that the character itself answers to. Action is only for scripts.
    pub fn of_character() -> impl Iterator<Item = Self> {
        Self::ALL.iter().copied().filter(|button| *button != Self::Action)
    }

    /// The buttons that belong to one move each. Such a button has the name of its move's table.
    pub fn of_moves() -> impl Iterator<Item = Self> {
        Self::ALL.iter().copied().filter(|button| is_move_table(button.name()))
    }
}

impl Input {
    /// Whether it holds the stick, or what a flyer has in its place.
    pub(crate) fn is_steered(&self) -> bool {
        self.movement != DVec2::ZERO || self.roll != 0.0 || self.stroke
    }

    /// Whether it holds anything that moves the character.
    pub(crate) fn is_moving(&self) -> bool {
        self.is_steered() || Button::of_character().any(|button| button != Button::Sprint && button.is_down(self))
    }
}

impl WalkSettings {
    /// Ground whose normal points up by at least this much can be stood on.
    pub fn min_upward_normal(&self) -> f64 {
        libm::cos(self.max_slope.to_radians())
    }
}

impl CharacterSettings {
    /// Where it respawns, whether or not that is written out.
    pub fn respawn_point(&self) -> RespawnPoint {
        let Self { position, look, facing, velocity, .. } = *self;
        self.respawn_point.clone().unwrap_or(RespawnPoint { position, look, facing, velocity })
    }

    /// The buttons of the moves that are turned on.
    pub fn move_buttons(&self) -> Vec<Button> {
        let moves = self.moves.to_value();
        let is_on = |name: &str| moves.entry(name).and_then(|table| table.entry("enabled")) == Some(&true.into());
        Button::of_moves().filter(|button| is_on(button.name())).collect()
    }

    /// The part of `motion` that can move the character, which is all of it unless it keeps to a plane.
    pub fn allowed_motion(&self, motion: DVec3) -> DVec3 {
        if self.is_side_on() { plane::flatten(motion) } else { motion }
    }

    /// Whether the state is enabled, and its priority.
    pub fn rank(&self, state: State) -> (bool, f64) {
        match state {
            State::Climb => (self.climb.enabled, self.climb.priority),
            State::Swim => (self.swim.enabled, self.swim.priority),
            State::Walk => (self.walk.enabled, self.walk.priority),
            State::Fall => (self.fall.enabled, self.fall.priority),
            State::None => (true, f64::NEG_INFINITY),
        }
    }

    /// How many times the usual height it is.
    pub fn size(&self) -> f64 {
        self.height / USUAL_HEIGHT
    }
}
