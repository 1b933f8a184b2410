//! The components that hold the character's model and the user's sound files. Only the renderer and the audio read
//! them.

use std::sync::Arc;

use crate::geometry::Rig;
use crate::import::Waveform;
use crate::scene::{BuiltInModel, CLIP_ROLES, FigureSettings};

/// What the character is drawn as.
#[derive(Default)]
pub struct CharacterModel {
    pub settings: FigureSettings,
    /// The user's rig. Without one, the built-in figure is drawn.
    pub rig: Option<Arc<Rig>>,
    /// The index of the rig's animation clip for each role, such as walking or diving.
    pub clips: [Option<usize>; CLIP_ROLES],
}

#[derive(Default)]
pub struct SoundBank {
    pub volume: f64,
    /// For each built-in sound, the user's recording that replaces it.
    pub recordings: Vec<Option<Arc<Waveform>>>,
}

impl CharacterModel {
    /// Whether the character is drawn as the built-in fish.
    pub fn is_fish(&self) -> bool {
        self.rig.is_none() && self.settings.model == BuiltInModel::Fish
    }
}
