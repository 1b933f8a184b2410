//! A tuning: how the character moves and is seen, apart from where it is.

use crate::character::CharacterSettings;
use crate::property::{Edit, Field, Path, Value, tunables};
use crate::scene::{CameraSettings, Scene};

/// The character's properties that say where it is rather than how it moves.
const PLACEMENT: &[&str] = &["enabled", "position", "look", "facing", "velocity", "state", "memory"];

tunables! {
    pub struct Tuning {
        /// Whether it races as a ghost, and shows in the plots.
        ghost: bool = true;
        /// As the scene's `[character]`. Where it starts is ignored.
        character: CharacterSettings = CharacterSettings::default();
        /// As the scene's `[camera]`.
        camera: CameraSettings = CameraSettings::default();
    }
}

impl Tuning {
    /// `None` for a scene without a character.
    pub fn of(scene: &Scene) -> Option<Self> {
        let mut bare =
            Scene { character: scene.character.as_ref().map(|_| CharacterSettings::default()), ..Scene::default() };
        bare.apply(&tuning_edits(scene)).ok()?;
        Some(Self { ghost: true, character: bare.character?, camera: bare.camera })
    }

    /// The edits that give a scene this tuning.
    pub fn edits(&self) -> Vec<Edit> {
        tuning_edits(&Scene {
            character: Some(self.character.clone()),
            camera: self.camera.clone(),
            ..Scene::default()
        })
    }
}

pub fn is_tuning(path: &Path) -> bool {
    match path.keys().as_slice() {
        ["character", key, ..] => !PLACEMENT.contains(key),
        ["camera" | "controls", _] => true,
        _ => false,
    }
}

/// Appends one edit for each single value in `value`.
pub fn leaves(path: Path, value: &Value, edits: &mut Vec<Edit>) {
    match value {
        Value::Table(table) => table.iter().for_each(|(key, value)| leaves(path.join(key), value, edits)),
        value => edits.push(Edit::set(path, value.clone())),
    }
}

/// The edits that give any scene this one's tuning: every tunable of its character and camera.
pub fn tuning_edits(scene: &Scene) -> Vec<Edit> {
    let mut edits = Vec::new();
    leaves(Path::new(["character"]), &scene.character.to_value(), &mut edits);
    leaves(Path::new(["camera"]), &scene.camera.to_value(), &mut edits);
    edits.retain(|edit| is_tuning(&edit.path));
    edits
}
