//! The scene that is being edited, with its file, its undo history and its warnings.

mod history;

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use self::history::{History, Snapshot};
use crate::property::{Diagnostic, Edit};
use crate::scene::{GroupIndex, ObjectId, Relocation, Scene, SceneFile, Text};

/// The scene that File > New opens.
pub fn blank() -> SceneFile {
    SceneFile::parse(Text::new("untitled", include_str!("../../../assets/new_scene.toml")))
        .expect("the new scene is valid")
}

pub struct Document {
    /// The file as it was last opened or saved.
    file: SceneFile,
    /// The current scene, which Save writes and undo restores. The running simulation is kept in step with it.
    current: Snapshot,
    revision: u64,
    warnings: Vec<Diagnostic>,
    groups: GroupIndex,
    history: History,
    /// The edits that the running simulation has not been given yet, or `None` if nothing has changed. Undo and redo
    /// leave an empty list.
    unsynced_edits: Option<Vec<Edit>>,
}

impl Document {
    /// `scene` differs from the file's when it is changed on the command line.
    pub(super) fn new(scene: Scene, file: SceneFile) -> Self {
        Self {
            warnings: warnings_of(&scene),
            groups: GroupIndex::of(&scene),
            current: Snapshot { scene, source: file.clone() },
            file,
            revision: 0,
            history: History::default(),
            unsynced_edits: None,
        }
    }

    pub fn scene(&self) -> &Scene {
        &self.current.scene
    }

    pub fn groups(&self) -> &GroupIndex {
        &self.groups
    }

    /// A number that rises with each change, so that work derived from the scene knows when it is stale.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn path(&self) -> Option<&Path> {
        self.file.path.as_deref()
    }

    /// The file's name, or the scene's if it has no file.
    pub fn title(&self) -> String {
        let named = || {
            if self.current.scene.name.is_empty() {
                self.file.text.name.clone()
            } else {
                self.current.scene.name.clone()
            }
        };
        self.path().and_then(Path::file_name).map_or_else(named, |name| name.to_string_lossy().into_owned())
    }

    pub fn is_modified(&self) -> bool {
        self.current.scene != self.file.scene
    }

    pub fn is_in_gesture(&self) -> bool {
        self.history.is_in_gesture()
    }

    /// The labels of the next undo and the next redo.
    pub fn history_labels(&self) -> (Option<&str>, Option<&str>) {
        self.history.labels()
    }

    /// The first step of the timeline that does not fit the scene.
    pub fn timeline_error(&self) -> Option<&Diagnostic> {
        self.warnings.iter().find(|warning| warning.path[0] == "timeline")
    }

    pub(super) fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    pub(super) fn file(&self) -> &SceneFile {
        &self.file
    }

    /// The file to save the scene, or a copy of it, with.
    pub(super) fn source(&self) -> SceneFile {
        self.current.source.placed_as(&self.file)
    }

    /// Edits with the same `label` join one undo step until [`Self::end_gesture`]. A refusal changes nothing.
    pub(super) fn edit(&mut self, label: String, edits: Vec<Edit>) -> Result<(), Diagnostic> {
        let edited = self.current.scene.edited(&edits)?;
        if edited != self.current.scene {
            self.history.record(&self.current, label);
        }
        self.set_scene(edited, edits);
        Ok(())
    }

    /// Applies `edits` as an undo step of its own.
    pub(super) fn commit(&mut self, label: String, edits: Vec<Edit>) -> Result<(), Diagnostic> {
        self.end_gesture();
        self.edit(label, edits)?;
        self.end_gesture();
        Ok(())
    }

    pub(super) fn rename(&mut self, id: &ObjectId, name: &Arc<str>) -> Result<(), Diagnostic> {
        self.commit(format!("renaming {}", id.name), self.current.scene.rename_edits(id, name)?)?;
        self.current.source.note_rename(id, name.clone());
        Ok(())
    }

    pub(super) fn end_gesture(&mut self) {
        self.history.end_gesture(&self.current);
    }

    /// Returns the label of the step that it took back.
    pub(super) fn undo(&mut self) -> Option<String> {
        let (label, snapshot) = self.history.undo(&self.current)?;
        self.restore(snapshot);
        Some(label)
    }

    pub(super) fn redo(&mut self) -> Option<String> {
        let (label, snapshot) = self.history.redo(&self.current)?;
        self.restore(snapshot);
        Some(label)
    }

    /// Takes the file's version as one more edit, so that undo brings back what was here.
    pub(super) fn reload(&mut self, file: SceneFile) {
        self.replace("reloading the file", file.scene.clone(), file.clone());
        self.file = file;
    }

    /// Takes `scene`, and the text of `source` to save it with, as an undo step of its own.
    pub(super) fn replace(&mut self, label: &str, scene: Scene, source: SceneFile) {
        self.end_gesture();
        self.history.record(&self.current, label.to_owned());
        self.restore(Snapshot { scene, source });
        self.end_gesture();
    }

    /// Keeps the scene, but makes `file` the saved version: its comments are merged in, and `is_modified` compares with
    /// it.
    pub(super) fn rebase(&mut self, file: SceneFile) {
        if file.text.content != self.file.text.content {
            // Undo must not take back what was typed in the file. Most steps share one text, which is merged once.
            let mut merged: HashMap<Arc<str>, Option<SceneFile>> = HashMap::new();
            for snapshot in self.history.snapshots_mut() {
                let source = &mut snapshot.source;
                match merged.entry(source.text.content.clone()).or_insert_with(|| source.merged(&self.file, &file)) {
                    Some(merged) => {
                        source.text = merged.text.clone();
                        source.scene = merged.scene.clone();
                    }
                    None => *source = file.clone(),
                }
            }
            self.current.source = file.clone();
        }
        self.file = file;
    }

    /// Saves to `path`, which becomes the document's file. If that is in another folder, returns how the scene's
    /// relative paths have changed.
    pub(super) fn save_as(&mut self, path: &Path) -> anyhow::Result<Option<Relocation>> {
        let saved = self.source().save(&self.current.scene, path)?;
        let relocation = Relocation::between(&self.file.persistent_folder()?, &saved.folder());
        if let Some(relocation) = &relocation {
            for snapshot in self.history.snapshots_mut() {
                relocation.scene(&mut snapshot.scene);
            }
            self.current.scene = saved.scene.clone();
            self.revision += 1;
        }
        self.file = saved;
        Ok(relocation)
    }

    /// Returns the edits since this was last called, if the scene has been written to.
    pub(super) fn take_unsynced_edits(&mut self) -> Option<Vec<Edit>> {
        self.unsynced_edits.take()
    }

    fn restore(&mut self, snapshot: Snapshot) {
        self.current.source = snapshot.source;
        self.set_scene(snapshot.scene, Vec::new());
    }

    fn set_scene(&mut self, scene: Scene, written: Vec<Edit>) {
        self.unsynced_edits.get_or_insert_default().extend(written);
        if scene != self.current.scene {
            self.groups = GroupIndex::of(&scene);
            self.warnings = warnings_of(&scene);
            self.current.scene = scene;
            self.revision += 1;
        }
    }
}

fn warnings_of(scene: &Scene) -> Vec<Diagnostic> {
    scene.warnings().into_iter().chain(scene.check_timeline().err()).collect()
}
