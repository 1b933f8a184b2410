//! Checks a scene's timeline and its steps before a run: each command must refer to objects and properties that exist
//! when it is played.

use crate::property::{Change, Diagnostic, Path, unknown_key};
use crate::scene::{Collection, Command, ObjectId, Scene, TimelineEntry};
use crate::sorting::sort_by_number;

impl Scene {
    /// Plays the timeline's edits and the steps on copies, to find one that does not fit before the run starts.
    pub fn check_timeline(&self) -> Result<(), Diagnostic> {
        let lists = self.step_lists();
        if lists.is_empty() && self.triggers.len() == 0 {
            return self.clone().play(&Path::new(["timeline"]), self.timeline.entries());
        }
        self.with_spawns_of(lists.iter().flat_map(|(_, steps)| steps.entries()))
            .play(&Path::new(["timeline"]), self.timeline.entries())?;
        // Steps can run in any order, so each may name whatever another spawns.
        let stocked =
            self.with_spawns_of(lists.iter().flat_map(|(_, steps)| steps.entries()).chain(self.timeline.entries()));
        for (path, steps) in &lists {
            let mut in_order = steps.entries().to_vec();
            sort_by_number(&mut in_order, |it| it.at);
            stocked.clone().play(path, &in_order)?;
        }
        for (id, trigger) in self.triggers.iter() {
            if let Some(watched) = trigger.watched().filter(|watched| watched.collection.holds_many()) {
                stocked
                    .exists(&watched)
                    .map_err(|diagnostic| diagnostic.under(&Path::new(["triggers", id, "object"])))?;
            }
        }
        Ok(())
    }

    /// A copy that also has the objects which these `entries` spawn. One that does not fit is found when it is played.
    fn with_spawns_of<'a>(&self, entries: impl Iterator<Item = &'a TimelineEntry>) -> Self {
        let mut stocked = self.clone();
        for edit in entries.flat_map(|entry| &entry.commands).flat_map(Command::edits) {
            if matches!(edit.change, Change::Spawn(_)) {
                stocked.apply(std::slice::from_ref(edit)).ok();
            }
        }
        stocked
    }

    /// Applies the `entries` of the list at `path`.
    fn play(&mut self, path: &Path, entries: &[TimelineEntry]) -> Result<(), Diagnostic> {
        for entry in entries {
            for command in &entry.commands {
                let subject = command.subject().map_or(Ok(()), |id| self.exists(&id));
                let (key, checked) = match command {
                    Command::Edit(edits) | Command::Ease { edits, .. } => ("set", self.apply_in_place(edits)),
                    Command::Rename { object, name } => {
                        ("rename", self.rename_object_edits(object, name).and_then(|edits| self.apply_in_place(&edits)))
                    }
                    Command::Grab { .. } => ("grab", subject),
                    Command::Push { .. } => ("push", subject),
                    Command::Drive { .. } => ("swimmer", subject),
                    _ => continue,
                };
                checked.map_err(|diagnostic| {
                    Diagnostic::at(path.join(entry.written_at).join(key), diagnostic.to_string())
                })?;
            }
        }
        Ok(())
    }

    /// Refuses an object that the scene lacks, and suggests one of the same kind.
    pub fn exists(&self, id: &ObjectId) -> Result<(), Diagnostic> {
        if self.contains(id) {
            return Ok(());
        }
        let names: Vec<_> = self.names(id.collection).collect();
        Err(unknown_key(id.collection.name().trim_end_matches('s'), &id.name, names.iter().map(AsRef::as_ref)))
    }

    pub fn prop_exists(&self, id: &str) -> Result<(), Diagnostic> {
        self.exists(&ObjectId::new(Collection::Props, id))
    }
}
