//! Finds and rewrites a scene's lists of steps: those of its triggers and its swimmers, and those that a saved moment
//! has still to play.

use crate::property::{Edit, Field, Path};
use crate::scene::{Command, Scene, Steps};

impl Scene {
    /// Each list of steps that is not empty, with its path.
    pub fn step_lists(&self) -> Vec<(Path, &Steps)> {
        let mut lists = vec![(Path::new(["pending"]), &self.pending)];
        for (id, trigger) in self.triggers.iter() {
            lists.push((Path::new(["triggers", id, "enter"]), &trigger.enter));
            lists.push((Path::new(["triggers", id, "leave"]), &trigger.leave));
        }
        for (id, swimmer) in self.swimmers.iter() {
            lists.push((Path::new(["swimmers", id, "touch"]), &swimmer.touch));
        }
        lists.retain(|(_, steps)| !steps.entries().is_empty());
        lists
    }

    /// The edits that rewrite every list of steps. `keep` may change each command, and returns false to drop it.
    pub fn step_edits(&self, mut keep: impl FnMut(&mut Command) -> bool) -> Vec<Edit> {
        let mut edits = Vec::new();
        for (path, steps) in self.step_lists() {
            if let Some(steps) = steps.rewritten(&mut keep) {
                edits.push(Edit::set(path, steps.to_value()));
            }
        }
        edits
    }

    /// Every command that the timeline or a step can give.
    pub fn commands(&self) -> impl Iterator<Item = &Command> {
        let steps = self.step_lists().into_iter().flat_map(|(_, steps)| steps.entries());
        self.timeline.entries().iter().chain(steps).flat_map(|entry| &entry.commands)
    }
}
