//! `Roster`: the scene with every object that a step will need. A node cannot be spawned from settings, so one that a
//! step spawns or enables is there from the start, and switched off.

use std::collections::{BTreeMap, BTreeSet};

use crate::property::{Change, Edit, Path, Value};
use crate::scene::{Collection, ObjectId, Scene, append_leaf_edits};

pub struct Roster {
    pub scene: Scene,
    /// Up to two of the values that steps give each property.
    values: BTreeMap<Path, Vec<Value>>,
    /// The objects that steps move, turn or give a motion.
    moved: BTreeSet<ObjectId>,
}

impl Roster {
    pub fn of(original: &Scene) -> Self {
        let mut roster = Self { scene: original.clone(), values: BTreeMap::new(), moved: BTreeSet::new() };
        for edit in original.commands().flat_map(|command| command.edits()) {
            let Some((id, rest)) = ObjectId::split(&edit.path) else { continue };
            if matches!(edit.change, Change::Spawn(_)) && rest.is_empty() && !roster.scene.contains(&id) {
                // A spawn that does not fit is named when its step is translated.
                let _ = roster.scene.apply(&[edit.clone(), Edit::set(id.path().join("enabled"), false)]);
            }
            for leaf in leaves(edit) {
                roster.note(&id, leaf);
            }
        }
        roster
    }

    fn note(&mut self, id: &ObjectId, leaf: Edit) {
        let key = leaf.path.get(2).map_or("", String::as_str);
        if id.collection == Collection::Solids && matches!(key, "position" | "rotation" | "motion") {
            self.moved.insert(id.clone());
        }
        if let Change::Set(value) = leaf.change {
            let values = self.values.entry(leaf.path).or_default();
            if values.len() < 2 && !values.contains(&value) {
                values.push(value);
            }
        }
    }

    pub fn is_enabled(scene: &Scene, id: &ObjectId) -> bool {
        scene.value(&id.path().join("enabled")) != Ok(Value::Bool(false))
    }

    /// Whether a step turns the object on or off.
    pub fn is_switched(&self, id: &ObjectId) -> bool {
        self.values.contains_key(&id.path().join("enabled"))
    }

    /// Whether the object is ever in the world.
    pub fn is_used(&self, id: &ObjectId) -> bool {
        Self::is_enabled(&self.scene, id) || self.is_switched(id)
    }

    pub fn is_moved(&self, id: &ObjectId) -> bool {
        self.moved.contains(id)
    }

    /// A value that some step gives the property at `path`, other than this one.
    pub fn other_value(&self, path: &Path, value: &Value) -> Option<&Value> {
        self.values.get(path)?.iter().find(|other| *other != value)
    }
}

/// `edit` as edits of single values, in which spawning and deleting an object switch it on and off.
pub fn leaves(edit: &Edit) -> Vec<Edit> {
    let is_whole_object = ObjectId::split(&edit.path).is_some_and(|(_, rest)| rest.is_empty());
    let mut leaves = Vec::new();
    match &edit.change {
        Change::Delete if is_whole_object => leaves.push(Edit::set(edit.path.join("enabled"), false)),
        Change::Spawn(value) if is_whole_object => {
            leaves.push(Edit::set(edit.path.join("enabled"), true));
            // The node may have been in the world before, and a new prop starts level and at rest.
            if ObjectId::split(&edit.path).is_some_and(|(id, _)| id.collection == Collection::Props) {
                for key in ["rotation", "velocity", "angular_velocity"] {
                    leaves.push(Edit::set(edit.path.join(key), Value::numbers([0.0; 3])));
                }
            }
            append_leaf_edits(edit.path.clone(), value, &mut leaves);
        }
        Change::Set(value) => append_leaf_edits(edit.path.clone(), value, &mut leaves),
        _ => leaves.push(edit.clone()),
    }
    leaves
}
