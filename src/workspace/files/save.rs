//! Saving the open scene, without writing over a file that must be kept.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::autosave::Autosave;
use super::watcher::FileWatcher;
use crate::exchange::{OutputKind, check_output};
use crate::scene::{is_same_file, keep_copy};
use crate::workspace::jobs::Jobs;
use crate::workspace::{Document, Fitting, Notices, Playback, Preferences};

/// The files that the scene refers to, and the recorded swim that is being fitted. A save or an export must not replace
/// them.
pub fn inputs(document: &Document, fitting: Option<&Fitting>) -> Vec<PathBuf> {
    let mut inputs = document.file().inputs(document.scene());
    inputs.extend(fitting.map(|fitting| fitting.parameters.file.clone()));
    inputs
}

/// Saves the scene at `path`, which becomes its file. The simulation goes on, and keeps its recording.
pub fn save_as(
    path: &Path,
    document: &mut Document,
    playback: &mut Playback,
    fitting: Option<&Fitting>,
    notices: &mut Notices,
) -> Result<()> {
    if document.path().is_some_and(|own| is_same_file(own, path)) {
        keep_unread_version(document, path, notices)?;
    } else {
        check_output(path, OutputKind::Scene, &inputs(document, fitting))?;
    }
    if let Some(relocation) = document.save_as(path)? {
        playback.relocate(&relocation);
    }
    notices.say(format!("Saved {}", path.display()));
    Ok(())
}

/// Deletes the autosave of a document that has just been saved, watches its file, and lists it among the recent files.
pub fn note_saved(
    document: &Document,
    autosave: &mut Autosave,
    watcher: &mut FileWatcher,
    jobs: &mut Jobs,
    preferences: &mut Preferences,
) {
    autosave.discard(jobs);
    *watcher = FileWatcher::of(document.file());
    if let Some(path) = document.path() {
        preferences.note_recent(path);
    }
}

/// Keeps a copy of the document's file at `path`, if another program has written changes there that were never loaded.
fn keep_unread_version(document: &Document, path: &Path, notices: &mut Notices) -> Result<()> {
    if std::fs::read(path).is_ok_and(|on_disk| on_disk != document.file().text.content.as_bytes()) {
        let copy = keep_copy(path)?;
        notices.error(format!("The file had changes that did not load. That version is now {}", copy.display()));
    }
    Ok(())
}
