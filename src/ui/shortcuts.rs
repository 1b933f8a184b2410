//! What each key and button does, beyond moving the character.

use egui::Context;

use super::actions::{Action, Devices, Press};
use super::file_purpose::Purpose;
use super::{Interface, Panel};
use crate::workspace::{Intent, Workspace};

/// A command of the File or Edit menu. Their keys are the usual ones, and cannot be rebound.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shortcut {
    New,
    Open,
    Save,
    SaveAs,
    SaveMoment,
    Quit,
    Undo,
    Redo,
    Duplicate,
}

impl Shortcut {
    const ALL: [Self; 9] = [
        Self::New,
        Self::Open,
        Self::Save,
        Self::SaveAs,
        Self::SaveMoment,
        Self::Quit,
        Self::Undo,
        Self::Redo,
        Self::Duplicate,
    ];

    /// The key that goes with Ctrl, and whether Shift does too.
    fn keys(self) -> (&'static str, bool) {
        match self {
            Self::New => ("N", false),
            Self::Open => ("O", false),
            Self::Save => ("S", false),
            Self::SaveAs => ("S", true),
            Self::SaveMoment => ("M", false),
            Self::Quit => ("Q", false),
            Self::Undo => ("Z", false),
            Self::Redo => ("Z", true),
            Self::Duplicate => ("D", false),
        }
    }

    pub fn text(self) -> String {
        let (key, shift) = self.keys();
        format!("{}+{}{key}", if cfg!(target_os = "macos") { "Cmd" } else { "Ctrl" }, if shift { "Shift+" } else { "" })
    }

    fn of(press: &Press) -> Option<Self> {
        let usual = Self::ALL.into_iter().find(|shortcut| shortcut.keys() == (&press.name, press.shift));
        usual.or((press.name == "Y").then_some(Self::Redo)).filter(|_| press.command)
    }
}

impl Interface {
    pub(super) fn follow_shortcuts(&mut self, workspace: &mut Workspace, devices: &Devices) {
        for press in &devices.presses {
            // While playing, Ctrl dives, and the keys near it are easily hit.
            let is_diving = self.playing && (Self::is_bound_to_movement(workspace, &press.name) || press.name == "Q");
            if let Some(shortcut) = Shortcut::of(press).filter(|_| !is_diving) {
                if !press.repeat || matches!(shortcut, Shortcut::Undo | Shortcut::Redo) {
                    self.run_shortcut(shortcut, workspace);
                }
            } else if self.playing
                || !(press.command || press.name.starts_with("Mouse") || self.view.editor.takes_key(press, workspace))
            {
                self.playing &= press.name != "Escape";
                let bound = Action::ALL.iter().filter(|action| action.is_bound_to(&press.name, &workspace.preferences));
                let repeats = |action: &Action| matches!(action, Action::NudgeDown | Action::NudgeUp | Action::Step);
                for action in bound.copied().filter(|action| !press.repeat || repeats(action)).collect::<Vec<_>>() {
                    self.run_action(action, workspace);
                }
            }
        }
    }

    /// A file's shortcut works while typing too: it ends the typing, and runs a frame later, when
    /// what was typed has counted. The field then has the keys again.
    pub(super) fn defer_shortcut(&mut self, context: &Context, devices: &Devices) {
        let edits_text =
            |shortcut: &Shortcut| matches!(shortcut, Shortcut::Undo | Shortcut::Redo | Shortcut::Duplicate);
        let shortcut = devices.presses.iter().filter_map(Shortcut::of).find(|shortcut| !edits_text(shortcut));
        self.deferred = shortcut.zip(context.memory(egui::Memory::focused));
        if self.deferred.is_some() {
            context.memory_mut(egui::Memory::stop_text_input);
        }
    }

    pub(super) fn run_deferred_shortcut(&mut self, context: &Context, workspace: &mut Workspace) {
        if let Some((shortcut, field)) = self.deferred.take() {
            self.run_shortcut(shortcut, workspace);
            if !self.is_asking(workspace) {
                context.memory_mut(|memory| memory.request_focus(field));
            }
        }
    }

    pub(super) fn run_shortcut(&mut self, shortcut: Shortcut, workspace: &mut Workspace) {
        match (shortcut, workspace.path().map(ToOwned::to_owned)) {
            (Shortcut::New, _) => workspace.request(Intent::New),
            (Shortcut::Open, _) => self.picker.open(Purpose::Open, workspace),
            (Shortcut::Save, Some(path)) => drop(workspace.save_as(&path)),
            (Shortcut::Save | Shortcut::SaveAs, _) => self.picker.open(Purpose::SaveAs, workspace),
            (Shortcut::SaveMoment, _) => {
                // The moment is this one, not the one at which a name has been typed.
                workspace.playback.paused = true;
                self.picker.open(Purpose::SaveMoment, workspace);
            }
            (Shortcut::Quit, _) => workspace.request(Intent::Quit),
            (Shortcut::Undo, _) => workspace.undo(),
            (Shortcut::Redo, _) => workspace.redo(),
            (Shortcut::Duplicate, _) => workspace.selection.clone().iter().for_each(|id| workspace.duplicate(id)),
        }
    }

    pub(super) fn run_action(&mut self, action: Action, workspace: &mut Workspace) {
        match action {
            Action::Pointer => {
                self.playing = !self.playing;
                self.view.editor.set_building(false);
            }
            Action::Camera => workspace.switch_view(),
            Action::Respawn => {
                self.view.ghost_camera.dismiss();
                workspace.respawn();
            }
            Action::Retry => workspace.retry(),
            Action::Swap => workspace.swap_sides(),
            Action::Prefer => workspace.vote(),
            Action::PreviousFavorite => self.favorites.select(workspace, -1),
            Action::NextFavorite => self.favorites.select(workspace, 1),
            Action::NudgeDown => self.favorites.nudge(workspace, -1.0),
            Action::NudgeUp => self.favorites.nudge(workspace, 1.0),
            Action::Pause => workspace.playback.paused = !workspace.playback.paused,
            Action::Step => workspace.single_step(),
            Action::SlowMotion => workspace.playback.speed = if workspace.playback.speed < 1.0 { 1.0 } else { 0.25 },
            Action::Restart => workspace.restart(),
            Action::Drop => self.view.drop_character(workspace),
            Action::Help => Panel::Help.toggle(workspace),
            Action::Build => {
                self.playing = false;
                self.view.editor.set_building(!self.view.editor.is_building());
            }
            Action::Audit => Panel::Audit.toggle(workspace),
            Action::Screenshot => self.wants_screenshot = true,
            Action::Forward
            | Action::Back
            | Action::Left
            | Action::Right
            | Action::Jump
            | Action::Crouch
            | Action::Sprint
            | Action::Spare => {}
        }
    }
}
