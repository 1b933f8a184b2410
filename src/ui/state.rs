//! The state of the editor's interface, and what each key, button and menu item does to it.

use egui::Context;

use super::dialogs::bindings::BindingsWindow;
use super::dialogs::file_picker::FilePicker;
use super::dialogs::file_purpose::FilePurpose;
use super::dialogs::gallery::Gallery;
use super::dialogs::godot_export::GodotExport;
use super::dialogs::palette::Palette;
use super::input::actions::{Action, Bindable, Flight, bindables};
use super::input::selection_commands::SelectionCommand;
use super::input::shortcuts::Shortcut;
use super::layout::Panel;
use super::manual::Manual;
use super::panels::menu_bar::MenuChoice;
use super::scene_state::SceneUiState;
use super::viewport::hud::favorites::Favorites;
use super::viewport::hud::guide::Guide;
use super::widgets::menu::is_any_open;
use crate::platform::{OperatingSystem, Press};
use crate::scene::Units;
use crate::workspace::{
    CompareRequest, EditRequest, FileRequest, LeaveIntent, PlayRequest, PlaytestRequest, Request, TrialRequest,
    Workspace,
};

#[derive(Default)]
pub struct UiState {
    pub scene: SceneUiState,
    pub palette: Palette,
    pub gallery: Gallery,
    pub manual: Manual,
    pub godot_export: GodotExport,
    pub bindings: BindingsWindow,
    pub favorites: Favorites,
    pub picker: FilePicker,
    pub export_units: Units,
    pub wants_screenshot: bool,
    pub wants_clip: bool,
    pub guide: Guide,
    /// The game has the whole window.
    pub is_game_only: bool,
    /// The user has been told, since the mouse was last captured, why Ctrl+S does not save.
    has_explained_saving: bool,
}

impl UiState {
    /// Drops all that was held for the last scene, once another has opened.
    pub fn sync_scene(&mut self, context: &Context, workspace: &Workspace) {
        if self.scene.scene_number == workspace.scene_number() {
            return;
        }
        // The mouse stays as it is, since the user may have started to play while the scene loaded.
        let is_playing = self.scene.view.is_playing;
        self.scene = SceneUiState { scene_number: workspace.scene_number(), ..SceneUiState::default() };
        self.scene.view.is_playing = is_playing;
        self.picker.close_for_last_scene();
        // Text that is still being typed would be entered in the new scene's field of the same name.
        context.data_mut(|data| data.remove_by_type::<String>());
    }

    /// Whether a modal question, a file dialog or the gallery is open.
    pub fn is_modal_open(&self, workspace: &Workspace) -> bool {
        workspace.question().is_some() || self.picker.is_open() || self.gallery.open
    }

    pub fn handle_press(&mut self, context: &Context, press: &Press, workspace: &Workspace) {
        let is_bound = |action: &&Action| action.is_bound_to(&press.name, workspace.preferences());
        let is_playing = self.scene.view.is_playing;
        if press.name == "Escape" {
            self.handle_escape(context, workspace);
        }
        // While playing, Ctrl dives, and the keys near it are easily hit.
        let rolls =
            Flight::of(workspace.sim()) == Flight::Flying && Action::ROLL.iter().any(|action| is_bound(&action));
        let is_near_movement = rolls || Action::MOVEMENT.iter().any(|action| is_bound(&action)) || press.name == "Q";
        let is_diving = is_playing && is_near_movement && OperatingSystem::CURRENT.command_key() == "Ctrl";
        self.has_explained_saving &= is_playing;
        let has_unsaved_work = workspace.document().is_modified() && !self.has_explained_saving;
        if is_diving && has_unsaved_work && matches!(Shortcut::of(press), Some(Shortcut::Save)) {
            self.has_explained_saving = true;
            workspace.send(Request::Say("While you play, Ctrl dives. To save, press Esc and then Ctrl+S.".to_owned()));
        }
        if !is_diving && let Some(shortcut) = Shortcut::of(press) {
            if !press.repeat || matches!(shortcut, Shortcut::Undo | Shortcut::Redo) {
                self.run_shortcut(shortcut, workspace);
            }
        } else if is_playing || !self.offer_to_editor(context, press, workspace) {
            let repeats = |action: &Action| matches!(action, Action::NudgeDown | Action::NudgeUp | Action::Step);
            for &action in Action::ALL.iter().filter(is_bound).filter(|action| !press.repeat || repeats(action)) {
                self.run_action(context, action, workspace);
            }
        }
    }

    /// Offers `press` to the editor while the pointer is free. Returns whether the editor took it.
    fn offer_to_editor(&mut self, context: &Context, press: &Press, workspace: &Workspace) -> bool {
        let editor = &mut self.scene.view.editor;
        if press.name.starts_with("Mouse") || !press.command && editor.handle_key(press, workspace) {
            return true;
        }
        // Outside Build mode, a key by itself may have been bound, and must not delete the character that is being
        // tuned.
        let is_bound = bindables().any(|action| action.is_bound_to(&press.name, workspace.preferences()));
        let is_meant =
            press.command || editor.is_building() || !is_bound && workspace.selection().named().next().is_some();
        let command = if is_meant { SelectionCommand::of(press) } else { None };
        if !press.repeat
            && let Some(command) = command
        {
            command.run(context, workspace);
        }
        press.command || command.is_some()
    }

