//! The Compare tab, for comparing tunings (sets of swim settings): previewing presets, pinning tunings to race as
//! ghosts, swapping between A and B, and previewing a network client's clock error.

use egui::{Button, Grid, RichText, ScrollArea, Slider, TextEdit, Ui};

use crate::lab::MAX_TAKE_SECONDS;
use crate::property::{Edit, Path};
use crate::scene::label_of;
use crate::scene::{Preset, Tuning};
use crate::ui::dialogs::file_picker::FilePicker;
use crate::ui::dialogs::file_purpose::FilePurpose;
use crate::ui::input::actions::{Action, Bindable};
use crate::ui::widgets::menu::{item, menu};
use crate::ui::widgets::{theme, values};
use crate::workspace::{
    CompareRequest, EditRequest, LabRequest, Receipt, Request, TrialRequest, TuningSide, Workspace,
};

#[derive(Default)]
pub struct Compare {
    /// The presets are read when first shown, and again after one is saved.
    presets: Option<Vec<Preset>>,
    new_name: String,
    saving: Option<Receipt>,
}

impl Compare {
    pub fn show(&mut self, ui: &mut Ui, workspace: &Workspace, picker: &mut FilePicker) {
        if workspace.visible().trial.is_some() {
            ui.weak("A blind trial is under way. Its buttons are on the right.");
            return;
        }
        if workspace.scene().character.is_none() {
            ui.weak("The scene has no character to tune.");
            return;
        }
        ui.add_space(3.0);
        ui.columns(3, |columns| {
            let scroll = |name: &str| ScrollArea::both().id_salt(name).auto_shrink(false);
            scroll("presets").show(&mut columns[0], |ui| {
                // A column justifies its text.
                ui.vertical(|ui| self.preset_section(ui, workspace, picker));
            });
            scroll("ghosts").show(&mut columns[1], |ui| {
                ghosts_section(ui, workspace);
                ui.separator();
                self.save_preset(ui, workspace);
            });
            scroll("sides").show(&mut columns[2], |ui| {
                a_and_b_section(ui, workspace);
                ui.separator();
                network_section(ui, workspace);
            });
        });
    }

    fn preset_section(&mut self, ui: &mut Ui, workspace: &Workspace, picker: &mut FilePicker) {
        let presets = self.presets.get_or_insert_with(|| {
            let mut presets = Preset::offered();
            for own in Preset::all_in(&Preset::folder(workspace.home())) {
                match own {
                    Ok(preset) => presets.push(preset),
                    Err(error) => workspace.send(Request::warn(error.context("Skipped a preset"))),
                }
            }
            presets
        });
        ui.horizontal(|ui| {
            ui.strong("Preset");
            menu(
                ui,
                &format!(
                    "{} ⏷",
                    workspace
                        .comparison()
                        .preset
                        .as_ref()
                        .map_or("Choose".to_owned(), |preset| values::sentence_case(&preset.name))
                ),
                |ui| {
                    for preset in presets.iter() {
                        if item(ui, &values::sentence_case(&preset.name), "", true) {
                            workspace.send(CompareRequest::PreviewPreset(preset.clone()));
                        }
                    }
                    ui.separator();
                    if item(ui, "From a file…", "", true) {
                        picker.open(FilePurpose::ImportTuning, workspace);
                    }
                },
            );
        });
        if let Some(preset) = &workspace.comparison().preset {
            preview(ui, workspace, preset);
        }
    }

    fn save_preset(&mut self, ui: &mut Ui, workspace: &Workspace) {
        ui.horizontal(|ui| {
            ui.add(TextEdit::singleline(&mut self.new_name).hint_text("Name").desired_width(90.0));
            if ui.button("Save as preset").clicked() {
                self.saving = Some(workspace.ask(CompareRequest::SavePreset(self.new_name.trim().to_owned())));
            }
        });
        if self.saving.take_if(|receipt| receipt.has_worked() == Some(true)).is_some() {
            self.presets = None;
            self.new_name.clear();
        }
    }
}

pub fn swap_button(ui: &mut Ui, workspace: &Workspace) {
    if ui.button(format!("Swap ({})", Action::Swap.key(workspace.preferences()))).clicked() {
        workspace.send(CompareRequest::Swap);
    }
}

fn a_and_b_section(ui: &mut Ui, workspace: &Workspace) {
    ui.strong(format!("A and B: {} is in use", workspace.visible().side_name));
    ui.horizontal_wrapped(|ui| {
        swap_button(ui, workspace);
        let blind = ui.add_enabled(TuningSide::has_other(workspace.scene()), Button::new("Blind trial"));
        if blind.on_disabled_hover_text("First swap, or make a preset the other side.").clicked() {
            workspace.send(TrialRequest::Start(ui.input(|input| input.time.to_bits())));
        }
    });
    if let Some(result) = &workspace.comparison().last_trial {
        ui.label(format!("In the last trial, {result}."));
    }
}

