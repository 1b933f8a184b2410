//! Autosave: writes unsaved work to a file beside the user's scene, and finds such files after a crash so that they can
//! be recovered.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

use anyhow::Result;

use super::lock::AutosaveLock;
use crate::scene::{Scene, SceneFile, make_folder, write_atomically};
use crate::workspace::Document;
use crate::workspace::job_result::JobResult;
use crate::workspace::jobs::{Jobs, Lane};

/// The shortest time between two autosaves.
const INTERVAL: Duration = Duration::from_secs(1);
const EXTENSION: &str = "autosave";
/// The prefix of the autosave's name, for a scene that has no file of its own.
const UNSAVED_PREFIX: &str = "unsaved-";
/// Only this many of a file's possible autosaves are looked for.
const MAX_AUTOSAVES_PER_FILE: usize = 32;

#[derive(Default)]
pub struct Autosave {
    /// The file that this workspace has written, or has taken over by recovering it.
    pub lock: Option<AutosaveLock>,
    /// The document's revision when it was last looked at.
    revision: Option<u64>,
    last_write: Option<Instant>,
}

/// Each name that an autosave of `file` can have. There are several, for several windows.
fn names_for(file: &Path) -> impl Iterator<Item = PathBuf> {
    let numbered =
        |number: usize| if number == 1 { file.to_owned() } else { file.with_added_extension(number.to_string()) };
    (1..).map(numbered).map(|path| path.with_added_extension(EXTENSION))
}

/// The autosaves of `file`, whether or not a window has them locked.
fn existing_autosaves(file: &Path) -> impl Iterator<Item = PathBuf> {
    names_for(file).take(MAX_AUTOSAVES_PER_FILE).filter(|path| path.exists())
}

/// The newest autosave of `file` that no window has locked.
pub fn abandoned_autosave_of(file: &Path) -> Option<PathBuf> {
    existing_autosaves(file).filter_map(|path| Some((abandoned_at(&path)?, path))).max().map(|(_, path)| path)
}

/// When `autosave` was last written, unless a window still has it locked.
fn abandoned_at(autosave: &Path) -> Option<SystemTime> {
    if AutosaveLock::is_taken(autosave) {
        return None;
    }
    autosave.metadata().ok()?.modified().ok()
}

/// The comment that ends an autosave, and tells which version of the scene's file its changes were made to.
fn footer(saved: &SceneFile) -> String {
    format!("\n# Unsaved changes to the version {:08x}\n", crc32fast::hash(saved.text.content.as_bytes()))
}

/// Whether `autosave` was written while the scene's file was as `saved` has it. A file's time would not tell, since
/// version control and sync clients set it as they like.
pub fn is_based_on(autosave: &SceneFile, saved: &SceneFile) -> bool {
    autosave.text.content.ends_with(&footer(saved))
}

/// A document's unsaved work, which another thread can write.
struct UnsavedWork {
    source: SceneFile,
    scene: Scene,
    saved: SceneFile,
}

impl UnsavedWork {
    fn of(document: &Document) -> Self {
        Self { source: document.source(), scene: document.scene().clone(), saved: document.file().clone() }
    }

    fn write(&self, path: &Path) -> Result<()> {
        if let Some(folder) = path.parent() {
            make_folder(folder)?;
        }
        let mut text = self.source.prepare_save(&self.scene, path)?.text.content.to_string();
        if self.saved.path.is_some() {
            text += &footer(&self.saved);
        }
        write_atomically(path, text.as_bytes())
    }
}

impl Autosave {
    /// Starts to write the autosave if the document has changed, or deletes it if nothing is unsaved.
    pub fn update(&mut self, document: &Document, home: &Path, jobs: &mut Jobs) {
        if self.revision == Some(document.revision()) || self.last_write.is_some_and(|last| last.elapsed() < INTERVAL) {
            return;
        }
        self.revision = Some(document.revision());
        if !document.is_modified() {
            return self.discard(jobs);
        }
        let unsaved = UnsavedWork::of(document);
        let path = self.path_for(document, home);
        self.last_write = Some(Instant::now());
        jobs.start(Lane::Autosave, move || JobResult::Autosaved(unsaved.write(&path)));
    }

    fn path_for(&mut self, document: &Document, home: &Path) -> PathBuf {
        let fresh = || {
            let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis();
            let file = document.path().map_or_else(|| home.join(format!("{UNSAVED_PREFIX}{now}.toml")), Path::to_owned);
            // If this fails, so does the write, which reports it.
            if let Some(folder) = file.parent() {
                let _ = make_folder(folder);
            }
            names_for(&file)
                .filter(|path| !path.exists())
                .find_map(AutosaveLock::take)
                .expect("the names never run out")
        };
        self.lock.get_or_insert_with(fresh).path.clone()
    }

    pub fn discard(&mut self, jobs: &mut Jobs) {
        jobs.wait_and_clear(Lane::Autosave);
        if let Some(lock) = self.lock.take() {
            // It may be gone already.
            let _ = std::fs::remove_file(&lock.path);
        }
    }

    /// Writes any unsaved work at once, as the program goes down.
    pub fn write_before_crash(&mut self, document: &Document, home: &Path) {
        if document.is_modified() {
            let path = self.path_for(document, home);
            match UnsavedWork::of(document).write(&path) {
                Ok(()) => {
                    eprintln!("Your unsaved work is in {}, and will be offered back at the next start.", path.display())
                }
                Err(error) => eprintln!("error: {error:#}"),
            }
        }
    }
}

/// The newest autosave that a crash has left in the home folder or beside a recent file, with that file.
pub fn newest_abandoned(home: &Path, recent_files: &[PathBuf]) -> Option<(PathBuf, Option<PathBuf>)> {
    let is_unsaved = |path: &PathBuf| {
        path.extension().is_some_and(|extension| extension == EXTENSION)
            && path.file_name().is_some_and(|name| name.to_string_lossy().starts_with(UNSAVED_PREFIX))
    };
    let unsaved = home.read_dir().into_iter().flatten().flatten().map(|entry| entry.path()).filter(is_unsaved);
    let beside_files = recent_files.iter().filter_map(|file| Some((abandoned_autosave_of(file)?, Some(file.clone()))));
    let written =
        |(autosave, original): (PathBuf, Option<PathBuf>)| Some((abandoned_at(&autosave)?, autosave, original));
    let newest = unsaved.map(|autosave| (autosave, None)).chain(beside_files).filter_map(written).max();
    newest.map(|(_, autosave, original)| (autosave, original))
}
