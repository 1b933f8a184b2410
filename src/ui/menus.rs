//! The menu bar.

use egui::{Align, Button, Context, Id, Layout, Order, RichText, TopBottomPanel, Ui};

use super::actions::Action;
use super::file_purpose::Purpose;
use super::shortcuts::Shortcut;
use super::{Interface, Panel, add, theme, widgets};
use crate::render::Quality;
use crate::scene::{Collection, example_names};
use crate::workspace::{Intent, Workspace};

/// Names the last pass in which a menu was open, in egui's memory.
const LAST_OPEN: &str = "last_open_menu";

/// A menu's item. Choosing it closes the menu.
pub fn item(ui: &mut Ui, label: &str, keys: &str, enabled: bool) -> bool {
    let chosen = ui.add_enabled(enabled, Button::new(label).shortcut_text(keys)).clicked();
    if chosen {
        ui.close_menu();
    }
    chosen
}

pub fn menu(ui: &mut Ui, title: &str, contents: impl FnOnce(&mut Ui)) {
    ui.menu_button(title, |ui| {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        contents(ui);
        // egui closes a menu only while the button is down, and so misses a click within one frame.
        let pass = ui.ctx().cumulative_pass_nr();
        ui.data_mut(|data| data.insert_temp(Id::new(LAST_OPEN), pass));
        let was_open = ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or(ui.id(), 0), pass)) + 1 == pass;
        let click = ui.input(|input| {
            input.pointer.interact_pos().filter(|_| input.pointer.any_click() && input.pointer.any_pressed())
        });
        if was_open
            && click.is_some_and(|at| ui.ctx().layer_id_at(at).is_none_or(|layer| layer.order != Order::Foreground))
        {
            ui.close_menu();
        }
    });
}

/// In this pass or the last.
pub fn is_any_open(context: &Context) -> bool {
    let last_open: Option<u64> = context.data(|data| data.get_temp(Id::new(LAST_OPEN)));
    last_open.is_some_and(|pass| pass + 1 >= context.cumulative_pass_nr())
}

