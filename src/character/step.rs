//! What a tick of the character works with, and what it reports.

use glam::DVec3;

use super::collision::Mover;
use super::{CharacterSettings, Input, Load, Memory, Squeeze, State, Surroundings};

/// Far above any game's speeds. It bounds the work of a tick whatever the tuning.
const MOST_SPEED: f64 = 1000.0;

#[derive(Clone, Debug, PartialEq)]
pub enum Happening {
    State { from: State, to: State, reason: String },
    WaterJump,
    Breach,
    Dash { speed: f64 },
    OutOfBreath,
}

#[derive(Clone, Debug, Default)]
pub struct Outcome {
    pub happenings: Vec<Happening>,
    pub loads: Vec<Load>,
    pub squeeze: Option<Squeeze>,
    /// Degrees that the view must turn, for a body that follows it to turn with its deck.
    pub view_turn: f64,
}

/// The buttons that have gone down in this tick.
#[derive(Clone, Copy)]
pub struct Pressed {
    pub jump: bool,
    pub crouch: bool,
    pub dash: bool,
}

impl Pressed {
    pub fn note(input: &Input, memory: &mut Memory) -> Self {
        let is_fresh = |down: bool, held: &mut bool| !std::mem::replace(held, down) && down;
        Self {
            jump: is_fresh(input.jump, &mut memory.jump_held),
            crouch: is_fresh(input.crouch, &mut memory.crouch_held),
            dash: is_fresh(input.dash, &mut memory.dash_held),
        }
    }
}

/// What states and moves work with.
pub struct Step<'a> {
    pub settings: &'a CharacterSettings,
    pub around: &'a Surroundings,
    pub input: &'a Input,
    pub pressed: Pressed,
    /// The acceleration that streams give it.
    pub stream: DVec3,
    pub mover: Mover<'a>,
    pub happenings: &'a mut Vec<Happening>,
}

impl Step<'_> {
    pub fn speed_scale(&self) -> f64 {
        self.settings.speed_scale * self.around.speed_scale
    }

    pub fn set_velocity(&mut self, velocity: DVec3) {
        self.mover.velocity = if velocity.is_finite() { velocity.clamp_length_max(MOST_SPEED) } else { DVec3::ZERO };
    }
}
