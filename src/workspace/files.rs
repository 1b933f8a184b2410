//! Opening and saving, with a question wherever work could be lost.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::autosave::{Autosave, autosave_of};
use super::watch::{Watch, written};
use super::{Notices, Worker, Workspace};
use crate::lab::Run;
use crate::property::Edit;
use crate::scene::{Scene, SceneFile, Text, example};

/// Something that puts the open scene away.
#[derive(Clone, Debug, PartialEq)]
pub enum Intent {
    New,
    Open(PathBuf),
    Example(&'static str),
    Quit,
}

#[derive(Clone, Debug)]
pub enum Question {
    /// Yes saves first, No drops the changes.
    Unsaved(Intent),
    /// The intent waits for Save As to name a file.
    WhereToSave(Intent),
    /// Yes opens the autosave, No deletes it.
    Recover { autosave: PathBuf, original: Option<PathBuf> },
    /// The file was edited elsewhere while there were changes here. Yes takes the file's version.
    ChangedOnDisk(Box<SceneFile>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer {
    Yes,
    No,
    Cancel,
}

struct Opened {
    file: SceneFile,
    /// Differs from the file's when it is recovered, or changed on the command line.
    scene: Scene,
    run: Run,
    recovered_from: Option<PathBuf>,
}

impl Opened {
    fn new(file: SceneFile, scene: Scene) -> Self {
        Self { run: Run::new(scene.clone(), file.assets()), file, scene, recovered_from: None }
    }
}

#[derive(Default)]
pub struct Files {
    pub question: Option<Question>,
    pub autosave: Autosave,
    opening: Worker<Result<Opened>>,
    /// Edits that wait for a file of theirs to load.
    pub importing: Worker<Result<Vec<Edit>>>,
    /// Says what it has written.
    pub exporting: Worker<Result<String>>,
    pub watch: Watch,
    quit: bool,
}

pub fn blank() -> SceneFile {
    SceneFile::parse(Text::new("untitled", include_str!("../../assets/new_scene.toml")))
        .expect("the new scene is valid")
}

impl Workspace {
    pub fn path(&self) -> Option<&Path> {
        self.file.path.as_deref()
    }

    /// The file's name, or the scene's if it has no file.
    pub fn title(&self) -> String {
        let named = || if self.scene.name.is_empty() { self.file.text.name.clone() } else { self.scene.name.clone() };
        self.path().and_then(Path::file_name).map_or_else(named, |name| name.to_string_lossy().into_owned())
    }

    pub fn is_modified(&self) -> bool {
        self.scene != self.file.scene
    }

    pub(super) fn is_opening(&self) -> bool {
        self.files.opening.is_busy()
    }

    pub fn is_loading(&self) -> bool {
        self.is_opening() || self.files.importing.is_busy()
    }

    pub fn should_quit(&self) -> bool {
        self.files.quit
    }

    pub fn question(&self) -> Option<&Question> {
        self.files.question.as_ref()
    }

    /// Goes ahead, or first asks about unsaved changes.
    pub fn request(&mut self, intent: Intent) {
        if self.is_modified() {
            self.files.question = Some(Question::Unsaved(intent));
        } else {
            self.perform(intent);
        }
    }

    pub fn answer(&mut self, answer: Answer) {
        match (self.files.question.take(), answer) {
            (Some(Question::Unsaved(intent)), Answer::Yes) => {
                self.files.question = Some(Question::WhereToSave(intent));
                if let Some(path) = self.file.path.clone() {
                    self.save_as(&path);
                }
            }
            (Some(Question::Unsaved(intent)), Answer::No) => self.perform(intent),
            (Some(Question::Recover { autosave, original }), Answer::Yes) => {
                self.files.opening.request(move || recover(autosave, original))
            }
            (Some(Question::Recover { autosave, .. }), Answer::No) => {
                self.notices.report(
                    std::fs::remove_file(&autosave).context("cannot delete the autosave"),
                    "Deleted the autosave",
                );
            }
            (Some(Question::ChangedOnDisk(file)), Answer::Yes) => self.reload(*file),
            // Saving will now write over the other version, and keep its comments.
            (Some(Question::ChangedOnDisk(file)), _) => self.file = *file,
            _ => {}
        }
    }

    fn perform(&mut self, intent: Intent) {
        if intent == Intent::Quit {
            self.discard_autosave();
            self.files.quit = true;
            return;
        }
        self.notices = Notices::default();
        self.files.opening.request(move || {
            let file = match intent {
                Intent::Open(path) => SceneFile::open_to_edit(&path)?,
                Intent::Example(name) => example(name).context("there is no such example")?,
                Intent::New | Intent::Quit => blank(),
            };
            Ok(Opened::new(file.clone(), file.scene))
        });
    }

    /// Opens a file that is already read, with `scene` in place of the one that it holds.
    pub fn open_as(&mut self, file: SceneFile, scene: Scene) {
        self.files.opening.request(move || Ok(Opened::new(file, scene)));
    }

    fn take_opened(&mut self, opened: Opened) {
        self.discard_autosave();
        (self.file, self.scene, self.run) = (opened.file, opened.scene, opened.run);
        self.files.autosave.path = opened.recovered_from;
        self.note_file();
        self.begin_scene();
        let left_behind =
            self.path().map(autosave_of).filter(|autosave| autosave.exists() && self.files.autosave.path.is_none());
        if let Some(autosave) = left_behind {
            self.files.question = Some(Question::Recover { autosave, original: self.file.path.clone() });
        }
    }

    fn note_file(&mut self) {
        self.files.watch.written = written(&self.file);
        if let Some(path) = &self.file.path {
            self.preferences.note_recent(path);
        }
    }

    /// Saves the scene at `path`, which becomes its file. Returns whether that worked.
    pub fn save_as(&mut self, path: &Path) -> bool {
        let saved = match self.keep_unread_version(path).and_then(|()| self.file.save(&self.scene, path)) {
            Ok(saved) => saved,
            Err(error) => {
                self.notices.error(error);
                return false;
            }
        };
        self.discard_autosave();
        let (from, to) = (self.file.folder(), saved.folder());
        self.history.scenes_mut().for_each(|scene| *scene = scene.relocated(&from, &to));
        let paths_changed = saved.scene != self.scene;
        (self.scene, self.file) = (saved.scene.clone(), saved);
        if paths_changed {
            self.scene_changed();
            self.restart();
        } else {
            self.run.move_to(self.file.folder());
        }
        self.note_file();
        self.notices.say(format!("Saved {}", path.display()));
        if let Some(Question::WhereToSave(intent)) =
            self.files.question.take_if(|question| matches!(question, Question::WhereToSave(_)))
        {
            self.perform(intent);
        }
        true
    }

    /// Saves the run as it stands as another scene. The open one stays open.
    pub fn save_moment(&mut self, path: &Path) -> bool {
        self.save_copy(self.sim().moment(), path)
    }

    /// Saves the run from its start as another scene, with a timeline that replays it.
    pub fn save_recording(&mut self, path: &Path) -> bool {
        self.save_copy(self.run.recording(), path)
    }

    fn save_copy(&mut self, copy: Scene, path: &Path) -> bool {
        // The run is not told of what cannot affect it.
        let copy = Scene {
            name: self.scene.name.clone(),
            notes: self.scene.notes.clone(),
            tunings: self.scene.tunings.clone(),
            ..copy
        };
        self.notices.report(self.file.save(&copy, path), format!("Saved {}", path.display()))
    }

    pub(super) fn tend_files(&mut self) {
        match self.files.opening.poll() {
            Some(Ok(opened)) => self.take_opened(opened),
            Some(Err(error)) => self.notices.error(error),
            None => {}
        }
        match self.files.importing.poll() {
            Some(Ok(edits)) => drop(self.add_objects(edits)),
            Some(Err(error)) => self.notices.error(error),
            None => {}
        }
        match self.files.exporting.poll() {
            Some(Ok(done)) => self.notices.say(done),
            Some(Err(error)) => self.notices.error(error),
            None => {}
        }
        self.tend_autosave();
        self.tend_watch();
    }

    /// Waits for what is loading.
    #[cfg(test)]
    pub(super) fn settle(&mut self) {
        self.tend();
        while self.is_loading() {
            std::thread::yield_now();
            self.tend();
        }
    }
}

fn recover(autosave: PathBuf, original: Option<PathBuf>) -> Result<Opened> {
    let recovered = SceneFile::open_to_edit(&autosave)?;
    // Without its original, the work is measured against nothing, so it counts as unsaved.
    let file = original.and_then(|path| SceneFile::open_to_edit(&path).ok()).unwrap_or_else(|| {
        let mut empty = recovered.holding(&Scene::default());
        (empty.path, empty.text.name) = (None, "untitled".to_owned());
        empty
    });
    let scene = recovered.scene.relocated(&recovered.folder(), &file.folder());
    Ok(Opened { recovered_from: Some(autosave), ..Opened::new(file, scene) })
}
