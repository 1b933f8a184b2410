//! The menu bar, with its menus and the buttons that control playback.

use egui::{Align, Context, Layout, RichText, TopBottomPanel, Ui};
use glam::DVec3;

use super::{add_menu, export_menu};
use crate::render::Quality;
use crate::scene::{Collection, Units};
use crate::ui::dialogs::file_purpose::FilePurpose;
use crate::ui::input::actions::{Action, Bindable};
use crate::ui::input::selection_commands;
use crate::ui::input::shortcuts::Shortcut;
use crate::ui::layout::Panel;
use crate::ui::widgets::menu::{item, menu};
use crate::ui::widgets::{recent_scenes, theme, values};
use crate::water::BodyKind;
use crate::workspace::{BuildRequest, FileRequest, LeaveIntent, PlayRequest, PlaytestRequest, Request, Workspace};

/// A choice in the bar that acts on the interface, and not only on the workspace.
pub enum MenuChoice {
    Shortcut(Shortcut),
    Action(Action),
    ChooseFile(FilePurpose),
    OpenSaves,
    Bindings,
    Palette,
    Plan,
    Guide,
    Gallery,
    /// The manual, at the page with this file name.
    Manual(&'static str),
    Draw(BodyKind),
}

/// What the bar shows of the rest of the interface.
pub struct MenuState {
    pub is_playing: bool,
    pub is_building: bool,
    pub quality: Option<Quality>,
    pub spawn_point: DVec3,
}

struct MenuBar<'a> {
    workspace: &'a Workspace,
    chosen: Option<MenuChoice>,
}

pub fn show(
    context: &Context,
    workspace: &Workspace,
    state: &MenuState,
    export_units: &mut Units,
) -> Option<MenuChoice> {
    let mut bar = MenuBar { workspace, chosen: None };
    TopBottomPanel::top("menu").show(context, |ui| {
        egui::menu::bar(ui, |ui| {
            menu(ui, "File", |ui| bar.file_menu(ui, export_units));
            menu(ui, "Edit", |ui| bar.edit_menu(ui));
            menu(ui, "Add", |ui| bar.add_menu(ui, state.spawn_point));
            menu(ui, "View", |ui| bar.view_menu(ui, state.quality));
            menu(ui, "Playtest", |ui| bar.playtest_menu(ui));
            if ui.button("Examples").clicked() {
                bar.chosen = Some(MenuChoice::Gallery);
            }
            menu(ui, "Help", |ui| bar.help_menu(ui));
            ui.separator();
            bar.action_button(ui, Action::Pointer, "Play", state.is_playing);
            bar.action_button(ui, Action::Build, "Build", state.is_building);
            ui.separator();
            bar.playback_buttons(ui);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| scene_title(ui, workspace));
        });
    });
    bar.chosen
}

