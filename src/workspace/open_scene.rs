//! `OpenScene`: all the editor state that belongs to one scene, and the code that keeps its running simulation (the
//! "run") in step with its document. Opening another scene replaces it whole.

use std::path::PathBuf;

use glam::DVec3;

use super::files::autosave::Autosave;
use super::files::save;
use super::files::watcher::FileWatcher;
use super::jobs::Jobs;
use super::link::LiveLink;
use super::messages::report_faults;
use super::run_update::RunUpdate;
use super::{Comparison, Document, Fitting, Lab, Notices, Playback, Race, Review, Selection};
use crate::scene::{Collection, ObjectId, Scene, SceneFile, Tuning, is_tuning};

pub struct OpenScene {
    pub document: Document,
    pub playback: Playback,
    pub selection: Selection,
    pub lab: Lab,
    pub comparison: Comparison,
    pub race: Race,
    /// The report on a playtest's results.
    pub review: Review,
    /// The live link to a Godot project, if there is one.
    pub link: Option<LiveLink>,
    /// The fit of the settings to a recorded swim, if there is one.
    pub fitting: Option<Fitting>,
    /// The skinned models that were dropped on the window, with their positions. The user has yet to say what each is.
    pub skinned_models: Vec<(PathBuf, DVec3)>,
    pub autosave: Autosave,
    pub watcher: FileWatcher,
    pub jobs: Jobs,
}

impl OpenScene {
    /// Builds the scene's run, which takes a while for a large level.
    pub fn new(document: Document) -> Self {
        let scene = document.scene();
        let selected = if scene.character.is_some() { Collection::Character } else { Collection::World };
        Self {
            watcher: FileWatcher::of(document.file()),
            playback: Playback::new(scene.clone(), document.file().assets()),
            selection: ObjectId::only(selected).into(),
            lab: Lab::default(),
            comparison: Comparison::default(),
            race: Race::default(),
            review: Review::default(),
            link: None,
            fitting: None,
            skinned_models: Vec::new(),
            autosave: Autosave::default(),
            jobs: Jobs::default(),
            document,
        }
    }

    /// Makes the run follow the edits that the document has had since the last call.
    pub fn sync_run(&mut self) {
        let Some(mut written) = self.document.take_unsynced_edits() else { return };
        let scene = self.scene_to_play();
        let old = self.playback.scene();
        if self.comparison.trial.is_some() {
            written.retain(|edit| !is_tuning(&edit.path));
        } else if old.character != scene.character && Tuning::of(old) != Tuning::of(&scene) {
            self.lab.note_tuning_edit();
        }
        self.playback.follow(&scene, &written);
        self.race.end_replay();
        self.selection.deselect_missing(&scene);
    }

    pub fn update_run(&mut self, update: RunUpdate) {
        match update {
            RunUpdate::Continue => return self.sync_run(),
            RunUpdate::ClearGhosts => self.sync_run(),
            RunUpdate::SwitchTrialSide => {
                self.playback.follow(&self.scene_to_play(), &[]);
                self.race.end_replay();
            }
            RunUpdate::Restart => {
                self.document.take_unsynced_edits();
                self.selection.deselect_missing(self.document.scene());
                self.playback.restart(self.scene_to_play());
                self.race.end_replay();
            }
        }
        self.lab.clear_ghosts(&mut self.jobs);
    }

    /// Replaces the scene with a newer version of its file. The run goes on, unless the file has another timeline.
    pub fn reload(&mut self, file: SceneFile, notices: &mut Notices) {
        let has_new_timeline = file.scene.timeline != self.document.scene().timeline;
        self.document.reload(file);
        self.update_run(if has_new_timeline { RunUpdate::Restart } else { RunUpdate::Continue });
        notices.say(format!("Reloaded {}", self.document.title()));
        report_faults(&self.document, self.playback.run().sim(), notices);
    }

    /// The files that an export must not replace.
    pub fn inputs(&self) -> Vec<PathBuf> {
        save::inputs(&self.document, self.fitting.as_ref())
    }

    /// The document's scene. During a blind trial it has the tuning of the side in use.
    fn scene_to_play(&self) -> Scene {
        match &self.comparison.trial {
            Some(trial) => trial.apply_to(self.document.scene()),
            None => self.document.scene().clone(),
        }
    }
}
