//! What a tick of the character works with, and what it reports.

use glam::DVec3;

use super::collision::Mover;
use super::{CharacterSettings, Input, Load, Squeeze, State, Surroundings};

/// Far above any game's speeds. It bounds the work of a tick whatever the tuning.
const MOST_SPEED: f64 = 1000.0;

#[derive(Clone, Debug, PartialEq)]
pub enum Happening {
    State { from: State, to: State, reason: String },
    WaterJump,
}

#[derive(Clone, Debug, Default)]
pub struct Outcome {
    pub happenings: Vec<Happening>,
    pub loads: Vec<Load>,
    pub squeeze: Option<Squeeze>,
    /// Degrees that the view must turn, for a body that follows it to turn with its deck.
    pub view_turn: f64,
}

/// What states and moves work with.
pub struct Step<'a> {
    pub settings: &'a CharacterSettings,
    pub around: &'a Surroundings,
    pub input: &'a Input,
    pub jump_pressed: bool,
    /// The acceleration that streams give it.
    pub stream: DVec3,
    pub mover: Mover<'a>,
}

impl Step<'_> {
    pub fn speed_scale(&self) -> f64 {
        self.settings.speed_scale * self.around.speed_scale
    }

    pub fn set_velocity(&mut self, velocity: DVec3) {
        self.mover.velocity = if velocity.is_finite() { velocity.clamp_length_max(MOST_SPEED) } else { DVec3::ZERO };
    }
}
