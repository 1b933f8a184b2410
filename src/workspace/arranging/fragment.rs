//! Copy and paste for the level editor. A `SceneFragment` holds objects that are copied, duplicated or placed as a
//! prefab, and works out the edits that insert them into a scene.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, ensure};
use glam::DVec3;

use super::names::{free_ids, free_name, stem};
use super::placement::{authored_bounds, union};
use super::references;
use crate::import::without_byte_order_mark;
use crate::property::{Edit, Field, Path, Rule, WORLD_LIMIT, rounded_vector};
use crate::scene::{
    Assets, Collection, FORMAT, FileKind, Group, GroupIndex, ObjectId, Scene, SceneFile, Text, Tuning, renamed_path,
};
use crate::workspace::{Document, Selection, course};

const NOTHING_TO_PASTE: &str = "The clipboard holds no objects of a scene";

/// A scene of which only the named objects, their tunings and the groups are used. Their references need not be valid.
pub struct SceneFragment(pub(super) Scene);

/// The result of inserting a fragment into a scene.
pub struct Insertion {
    pub edits: Vec<Edit>,
    /// The id of each of the fragment's objects, with the id of its copy in the scene.
    pub copies: BTreeMap<ObjectId, ObjectId>,
    /// An unbounded ocean that was left out, because the scene has one already.
    pub left_out: Option<ObjectId>,
}

impl SceneFragment {
    /// Copies the selected objects, their stored tunings, and the groups that are selected whole.
    pub fn of(document: &Document, selection: &Selection) -> Self {
        let mut fragment = Self(Scene::default());
        for id in selection.named() {
            fragment.apply_edits(document.scene().brief(id).map(|table| Edit::spawn(id.path(), table)));
        }
        for (_, swimmer) in fragment.0.swimmers.clone().iter() {
            if let Some(tuning) = document.scene().tunings.find(&swimmer.tuning) {
                fragment.0.tunings.insert(&swimmer.tuning, Tuning::clone(tuning));
            }
        }
        for (name, members) in document.groups().iter().filter(|(_, members)| selection.contains_all(members)) {
            fragment.0.groups.insert(name, Group::of(members));
        }
        fragment
    }

    /// Writes it as a scene file, whose paths to other files are absolute so that they hold in any folder.
    pub fn into_text(mut self, document: &Document) -> Result<String> {
        if !self.0.file_names().is_empty() {
            let assets = Assets::new(document.file().persistent_folder()?);
            self.0.rename_files(&mut |file| {
                (!file.is_empty()).then(|| assets.resolve(file).to_string_lossy().into_owned())
            });
        }
        let empty = SceneFile::parse(Text::new("clipboard", &format!("format = {FORMAT}\n")))?;
        Ok(empty.patched_to(&self.0).text.content.to_string())
    }

    /// Reads a scene file, or some tables cut from one, for the scene that has these `assets`.
    pub fn parse(text: &str, assets: &Assets) -> Result<Self> {
        let is_format = |line: &str| line.split_once('=').is_some_and(|(key, _)| key.trim() == "format");
        let root = if without_byte_order_mark(text).lines().any(is_format) {
            Text::new("clipboard", text).root(FileKind::Scene)?
        } else {
            let whole = Text::new("clipboard", &format!("format = {FORMAT}\n{text}"));
            whole.root(FileKind::Scene).map_err(|_| anyhow!(NOTHING_TO_PASTE))?
        };
        let mut fragment = Self(Scene::from_value(&root, &Rule::ANY).context("The clipboard cannot be pasted")?);
        ensure!(fragment.objects().next().is_some(), NOTHING_TO_PASTE);
        fragment.0.rename_files(&mut |file| (!file.is_empty()).then(|| assets.name_for(&assets.resolve(file))));
        Ok(fragment)
    }

    /// The middle of the fragment's base.
    pub fn base_center(&self) -> Option<DVec3> {
        let bounds = union(self.objects().filter_map(|id| authored_bounds(&self.0, &id)))?;
        Some(bounds.center().with_y(bounds.mins.y))
    }

