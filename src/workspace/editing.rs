//! Changing the scene, in steps that undo, with the run following.

use super::Workspace;
use crate::property::{Change, Edit, Mistake, Path, Value, rounded};
use crate::scene::{ObjectId, Scene, Tuning, is_tuning};

/// The least gap that the inspector keeps between Leave Depth and Swim Depth.
const DEPTH_GAP: f64 = 0.01;

impl Workspace {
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
        if self.is_opening() {
            return Err(Mistake::new("Another scene is opening, so this one can no longer be changed"));
        }
        let edited = self.scene.edited(&edits)?;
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

    pub(super) fn adopt(&mut self, scene: Scene, written: &[Edit]) {
        let old = std::mem::replace(&mut self.scene, scene);
        if old.character != self.scene.character && Tuning::of(&old) != Tuning::of(&self.scene) {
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

    pub(super) fn scene_changed(&mut self) {
        self.revision += 1;
        let misfit = self.scene.check_timeline().err();
        let fitted = !self.warnings.iter().any(|warning| warning.path[0] == "timeline");
        if let Some(misfit) = misfit.as_ref().filter(|_| fitted) {
            self.notices.error(format!("A step of the timeline does not fit the scene, and is skipped (World can remove the timeline): {misfit}"));
        }
        self.warnings = self.scene.warnings();
        self.warnings.extend(misfit);
        self.selection.take_if(|selected| !self.scene.contains(selected));
    }
}

fn describe(edits: &[Edit]) -> String {
    edits.first().map_or_else(String::new, |edit| match edit.change {
        Change::Set(_) => edit.path.to_string(),
        Change::Spawn(_) => format!("adding {}", edit.path),
        Change::Delete => format!("removing {}", edit.path),
    })
}
