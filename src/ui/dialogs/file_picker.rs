//! Lets the user choose a file to open or save: in the desktop's dialog, or in one drawn with egui where the desktop
//! has none.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use egui::{Align2, Context, Id, Key, Modal, Ui};
use egui_file_dialog::{DialogState, FileDialog};
use glam::DVec3;

use super::file_purpose::{DialogOptions, FilePurpose};
use crate::platform::{DesktopDialog, DialogAnswer};
use crate::workspace::{Answer, FileRequest, Question, Receipt, Workspace};

struct PickerRequest {
    purpose: FilePurpose,
    folder: PathBuf,
    /// The file name that is offered, if this is a save.
    name: Option<String>,
}

enum PickerState {
    OnDesktop(DesktopDialog),
    InWindow(Box<FileDialog>),
    /// The user is asked whether to replace this file. The dialog did not ask, since the extension was added after it.
    Replacing(PathBuf),
    /// The request has been sent. If it fails, another file can be chosen.
    Sent(PathBuf, Receipt),
}

#[derive(Default)]
pub struct FilePicker {
    open: Option<(PickerRequest, PickerState)>,
    pub lacks_desktop_dialog: bool,
    /// Where the last export went, which is seldom beside the scene.
    export_folder: Option<PathBuf>,
}

impl FilePicker {
    pub fn is_open(&self) -> bool {
        self.open.is_some()
    }

    pub fn open(&mut self, purpose: FilePurpose, workspace: &Workspace) {
        let DialogOptions { title, extensions, save_suffix: suffix } = purpose.dialog_options();
        // If this fails, so will the save, which then says why.
        let _ = std::fs::create_dir_all(workspace.home());
        let exported = if matches!(purpose, FilePurpose::Export(..)) { self.export_folder.as_deref() } else { None };
        let folder =
            exported.or(workspace.document().path().and_then(Path::parent)).unwrap_or(workspace.home()).to_owned();
        let stem = workspace
            .document()
            .title()
            .trim_end_matches(".toml")
            .replace(|c: char| !c.is_alphanumeric() && c != '-', "_")
            .to_lowercase();
        let request =
            PickerRequest { purpose, folder, name: suffix.map(|suffix| format!("{stem}{suffix}.{}", extensions[0])) };
        let state = if self.lacks_desktop_dialog {
            request.open_egui_dialog()
        } else {
            PickerState::OnDesktop(DesktopDialog::open(title, &request.folder, extensions, request.name.as_deref()))
        };
        self.open = Some((request, state));
    }

    /// Gives up a choice that was begun for a scene that is no longer open.
    pub fn close_for_last_scene(&mut self) {
        self.open.take_if(|(request, _)| request.purpose != FilePurpose::Open);
    }

    pub fn open_saves(&mut self, workspace: &Workspace) {
        let request = PickerRequest { purpose: FilePurpose::Open, folder: workspace.home().to_owned(), name: None };
        let state = request.open_egui_dialog();
        self.open = Some((request, state));
    }

    /// Shows the dialog that is open, and acts on its answer. Anything imported goes at `place`.
    pub fn show(&mut self, context: &Context, workspace: &Workspace, place: DVec3) {
        let Some((request, state)) = self.open.take() else { return };
        let send =
            |path: PathBuf| PickerState::Sent(path.clone(), request.purpose.send_request(workspace, &path, place));
        let chosen = |path: PathBuf| match request.with_extension(&path) {
            whole if whole != path && request.name.is_some() && whole.exists() => PickerState::Replacing(whole),
            whole => send(whole),
        };
        let next = match state {
            PickerState::OnDesktop(dialog) => match dialog.answer() {
                Some(DialogAnswer::Chosen(path)) => Some(chosen(path)),
                Some(DialogAnswer::Cancelled) => None,
                Some(DialogAnswer::NoSuchDialog) => {
                    self.lacks_desktop_dialog = true;
                    Some(request.open_egui_dialog())
                }
                None if Modal::new(Id::new("waiting")).show(context, show_waiting_prompt).inner => {
                    Some(request.open_egui_dialog())
                }
                None => Some(PickerState::OnDesktop(dialog)),
            },
            PickerState::InWindow(mut dialog) => match dialog.update(context).state() {
                DialogState::Open => Some(PickerState::InWindow(dialog)),
                DialogState::Picked(path) => Some(chosen(path)),
                _ => None,
            },
            PickerState::Replacing(path) => {
                Some(match Modal::new(Id::new("replace")).show(context, |ui| ask_to_replace(ui, &path)).inner {
                    Some(true) => send(path),
                    Some(false) => request.open_egui_dialog(),
                    None => PickerState::Replacing(path),
                })
            }
            PickerState::Sent(path, receipt) => match receipt.has_worked() {
                Some(true) => {
                    if matches!(request.purpose, FilePurpose::Export(..)) {
                        self.export_folder = path.parent().map(Path::to_owned);
                    }
                    return;
                }
                Some(false) => Some(request.open_egui_dialog()),
                None => Some(PickerState::Sent(path, receipt)),
            },
        };
        if next.is_none() && matches!(workspace.question(), Some(Question::WhereToSave(_))) {
            workspace.send(FileRequest::Answer(Answer::Cancel));
        }
        self.open = next.map(|state| (request, state));
    }
}

impl PickerRequest {
    fn open_egui_dialog(&self) -> PickerState {
        let DialogOptions { title, extensions, .. } = self.purpose.dialog_options();
        let filter = extensions.join(", ");
        let mut dialog = FileDialog::new()
            .title(title)
            .initial_directory(self.folder.clone())
            .anchor(Align2::CENTER_CENTER, [0.0, 0.0])
            // A save dialog widens in every frame until it is this wide, which would move its buttons.
            .default_size([760.0, 380.0])
            .max_size([760.0, 520.0])
            .add_file_filter(&filter, Arc::new(move |path| has_extension(path, extensions)))
            .default_file_filter(&filter)
            .default_file_name(self.name.as_deref().unwrap_or_default());
        if self.name.is_some() {
            dialog = dialog.add_save_extension(&filter, extensions[0]).default_save_extension(&filter);
            dialog.save_file();
        } else {
            dialog.pick_file();
        }
        PickerState::InWindow(Box::new(dialog))
    }

    fn with_extension(&self, path: &Path) -> PathBuf {
        let extensions = self.purpose.dialog_options().extensions;
        let is_whole = has_extension(path, extensions) || (self.name.is_none() && path.is_file());
        if is_whole { path.to_owned() } else { path.with_added_extension(extensions[0]) }
    }
}

/// Shows while the desktop's dialog is open. Returns whether the user wants the egui dialog instead.
fn show_waiting_prompt(ui: &mut Ui) -> bool {
    ui.label("Choose a file in the desktop's dialog.");
    ui.button("Use swimlab's own list instead").clicked()
}

/// Returns whether the user agrees to replace the file, or `None` until they answer.
fn ask_to_replace(ui: &mut Ui, path: &Path) -> Option<bool> {
    ui.label(format!("{} exists. Replace it?", path.display()));
    let mut answer = None;
    ui.horizontal(|ui| {
        for (label, key, agrees) in [("Replace", Key::Enter, true), ("Cancel", Key::Escape, false)] {
            if ui.button(label).clicked() || ui.input(|input| input.key_pressed(key)) {
                answer = Some(agrees);
            }
        }
    });
    answer
}

fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|found| extensions.iter().any(|wanted| found.eq_ignore_ascii_case(wanted)))
}
