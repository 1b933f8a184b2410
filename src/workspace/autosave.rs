//! Unsaved work, kept beside the user's file and offered back after a crash.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

use anyhow::Result;

use super::{Question, Worker, Workspace};
use crate::scene::{Scene, SceneFile, make_folder};

const INTERVAL: Duration = Duration::from_secs(1);
const EXTENSION: &str = "autosave";
/// Starts the name of the autosave of a scene that has no file of its own.
const UNSAVED: &str = "unsaved-";

#[derive(Default)]
pub struct Autosave {
    /// The file that this workspace has written, or has taken over by recovering it.
    pub path: Option<PathBuf>,
    revision: u64,
    last_write: Option<Instant>,
    writing: Worker<Result<()>>,
}

pub fn autosave_of(file: &Path) -> PathBuf {
    file.with_added_extension(EXTENSION)
}

fn write(file: &SceneFile, scene: &Scene, path: &Path) -> Result<()> {
    path.parent().map(make_folder).transpose()?;
    file.save(scene, path).map(drop)
}

impl Workspace {
    pub(super) fn tend_autosave(&mut self) {
        if let Some(Err(error)) = self.files.autosave.writing.poll() {
            self.notices.error(error.context("Autosave failed"));
        }
        let autosave = &self.files.autosave;
        let is_offering = matches!(self.files.question, Some(Question::Recover { .. }));
        if autosave.revision == self.revision
            || is_offering
            || autosave.last_write.is_some_and(|last| last.elapsed() < INTERVAL)
        {
            return;
        }
        self.files.autosave.revision = self.revision;
        if !self.is_modified() {
            return self.discard_autosave();
        }
        let (file, scene, path) = (self.file.clone(), self.scene.clone(), self.autosave_path());
        self.files.autosave.last_write = Some(Instant::now());
        self.files.autosave.writing.request(move || write(&file, &scene, &path));
    }

    fn autosave_path(&mut self) -> PathBuf {
        let fresh = || {
            let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis();
            autosave_of(&self.file.path.clone().unwrap_or_else(|| self.home.join(format!("{UNSAVED}{now}.toml"))))
        };
        let path = self.files.autosave.path.clone().unwrap_or_else(fresh);
        self.files.autosave.path.insert(path).clone()
    }

    pub(super) fn discard_autosave(&mut self) {
        self.files.autosave.writing.finish();
        if let Some(path) = self.files.autosave.path.take() {
            // If it is already gone, so much the better.
            let _ = std::fs::remove_file(path);
        }
    }

    /// Offers back the newest autosave that a crash has left in the home folder or beside a recent file.
    pub fn offer_recovery(&mut self) {
        let is_unsaved = |path: &PathBuf| {
            path.extension().is_some_and(|extension| extension == EXTENSION)
                && path.file_name().is_some_and(|name| name.to_string_lossy().starts_with(UNSAVED))
        };
        let unsaved = self.home.read_dir().into_iter().flatten().flatten().map(|entry| entry.path()).filter(is_unsaved);
        let beside_files = self.preferences.recent_files.iter().map(|file| (autosave_of(file), Some(file.clone())));
        let written = |(autosave, original): (PathBuf, Option<PathBuf>)| {
            Some((autosave.metadata().ok()?.modified().ok()?, autosave, original))
        };
        let newest = unsaved.map(|autosave| (autosave, None)).chain(beside_files).filter_map(written).max();
        self.files.question = newest.map(|(_, autosave, original)| Question::Recover { autosave, original });
    }
}

/// A panic unwinds through here, so the last second of work is kept too.
impl Drop for Workspace {
    fn drop(&mut self) {
        if std::thread::panicking() && self.is_modified() {
            let path = self.autosave_path();
            match write(&self.file, &self.scene, &path) {
                Ok(()) => {
                    eprintln!("Your unsaved work is in {}, and will be offered back at the next start.", path.display())
                }
                Err(error) => eprintln!("error: {error:#}"),
            }
        }
    }
}
