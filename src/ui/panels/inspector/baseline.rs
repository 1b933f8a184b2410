//! The inspector's "Start from" menu, which applies a preset of swim settings. It also tracks which properties now
//! differ from that preset, so that they can be highlighted.

use egui::{RichText, Ui};

use crate::property::{Path, Value};
use crate::scene::{Preset, Scene, label_of};
use crate::ui::widgets::menu::menu;
use crate::ui::widgets::{theme, values};
use crate::workspace::{EditRequest, Workspace};

/// The preset of a scene that names none.
const DEFAULT_PRESET: &str = "default";

#[derive(Default)]
pub struct Baseline {
    /// The presets are read when first needed, and again whenever the menu opens.
    presets: Vec<Preset>,
    was_open: bool,
    name: String,
    /// The properties that differ, each with the preset's value. There are none if the preset is not on this computer.
    differences: Vec<(Path, Value)>,
    /// The document's revision at which they were found.
    revision: Option<u64>,
}

fn differences(scene: &Scene, preset: &Preset) -> Option<Vec<(Path, Value)>> {
    Some(scene.changes_from(&preset.edits_for(scene)).ok()?.into_iter().map(|(path, _, value)| (path, value)).collect())
}

fn all_presets(workspace: &Workspace) -> Vec<Preset> {
    Preset::offered()
        .into_iter()
        .chain(Preset::all_in(&Preset::folder(workspace.home())).into_iter().flatten())
        .collect()
}

impl Baseline {
    /// Finds the differences again, if the document has changed.
    pub fn update(&mut self, workspace: &Workspace) {
        let revision = Some(workspace.document().revision());
        if self.revision == revision {
            return;
        }
        self.revision = revision;
        let scene = workspace.scene();
        let name = if scene.preset.is_empty() { DEFAULT_PRESET } else { &scene.preset };
        if self.name != name {
            name.clone_into(&mut self.name);
            self.presets = all_presets(workspace);
        }
        let tuning = Scene {
            world: scene.world.clone(),
            character: scene.character.clone(),
            camera: scene.camera.clone(),
            figure: scene.figure.clone(),
            ..Scene::default()
        };
        // One of the user's presets may have the name of a built-in one.
        let named = self.presets.iter().filter(|preset| preset.name.eq_ignore_ascii_case(name));
        self.differences =
            named.filter_map(|preset| differences(&tuning, preset)).min_by_key(Vec::len).unwrap_or_default();
    }

    /// The preset's name and its value, if the property at `path` has another.
    pub fn differing(&self, path: &Path) -> Option<(&str, &Value)> {
        self.differences.iter().find(|(other, _)| other == path).map(|(_, value)| (&*self.name, value))
    }

    /// Whether anything at or below `path` differs from the preset.
    pub fn differs_within(&self, path: &Path) -> bool {
        self.differences.iter().any(|(other, _)| other.starts_with(path))
    }

    /// Shows the menu of presets. Choosing one applies it at once, as one step that can be undone.
    pub fn show(&mut self, ui: &mut Ui, workspace: &Workspace) {
        ui.horizontal(|ui| {
            ui.strong("Start from");
            let mut chosen = None;
            let mut is_open = false;
            menu(ui, &format!("{:.40} ⏷", values::sentence_case(&self.name)), |ui| {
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
                workspace.send(EditRequest::Commit(
                    format!("applying {}", preset.name),
                    preset.edits_to_start_from(workspace.scene()),
                ));
            }
            if is_open && !self.was_open {
                self.presets = all_presets(workspace);
                self.revision = None;
            }
            self.was_open = is_open;
            if !self.differences.is_empty() {
                let count = self.differences.len();
                ui.label(RichText::new(format!("with {count} changed")).color(theme::WARNING)).on_hover_ui(|ui| {
                    for (path, _) in &self.differences {
                        ui.label(label_of(path));
                    }
                    ui.weak("They and their sections are amber below.");
                });
            }
        });
    }
}