impl MenuBar<'_> {
    fn choice_item(&mut self, ui: &mut Ui, label: &str, choice: MenuChoice) {
        if item(ui, label, "", true) {
            self.chosen = Some(choice);
        }
    }

    fn shortcut_item(&mut self, ui: &mut Ui, label: &str, shortcut: Shortcut, enabled: bool) {
        if item(ui, label, &shortcut.text(), enabled) {
            self.chosen = Some(MenuChoice::Shortcut(shortcut));
        }
    }

    fn action_button(&mut self, ui: &mut Ui, action: Action, label: &str, lit: bool) {
        let hint = format!("{} ({})", action.description(), action.key(self.workspace.preferences()));
        if ui.selectable_label(lit, label).on_hover_text(hint).clicked() {
            self.chosen = Some(MenuChoice::Action(action));
        }
    }

    fn playback_buttons(&mut self, ui: &mut Ui) {
        let playback = self.workspace.playback();
        self.action_button(ui, Action::Pause, "⏸ Pause", playback.paused);
        self.action_button(ui, Action::Step, "Step", false);
        menu(ui, &format!("Speed {}×", playback.speed), |ui| {
            for speed in [0.1, 0.25, 0.5, 1.0, 2.0] {
                if item(ui, &format!("{speed}×"), "", true) {
                    self.workspace.send(PlayRequest::Speed(speed));
                }
            }
        });
        self.action_button(ui, Action::Retry, &format!("Back {} s", self.workspace.preferences().ghost_seconds), false);
        self.action_button(ui, Action::Respawn, "To the start", false);
        self.action_button(ui, Action::Restart, "Reset scene", false);
    }

    fn file_menu(&mut self, ui: &mut Ui, export_units: &mut Units) {
        let workspace = self.workspace;
        let recent = recent_scenes::existing(ui, workspace);
        self.shortcut_item(ui, "New", Shortcut::New, true);
        self.shortcut_item(ui, "Open…", Shortcut::Open, true);
        self.choice_item(ui, "Open from Saves…", MenuChoice::OpenSaves);
        self.choice_item(ui, "Examples…", MenuChoice::Gallery);
        ui.add_enabled_ui(!recent.is_empty(), |ui| {
            menu(ui, "Open Recent", |ui| {
                for path in &recent {
                    if item(ui, &path.display().to_string(), "", true) {
                        workspace.send(FileRequest::Leave(LeaveIntent::Open(path.clone())));
                    }
                }
            });
        });
        ui.separator();
        self.shortcut_item(ui, "Save", Shortcut::Save, true);
        self.shortcut_item(ui, "Save As…", Shortcut::SaveAs, true);
        self.shortcut_item(ui, "Save Moment…", Shortcut::SaveMoment, true);
        self.choice_item(ui, "Save Recording…", MenuChoice::ChooseFile(FilePurpose::SaveRecording));
        ui.separator();
        self.choice_item(ui, "Import Tuning…", MenuChoice::ChooseFile(FilePurpose::ImportTuning));
        self.choice_item(ui, "Fit a Recorded Swim…", MenuChoice::ChooseFile(FilePurpose::Fit));
        menu(ui, "Export", |ui| {
            if let Some(purpose) = export_menu::items(ui, workspace, export_units) {
                self.chosen = Some(MenuChoice::ChooseFile(purpose));
            }
        });
        ui.separator();
        self.shortcut_item(ui, "Quit", Shortcut::Quit, true);
    }

    fn edit_menu(&mut self, ui: &mut Ui) {
        let (undo, redo) = self.workspace.document().history_labels();
        for (verb, step, shortcut) in [("Undo", undo, Shortcut::Undo), ("Redo", redo, Shortcut::Redo)] {
            self.shortcut_item(ui, &format!("{verb} {}", step.unwrap_or_default()), shortcut, step.is_some());
        }
        ui.separator();
        selection_commands::items(ui, self.workspace);
        ui.separator();
        self.choice_item(ui, "Keys and Buttons…", MenuChoice::Bindings);
    }

    fn add_menu(&mut self, ui: &mut Ui, at: DVec3) {
        for (label, kind) in add_menu::SKETCHES {
            self.choice_item(ui, &format!("Draw {label}"), MenuChoice::Draw(kind));
        }
        ui.separator();
        add_menu::items(ui, self.workspace, at);
        ui.separator();
        self.choice_item(ui, "Props from the Palette…", MenuChoice::Palette);
        self.choice_item(ui, "Solid from glTF…", MenuChoice::ChooseFile(FilePurpose::ImportMesh(Collection::Solids)));
        self.choice_item(ui, "Prop from glTF…", MenuChoice::ChooseFile(FilePurpose::ImportMesh(Collection::Props)));
        self.choice_item(ui, "Figure from glTF…", MenuChoice::ChooseFile(FilePurpose::ImportFigure));
        self.choice_item(ui, "Terrain from Height Map…", MenuChoice::ChooseFile(FilePurpose::ImportHeightMap));
    }

    fn help_menu(&mut self, ui: &mut Ui) {
        self.choice_item(ui, "Manual", MenuChoice::Manual("README.md"));
        self.choice_item(ui, "Glossary", MenuChoice::Manual("glossary.md"));
        self.choice_item(ui, "Troubleshooting", MenuChoice::Manual("troubleshooting.md"));
        ui.separator();
        self.choice_item(ui, "Tutorial", MenuChoice::Guide);
        if item(ui, "Controls Card", &Action::Help.key(self.workspace.preferences()), true) {
            self.chosen = Some(MenuChoice::Action(Action::Help));
        }
        self.choice_item(ui, "All Keys and Buttons…", MenuChoice::Bindings);
        ui.separator();
        ui.weak(concat!("swimlab ", env!("CARGO_PKG_VERSION")));
    }

    fn playtest_menu(&mut self, ui: &mut Ui) {
        if item(ui, "Add Gates along the Last Swim", "", true) {
            self.workspace.send(BuildRequest::AddGates);
        }
        self.choice_item(ui, "Plan and Pack…", MenuChoice::Plan);
        self.choice_item(ui, "Play a Pack as a Tester…", MenuChoice::ChooseFile(FilePurpose::PlayPack));
        if item(ui, "Report…", "", true) {
            self.workspace.send(PlaytestRequest::OpenReport(true));
        }
    }

    fn view_menu(&mut self, ui: &mut Ui, quality: Option<Quality>) {
        let workspace = self.workspace;
        let preferences = workspace.preferences();
        for &panel in Panel::ALL {
            let mut open = panel.is_open(workspace);
            if ui.checkbox(&mut open, panel.label()).changed() {
                panel.set_open(workspace, open);
            }
        }
        ui.separator();
        menu(ui, &format!("Quality: {}", values::sentence_case(quality.map_or("", Quality::name))), |ui| {
            for name in [None].into_iter().chain(Quality::NAMES.iter().copied().map(Some)) {
                if ui
                    .radio(preferences.quality.as_deref() == name, values::sentence_case(name.unwrap_or("automatic")))
                    .clicked()
                {
                    workspace.send(Request::prefer(move |preferences| preferences.quality = name.map(str::to_owned)));
                }
            }
        });
        menu(ui, "Interface Scale", |ui| {
            for scale in [None].into_iter().chain([0.85, 1.0, 1.25, 1.5, 2.0].map(Some)) {
                let label = scale.map_or("Automatic".to_owned(), |scale| format!("{:.0}%", scale * 100.0));
                if ui.radio(preferences.interface_scale == scale, label).clicked() {
                    workspace.send(Request::prefer(move |preferences| preferences.interface_scale = scale));
                }
            }
        });
        menu(ui, "Clips", |ui| clips_menu(ui, workspace));
        let mut volume = preferences.volume;
        if ui.add(egui::Slider::new(&mut volume, 0.0..=1.0).text("Volume").show_value(false)).changed() {
            workspace.send(Request::prefer(move |preferences| {
                preferences.volume = volume;
                preferences.muted = false;
            }));
        }
        ui.separator();
        for action in [Action::GameOnly, Action::Camera, Action::Mute, Action::Screenshot, Action::Clip] {
            if item(ui, action.description(), &action.key(preferences), true) {
                self.chosen = Some(MenuChoice::Action(action));
            }
        }
    }
}

