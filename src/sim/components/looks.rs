//! How the run looks and sounds. No system reads these.

use std::sync::Arc;

use crate::geometry::Rig;
use crate::scene::{CLIP_ROLES, FigureSettings, Waveform};

/// What the character is drawn as.
#[derive(Default)]
pub struct CharacterModel {
    pub settings: FigureSettings,
    /// With none, it is the built-in figure.
    pub rig: Option<Arc<Rig>>,
    /// The rig's clip for each role.
    pub clips: [Option<usize>; CLIP_ROLES],
}

#[derive(Default)]
pub struct SoundBank {
    pub volume: f64,
    /// For each sound's name, what replaces it.
    pub recordings: Vec<Option<Arc<Waveform>>>,
}
