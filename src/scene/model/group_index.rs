//! `GroupIndex`: an index from the editor's groups to their member objects, and back. This file also builds the edits that
//! keep groups right when objects are renamed or deleted.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use super::group::Group;
use crate::property::{Edit, Field, Path};
use crate::scene::{ObjectId, Scene};

/// An index of a scene's groups. An object that several of them list belongs to the first.
#[derive(Default)]
pub struct GroupIndex {
    members: BTreeMap<Arc<str>, Vec<ObjectId>>,
    group_of_member: HashMap<ObjectId, Arc<str>>,
}

impl GroupIndex {
    pub fn of(scene: &Scene) -> Self {
        let mut groups = Self::default();
        for (name, group) in scene.groups.iter() {
            for id in objects_in(group, scene) {
                if !groups.group_of_member.contains_key(&id) {
                    groups.group_of_member.insert(id.clone(), name.clone());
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
        self.group_of_member.get(member)
    }

    /// All of the object's group, or the object alone if it has none.
    pub fn group_or_self<'a>(&'a self, id: &'a ObjectId) -> &'a [ObjectId] {
        self.name_of(id).map_or(std::slice::from_ref(id), |name| self.members(name))
    }
}

impl Scene {
    /// The edits that replace each member with the objects that `replacements_of` gives for it. A group that is left
    /// empty is deleted.
    pub fn regroup_edits(&self, replacements_of: impl Fn(&ObjectId) -> Vec<ObjectId>) -> Vec<Edit> {
        let edits = self.groups.iter().filter_map(|(name, group)| {
            let old: Vec<ObjectId> = objects_in(group, self).collect();
            let new: Vec<ObjectId> = old.iter().flat_map(&replacements_of).collect();
            (new != old).then(|| match new.as_slice() {
                [] => Edit::delete(Group::path(name)),
                members => Edit::set(Group::path(name), Group::of(members).to_value()),
            })
        });
        edits.collect()
    }
}

/// The objects that a group lists by their paths, such as `props.crate`, less any that the scene does not have.
fn objects_in<'a>(group: &'a Group, scene: &'a Scene) -> impl Iterator<Item = ObjectId> + 'a {
    let objects = group.members.iter().filter_map(|member| Some(ObjectId::split(&Path::parse(member))?.0));
    objects.filter(|id| id.collection.holds_many() && scene.contains(id))
}
