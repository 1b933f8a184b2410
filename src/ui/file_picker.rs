//! Choosing a file: by the desktop's dialog, or by our own list where the desktop has none.

use std::path::{Path as FilePath, PathBuf};
use std::time::{Duration, Instant};

use egui::{Context, Id, Key, Modal, RichText, ScrollArea, TextEdit, Ui};
use glam::DVec3;
use rfd::AsyncFileDialog;

use super::file_purpose::Purpose;
use super::theme;
use crate::workspace::{Answer, Question, Worker, Workspace};

/// With no dialog to show, rfd answers at once just as Cancel does. Nobody cancels this fast.
const TOO_FAST_FOR_A_PERSON: Duration = Duration::from_millis(400);

struct Request {
    purpose: Purpose,
    folder: PathBuf,
    /// A name in the folder, or any path.
    typed: String,
    /// What the folder holds, or `None` while the desktop's dialog is open.
    listing: Option<Vec<PathBuf>>,
    /// The file that the user has been warned is about to be replaced.
    replacing: Option<PathBuf>,
    wants_focus: bool,
}

#[derive(Default)]
pub struct FilePicker {
    request: Option<Request>,
    /// The dialog's answer, and how long it took.
    dialog: Worker<(Option<PathBuf>, Duration)>,
    lacks_dialog: bool,
    /// Where the last export went, which is seldom beside the scene.
    export_folder: Option<PathBuf>,
}

impl FilePicker {
    pub fn is_open(&self) -> bool {
        self.request.is_some()
    }

    pub fn open(&mut self, purpose: Purpose, workspace: &Workspace) {
        let (title, extensions, suffix) = purpose.about();
        // If this fails, so will the save, which then says why.
        let _ = std::fs::create_dir_all(workspace.home());
        let exported = self.export_folder.as_deref().filter(|_| matches!(purpose, Purpose::Export(..)));
        let folder = exported.or(workspace.path().and_then(FilePath::parent)).unwrap_or(workspace.home()).to_owned();
        let stem = workspace
            .title()
            .trim_end_matches(".toml")
            .replace(|c: char| !c.is_alphanumeric() && c != '-', "_")
            .to_lowercase();
        let name = suffix.map_or(String::new(), |suffix| format!("{stem}{suffix}.{}", extensions[0]));
        if self.lacks_dialog {
            return self.open_in_app(purpose, folder, name);
        }
        let dialog = AsyncFileDialog::new()
            .set_title(title)
            .set_directory(&folder)
            .add_filter(extensions.join(", "), extensions);
        // Some desktops need the dialog to be started on the main thread; only the waiting moves off it.
        let started = Instant::now();
        let answer: std::pin::Pin<Box<dyn Future<Output = _> + Send>> = if suffix.is_some() {
            Box::pin(dialog.set_file_name(&name).save_file())
        } else {
            Box::pin(dialog.pick_file())
        };
        self.dialog.request(move || (pollster::block_on(answer).map(PathBuf::from), started.elapsed()));
        self.request =
            Some(Request { purpose, folder, typed: name, listing: None, replacing: None, wants_focus: true });
    }

    pub fn open_in_app(&mut self, purpose: Purpose, folder: PathBuf, typed: String) {
        let listing = Some(list_folder(&folder, purpose.about().1));
        self.request = Some(Request { purpose, folder, typed, listing, replacing: None, wants_focus: true });
    }

    /// Anything imported goes at `place`.
    pub fn show(&mut self, context: &Context, workspace: &mut Workspace, place: DVec3) {
        let answer = self.dialog.poll();
        let Some(mut request) = self.request.take() else { return };
        let chosen = match (request.listing.is_some(), answer) {
            (false, Some((None, took))) if took < TOO_FAST_FOR_A_PERSON => {
                self.lacks_dialog = true;
                return self.open_in_app(request.purpose, request.folder, request.typed);
            }
            (false, Some((path, _))) => path.map_or(Choice::Cancelled, Choice::File),
            (false, None) => Modal::new(Id::new("waiting")).show(context, |ui| request.waiting(ui)).inner,
            (true, _) => Modal::new(Id::new("picker")).show(context, |ui| request.list(ui)).inner,
        };
        match chosen {
            Choice::Undecided => self.request = Some(request),
            Choice::Folder(folder) => self.open_in_app(request.purpose, folder, request.typed),
            Choice::File(path) => match request.complete(path) {
                (path, false) if request.purpose.fulfil(workspace, &path, place) => {
                    if matches!(request.purpose, Purpose::Export(..)) {
                        self.export_folder = path.parent().map(FilePath::to_owned);
                    }
                }
                (path, asks) => {
                    self.open_in_app(request.purpose, request.folder, path.display().to_string());
                    self.request.iter_mut().for_each(|request| request.replacing = asks.then(|| path.clone()));
                }
            },
            Choice::Cancelled if matches!(workspace.question(), Some(Question::WhereToSave(_))) => {
                workspace.answer(Answer::Cancel)
            }
            Choice::Cancelled => {}
        }
    }
}

