//! Building a level: adding, drawing, importing, copying, renaming and deleting objects.

use std::path::Path as FilePath;

use glam::{DVec2, DVec3};

use super::Workspace;
use crate::buoyancy::PropSettings;
use crate::geometry::{Shape, Terrain, level, lift};
use crate::property::rounded;
use crate::property::{Edit, Field, Path, Rule, Value};
use crate::scene::{Collection, ObjectId, Scene, parse_value};
use crate::water::{BodyKind, BodySettings, RiverPoint};

/// Something that the Add menu places whole.
pub struct Addition {
    pub label: &'static str,
    pub collection: Collection,
    /// Its properties, around the point where it is put.
    table: &'static str,
}

const fn addition(label: &'static str, collection: Collection, table: &'static str) -> Addition {
    Addition { label, collection, table }
}

impl Addition {
    pub const ALL: &[Self] = &[
        addition(
            "Ocean",
            Collection::Water,
            "{ kind = 'ocean', waves = [{ wavelength = 17, amplitude = 0.15 }, { wavelength = 7, amplitude = 0.05, direction = 40 }] }",
        ),
        addition("Fluid box", Collection::Volumes, "{ position = [0, 3, 0], width = 6, length = 6, depth = 3 }"),
        addition(
            "Fluid ball",
            Collection::Volumes,
            "{ shape = 'sphere', position = [0, 3, 0], depth = 2.5, place_from_center = true }",
        ),
        addition("Stream", Collection::Volumes, "{ width = 3, length = 10, depth = 3, stream_strength = 4000 }"),
        addition("Exclusion", Collection::Exclusions, "{ size = [4, 4, 4] }"),
        addition("Terrain", Collection::Terrain, "{ landform = 'island', low = -9, high = 9, roughness = 0.35 }"),
        addition("Box", Collection::Solids, "{ position = [0, 0.5, 0], size = [2, 1, 2] }"),
        addition("Ramp", Collection::Solids, "{ size = [4, 0.5, 12], rotation = [15, 0, 0] }"),
        addition("Sphere", Collection::Solids, "{ shape = 'sphere', position = [0, 1, 0], size = [2, 2, 2] }"),
        addition("Cylinder", Collection::Solids, "{ shape = 'cylinder', position = [0, 1.5, 0], size = [1, 3, 1] }"),
        addition("Capsule", Collection::Solids, "{ shape = 'capsule', position = [0, 1.5, 0], size = [1, 3, 1] }"),
        addition("Ladder", Collection::Ladders, "{ position = [0, 1, 0], size = [0.8, 4, 0.2] }"),
        addition("Crate", Collection::Props, "{ position = [0, 1, 0], size = [0.8, 0.8, 0.8], density = 0.4 }"),
        addition("Character", Collection::Character, "{}"),
        addition(
            "Script",
            Collection::Scripts,
            "{ source = \"-- Runs once a tick.\\nswimlab.plot('time', swimlab.time)\\n\" }",
        ),
    ];
}

/// A body of water that is being drawn by clicking on the ground.
#[derive(Clone, Debug)]
pub struct Sketch {
    pub kind: BodyKind,
    pub points: Vec<DVec3>,
}

impl Sketch {
    pub fn is_complete(&self) -> bool {
        self.points.len() >= if self.kind == BodyKind::River { 2 } else { 3 }
    }

    fn body(&self, scene: &Scene, terrain: Option<&Terrain>) -> BodySettings {
        let carve = terrain.is_some();
        // Carved water lies a little below the ground that was clicked; other water stands on it.
        let (rise, depth) = if carve { (-0.4, 3.0) } else { (2.0, 3.0) };
        let sea_level = scene
            .water
            .iter()
            .filter(|(_, body)| body.kind == BodyKind::Ocean)
            .map(|(_, ocean)| ocean.level)
            .fold(f64::MIN, f64::max);
        let mut points: Vec<DVec3> =
            self.points.iter().map(|point| tidy(point.with_y((point.y + rise).max(sea_level)))).collect();
        let body = BodySettings { kind: self.kind, carve, ..BodySettings::default() };
        if self.kind != BodyKind::River {
            let level_of = points.iter().map(|point| point.y).fold(f64::MAX, f64::min);
            return BodySettings {
                level: level_of,
                depth: Some(depth),
                outline: points.into_iter().map(level).collect(),
                ..body
            };
        }
        if points[0].y < points[points.len() - 1].y {
            points.reverse();
        }
        let shore = terrain.and_then(|terrain| shore_crossing(&points, terrain, sea_level));
        let mouth_fade_length = if shore.is_some() { 12.0 } else { 0.0 };
        shore.into_iter().for_each(|(index, point)| points.insert(index, point));
        let downhill = points.into_iter().scan(f64::MAX, |lowest, point| {
            *lowest = lowest.min(point.y);
            Some(RiverPoint { position: point.with_y(*lowest), width: Some(8.0), ..RiverPoint::default() })
        });
        BodySettings { points: downhill.collect(), blend_band: 2.0, mouth_fade_length, ..body }
    }
}

