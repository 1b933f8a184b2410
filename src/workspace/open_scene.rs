//! All that belongs to the open scene. Opening another replaces it whole, so nothing of the last one survives.

use std::path::PathBuf;

use glam::DVec3;

use super::files::autosave::Autosave;
use super::files::watch::Watch;
use super::jobs::Jobs;
use super::link::Link;
use super::{Comparison, Document, Fitting, Lab, Playback, Race, Review, Selection};
use crate::scene::{Collection, ObjectId, Scene, Tuning, is_tuning};

pub struct OpenScene {
    pub document: Document,
    pub playback: Playback,
    pub selection: Selection,
    pub lab: Lab,
    pub comparison: Comparison,
    pub race: Race,
    pub review: Review,
    pub link: Option<Link>,
    pub fitting: Option<Fitting>,
    /// Each model has been dropped at a place, and waits to be told what it is.
    pub skinned_models: Vec<(PathBuf, DVec3)>,
    pub autosave: Autosave,
    pub watch: Watch,
    pub jobs: Jobs,
}

impl OpenScene {
    /// Builds the scene's run, which takes a while for a large level.
    pub fn new(document: Document) -> Self {
        let scene = document.scene();
        let selected = if scene.character.is_some() { Collection::Character } else { Collection::World };
        Self {
            watch: Watch::of(document.file()),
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
        let Some(mut written) = self.document.take_unfollowed() else { return };
        let scene = self.scene_to_play();
        let old = self.playback.scene();
        if self.comparison.blind.is_some() {
            written.retain(|edit| !is_tuning(&edit.path));
        } else if old.character != scene.character && Tuning::of(old) != Tuning::of(&scene) {
            self.lab.note_tuning_edit();
        }
        self.playback.follow(&scene, &written);
        self.race.end_replay();
        self.selection.keep_within(&scene);
    }

    /// Gives the run the tuning of the side that is now in use. That is no retuning, so it brings no ghost.
    pub fn sync_side(&mut self) {
        self.playback.follow(&self.scene_to_play(), &[]);
        self.race.end_replay();
        self.lab.forget_run(&mut self.jobs);
    }

    /// Runs the scene again from its start.
    pub fn restart(&mut self) {
        self.document.take_unfollowed();
        self.selection.keep_within(self.document.scene());
        self.playback.restart(self.scene_to_play());
        self.race.end_replay();
        self.lab.forget_run(&mut self.jobs);
    }

    /// The files that an export must not replace.
    pub fn inputs(&self) -> Vec<PathBuf> {
        let mut inputs = self.document.file().inputs(self.document.scene());
        inputs.extend(self.fitting.as_ref().map(|fitting| fitting.order.file.clone()));
        inputs
    }

    /// The document's scene, with the tuning that a blind trial has dealt.
    fn scene_to_play(&self) -> Scene {
        match &self.comparison.blind {
            Some(blind) => blind.dealt(self.document.scene()),
            None => self.document.scene().clone(),
        }
    }
}
