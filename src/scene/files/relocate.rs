//! Rewrites a scene's paths to other files, so that they stay valid when it is saved in another folder.

use std::collections::BTreeSet;
use std::path::Path as FilePath;

use crate::property::{Change, Edit, Field, Kind, Path, Property, Role, Rule, Value};
use crate::scene::{Assets, Collection, Command, ObjectId, Scene};

/// Changes relative paths to name the same files from another folder.
pub struct Relocation {
    from: Assets,
    to: Assets,
}

impl Relocation {
    /// Returns `None` if the two are the same folder.
    pub fn between(from: &FilePath, to: &FilePath) -> Option<Self> {
        (from != to).then(|| Self { from: Assets::new(from.to_owned()), to: Assets::new(to.to_owned()) })
    }

    /// The same loaded files, found from the new folder.
    pub fn assets(&self, assets: &Assets) -> Assets {
        assets.moved_beside(&self.to)
    }

    fn relocated_name(&self, file: &str) -> Option<String> {
        (!file.is_empty() && FilePath::new(file).is_relative()).then(|| self.to.name_for(&self.from.resolve(file)))
    }

    pub fn scene(&self, scene: &mut Scene) {
        scene.rename_files(&mut |file| self.relocated_name(file));
    }

    pub fn command(&self, command: &mut Command) {
        rename_in_command(command, &mut |file| self.relocated_name(file));
    }
}

/// A function that returns a file's new name, or `None` to leave it.
type Rename<'a> = &'a mut dyn FnMut(&str) -> Option<String>;

fn rename_in_command(command: &mut Command, rename: Rename<'_>) {
    let (Command::Edit(edits) | Command::Ease { edits, .. }) = command else { return };
    for Edit { path, change } in edits {
        if let Change::Set(value) | Change::Spawn(value) = change {
            rename_in_value(path, value, rename);
        }
    }
}

fn rename_in_value(path: &Path, value: &mut Value, rename: Rename<'_>) {
    match value {
        Value::Table(table) => {
            for (key, value) in table.iter_mut() {
                rename_in_value(&path.join(key), value, rename);
            }
        }
        Value::Text(file) if Scene::KIND.names_file(path) => {
            if let Some(name) = rename(file) {
                *file = name;
            }
        }
        _ => {}
    }
}

/// The keys that lead to each property of a table that names a file.
fn file_properties(table: Kind) -> Vec<Vec<&'static str>> {
    let inside = |property: &Property| {
        let mut found = match (property.rule.role, property.kind) {
            (Role::File(_), _) => vec![Vec::new()],
            (_, Kind::Table(_)) => file_properties(property.kind),
            _ => Vec::new(),
        };
        for keys in &mut found {
            keys.insert(0, property.name);
        }
        found
    };
    table.properties().iter().flat_map(inside).collect()
}

impl Scene {
    /// Renames the files that the scene's objects, its steps and its timeline refer to.
    pub fn rename_files(&mut self, rename: Rename<'_>) {
        let mut edits = Vec::new();
        for &collection in Collection::ALL {
            for keys in file_properties(collection.object_kind()) {
                edits.extend(self.names(collection).filter_map(|name| {
                    let path = keys.iter().fold(ObjectId::new(collection, name).path(), |path, key| path.join(key));
                    let file = rename(self.value_at(&path).ok()?.as_text()?)?;
                    Some(Edit::set(path, Value::Text(file)))
                }));
            }
        }
        let mut rename_and_keep = |command: &mut Command| {
            rename_in_command(command, rename);
            true
        };
        edits.extend(self.step_edits(&mut rename_and_keep));
        // A copied part of a scene may name objects that it lacks, so this is not validated.
        for edit in edits {
            self.edit(&edit.path, &edit.change, &Rule::ANY).expect("one file name is as valid as another");
        }
        if let Some(timeline) = self.timeline.rewritten(rename_and_keep) {
            self.timeline = timeline;
        }
    }

    pub fn file_names(&self) -> BTreeSet<String> {
        let mut names = BTreeSet::new();
        self.clone().rename_files(&mut |name| {
            if !name.is_empty() {
                names.insert(name.to_owned());
            }
            None
        });
        names
    }

    pub fn relocated(&self, from: &FilePath, to: &FilePath) -> Self {
        let mut moved = self.clone();
        if let Some(relocation) = Relocation::between(from, to) {
            relocation.scene(&mut moved);
        }
        moved
    }
}
