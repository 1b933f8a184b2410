//! `Tuning`: a stored copy of the character's and the camera's settings, without where the character is.

use crate::camera::CameraSettings;
use crate::character::CharacterSettings;
use crate::property::{Objects, tunables};

tunables! {
    pub struct Tuning {
        /// Whether it races as a ghost, and shows in the plots.
        ghost: bool = true;
        /// As the scene's `preset`.
        preset: String = String::new();
        /// As the scene's `[character]`. Where it starts is ignored.
        character: CharacterSettings = CharacterSettings::default();
        /// As the scene's `[camera]`.
        camera: CameraSettings = CameraSettings::default();
        /// The values of scripts' parameters, by script and name.
        parameters: Objects<Objects<f64>> = Objects::default();
    }
}
