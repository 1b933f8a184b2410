//! Building a level: adding, drawing, importing, copying, renaming and deleting objects.

use std::path::Path as FilePath;

use glam::{DVec2, DVec3};

use super::{Addition, Sketch, Workspace};
use crate::buoyancy::PropSettings;
use crate::geometry::{Shape, lift};
use crate::property::{Edit, Field, Rule, Value, rounded_vector};
use crate::scene::{Collection, Command, ObjectId, Scene, parse_value};
use crate::water::BodyKind;

/// Places are kept to the centimetre, so that files read well.
pub(super) const DECIMALS: i32 = 2;

impl Workspace {
    /// Names like `wanted` that the collection does not have: `crate`, `crate_2`, and so on.
    fn free_ids(&self, collection: Collection, wanted: &str) -> impl Iterator<Item = ObjectId> {
        let stem = match wanted.rsplit_once('_') {
            Some((stem, number)) if number.parse::<u32>().is_ok() => stem.to_owned(),
            _ => wanted.to_lowercase().replace(' ', "_"),
        };
        let name = move |number: usize| if number == 1 { stem.clone() } else { format!("{stem}_{number}") };
        (1..).map(move |number| ObjectId::new(collection, name(number))).filter(|id| !self.scene.contains(id))
    }

    fn free_id(&self, collection: Collection, wanted: &str) -> ObjectId {
        if collection.holds_many() {
            self.free_ids(collection, wanted).next().expect("numbers never run out")
        } else {
            ObjectId::only(collection)
        }
    }

    /// Makes one undo step of `edits`, and selects the first object that they add.
    pub(super) fn add_objects(&mut self, edits: Vec<Edit>) -> bool {
        let wanted = edits.first().and_then(|edit| Some(ObjectId::split(&edit.path)?.0));
        let added = wanted.filter(|id| self.act(&format!("adding {}", id.path()), edits));
        added.map(|id| self.selection = Some(id)).is_some()
    }

    /// Spawns `table` as `id`, moved by `offset`.
    fn add_moved(&mut self, id: &ObjectId, table: Value, offset: DVec3) {
        let mut edits = vec![Edit::spawn(id.path(), table)];
        let mut alone = Scene::default();
        // References to other objects do not hold in a scene of its own, and do not matter here.
        if alone.edit(&edits[0].path, &edits[0].change, &Rule::ANY).is_ok() {
            edits.extend(alone.move_edits(id, offset));
        }
        self.add_objects(edits);
    }

    pub fn can_add(&self, addition: &Addition) -> bool {
        match addition.collection {
            Collection::Water => !self.scene.water.iter().any(|(_, body)| body.enabled && body.is_unbounded()),
            collection => collection.holds_many() || !self.scene.contains(&ObjectId::only(collection)),
        }
    }

    pub fn add(&mut self, addition: &Addition, at: DVec3) {
        let is_everywhere = matches!(addition.collection, Collection::Water | Collection::Terrain);
        let id = self.free_id(addition.collection, addition.label);
        self.add_moved(
            &id,
            parse_value(addition.table),
            if is_everywhere { DVec3::ZERO } else { rounded_vector(at, DECIMALS) },
        );
    }

    /// Returns false if the scene refuses it, as it does an outline that crosses itself.
    pub fn add_sketch(&mut self, sketch: &Sketch) -> bool {
        let name = if sketch.kind == BodyKind::Custom { "pool" } else { sketch.kind.name() };
        let body = sketch.body(&self.scene, self.sim().water().ground.terrain().map(AsRef::as_ref)).to_brief_value();
        self.add_objects(vec![Edit::spawn(self.free_id(Collection::Water, name).path(), body)])
    }

