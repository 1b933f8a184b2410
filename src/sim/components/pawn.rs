//! A character's body in the world.
//!
//! A character is an entity with a name, [`Controls`](super::Controls), [`PropLoads`] and its progress through the
//! course. It also has a [`Pawn`] while it is enabled, so disabling it loses neither its input nor its progress.

use std::sync::Arc;

use glam::{DVec2, DVec3};

use crate::camera::Subject;
use crate::character::{self, Character, CharacterSettings, Load, Squeeze, Surroundings};

/// The name that events give a character. Systems also take the characters in this order.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct CharacterName(pub Arc<str>);

#[derive(Clone)]
pub struct Pawn {
    pub character: Character,
    pub settings: Arc<CharacterSettings>,
    /// Its position and facing a tick ago, for drawing between ticks.
    pub previous: (DVec3, f64),
    pub(in crate::sim) external_motion: ExternalMotion,
    pub(in crate::sim) squeeze: Option<Squeeze>,
    /// Whether an edit has changed its world, so that it must sense again before it moves.
    pub(in crate::sim) is_disturbed: bool,
}

impl Pawn {
    /// A new pawn with these `settings`, at the position, facing and velocity that `start` gives.
    pub(in crate::sim) fn new(
        settings: Arc<CharacterSettings>,
        start: &CharacterSettings,
        around: &Surroundings,
    ) -> Self {
        let character = character::spawn(start, around);
        Self {
            previous: (character.position, character.facing),
            character,
            settings,
            external_motion: ExternalMotion { teleported: true, ..ExternalMotion::default() },
            squeeze: None,
            is_disturbed: false,
        }
    }

    /// Describes the pawn to a camera that has kept up with it so far.
    pub fn as_subject(&self, look: DVec2) -> Subject {
        Subject::of(&self.character.body(&self.settings), &self.character.memory, &self.settings, look)
    }

    pub(in crate::sim) fn add_velocity(&mut self, velocity: DVec3) {
        self.character.velocity += velocity;
        self.external_motion.velocity += velocity;
        self.is_disturbed = true;
    }
}

/// How commands have moved a pawn since its last step.
#[derive(Clone, Copy, Default)]
pub struct ExternalMotion {
    pub teleported: bool,
    pub velocity: DVec3,
}

/// The impulses that a character has given to props, which the next water pass applies.
#[derive(Clone, Default)]
pub struct PropLoads(pub Vec<Load>);
