//! Renames and deletes objects, updating the timeline, steps, groups, tunings and other objects that refer to them.

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::property::{Change, Diagnostic, Edit, Field, Path, Value};
use crate::scene::{Collection, Command, ObjectId, Scene, renamed_path};

impl Scene {
    /// The object's table without the entries that only repeat a default.
    pub fn brief(&self, id: &ObjectId) -> Option<Value> {
        Some(id.collection.object_kind().without_defaults(self.value_at(&id.path()).ok()?))
    }

    /// The edits that give the object `id` another name, and leave the timeline and the steps as they are.
    pub fn rename_object_edits(&self, id: &ObjectId, name: &Arc<str>) -> Result<Vec<Edit>, Diagnostic> {
        let renamed = ObjectId::new(id.collection, name.clone());
        if self.contains(&renamed) {
            return Err(Diagnostic::new(format!("There is already a {}", renamed.path())));
        }
        let table = id.collection.object_kind().without_defaults(self.value_at(&id.path())?);
        let moved = vec![Edit::spawn(renamed.path(), table), Edit::delete(id.path())];
        Ok([moved, self.repoint_edits(id, name), self.stored_parameter_edits(id, name)].concat())
    }

    /// The edits that move the stored tunings' parameters for the script `id` to its new `name`.
    fn stored_parameter_edits(&self, id: &ObjectId, name: &str) -> Vec<Edit> {
        let mut edits = Vec::new();
        if id.collection != Collection::Scripts {
            return edits;
        }
        for (tuning_name, tuning) in self.tunings.iter() {
            if let Some(values) = tuning.parameters.find(&id.name) {
                let path = Path::new(["tunings", tuning_name, "parameters"]);
                edits.push(Edit::spawn(path.join(name), values.to_value()));
                edits.push(Edit::delete(path.join(&id.name)));
            }
        }
        edits
    }

    /// Detects a rename among the `edits` from this scene to `new`, and returns the object and its new name.
    pub fn renaming_in(&self, new: &Self, edits: &[Edit]) -> Option<(ObjectId, Arc<str>)> {
        let only_object_with = |is_wanted: fn(&Change) -> bool| {
            let objects =
                edits.iter().filter(|edit| is_wanted(&edit.change)).filter_map(|edit| ObjectId::split(&edit.path));
            let mut objects = objects.filter(|(_, rest)| rest.is_empty()).map(|(id, _)| id);
            let first = objects.next();
            if objects.next().is_none() { first } else { None }
        };
        let gone = only_object_with(|change| *change == Change::Delete)?;
        let added = only_object_with(|change| matches!(change, Change::Spawn(_)))?;
        (gone.collection == added.collection && self.brief(&gone) == new.brief(&added)).then_some((gone, added.name))
    }

    /// The edits that give the object `id` another name, in the timeline, the steps and its group too.
    pub fn rename_edits(&self, id: &ObjectId, name: &Arc<str>) -> Result<Vec<Edit>, Diagnostic> {
        let renamed = ObjectId::new(id.collection, name.clone());
        let mut edits = self.rename_object_edits(id, name)?;
        edits.extend(
            self.regroup_edits(|member| if member == id { vec![renamed.clone()] } else { vec![member.clone()] }),
        );
        let follow = |command: &mut Command| {
            command.follow_rename(id, name);
            // A step that would now rename the object to its own name is dropped.
            !matches!(command, Command::Rename { object, name } if object.name == *name)
        };
        edits.extend(self.timeline_edit(follow));
        // The object may have steps of its own, which are then under its new name.
        let steps = self.step_edits(follow).into_iter();
        edits.extend(steps.map(|edit| Edit { path: renamed_path(&edit.path, id, name), ..edit }));
        Ok(edits)
    }