impl Interface {
    pub(super) fn menu_bar(&mut self, context: &Context, workspace: &mut Workspace) {
        TopBottomPanel::top("menu").show(context, |ui| {
            egui::menu::bar(ui, |ui| {
                menu(ui, "File", |ui| self.file_menu(ui, workspace));
                menu(ui, "Edit", |ui| self.edit_menu(ui, workspace));
                menu(ui, "Add", |ui| self.add_menu(ui, workspace));
                menu(ui, "View", |ui| self.view_menu(ui, workspace));
                menu(ui, "Examples", |ui| examples_menu(ui, workspace));
                ui.separator();
                let is_building = self.view.editor.is_building();
                self.action_button(ui, workspace, Action::Pointer, "Play", self.playing);
                self.action_button(ui, workspace, Action::Build, "Build", is_building);
                ui.separator();
                self.transport(ui, workspace);
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| title(ui, workspace));
            });
        });
    }

    fn action_button(&mut self, ui: &mut Ui, workspace: &mut Workspace, action: Action, label: &str, lit: bool) {
        let hint = format!("{} ({})", action.about().0, action.key(&workspace.preferences));
        if ui.selectable_label(lit, label).on_hover_text(hint).clicked() {
            self.run_action(action, workspace);
        }
    }

    fn transport(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        let (paused, speed) = (workspace.playback.paused, workspace.playback.speed);
        self.action_button(ui, workspace, Action::Pause, "⏸ Pause", paused);
        self.action_button(ui, workspace, Action::Step, "Step", false);
        menu(ui, &format!("Speed {speed}×"), |ui| {
            for speed in [0.1, 0.25, 0.5, 1.0, 2.0] {
                if item(ui, &format!("{speed}×"), "", true) {
                    workspace.playback.speed = speed;
                }
            }
        });
        self.action_button(ui, workspace, Action::Retry, "Retry", false);
        self.action_button(ui, workspace, Action::Respawn, "Respawn", false);
        self.action_button(ui, workspace, Action::Restart, "Restart", false);
    }

    fn shortcut_item(
        &mut self,
        ui: &mut Ui,
        workspace: &mut Workspace,
        label: &str,
        shortcut: Shortcut,
        enabled: bool,
    ) {
        if item(ui, label, &shortcut.text(), enabled) {
            self.run_shortcut(shortcut, workspace);
        }
    }

    pub(super) fn picker_item(&mut self, ui: &mut Ui, workspace: &Workspace, label: &str, purpose: Purpose) {
        if item(ui, label, "", true) {
            self.picker.open(purpose, workspace);
        }
    }

    fn file_menu(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        self.shortcut_item(ui, workspace, "New", Shortcut::New, true);
        self.shortcut_item(ui, workspace, "Open…", Shortcut::Open, true);
        if item(ui, "Open from Saves…", "", true) {
            self.picker.open_in_app(Purpose::Open, workspace.home().to_owned(), String::new());
        }
        ui.add_enabled_ui(!workspace.preferences.recent_files.is_empty(), |ui| {
            menu(ui, "Open Recent", |ui| {
                let chosen = workspace
                    .preferences
                    .recent_files
                    .iter()
                    .filter(|path| item(ui, &path.display().to_string(), "", true))
                    .last();
                chosen.cloned().into_iter().for_each(|path| workspace.request(Intent::Open(path)));
            });
        });
        ui.separator();
        self.shortcut_item(ui, workspace, "Save", Shortcut::Save, true);
        self.shortcut_item(ui, workspace, "Save As…", Shortcut::SaveAs, true);
        self.shortcut_item(ui, workspace, "Save Moment…", Shortcut::SaveMoment, true);
        self.picker_item(ui, workspace, "Save Recording…", Purpose::SaveRecording);
        ui.separator();
        self.picker_item(ui, workspace, "Import Tuning…", Purpose::ImportTuning);
        self.export_menu(ui, workspace);
        ui.separator();
        self.shortcut_item(ui, workspace, "Quit", Shortcut::Quit, true);
    }

    fn edit_menu(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        let (undo, redo) = workspace.history_labels();
        let steps = [("Undo", undo, Shortcut::Undo), ("Redo", redo, Shortcut::Redo)];
        for (label, enabled, shortcut) in steps
            .map(|(verb, step, shortcut)| (format!("{verb} {}", step.unwrap_or_default()), step.is_some(), shortcut))
        {
            self.shortcut_item(ui, workspace, &label, shortcut, enabled);
        }
        ui.separator();
        let selection = workspace.selection.clone();
        self.shortcut_item(
            ui,
            workspace,
            "Duplicate",
            Shortcut::Duplicate,
            selection.as_ref().is_some_and(|id| id.collection.holds_many()),
        );
        if item(ui, "Delete", "Del", selection.as_ref().is_some_and(Workspace::can_delete)) {
            selection.iter().for_each(|id| workspace.delete(id));
        }
        ui.separator();
        if item(ui, "Keys and Buttons…", "", true) {
            self.bindings.open = true;
        }
    }

    fn add_menu(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        for (label, kind) in add::SKETCHES {
            if item(ui, &format!("Draw {label}"), "", true) {
                self.view.editor.begin_sketch(kind);
            }
        }
        ui.separator();
        add::items(ui, workspace, self.view.spawn_point());
        ui.separator();
        if item(ui, "Props from the Palette…", "", true) {
            self.palette.open = true;
        }
        self.picker_item(ui, workspace, "Solid from glTF…", Purpose::ImportMesh(Collection::Solids));
        self.picker_item(ui, workspace, "Prop from glTF…", Purpose::ImportMesh(Collection::Props));
        self.picker_item(ui, workspace, "Terrain from Height Map…", Purpose::ImportHeightMap);
    }

    fn view_menu(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        for &panel in Panel::ALL {
            let mut open = panel.is_open(workspace);
            if ui.checkbox(&mut open, panel.label()).changed() {
                panel.set_open(workspace, open);
            }
        }
        ui.separator();
        let preferences = &mut workspace.preferences;
        menu(ui, &format!("Quality: {}", self.quality.map_or("", Quality::name)), |ui| {
            ui.radio_value(&mut preferences.quality, None, "automatic");
            for name in Quality::NAMES {
                ui.radio_value(&mut preferences.quality, Some((*name).to_owned()), *name);
            }
        });
        menu(ui, "Interface Scale", |ui| {
            ui.radio_value(&mut preferences.interface_scale, None, "automatic");
            for scale in [0.85, 1.0, 1.25, 1.5, 2.0] {
                ui.radio_value(&mut preferences.interface_scale, Some(scale), format!("{:.0}%", scale * 100.0));
            }
        });
        ui.separator();
        for action in [Action::Camera, Action::Screenshot] {
            if item(ui, action.about().0, &action.key(&workspace.preferences), true) {
                self.run_action(action, workspace);
            }
        }
    }
}

fn examples_menu(ui: &mut Ui, workspace: &mut Workspace) {
    let mut list = |ui: &mut Ui, scripted: bool| {
        for name in example_names().into_iter().filter(|name| name.starts_with("script_") == scripted) {
            if item(ui, &widgets::sentence_case(name.trim_start_matches("script_")), "", true) {
                workspace.request(Intent::Example(name));
            }
        }
    };
    list(ui, false);
    menu(ui, "Scripts", |ui| list(ui, true));
}

fn title(ui: &mut Ui, workspace: &Workspace) {
    // In a blind trial it would tell which side is the saved one.
    if workspace.is_modified() && workspace.blind.is_none() {
        ui.label(RichText::new("• modified").color(theme::WARNING));
    }
    let place = workspace.path().map_or("Not saved to a file yet".to_owned(), |path| path.display().to_string());
    ui.add(egui::Label::new(RichText::new(workspace.title()).strong()).truncate()).on_hover_text(place);
}
