//! Undo and redo: a whole scene for each gesture.

use crate::scene::{Scene, SceneFile};

const MAX_STEPS: usize = 1000;

/// What undo restores.
#[derive(Clone)]
pub struct Snapshot {
    pub scene: Scene,
    /// The text that a save writes the scene's changes into. Saving does not replace it, so what one save has left out
    /// is still there, with its comments and its spelling, for the save after an undo.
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
    open: Option<UndoStep>,
}

impl History {
    /// Notes that `before` is about to change. An edit of something else starts another step.
    pub fn record(&mut self, before: &Snapshot, label: String) {
        if self.open.as_ref().is_some_and(|step| step.label != label) {
            self.close(before);
        }
        self.open.get_or_insert_with(|| UndoStep { label, snapshot: before.clone() });
    }

    pub fn is_in_gesture(&self) -> bool {
        self.open.is_some()
    }

    /// A gesture that ends where it began leaves no step.
    pub fn close(&mut self, now: &Snapshot) {
        if let Some(step) = self.open.take().filter(|step| step.snapshot.scene != now.scene) {
            self.undone.clear();
            self.done.push(step);
            self.done.drain(..self.done.len().saturating_sub(MAX_STEPS));
        }
    }

    pub fn undo(&mut self, now: &Snapshot) -> Option<(String, Snapshot)> {
        self.close(now);
        Self::shift(&mut self.done, &mut self.undone, now)
    }

    pub fn redo(&mut self, now: &Snapshot) -> Option<(String, Snapshot)> {
        self.close(now);
        Self::shift(&mut self.undone, &mut self.done, now)
    }

    fn shift(from: &mut Vec<UndoStep>, to: &mut Vec<UndoStep>, now: &Snapshot) -> Option<(String, Snapshot)> {
        let UndoStep { label, snapshot } = from.pop()?;
        to.push(UndoStep { label: label.clone(), snapshot: now.clone() });
        Some((label, snapshot))
    }

    /// The labels of the next undo and the next redo.
    pub fn labels(&self) -> (Option<&str>, Option<&str>) {
        (self.open.as_ref().or(self.done.last()).map(|step| &*step.label), self.undone.last().map(|step| &*step.label))
    }

    pub fn snapshots_mut(&mut self) -> impl Iterator<Item = &mut Snapshot> {
        self.done.iter_mut().chain(&mut self.undone).chain(&mut self.open).map(|step| &mut step.snapshot)
    }
}