/// Shows what the preset would change, before it is applied.
fn preview(ui: &mut Ui, workspace: &Workspace, preset: &Preset) {
    let edits = preset.edits_to_start_from(workspace.scene());
    let changes = workspace.scene().changes_from(&preset.edits_for(workspace.scene()));
    ui.horizontal_wrapped(|ui| {
        if ui.add_enabled(changes.as_ref().is_ok_and(|changes| !changes.is_empty()), Button::new("Apply")).clicked() {
            workspace.send(EditRequest::Commit(format!("applying {}", preset.name), edits.clone()));
        }
        let tuning = workspace.scene().edited(&edits).ok().as_ref().and_then(Tuning::of).map(Box::new);
        if ui.button("Race it").on_hover_text("Pin it as a ghost").clicked()
            && let Some(tuning) = &tuning
        {
            workspace.send(CompareRequest::Pin(preset.name.clone(), tuning.clone()));
        }
        if ui.button(format!("Make it {}", TuningSide::in_use(workspace.scene()).other().name())).clicked()
            && let Some(tuning) = tuning
        {
            workspace.send(CompareRequest::SetOtherSide(tuning));
        }
    });
    ui.label(RichText::new(&preset.notes).small().color(theme::FAINT));
    if let Some(warning) = preset.warning_for(workspace.scene()) {
        theme::warning(ui, &warning);
    }
    match changes {
        Err(diagnostic) => {
            ui.colored_label(theme::ERROR, diagnostic.to_string());
        }
        Ok(changes) if changes.is_empty() => {
            ui.weak("It would change nothing.");
        }
        Ok(mut changes) => {
            changes.sort_by_cached_key(|(path, ..)| path[0] != "character");
            Grid::new("changes").spacing([8.0, 0.0]).min_row_height(13.0).show(ui, |ui| {
                for heading in ["", "Now", "Preset"] {
                    ui.label(RichText::new(heading).small().strong());
                }
                ui.end_row();
                for (path, old, new) in changes {
                    ui.label(RichText::new(label_of(&path)).small());
                    ui.label(RichText::new(values::in_words(&old)).small().color(theme::FAINT));
                    ui.label(RichText::new(format!("⏵ {}", values::in_words(&new))).small().color(theme::ACCENT));
                    ui.end_row();
                }
            });
        }
    }
}

fn ghosts_section(ui: &mut Ui, workspace: &Workspace) {
    ui.horizontal(|ui| {
        ui.strong("Ghosts");
        if ui
            .button("Pin this tuning")
            .on_hover_text("Keeps it in the scene, and races it over your last seconds of play.")
            .clicked()
            && let Some(tuning) = Tuning::of(workspace.scene())
        {
            workspace.send(CompareRequest::Pin("pin".to_owned(), tuning.into()));
        }
    });
    ui.horizontal(|ui| {
        ui.label("Replay the last");
        let mut seconds = workspace.preferences().ghost_seconds;
        ui.spacing_mut().slider_width = 70.0;
        if ui.add(Slider::new(&mut seconds, 2.0..=MAX_TAKE_SECONDS).step_by(0.5).suffix(" s")).changed() {
            workspace.send(Request::prefer(move |preferences| preferences.ghost_seconds = seconds));
        }
    });
    for (index, (name, tuning)) in workspace.scene().tunings.iter().enumerate() {
        let path = Path::new(["tunings", name]);
        ui.horizontal(|ui| {
            let is_planned =
                workspace.scene().playtest.as_ref().is_some_and(|plan| plan.tunings.iter().any(|it| **it == **name));
            let forget = ui.add_enabled(!is_planned, Button::new("🗙").small()).on_hover_text("Forget it");
            if forget.on_disabled_hover_text("First take it out of the playtest's plan.").clicked() {
                workspace.send(EditRequest::Commit(format!("forgetting {name}"), vec![Edit::delete(path.clone())]));
            }
            if ui.small_button("Use").on_hover_text("Make it the scene's tuning").clicked() {
                workspace.send(EditRequest::Commit(format!("using {name}"), tuning.edits_for(workspace.scene())));
            }
            let mut races = tuning.ghost;
            if ui.checkbox(&mut races, RichText::new(&**name).color(theme::pin_color(index))).changed() {
                workspace.send(EditRequest::Edit(vec![Edit::set(path.join("ghost"), races)]));
            }
        });
    }
}

fn network_section(ui: &mut Ui, workspace: &Workspace) {
    let lab = workspace.lab();
    let mut on = lab.clock_offset.is_some();
    let help = "A ghost whose water clock is off, as a client's may be. It shows how tall waves can be before client and server drift apart.";
    if ui.checkbox(&mut on, RichText::new("Network preview").strong()).on_hover_text(help).changed() {
        workspace.send(LabRequest::OffsetClock(on.then_some(0.1)));
    }
    let Some(offset) = lab.clock_offset else { return };
    let mut milliseconds = (offset * 1000.0).round();
    if ui.add(Slider::new(&mut milliseconds, -500.0..=500.0).step_by(10.0).suffix(" ms")).changed() {
        workspace.send(LabRequest::OffsetClock(Some(milliseconds / 1000.0)));
    }
    if let Some((gap, disagreement)) = lab.ghosts.drift {
        ui.label(format!("Surfaces up to {:.1} cm apart", gap * 100.0));
        ui.label(format!("Disagree on swimming for {disagreement:.2} s"));
    }
}
