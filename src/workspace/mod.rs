//! The whole app but the window: the open scene, undo, play and pause, the lab, and files.

mod additions;
mod autosave;
mod building;
mod compare;
mod editing;
mod export;
mod files;
mod history;
mod lab;
mod notices;
mod pick;
mod playback;
mod preferences;
mod sketch;
#[cfg(test)]
mod tests;
mod watch;
mod worker;

use std::path::PathBuf;

pub use additions::Addition;
pub use compare::Blind;
pub use files::{Answer, Intent, Question, blank};
pub use lab::{GhostKind, Lab};
pub use notices::{Notices, Tone};
pub use pick::Picked;
pub use playback::{Playback, PlayerInput};
pub use preferences::Preferences;
pub use sketch::Sketch;
pub use worker::Worker;

use self::files::Files;
use self::history::History;
use crate::lab::Run;
use crate::property::Mistake;
use crate::scene::{Collection, Command, ObjectId, Scene, SceneFile};
use crate::sim::Sim;

pub struct Workspace {
    /// As it was last opened or saved.
    file: SceneFile,
    /// The truth: what Save writes and undo restores. The run follows it.
    scene: Scene,
    /// Counts changes to the scene, so that work derived from it knows when it is stale.
    revision: u64,
    warnings: Vec<Mistake>,
    history: History,
    run: Run,
    files: Files,
    /// Where saves, presets and preferences live.
    home: PathBuf,
    pub playback: Playback,
    pub lab: Lab,
    pub blind: Option<Blind>,
    pub selection: Option<ObjectId>,
    pub notices: Notices,
    pub preferences: Preferences,
}

impl Workspace {
    pub fn new(file: SceneFile, home: PathBuf) -> Self {
        let mut notices = Notices::default();
        let preferences = Preferences::load(&home).unwrap_or_else(|error| {
            notices.error(error);
            Preferences::default()
        });
        let mut workspace = Self {
            run: Run::new(file.scene.clone(), file.assets()),
            scene: file.scene.clone(),
            file,
            revision: 0,
            warnings: Vec::new(),
            history: History::default(),
            files: Files::default(),
            home,
            playback: Playback::default(),
            lab: Lab::default(),
            blind: None,
            selection: None,
            notices,
            preferences,
        };
        workspace.begin_scene();
        workspace
    }

    /// Starts afresh once `file`, `scene` and `run` are a newly opened scene's.
    fn begin_scene(&mut self) {
        (self.history, self.playback, self.blind) = (History::default(), Playback::default(), None);
        self.lab.forget_run();
        self.selection = Some(ObjectId::only(if self.scene.character.is_some() {
            Collection::Character
        } else {
            Collection::World
        }));
        self.warnings.clear();
        self.scene_changed();
        if !self.scene.notes.is_empty() {
            self.notices.say(format_args!("{:.400}", self.scene.notes.trim()));
        }
        self.report_faults();
    }

    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn sim(&self) -> &Sim {
        self.run.sim()
    }

    pub fn run(&self) -> &Run {
        &self.run
    }

    pub fn home(&self) -> &std::path::Path {
        &self.home
    }

    /// Likely mistakes, and files that did not load.
    pub fn warnings(&self) -> impl Iterator<Item = &Mistake> {
        self.warnings.iter().chain(self.sim().faults())
    }

    /// Once a frame: finishes background work, and starts what is due.
    pub fn tend(&mut self) {
        self.tend_files();
        self.tend_lab();
    }

    /// Acts on the run and not on the scene, as grabbing and respawning do.
    pub fn command(&mut self, command: Command) {
        self.branch();
        if let Err(mistake) = self.run.command(command) {
            self.notices.error(mistake);
        }
    }

    fn report_faults(&mut self) {
        for fault in self.file.text.locate(&self.sim().faults().cloned().collect::<Vec<_>>()) {
            self.notices.error(fault);
        }
    }
}