    /// Frees the pointer, or else closes the menus or the windows that are open, or else passes Escape to the editor.
    fn handle_escape(&mut self, context: &Context, workspace: &Workspace) {
        if std::mem::take(&mut self.scene.view.is_playing) || is_any_open(context) || context.is_context_menu_open() {
            return;
        }
        let was_window_open = self.godot_export.close()
            || self.bindings.open
            || self.palette.open
            || self.manual.open
            || self.scene.playtest_plan.open;
        self.manual.open = false;
        self.bindings.open = false;
        self.palette.open = false;
        self.scene.playtest_plan.open = false;
        if workspace.review().is_open {
            workspace.send(PlaytestRequest::OpenReport(false));
        } else if !was_window_open {
            self.scene.view.editor.handle_escape(workspace);
        }
    }

    pub fn run_menu_choice(&mut self, context: &Context, choice: MenuChoice, workspace: &Workspace) {
        match choice {
            MenuChoice::Shortcut(shortcut) => self.run_shortcut(shortcut, workspace),
            MenuChoice::Action(action) => self.run_action(context, action, workspace),
            MenuChoice::ChooseFile(FilePurpose::ExportGodot) => self.godot_export.begin(workspace, &mut self.picker),
            MenuChoice::ChooseFile(purpose) => self.picker.open(purpose, workspace),
            MenuChoice::OpenSaves => self.picker.open_saves(workspace),
            MenuChoice::Bindings => self.bindings.open = true,
            MenuChoice::Guide => self.guide.restart(workspace),
            MenuChoice::Gallery => self.gallery.open = true,
            MenuChoice::Manual(page) => self.manual.open_at(page),
            MenuChoice::Plan => self.scene.playtest_plan.open = true,
            MenuChoice::Palette => self.palette.open = true,
            MenuChoice::Draw(kind) => self.scene.view.editor.begin_sketch(kind),
        }
    }

    pub fn run_shortcut(&mut self, shortcut: Shortcut, workspace: &Workspace) {
        match (shortcut, workspace.document().path()) {
            (Shortcut::New, _) => workspace.send(FileRequest::Leave(LeaveIntent::New)),
            (Shortcut::Open, _) => self.picker.open(FilePurpose::Open, workspace),
            (Shortcut::Save, Some(path)) => workspace.send(FileRequest::SaveAs(path.to_owned())),
            (Shortcut::Save | Shortcut::SaveAs, _) => self.picker.open(FilePurpose::SaveAs, workspace),
            (Shortcut::SaveMoment, _) => {
                // The moment is this one, not the one at which a name has been typed.
                workspace.send(PlayRequest::Pause(true));
                self.picker.open(FilePurpose::SaveMoment, workspace);
            }
            (Shortcut::Quit, _) => workspace.send(FileRequest::Leave(LeaveIntent::Quit)),
            (Shortcut::Undo, _) => workspace.send(EditRequest::Undo),
            (Shortcut::Redo, _) => workspace.send(EditRequest::Redo),
        }
    }

    fn run_action(&mut self, context: &Context, action: Action, workspace: &Workspace) {
        let view = &mut self.scene.view;
        let playback = workspace.playback();
        match action {
            Action::Pointer => {
                view.is_playing = !view.is_playing;
                view.editor.set_building(false);
            }
            Action::Camera => workspace.send(CompareRequest::SwitchView),
            Action::Respawn => {
                view.ghost_camera.dismiss();
                workspace.send(PlayRequest::Respawn);
            }
            Action::Retry => workspace.send(PlayRequest::Retry),
            Action::Swap => workspace.send(CompareRequest::Swap),
            Action::Prefer if workspace.visible().trial.is_some() => workspace.send(TrialRequest::Vote),
            Action::PreviousFavorite => self.favorites.select(workspace, -1),
            Action::NextFavorite => self.favorites.select(workspace, 1),
            Action::NudgeDown => self.favorites.nudge(workspace, -1.0),
            Action::NudgeUp => self.favorites.nudge(workspace, 1.0),
            Action::Pause => workspace.send(PlayRequest::Pause(!playback.paused)),
            Action::Step => workspace.send(PlayRequest::Step),
            Action::SlowMotion => workspace.send(PlayRequest::Speed(if playback.speed < 1.0 { 1.0 } else { 0.25 })),
            Action::Restart => workspace.send(PlayRequest::Restart),
            Action::Drop => view.drop_character(context, workspace),
            // Build mode's toolbar has the controls card's corner, so the list of all keys opens instead.
            Action::Help if view.editor.is_building() => self.bindings.open = !self.bindings.open,
            Action::Help => Panel::Help.toggle(workspace),
            Action::Build => {
                view.is_playing = false;
                view.editor.set_building(!view.editor.is_building());
            }
            Action::Audit => Panel::Audit.toggle(workspace),
            Action::Screenshot => self.wants_screenshot = true,
            Action::GameOnly => {
                self.is_game_only = !self.is_game_only;
                view.is_playing = self.is_game_only;
                view.editor.set_building(false);
                if self.is_game_only {
                    workspace.send(Request::Say("Esc brings the panels back".to_owned()));
                }
            }
            Action::Clip => self.wants_clip = true,
            Action::Mute => {
                workspace.send(Request::Say(
                    if workspace.preferences().muted { "Sound on" } else { "Sound off" }.to_owned(),
                ));
                workspace.send(Request::prefer(|preferences| preferences.muted = !preferences.muted));
            }
            Action::Prefer
            | Action::RollLeft
            | Action::RollRight
            | Action::Forward
            | Action::Back
            | Action::Left
            | Action::Right => {}
        }
    }
}
