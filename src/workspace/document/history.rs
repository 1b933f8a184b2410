//! Undo and redo: a whole scene for each gesture.

use crate::scene::Scene;

const MOST_STEPS: usize = 1000;

struct Step {
    label: String,
    scene: Scene,
}

#[derive(Default)]
pub struct History {
    done: Vec<Step>,
    undone: Vec<Step>,
    /// The gesture under way, with the scene from before it.
    open: Option<Step>,
}

impl History {
    /// Notes that `before` is about to change. An edit of something else starts another step.
    pub fn record(&mut self, before: &Scene, label: String) {
        if self.open.as_ref().is_some_and(|step| step.label != label) {
            self.close(before);
        }
        self.open.get_or_insert_with(|| Step { label, scene: before.clone() });
    }

    pub fn is_in_gesture(&self) -> bool {
        self.open.is_some()
    }

    /// A gesture that ends where it began leaves no step.
    pub fn close(&mut self, now: &Scene) {
        if let Some(step) = self.open.take().filter(|step| step.scene != *now) {
            self.undone.clear();
            self.done.push(step);
            self.done.drain(..self.done.len().saturating_sub(MOST_STEPS));
        }
    }

    pub fn undo(&mut self, now: &Scene) -> Option<(String, Scene)> {
        self.close(now);
        Self::shift(&mut self.done, &mut self.undone, now)
    }

    pub fn redo(&mut self, now: &Scene) -> Option<(String, Scene)> {
        self.close(now);
        Self::shift(&mut self.undone, &mut self.done, now)
    }

    fn shift(from: &mut Vec<Step>, to: &mut Vec<Step>, now: &Scene) -> Option<(String, Scene)> {
        let Step { label, scene } = from.pop()?;
        to.push(Step { label: label.clone(), scene: now.clone() });
        Some((label, scene))
    }

    pub fn labels(&self) -> (Option<&str>, Option<&str>) {
        (self.open.as_ref().or(self.done.last()).map(|step| &*step.label), self.undone.last().map(|step| &*step.label))
    }

    pub fn scenes_mut(&mut self) -> impl Iterator<Item = &mut Scene> {
        self.done.iter_mut().chain(&mut self.undone).chain(&mut self.open).map(|step| &mut step.scene)
    }
}