    /// Adds it to `scene`, moved by `offset`, under names that are free there. Gates go at the end of the course.
    pub fn insert_into(mut self, scene: &Scene, offset: DVec3) -> Insertion {
        let unbounded_ocean = |scene: &Scene| {
            let ocean = scene.water.iter().find(|(_, body)| body.enabled && body.is_unbounded());
            ocean.map(|(name, _)| ObjectId::new(Collection::Water, name.clone()))
        };
        let left_out = unbounded_ocean(scene).and(unbounded_ocean(&self.0));
        self.apply_edits(left_out.iter().map(|id| Edit::delete(id.path())));

        self.apply_edits(references::loose_rope_edits(&self.0, scene));

        let copies = self.free_names_in(scene);
        self.apply_edits(self.0.step_target_edits(|id| copies.contains_key(id), |it| rounded_vector(it + offset, 9)));
        self.apply_edits([references::repoint_edits(&self.0, scene, &copies), self.gate_order_edits(scene)].concat());
        let mut edits = Vec::new();
        for (id, copy) in &copies {
            edits.extend(self.0.brief(id).map(|table| Edit::spawn(copy.path(), table)));
            // The moves are separate edits for the scene to check, since a move can leave the world.
            if offset != DVec3::ZERO {
                for edit in self.0.move_edits(id, offset) {
                    edits.push(Edit { path: renamed_path(&edit.path, id, &copy.name), ..edit });
                }
            }
        }
        for (name, tuning) in self.0.tunings.iter().filter(|(name, _)| scene.tunings.find(name).is_none()) {
            if self.0.swimmers.iter().any(|(_, swimmer)| *swimmer.tuning == **name) {
                edits.push(Edit::spawn(Path::new(["tunings", name]), tuning.to_brief_value()));
            }
        }
        let mut taken: Vec<Arc<str>> = Vec::new();
        for (name, members) in GroupIndex::of(&self.0).iter() {
            let name =
                free_name(name, |name| scene.groups.find(name).is_some() || taken.iter().any(|other| **other == *name));
            edits.push(Edit::spawn(Group::path(&name), Group::of(members.iter().map(|id| &copies[id])).to_value()));
            taken.push(name);
        }
        Insertion { edits, copies, left_out }
    }

    fn objects(&self) -> impl Iterator<Item = ObjectId> {
        self.0.objects().filter(|id| id.collection.holds_many())
    }

    fn apply_edits(&mut self, edits: impl IntoIterator<Item = Edit>) {
        for edit in edits {
            self.0.edit(&edit.path, &edit.change, &Rule::ANY).expect("a fragment's own edits are within range");
        }
    }

    /// Finds each object a name that is free in `scene`. An object keeps its name where it can.
    fn free_names_in(&self, scene: &Scene) -> BTreeMap<ObjectId, ObjectId> {
        // The numbering goes on from the last name with the same stem, or a thousand crates would each count from one.
        let mut unused = HashMap::new();
        let name = |id: ObjectId| {
            if !scene.contains(&id) {
                return (id.clone(), id);
            }
            let names = unused
                .entry((id.collection, stem(&id.name)))
                .or_insert_with(|| free_ids(scene, id.collection, &id.name));
            (id, names.find(|free| !self.0.contains(free)).expect("numbers never run out"))
        };
        self.objects().map(name).collect()
    }

    /// The edits that put the fragment's gates at the end of the course of `scene`.
    fn gate_order_edits(&self, scene: &Scene) -> Vec<Edit> {
        let mut gates: Vec<_> = self.0.gates.iter().collect();
        gates.sort_by_cached_key(|(_, gate)| gate.order);
        let last = WORLD_LIMIT as i64;
        let order = |((name, _), order): ((&Arc<str>, _), i64)| {
            Edit::set(ObjectId::new(Collection::Gates, name.clone()).path().join("order"), order.min(last).to_value())
        };
        gates.into_iter().zip(course::next_order(scene)..).map(order).collect()
    }
}