enum Choice {
    Undecided,
    Cancelled,
    Folder(PathBuf),
    File(PathBuf),
}

impl Request {
    /// The path with its extension, and whether the user must first agree to replace that file.
    fn complete(&self, path: PathBuf) -> (PathBuf, bool) {
        let (_, extensions, suffix) = self.purpose.about();
        let whole = if has_extension(&path, extensions) || (suffix.is_none() && path.is_file()) {
            path.clone()
        } else {
            path.with_added_extension(extensions[0])
        };
        // The desktop's dialog has asked already, about the name that it saw.
        let was_asked = self.replacing.as_ref() == Some(&whole) || (self.listing.is_none() && whole == path);
        let asks = suffix.is_some() && whole.exists() && !was_asked;
        (whole, asks)
    }

    fn waiting(&self, ui: &mut Ui) -> Choice {
        ui.label("Choose a file in the desktop's dialog.");
        if ui.button("Use swimlab's own list instead").clicked() {
            Choice::Folder(self.folder.clone())
        } else {
            Choice::Undecided
        }
    }

    fn list(&mut self, ui: &mut Ui) -> Choice {
        let (title, _, suffix) = self.purpose.about();
        let mut choice = Choice::Undecided;
        ui.set_width(460.0);
        ui.heading(title);
        ui.add(egui::Label::new(RichText::new(self.folder.display().to_string()).color(theme::FAINT)).truncate());
        egui::Frame::new().fill(theme::WELL).inner_margin(4).show(ui, |ui| {
            ScrollArea::vertical().max_height(220.0).min_scrolled_height(220.0).auto_shrink(false).show(ui, |ui| {
                if let Some(parent) = self.folder.parent().filter(|_| ui.selectable_label(false, "🗀 ..").clicked()) {
                    choice = Choice::Folder(parent.to_owned());
                }
                for path in self.listing.iter().flatten() {
                    let (name, is_folder) = (path.file_name().unwrap_or_default().to_string_lossy(), path.is_dir());
                    let entry = ui.selectable_label(
                        self.typed == name,
                        if is_folder { format!("🗀 {name}") } else { name.to_string() },
                    );
                    if entry.clicked() && is_folder {
                        choice = Choice::Folder(path.clone());
                    } else if entry.double_clicked() {
                        choice = Choice::File(path.clone());
                    } else if entry.clicked() {
                        self.typed = name.into_owned();
                    }
                }
            });
        });
        let mut field = TextEdit::singleline(&mut self.typed)
            .hint_text("A name, or a whole path")
            .desired_width(f32::INFINITY)
            .show(ui);
        if std::mem::take(&mut self.wants_focus) {
            field.response.request_focus();
            let all = egui::text::CCursorRange::two(
                egui::text::CCursor::new(0),
                egui::text::CCursor::new(self.typed.chars().count()),
            );
            field.state.cursor.set_char_range(Some(all));
            field.state.store(ui.ctx(), field.response.id);
        }
        // Paths copied from a file manager often come in quotes.
        let typed = self.typed.trim().trim_matches('"');
        let path = self.folder.join(typed);
        let is_replacing = self.replacing.as_ref() == Some(&path);
        if is_replacing {
            ui.colored_label(theme::WARNING, "That file exists. Replace it?");
        }
        ui.horizontal(|ui| {
            let verb = if is_replacing {
                "Replace"
            } else if suffix.is_some() {
                "Save"
            } else {
                "Open"
            };
            if (ui.button(verb).clicked() || ui.input(|input| input.key_pressed(Key::Enter))) && !typed.is_empty() {
                choice = if path.is_dir() { Choice::Folder(path) } else { Choice::File(path) };
            }
            if ui.button("Cancel").clicked() || ui.input(|input| input.key_pressed(Key::Escape)) {
                choice = Choice::Cancelled;
            }
        });
        if matches!(&choice, Choice::Folder(folder) if *folder == self.folder.join(typed)) {
            self.typed.clear();
        }
        choice
    }
}

/// The folders in `folder`, and then its files with these extensions, by name.
fn list_folder(folder: &FilePath, extensions: &[&str]) -> Vec<PathBuf> {
    let is_wanted = |path: &PathBuf| {
        let is_hidden = path.file_name().is_some_and(|name| name.to_string_lossy().starts_with('.'));
        !is_hidden && (has_extension(path, extensions) || path.is_dir())
    };
    let mut paths: Vec<PathBuf> =
        folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path()).filter(is_wanted).collect();
    paths.sort_by_cached_key(|path| (!path.is_dir(), path.clone()));
    paths
}

fn has_extension(path: &FilePath, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|found| extensions.iter().any(|wanted| found.eq_ignore_ascii_case(wanted)))
}