/// Where a river's course leaves the land, and the index that a point there would have. Without
/// that point, a river that is drawn far out to sea would stand above it.
fn shore_crossing(points: &[DVec3], terrain: &Terrain, sea_level: f64) -> Option<(usize, DVec3)> {
    let at_sea = points.iter().position(|point| point.y <= sea_level).filter(|index| *index > 0)?;
    let along = (2..19).map(|step| points[at_sea - 1].lerp(points[at_sea], f64::from(step) / 20.0));
    let shore =
        along.into_iter().find(|point| terrain.height_at(level(*point)).is_none_or(|ground| ground <= sea_level))?;
    Some((at_sea, tidy(shore.with_y(sea_level))))
}

/// To the centimetre, so that files read well.
fn tidy(point: DVec3) -> DVec3 {
    point.map(|coordinate| rounded(coordinate, 2))
}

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
        self.add_moved(&id, parse_value(addition.table), if is_everywhere { DVec3::ZERO } else { tidy(at) });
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
            Edit::spawn(id.path(), PropSettings { position: tidy(place(index)), ..prop.clone() }.to_brief_value())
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
                ("position", tidy(at).into()),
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

    fn brief(&self, id: &ObjectId) -> Option<Value> {
        let (kind, _) = Scene::KIND.descend(&id.path())?;
        Some(kind.without_defaults(self.scene.value_at(&id.path()).ok()?))
    }

    pub fn duplicate(&mut self, id: &ObjectId) {
        if let Some(table) = self.brief(id).filter(|_| id.collection.holds_many()) {
            let width = self.bounds_of(id).map_or(1.0, |bounds| bounds.extents().x.ceil());
            self.add_moved(&self.free_id(id.collection, &id.name), table, DVec3::X * width);
        }
    }

    /// The edits that make whatever refers to the water `id` refer to `name` instead.
    fn repoint(&self, id: &ObjectId, name: &str) -> Vec<Edit> {
        let refers = |target: &str| id.collection == Collection::Water && *target == *id.name;
        let rivers = self
            .scene
            .water
            .iter()
            .filter(|(_, river)| refers(&river.joins))
            .map(|(river, _)| ["water", river, "joins"]);
        let markers = self
            .scene
            .volumes
            .iter()
            .filter(|(_, marker)| refers(&marker.ocean))
            .map(|(marker, _)| ["volumes", marker, "ocean"]);
        rivers.chain(markers).map(|path| Edit::set(Path::new(path), name)).collect()
    }

    pub fn rename(&mut self, id: &ObjectId, name: &str) {
        let renamed = ObjectId::new(id.collection, name.trim());
        if renamed == *id {
            return;
        }
        if self.scene.contains(&renamed) {
            return self.notices.error(format!("There is already a {}", renamed.path()));
        }
        let Some(table) = self.brief(id) else { return };
        let mut edits = vec![Edit::spawn(renamed.path(), table), Edit::delete(id.path())];
        edits.extend(self.repoint(id, &renamed.name));
        if self.act(&format!("renaming {}", id.path()), edits) {
            self.selection = Some(renamed);
        }
    }

    pub fn can_delete(id: &ObjectId) -> bool {
        !matches!(id.collection, Collection::World | Collection::Camera | Collection::Controls)
    }

    pub fn delete(&mut self, id: &ObjectId) {
        let edits = [Edit::delete(id.path())].into_iter().chain(self.repoint(id, "")).collect();
        if Self::can_delete(id) && self.act(&format!("deleting {}", id.path()), edits) {
            self.notices.say(format!("Deleted {}", id.path()));
        }
    }

    /// Makes `point` where the character starts, and puts it there.
    pub fn drop_character(&mut self, point: DVec3) {
        let position = tidy(point + DVec3::Y * 0.05);
        let edits = match self.scene.character {
            Some(_) => vec![Edit::set("character.position", position), Edit::set("character.velocity", DVec3::ZERO)],
            None => vec![Edit::spawn("character", Value::table([("position", position.into())]))],
        };
        self.act("dropping the character", edits);
    }
}
