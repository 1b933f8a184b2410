//! Keeping a scene's paths to other files true when it is saved in another folder.

use std::path::Path as FilePath;

use super::{Assets, Collection, Command, ObjectId, Scene};
use crate::property::{Change, Edit, Field, Path, Value};

const HOLDERS_OF_FILES: [Collection; 4] =
    [Collection::Terrain, Collection::Solids, Collection::Props, Collection::Scripts];

impl Scene {
    /// The scene with its relative paths, its timeline's too, changed to name the same files from another folder.
    pub fn relocated(&self, from: &FilePath, to: &FilePath) -> Self {
        let mut moved = self.clone();
        if from == to {
            return moved;
        }
        let (source, target) = (Assets::new(from.to_owned()), Assets::new(to.to_owned()));
        let rename = |file: &str| {
            (!file.is_empty() && FilePath::new(file).is_relative()).then(|| target.name_for(&source.resolve(file)))
        };
        let edit = |object: ObjectId| {
            let path = object.path().join("file");
            let file = rename(self.value_at(&path).ok()?.as_text()?)?;
            Some(Edit::set(path, Value::Text(file)))
        };
        let holders = self.objects().filter(|object| HOLDERS_OF_FILES.contains(&object.collection));
        moved.apply(&holders.filter_map(edit).collect::<Vec<_>>()).expect("one file name is as valid as another");

        let timeline = self.timeline.rewritten(|command| {
            let Command::Edit(edits) = command else { return true };
            for Edit { path, change } in edits {
                if let Change::Set(value) | Change::Spawn(value) = change {
                    rename_files(path, value, &rename);
                }
            }
            true
        });
        moved.timeline = timeline.unwrap_or(moved.timeline);
        moved
    }
}

fn rename_files(path: &Path, value: &mut Value, rename: &impl Fn(&str) -> Option<String>) {
    match value {
        Value::Table(table) => table.iter_mut().for_each(|(key, value)| rename_files(&path.join(key), value, rename)),
        Value::Text(file) if Scene::KIND.names_file(path) => rename(file).into_iter().for_each(|name| *file = name),
        _ => {}
    }
}
