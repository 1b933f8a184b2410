//! The whole app but the window: the open scene, undo, play and pause, the lab, and files.

mod autosave;
mod building;
mod compare;
mod export;
mod files;
mod history;
mod lab;
mod notices;
mod pick;
mod playback;
mod preferences;
#[cfg(test)]
mod tests;
mod worker;

use std::path::PathBuf;

pub use building::{Addition, Sketch};
pub use compare::Blind;
pub use files::{Answer, Intent, Question, blank};
pub use lab::{GhostKind, Lab};
pub use notices::{Notices, Tone};
pub use pick::Picked;
pub use playback::{Playback, PlayerInput};
pub use preferences::Preferences;
pub use worker::Worker;

use self::files::Files;
use self::history::History;
use crate::lab::Run;
use crate::property::rounded;
use crate::property::{Change, Edit, Mistake, Path, Value};
use crate::scene::{Collection, Command, ObjectId, Scene, SceneFile, is_tuning};
use crate::sim::Sim;

/// The least gap that the inspector keeps between Leave Depth and Swim Depth.
const DEPTH_GAP: f64 = 0.01;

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

    /// Changes the scene, and the run with it. Edits join one undo step until [`Self::end_gesture`].
    /// A refusal changes nothing and becomes a notice.
    pub fn edit(&mut self, edits: Vec<Edit>) -> bool {
        self.try_edit(edits).map_err(|mistake| self.notices.error(mistake)).is_ok()
    }

    /// One frame of a drag in the view. Where the scene refuses it, as when an outline would cross
    /// itself, the object stays where it last could be.
    pub fn drag(&mut self, label: &str, edits: Vec<Edit>) {
        if let Err(mistake) = self.edit_as(label.to_owned(), edits) {
            self.notices.say(mistake);
        }
    }

    fn try_edit(&mut self, edits: Vec<Edit>) -> Result<(), Mistake> {
        self.edit_as(describe(&edits), edits)
    }

    fn edit_as(&mut self, label: String, edits: Vec<Edit>) -> Result<(), Mistake> {
        let mut edited = self.scene.clone();
        edited.apply(&edits)?;
        if edited != self.scene {
            self.history.record(&self.scene, label);
        }
        self.adopt(edited, &edits);
        Ok(())
    }

    /// An edit that is an undo step of its own, under `label`.
    pub fn act(&mut self, label: &str, edits: Vec<Edit>) -> bool {
        self.end_gesture();
        let done = self.edit_as(label.to_owned(), edits).map_err(|mistake| self.notices.error(mistake)).is_ok();
        self.end_gesture();
        done
    }

    /// Sets one property as the inspector does: Swim Depth and Leave Depth push each other.
    pub fn set(&mut self, path: Path, value: Value) -> Result<(), Mistake> {
        let swim = self.scene.character.as_ref().map(|character| &character.swim);
        let pushed = match (path.keys().as_slice(), value.as_number(), swim) {
            (["character", "swim", "swim_depth"], Some(depth), Some(swim)) if depth <= swim.leave_depth => {
                vec![Edit::set("character.swim.leave_depth", rounded(depth - DEPTH_GAP, 6))]
            }
            (["character", "swim", "leave_depth"], Some(depth), Some(swim))
                if (swim.swim_depth..=1.0).contains(&depth) =>
            {
                let depth = depth.min(1.0 - DEPTH_GAP);
                vec![
                    Edit::set(path.clone(), depth),
                    Edit::set("character.swim.swim_depth", rounded(depth + DEPTH_GAP, 6)),
                ]
            }
            _ => Vec::new(),
        };
        let is_replaced = pushed.first().is_some_and(|edit| edit.path == path);
        self.try_edit((!is_replaced).then(|| Edit::set(path, value)).into_iter().chain(pushed).collect())
    }

    pub fn is_in_gesture(&self) -> bool {
        self.history.is_in_gesture()
    }

    pub fn end_gesture(&mut self) {
        self.history.close(&self.scene);
    }

    pub fn undo(&mut self) {
        if let Some((label, scene)) = self.history.undo(&self.scene) {
            self.adopt(scene, &[]);
            self.notices.say(format!("Undid {label}"));
        }
    }

    pub fn redo(&mut self) {
        if let Some((label, scene)) = self.history.redo(&self.scene) {
            self.adopt(scene, &[]);
            self.notices.say(format!("Redid {label}"));
        }
    }

    /// What undo and redo would take back and bring back.
    pub fn history_labels(&self) -> (Option<&str>, Option<&str>) {
        self.history.labels()
    }

    fn adopt(&mut self, scene: Scene, written: &[Edit]) {
        let old = std::mem::replace(&mut self.scene, scene);
        if old.character != self.scene.character {
            self.lab.note_tuning_edit();
        }
        // Tuning while rewound only moves the ghosts, so the recording is kept for more scrubbing.
        let only_tunes = |edit: &Edit| is_tuning(&edit.path) || ObjectId::split(&edit.path).is_none();
        if !self.run.is_rewound() {
            self.run.follow(&self.scene, written);
        } else if !old.edits_to(&self.scene).iter().all(only_tunes) {
            self.branch();
        }
        if old != self.scene {
            self.scene_changed();
        }
    }

    fn scene_changed(&mut self) {
        self.revision += 1;
        self.warnings = self.scene.warnings();
        self.selection.take_if(|selected| !self.scene.contains(selected));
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

fn describe(edits: &[Edit]) -> String {
    edits.first().map_or_else(String::new, |edit| match edit.change {
        Change::Set(_) => edit.path.to_string(),
        Change::Spawn(_) => format!("adding {}", edit.path),
        Change::Delete => format!("removing {}", edit.path),
    })
}
