//! Finds the settings that a swimmer's `tuning` names: one of the scene's stored tunings, or a built-in preset.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use super::preset::{DEEP_WATER_RULE, Preset};
use crate::character::CharacterSettings;
use crate::property::{Diagnostic, unknown_key};
use crate::scene::Scene;

/// The character that each built-in preset gives, and the default one under the empty name.
static BUILT_IN: LazyLock<BTreeMap<String, CharacterSettings>> = LazyLock::new(|| {
    let bare = Scene { character: Some(CharacterSettings::default()), ..Scene::default() };
    let mut all = BTreeMap::from([(String::new(), CharacterSettings::default())]);
    for preset in Preset::built_in() {
        let tuned = bare.edited(&preset.edits_for(&bare)).expect("the built-in presets are valid");
        all.extend(tuned.character.map(|character| (preset.name, character)));
    }
    all
});

impl Scene {
    /// The names that are offered for a swimmer's `tuning`.
    pub fn tuning_names(&self) -> Vec<&str> {
        let mut names: Vec<&str> = BUILT_IN.keys().map(String::as_str).collect();
        names.retain(|name| self.tunings.find(name).is_none() && *name != DEEP_WATER_RULE);
        names.extend(self.tunings.ids().map(AsRef::as_ref));
        names
    }

    pub fn named_tuning(&self, name: &str) -> Result<&CharacterSettings, Diagnostic> {
        let stored = self.tunings.find(name).map(|tuning| &tuning.character);
        stored
            .or_else(|| BUILT_IN.get(name))
            .ok_or_else(|| unknown_key(&format!("tuning or built-in preset as \"{name}\""), name, self.tuning_names()))
    }
}
