//! What the window shows of the scripts that are running.

use std::sync::Arc;

use hecs::Ref;

use crate::property::{Edit, Path, Value};
use crate::scene::{Assets, Collection, Command, ObjectId};
use crate::script::{HelixValue, ScriptError, SensedCharacter};
use crate::sim::World;
use crate::sim::components::Script;

/// The breath that a script is holding.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct HeldBreath {
    /// The seconds for which it has been held.
    pub held: f64,
    /// The seconds that a full meter stands for.
    pub capacity: f64,
}

#[derive(Clone, Copy)]
pub struct ScriptsView<'a>(pub(in crate::sim) &'a World);

impl<'a> ScriptsView<'a> {
    fn each(self) -> impl Iterator<Item = Ref<'a, Script>> {
        self.0.entities.of(Collection::Scripts)
    }

    /// How strongly scripts tint the view, from 0 to 1.
    pub fn overlay(self) -> f64 {
        self.each().map(|script| script.last.progress.overlay).fold(0.0, f64::max)
    }

    pub fn breath(self) -> Option<HeldBreath> {
        self.each().find_map(|script| {
            let progress = &script.last.progress;
            Some(HeldBreath { held: progress.breath_held?, capacity: progress.breath_capacity })
        })
    }

    /// Hands over the name and value of each point that scripts plotted in the last tick.
    pub fn for_each_plot(self, mut plot: impl FnMut(&str, f64)) {
        for script in self.each() {
            for (name, value) in &script.last.plots {
                plot(name, *value);
            }
        }
    }

    /// The name and fraction of each meter that scripts showed in the last tick.
    pub fn meters(self) -> Vec<(String, f64)> {
        self.each().flat_map(|script| script.last.meters.clone()).collect()
    }

    /// The name of each script that came from a file, and what the file held when it started.
    pub fn file_texts(self) -> impl Iterator<Item = (Arc<str>, Arc<String>)> {
        self.each().filter_map(|script| Some((script.id.clone(), script.file_text.clone()?)))
    }

    /// The sum of `measure` over the scripts' memories.
    pub fn sum_over_memories(self, measure: fn(&Value) -> usize) -> usize {
        self.each().map(|script| measure(script.last.memory.value())).sum()
    }

    /// Why the script `name` is stopped, if it is.
    pub fn error(self, name: &str) -> Option<ScriptError> {
        self.0.entities.get::<Script>(&ObjectId::new(Collection::Scripts, name))?.program.as_ref().err().cloned()
    }

    /// The command that restarts the scripts whose files have changed, if any have. It is an edit
    /// like any other, so that a recording restarts them at the same tick.
    pub fn reload(self, assets: &Assets) -> Option<Command> {
        let restart = |script: Ref<'_, Script>| {
            let file = &self.0.scene.scripts.find(&script.id)?.file;
            let has_changed = !file.is_empty() && assets.text(file).ok() != script.file_text;
            has_changed.then(|| Edit::set(Path::new(["scripts", &script.id, "file"]), file.as_str()))
        };
        let edits: Vec<Edit> = self.each().filter_map(restart).collect();
        (!edits.is_empty()).then_some(Command::Edit(edits))
    }

    /// The name of each HELIX function, with what it returns now.
    pub fn helix_values(self) -> Vec<(&'static str, HelixValue)> {
        self.with_sensed(|sensed| sensed.map(|sensed| sensed.helix_values()).unwrap_or_default())
    }

    pub(in crate::sim) fn with_sensed<T>(self, read: impl FnOnce(Option<SensedCharacter<'_>>) -> T) -> T {
        let player = self.0.player();
        let water = &self.0.environment.water;
        read(player.as_ref().map(|player| SensedCharacter {
            character: &player.character,
            settings: &player.settings,
            water,
        }))
    }
}

impl World {
    pub fn scripts(&self) -> ScriptsView<'_> {
        ScriptsView(self)
    }
}