    /// The edits that delete the `deleted` objects, from their groups too. A prop takes its ropes with it.
    pub fn delete_edits(&self, deleted: &BTreeSet<ObjectId>) -> Result<Vec<Edit>, Diagnostic> {
        let mut deleted = deleted.clone();
        for (name, rope) in self.ropes.iter() {
            let is_deleted = |prop: &str| deleted.contains(&ObjectId::new(Collection::Props, prop));
            if is_deleted(&rope.prop) || is_deleted(&rope.anchor_prop) {
                deleted.insert(ObjectId::new(Collection::Ropes, name.clone()));
            }
        }
        let mut all =
            self.regroup_edits(|member| if deleted.contains(member) { Vec::new() } else { vec![member.clone()] });
        // Each deletion rewrites the timeline that the one before has left.
        let mut remaining_scene = self.clone();
        let (ropes, others): (Vec<_>, Vec<_>) = deleted.iter().partition(|id| id.collection == Collection::Ropes);
        for id in ropes.into_iter().chain(others) {
            let edits = remaining_scene.delete_object_edits(id);
            remaining_scene.apply_in_place(&edits)?;
            all.extend(edits);
        }
        let names_deleted = |edit: &Edit| ObjectId::split(&edit.path).is_some_and(|(id, _)| deleted.contains(&id));
        all.extend(remaining_scene.step_edits(|command| match command {
            Command::Edit(edits) | Command::Ease { edits, .. } => {
                edits.retain(|edit| !names_deleted(edit) || matches!(edit.change, Change::Spawn(_)));
                !edits.is_empty()
            }
            Command::Rename { object, .. } => !deleted.contains(object),
            other => other.subject().is_none_or(|id| !deleted.contains(&id)),
        }));
        let is_inside_deleted = |edit: &Edit| {
            ObjectId::split(&edit.path).is_some_and(|(id, rest)| !rest.is_empty() && deleted.contains(&id))
        };
        all.retain(|edit| !is_inside_deleted(edit));
        Ok(all)
    }

    /// The edits that delete the object `id`, with the timeline's steps on it up to any that spawns it anew.
    fn delete_object_edits(&self, id: &ObjectId) -> Vec<Edit> {
        // The timeline may rename the object, so this tracks its name at each step.
        let mut current_id = id.clone();
        let mut is_respawned = false;
        let timeline = self.timeline_edit(|command| match command {
            Command::Edit(edits) | Command::Ease { edits, .. } => {
                let path = current_id.path();
                edits.retain(|edit| {
                    if edit.path == path && matches!(edit.change, Change::Spawn(_)) {
                        is_respawned = true;
                    }
                    is_respawned || !edit.path.starts_with(&path)
                });
                !edits.is_empty()
            }
            Command::Rename { object, name } if *object == current_id && !is_respawned => {
                current_id.name = name.clone();
                false
            }
            other => is_respawned || other.subject().as_ref() != Some(&current_id),
        });
        [Edit::delete(id.path())].into_iter().chain(self.repoint_edits(id, "")).chain(timeline).collect()
    }

    /// The edit that rewrites the timeline, if that changes. `keep` may change each command, and returns false to drop
    /// it.
    fn timeline_edit(&self, keep: impl FnMut(&mut Command) -> bool) -> Option<Edit> {
        Some(Edit::set("timeline", self.timeline.rewritten(keep)?.to_value()))
    }

    /// The edits that change each reference to the object `id` to `name`, which is empty for none.
    fn repoint_edits(&self, id: &ObjectId, name: &str) -> Vec<Edit> {
        let mut edits = Vec::new();
        let mut repoint = |path: [&str; 3], target: &str| {
            if *target == *id.name {
                edits.push(Edit::set(Path::new(path), name));
            }
        };
        if id.collection == Collection::Water {
            for (river, settings) in self.water.iter() {
                repoint(["water", river, "joins"], &settings.joins);
            }
            for (marker, settings) in self.volumes.iter() {
                repoint(["volumes", marker, "ocean"], &settings.ocean);
            }
        }
        if id.collection == Collection::Props {
            for (rope, settings) in self.ropes.iter() {
                repoint(["ropes", rope, "prop"], &settings.prop);
                repoint(["ropes", rope, "anchor_prop"], &settings.anchor_prop);
            }
        }
        // A trigger goes on waiting for the character, which a scene can get back.
        let watched =
            if name.is_empty() { String::new() } else { ObjectId::new(id.collection, name).path().to_string() };
        for (trigger, settings) in self.triggers.iter() {
            if id.collection.holds_many() && settings.watched().as_ref() == Some(id) {
                edits.push(Edit::set(Path::new(["triggers", trigger, "object"]), watched.as_str()));
            }
        }
        edits
    }
}
