//! The preset that a tuning is nearest to, and what differs from it.

use egui::{RichText, Ui};

use crate::property::{Path, Value};
use crate::scene::{Preset, Scene};
use crate::ui::widgets::menu::menu;
use crate::ui::widgets::{theme, values};
use crate::workspace::{EditRequest, Workspace};

#[derive(Default)]
pub struct Baseline {
    /// Read when first needed, and again whenever the menu opens.
    presets: Vec<Preset>,
    was_open: bool,
    nearest: usize,
    /// Each with the preset's value.
    differences: Vec<(Path, Value)>,
    /// The document's revision at which they were found, and whether the nearest was looked for too.
    found: Option<(u64, bool)>,
}

fn differences(scene: &Scene, preset: &Preset) -> Option<Vec<(Path, Value)>> {
    Some(scene.changes_from(&preset.edits_for(scene)).ok()?.into_iter().map(|(path, _, value)| (path, value)).collect())
}

fn all_presets(workspace: &Workspace) -> Vec<Preset> {
    Preset::built_in()
        .into_iter()
        .chain(Preset::all_in(&Preset::folder(workspace.home())).into_iter().flatten())
        .collect()
}

impl Baseline {
    pub fn follow(&mut self, workspace: &Workspace) {
        // In the middle of a drag, the preset stays the one that it started from.
        let (scene, is_settled) = (workspace.scene(), !workspace.document().is_in_gesture());
        if self.found.replace((workspace.document().revision(), is_settled)) == self.found {
            return;
        }
        if self.presets.is_empty() {
            self.presets = all_presets(workspace);
        }
        let tuning = Scene {
            world: scene.world.clone(),
            character: scene.character.clone(),
            camera: scene.camera.clone(),
            ..Scene::default()
        };
        // Of two that are as near, the one in use, and then the one that sets more.
        let distance = |index: usize| {
            let preset = &self.presets[index];
            let count = differences(&tuning, preset).map_or(usize::MAX, |found| found.len());
            (count, index != self.nearest, std::cmp::Reverse(preset.edits_for(&tuning).len()))
        };
        if is_settled {
            self.nearest = (0..self.presets.len()).min_by_key(|index| distance(*index)).unwrap_or(0);
        }
        self.differences = differences(&tuning, &self.presets[self.nearest]).unwrap_or_default();
    }

    /// The preset's name and its value, if the property at `path` has another.
    pub fn differing(&self, path: &Path) -> Option<(&str, &Value)> {
        self.differences
            .iter()
            .find(|(other, _)| other == path)
            .map(|(_, value)| (&*self.presets[self.nearest].name, value))
    }

    /// Choosing one applies it at once, as one step that can be undone.
    pub fn show(&mut self, ui: &mut Ui, workspace: &Workspace) {
        ui.horizontal(|ui| {
            ui.strong("Start from");
            let (mut chosen, mut is_open) = (None, false);
            menu(ui, &format!("{} ⏷", values::sentence_case(&self.presets[self.nearest].name)), |ui| {
                is_open = true;
                egui::ScrollArea::vertical().max_height(560.0).show(ui, |ui| {
                    for (index, preset) in self.presets.iter().enumerate() {
                        if ui.button(values::sentence_case(&preset.name)).on_hover_text(&preset.notes).clicked() {
                            chosen = Some(index);
                            ui.close_menu();
                        }
                    }
                });
            });
            if let Some(index) = chosen {
                let preset = &self.presets[index];
                workspace
                    .send(EditRequest::Act(format!("applying {}", preset.name), preset.edits_for(workspace.scene())));
                self.nearest = index;
            }
            if !std::mem::replace(&mut self.was_open, is_open) && is_open {
                self.presets = all_presets(workspace);
                (self.nearest, self.found) = (self.nearest.min(self.presets.len() - 1), None);
            }
            if !self.differences.is_empty() {
                let count = self.differences.len();
                ui.label(RichText::new(format!("with {count} changed")).color(theme::WARNING))
                    .on_hover_text("Their names are amber.");
            }
        });
    }
}
