//! Renaming an object, so that all that refers to it follows.

use std::sync::Arc;

use super::{Collection, Command, ObjectId, Scene};
use crate::property::{Edit, Field, Path, Value};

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

        let mut timeline = self.timeline.clone();
        for command in timeline.commands_mut() {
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
        }
        edits.extend((timeline != self.timeline).then(|| Edit::set("timeline", timeline.to_value())));
        Some(edits)
    }

    /// The edits that make the rivers and markers that name the water `id` name `name` instead.
    pub fn repoint_edits(&self, id: &ObjectId, name: &str) -> Vec<Edit> {
        let refers = |target: &str| id.collection == Collection::Water && *target == *id.name;
        let rivers = self.water.iter().filter(|(_, river)| refers(&river.joins)).map(|(id, _)| ["water", id, "joins"]);
        let markers =
            self.volumes.iter().filter(|(_, marker)| refers(&marker.ocean)).map(|(id, _)| ["volumes", id, "ocean"]);
        rivers.chain(markers).map(|path| Edit::set(Path::new(path), name)).collect()
    }
}
