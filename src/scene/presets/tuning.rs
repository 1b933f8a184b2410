//! Extracts a tuning from a scene, and builds the edits that apply one to a scene. A tuning is the settings that decide
//! the feel: those of the character and the camera, and scripts' parameters.

use std::sync::Arc;

use crate::camera::CameraSettings;
use crate::character::CharacterSettings;
use crate::property::{Edit, Field, Objects, Path, Value};
use crate::scene::model::tuning::Tuning;
use crate::scene::{Scene, ScriptSettings};

/// The character's properties that say where it is rather than how it moves.
const PLACEMENT_KEYS: &[&str] =
    &["enabled", "position", "look", "facing", "velocity", "respawn_point", "state", "memory"];

impl Tuning {
    /// The scene's current tuning, or `None` if it has no character.
    pub fn of(scene: &Scene) -> Option<Self> {
        let mut bare =
            Scene { character: scene.character.as_ref().map(|_| CharacterSettings::default()), ..Scene::default() };
        bare.apply(&applicable_edits(&tuning_edits(scene), &bare)).ok()?;
        Some(Self {
            ghost: true,
            preset: scene.preset.clone(),
            character: bare.character?,
            camera: bare.camera,
            parameters: parameters_of(scene),
        })
    }

    /// The edits that give `scene` this tuning.
    pub fn edits_for(&self, scene: &Scene) -> Vec<Edit> {
        let mut edits =
            applicable_edits(&edits_of(&Some(self.character.clone()), &self.camera, &self.parameters), scene);
        edits.push(Edit::set("preset", self.preset.as_str()));
        edits
    }
}

fn parameters_of(scene: &Scene) -> Objects<Objects<f64>> {
    let values =
        |script: &Arc<ScriptSettings>| script.parameters.iter().map(|(name, it)| (name.clone(), it.value)).collect();
    let scripts = scene.scripts.iter().filter(|(_, script)| script.parameters.len() > 0);
    scripts.map(|(id, script)| (id.clone(), values(script))).collect()
}

/// Whether the property at `path` is part of a tuning, and not of the level.
pub fn is_tuning(path: &Path) -> bool {
    match path.keys().as_slice() {
        ["character", key, ..] => !PLACEMENT_KEYS.contains(key),
        ["camera" | "controls", key, ..] => *key != "memory",
        ["scripts", _, "parameters", _, "value"] => true,
        _ => false,
    }
}

/// Whether `scene` has what `edit` sets. A tuning from another scene may hold parameters of scripts that it lacks.
pub fn can_apply(edit: &Edit, scene: &Scene) -> bool {
    edit.path[0] != "scripts" || scene.value_at(&edit.path).is_ok()
}

pub fn applicable_edits(edits: &[Edit], scene: &Scene) -> Vec<Edit> {
    edits.iter().filter(|edit| can_apply(edit, scene)).cloned().collect()
}

/// Appends one edit for each single value in `value`.
pub fn append_leaf_edits(path: Path, value: &Value, edits: &mut Vec<Edit>) {
    match value {
        Value::Table(table) => {
            for (key, value) in table.iter() {
                append_leaf_edits(path.join(key), value, edits);
            }
        }
        value => edits.push(Edit::set(path, value.clone())),
    }
}

/// The edits that give a scene this one's tuning: every tunable of its character and camera, and its scripts' parameters.
pub fn tuning_edits(scene: &Scene) -> Vec<Edit> {
    edits_of(&scene.character, &scene.camera, &parameters_of(scene))
}

fn edits_of(
    character: &Option<CharacterSettings>,
    camera: &CameraSettings,
    parameters: &Objects<Objects<f64>>,
) -> Vec<Edit> {
    let mut edits = Vec::new();
    append_leaf_edits(Path::new(["character"]), &character.to_value(), &mut edits);
    append_leaf_edits(Path::new(["camera"]), &camera.to_value(), &mut edits);
    edits.retain(|edit| is_tuning(&edit.path));
    for (script, values) in parameters.iter() {
        for (name, value) in values.iter() {
            edits.push(Edit::set(Path::new(["scripts", script, "parameters", name, "value"]), **value));
        }
    }
    edits
}