fn clips_menu(ui: &mut Ui, workspace: &Workspace) {
    let preferences = workspace.preferences();
    for (extension, label) in [("gif", "As a GIF"), ("mp4", "As an MP4 with sound, through ffmpeg")] {
        if ui.radio(preferences.clip_format == extension, label).clicked() {
            workspace.send(Request::prefer(move |preferences| preferences.clip_format = extension.to_owned()));
        }
    }
    let mut is_split = preferences.clip_side_by_side;
    if ui.checkbox(&mut is_split, "With the other of A and B on the right").changed() {
        workspace.send(Request::prefer(move |preferences| preferences.clip_side_by_side = is_split));
    }
}

fn scene_title(ui: &mut Ui, workspace: &Workspace) {
    if workspace.document().is_modified() {
        ui.label(RichText::new("• modified").color(theme::WARNING));
    }
    if let Some(folder) = workspace.linked_project() {
        ui.label(RichText::new("• linked").color(theme::GOOD))
            .on_hover_text(format!("{} follows this tuning", folder.display()));
    }
    let place =
        workspace.document().path().map_or("Not saved to a file yet".to_owned(), |path| path.display().to_string());
    ui.add(egui::Label::new(RichText::new(workspace.document().title()).strong()).truncate()).on_hover_text(place);
}
