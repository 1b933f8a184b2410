//! `Tuning`: a named copy of the character's and the camera's settings that a scene stores, so that different feels can
//! be compared.

use crate::camera::CameraSettings;
use crate::character::CharacterSettings;
use crate::property::{Objects, tunables};

tunables! {
    pub struct Tuning {
        /// When on, the tuning is shown as a ghost that replays the player's input, and in the plots.
        ghost: bool = true;
        /// The preset that this tuning started from.
        preset: String = String::new();
        /// The character's settings, as in the scene's `[character]`. Its starting position is ignored.
        character: CharacterSettings = CharacterSettings::default();
        /// The camera's settings, as in the scene's `[camera]`.
        camera: CameraSettings = CameraSettings::default();
        /// The values of scripts' parameters, by script and name.
        parameters: Objects<Objects<f64>> = Objects::default();
    }
}