    /// Drops `count` copies of a prop in a loose block above `at`.
    pub fn add_props(&mut self, name: &str, prop: &PropSettings, spacing: f64, count: usize, at: DVec3) {
        let side = (count as f64).powf(0.4).ceil() as usize;
        let place = |index: usize| {
            let cell = DVec2::new((index % side) as f64, (index / side % side) as f64) - (side as f64 - 1.0) / 2.0;
            at + lift(cell, 0.7 + (index / (side * side)) as f64) * spacing
        };
        let spawn = |(index, id): (usize, ObjectId)| {
            Edit::spawn(
                id.path(),
                PropSettings { position: rounded_vector(place(index), DECIMALS), ..prop.clone() }.to_brief_value(),
            )
        };
        let edits = self.free_ids(Collection::Props, name).take(count).enumerate().map(spawn).collect();
        self.add_objects(edits);
    }

    /// Loads a glTF or GLB file in the background, then adds it as a solid or a prop.
    pub fn import_mesh(&mut self, path: &FilePath, collection: Collection, at: DVec3) {
        let assets = self.sim().assets().clone();
        let file = assets.name_for(&std::path::absolute(path).unwrap_or_default());
        let id = self.free_id(collection, &path.file_stem().unwrap_or_default().to_string_lossy());
        self.files.importing.request(move || {
            let model = assets.model(&file)?;
            if collection == Collection::Solids {
                model.collider(1.0);
            }
            let table = Value::table([
                ("shape", Shape::Mesh.to_value()),
                ("file", file.as_str().into()),
                ("position", rounded_vector(at, DECIMALS).into()),
            ]);
            Ok(vec![Edit::spawn(id.path(), table)])
        });
    }

    /// Gives the terrain a height map, adding terrain if there is none.
    pub fn import_height_map(&mut self, path: &FilePath) {
        let assets = self.sim().assets().clone();
        let file = assets.name_for(&std::path::absolute(path).unwrap_or_default());
        self.files.importing.request(move || {
            assets.height_map(&file)?;
            Ok(vec![Edit::set("terrain", Value::table([("file", file.as_str().into())]))])
        });
    }

    pub fn duplicate(&mut self, id: &ObjectId) {
        if let Some(table) = self.scene.brief(id).filter(|_| id.collection.holds_many()) {
            let width = self.bounds_of(id).map_or(1.0, |bounds| bounds.extents().x.ceil());
            self.add_moved(&self.free_id(id.collection, &id.name), table, DVec3::X * width);
        }
    }

    pub fn rename(&mut self, id: &ObjectId, name: &str) {
        let renamed = ObjectId::new(id.collection, name.trim());
        if renamed == *id {
            return;
        }
        if self.scene.contains(&renamed) {
            return self.notices.error(format!("There is already a {}", renamed.path()));
        }
        let Some(edits) = self.scene.rename_edits(id, &renamed.name) else { return };
        if self.act(&format!("renaming {}", id.path()), edits) {
            self.file.note_rename(id, renamed.name.clone());
            self.selection = Some(renamed);
        }
    }

    pub fn can_delete(id: &ObjectId) -> bool {
        !matches!(id.collection, Collection::World | Collection::Camera | Collection::Controls)
    }

    pub fn delete(&mut self, id: &ObjectId) {
        if Self::can_delete(id) && self.act(&format!("deleting {}", id.path()), self.scene.delete_edits(id)) {
            self.notices.say(format!("Deleted {}", id.path()));
        }
    }

    pub fn remove_timeline(&mut self) {
        if self.act("removing the timeline", vec![Edit::set("timeline", Value::List(Vec::new()))]) {
            self.restart();
        }
    }

    /// Puts the character at `point`, where it then respawns. The scene's start moves too if `for_good`.
    pub fn drop_character(&mut self, point: DVec3, for_good: bool) {
        let position = rounded_vector(point + DVec3::Y * 0.05, DECIMALS);
        let edits = match self.scene.character {
            Some(_) => vec![Edit::set("character.position", position), Edit::set("character.velocity", DVec3::ZERO)],
            None => vec![Edit::spawn("character", Value::table([("position", position.into())]))],
        };
        self.lab.forget_run();
        if !for_good && self.scene.character.is_some() {
            self.command(Command::Edit(edits));
            self.notices.say("It respawns here until you restart. Drop it in Build mode to move the scene's start");
        } else if self.act("moving the start", edits) {
            self.notices.say("The scene now starts here");
        }
    }
}
