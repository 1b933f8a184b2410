//! Crash recovery: opens an autosave as unsaved changes to its scene, without losing what has been saved since.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::autosave;
use crate::scene::{Scene, SceneFile, keep_copy};
use crate::workspace::Document;

/// Opens the work in `autosave` as unsaved changes to the `original`. If that file has changed since, a copy of it is
/// kept and its path is returned, because the next save will replace those changes.
pub fn recover(autosave: &Path, original: Option<&Path>) -> Result<(Document, Option<PathBuf>)> {
    let recovered = SceneFile::open_to_edit(autosave)?;
    let saved = original.and_then(|path| SceneFile::open_to_edit(path).ok());
    let mut copy = None;
    if let Some((path, saved)) = original.zip(saved.as_ref())
        && !autosave::is_based_on(&recovered, saved)
        && saved.scene != recovered.scene
    {
        copy = Some(keep_copy(path)?);
    }
    let Some(saved) = saved else {
        // With no original, the work is compared with an empty scene, so all of it counts as unsaved.
        let mut empty = recovered.patched_to(&Scene::default());
        empty.path = None;
        empty.text.name = "untitled".to_owned();
        let scene = recovered.scene.relocated(&recovered.folder(), &empty.folder());
        return Ok((Document::new(scene, empty), None));
    };
    let scene = recovered.scene.relocated(&recovered.folder(), &saved.folder());
    let mut document = Document::new(saved.scene.clone(), saved.clone());
    document.replace("recovering unsaved work", scene, saved);
    // The simulation is yet to be built from this document, so it needs no edits.
    document.take_unsynced_edits();
    Ok((document, copy))
}
