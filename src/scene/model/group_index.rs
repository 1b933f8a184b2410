//! Looks up a scene's groups and their members, and updates the groups as objects change.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use super::group::Group;
use crate::property::{Edit, Field, Path};
use crate::scene::{ObjectId, Scene};

/// An index of a scene's groups. An object that several of them list belongs to the first.
#[derive(Default)]
pub struct Groups {
    members: BTreeMap<Arc<str>, Vec<ObjectId>>,
    names: HashMap<ObjectId, Arc<str>>,
}

impl Groups {
    pub fn of(scene: &Scene) -> Self {
        let mut groups = Self::default();
        for (name, group) in scene.groups.iter() {
            for id in objects_in(group, scene) {
                if !groups.names.contains_key(&id) {
                    groups.names.insert(id.clone(), name.clone());
                    groups.members.entry(name.clone()).or_default().push(id);
                }
            }
        }
        groups
    }

    pub fn iter(&self) -> impl Iterator<Item = (&Arc<str>, &[ObjectId])> {
        self.members.iter().map(|(name, members)| (name, members.as_slice()))
    }

    pub fn members(&self, name: &str) -> &[ObjectId] {
        self.members.get(name).map_or(&[], Vec::as_slice)
    }

    pub fn name_of(&self, member: &ObjectId) -> Option<&Arc<str>> {
        self.names.get(member)
    }

    /// All of the object's group, or the object alone if it has none.
    pub fn with_group<'a>(&'a self, id: &'a ObjectId) -> &'a [ObjectId] {
        self.name_of(id).map_or(std::slice::from_ref(id), |name| self.members(name))
    }
}

impl Scene {
    /// The edits that replace each member with the objects that it `becomes`. A group that is left empty is deleted.
    pub fn regroup_edits(&self, becomes: impl Fn(&ObjectId) -> Vec<ObjectId>) -> Vec<Edit> {
        let edits = self.groups.iter().filter_map(|(name, group)| {
            let old: Vec<ObjectId> = objects_in(group, self).collect();
            let new: Vec<ObjectId> = old.iter().flat_map(&becomes).collect();
            (new != old).then(|| match new.as_slice() {
                [] => Edit::delete(Group::path(name)),
                members => Edit::set(Group::path(name), Group::of(members).to_value()),
            })
        });
        edits.collect()
    }
}

fn objects_in<'a>(group: &'a Group, scene: &'a Scene) -> impl Iterator<Item = ObjectId> + 'a {
    let objects = group.members.iter().filter_map(|member| Some(ObjectId::split(&Path::parse(member))?.0));
    objects.filter(|id| id.collection.holds_many() && scene.contains(id))
}
