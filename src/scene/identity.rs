//! Renaming and deleting an object, so that all that refers to it follows.

use std::sync::Arc;

use super::{Collection, Command, ObjectId, Scene};
use crate::property::{Change, Edit, Field, Path, Value};

impl Scene {
    /// The object's table as a person would write it.
    pub fn brief(&self, id: &ObjectId) -> Option<Value> {
        let (kind, _) = Self::KIND.descend(&id.path())?;
        Some(kind.without_defaults(self.value_at(&id.path()).ok()?))
    }

    /// The edits that give the object `id` another name. `None` if there is no such object.
    pub fn rename_edits(&self, id: &ObjectId, name: &Arc<str>) -> Option<Vec<Edit>> {
        let renamed = ObjectId::new(id.collection, name.clone());
        let mut edits = vec![Edit::spawn(renamed.path(), self.brief(id)?), Edit::delete(id.path())];
        edits.extend(self.repoint_edits(id, name));

        edits.extend(self.timeline_edit(|command| {
            match command {
                Command::Edit(edits) => {
                    for edit in edits.iter_mut().filter(|edit| edit.path.starts_with(&id.path())) {
                        edit.path = Path::new(renamed.path().iter().chain(&edit.path[2..]));
                    }
                }
                Command::Grab { prop, .. } | Command::Push { object: prop, .. }
                    if id.collection == Collection::Props && *prop == id.name =>
                {
                    *prop = name.clone();
                }
                _ => {}
            }
            true
        }));
        Some(edits)
    }

    /// The edits that delete the object `id`, with the timeline's steps on it up to any that spawns it anew.
    pub fn delete_edits(&self, id: &ObjectId) -> Vec<Edit> {
        let (path, mut is_back) = (id.path(), false);
        let timeline = self.timeline_edit(|command| match command {
            Command::Edit(edits) => {
                edits.retain(|edit| {
                    is_back |= edit.path == path && matches!(edit.change, Change::Spawn(_));
                    is_back || !edit.path.starts_with(&path)
                });
                !edits.is_empty()
            }
            Command::Grab { prop, .. } | Command::Push { object: prop, .. } => {
                is_back || id.collection != Collection::Props || *prop != id.name
            }
            _ => true,
        });
        [Edit::delete(path)].into_iter().chain(self.repoint_edits(id, "")).chain(timeline).collect()
    }

    fn timeline_edit(&self, keep: impl FnMut(&mut Command) -> bool) -> Option<Edit> {
        Some(Edit::set("timeline", self.timeline.rewritten(keep)?.to_value()))
    }

    /// The edits that make the rivers and markers that name the water `id` name `name` instead.
    fn repoint_edits(&self, id: &ObjectId, name: &str) -> Vec<Edit> {
        let refers = |target: &str| id.collection == Collection::Water && *target == *id.name;
        let rivers = self.water.iter().filter(|(_, river)| refers(&river.joins)).map(|(id, _)| ["water", id, "joins"]);
        let markers =
            self.volumes.iter().filter(|(_, marker)| refers(&marker.ocean)).map(|(id, _)| ["volumes", id, "ocean"]);
        rivers.chain(markers).map(|path| Edit::set(Path::new(path), name)).collect()
    }
}
