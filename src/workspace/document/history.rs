//! The editor's undo and redo stacks. Each step is a whole copy of the scene, and all the edits of one gesture, such as
//! a slider's drag, make one step.

use crate::scene::{Scene, SceneFile};

const MAX_STEPS: usize = 1000;

/// What undo restores.
#[derive(Clone)]
pub struct Snapshot {
    pub scene: Scene,
    /// The file's text, into which a save writes the scene's changes. Saving does not replace it, so an object that is
    /// deleted, saved and brought back by undo keeps its comments and formatting.
    pub source: SceneFile,
}

struct UndoStep {
    label: String,
    snapshot: Snapshot,
}

#[derive(Default)]
pub struct History {
    done: Vec<UndoStep>,
    undone: Vec<UndoStep>,
    /// The gesture under way, with the scene from before it.
    gesture: Option<UndoStep>,
}

impl History {
    /// Notes that `before` is about to change. An edit with another `label` starts another step.
    pub fn record(&mut self, before: &Snapshot, label: String) {
        if self.gesture.as_ref().is_some_and(|step| step.label != label) {
            self.end_gesture(before);
        }
        self.gesture.get_or_insert_with(|| UndoStep { label, snapshot: before.clone() });
    }

    pub fn is_in_gesture(&self) -> bool {
        self.gesture.is_some()
    }

    /// Makes an undo step of the gesture under way, unless the scene ended as it began.
    pub fn end_gesture(&mut self, now: &Snapshot) {
        if let Some(step) = self.gesture.take().filter(|step| step.snapshot.scene != now.scene) {
            self.undone.clear();
            self.done.push(step);
            self.done.drain(..self.done.len().saturating_sub(MAX_STEPS));
        }
    }

    /// Returns the label of the step that is undone, and the state to restore.
    pub fn undo(&mut self, now: &Snapshot) -> Option<(String, Snapshot)> {
        self.end_gesture(now);
        Self::move_step(&mut self.done, &mut self.undone, now)
    }

    pub fn redo(&mut self, now: &Snapshot) -> Option<(String, Snapshot)> {
        self.end_gesture(now);
        Self::move_step(&mut self.undone, &mut self.done, now)
    }

    fn move_step(from: &mut Vec<UndoStep>, to: &mut Vec<UndoStep>, now: &Snapshot) -> Option<(String, Snapshot)> {
        let UndoStep { label, snapshot } = from.pop()?;
        to.push(UndoStep { label: label.clone(), snapshot: now.clone() });
        Some((label, snapshot))
    }

    /// The labels of the next undo and the next redo.
    pub fn labels(&self) -> (Option<&str>, Option<&str>) {
        (
            self.gesture.as_ref().or(self.done.last()).map(|step| &*step.label),
            self.undone.last().map(|step| &*step.label),
        )
    }

    pub fn snapshots_mut(&mut self) -> impl Iterator<Item = &mut Snapshot> {
        self.done.iter_mut().chain(&mut self.undone).chain(&mut self.gesture).map(|step| &mut step.snapshot)
    }
}
