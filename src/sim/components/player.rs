//! The playable character.

use std::sync::Arc;

use glam::{DVec2, DVec3};

use crate::camera::Subject;
use crate::character::{Character, CharacterSettings, Squeeze};

#[derive(Clone)]
pub struct Player {
    pub character: Character,
    pub settings: Arc<CharacterSettings>,
    /// Its position and facing a tick ago, for drawing between ticks.
    pub previous: (DVec3, f64),
    pub(in crate::sim) external_motion: ExternalMotion,
    pub(in crate::sim) squeeze: Option<Squeeze>,
    /// It must sense again before it moves.
    pub(in crate::sim) is_disturbed: bool,
}

impl Player {
    /// For a camera that has kept up with it so far.
    pub fn as_subject(&self, look: DVec2) -> Subject {
        Subject::of(&self.character.body(&self.settings), &self.character.memory, &self.settings, look)
    }
}

/// How commands have moved it since its last step.
#[derive(Clone, Copy, Default)]
pub struct ExternalMotion {
    pub teleported: bool,
    pub velocity: DVec3,
}
