//! Groups: objects that the editor selects and moves as one.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use crate::property::{Edit, Field, Path, tunables};
use crate::scene::{ObjectId, Scene};

tunables! {
    pub struct Group {
        /// The paths of its objects, such as `solids.wall`. One that the scene lacks is ignored.
        members: Vec<String> = Vec::new();
    }
}

impl Group {
    pub fn of<'a>(members: impl IntoIterator<Item = &'a ObjectId>) -> Self {
        Self { members: members.into_iter().map(|id| id.path().to_string()).collect() }
    }

    pub fn path(name: &str) -> Path {
        Path::new(["groups", name])
    }

    fn objects_in<'a>(&'a self, scene: &'a Scene) -> impl Iterator<Item = ObjectId> + 'a {
        let objects = self.members.iter().filter_map(|member| Some(ObjectId::split(&Path::parse(member))?.0));
        objects.filter(|id| id.collection.holds_many() && scene.contains(id))
    }
}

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
            for id in group.objects_in(scene) {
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
    pub fn with_fellows<'a>(&'a self, id: &'a ObjectId) -> &'a [ObjectId] {
        self.name_of(id).map_or(std::slice::from_ref(id), |name| self.members(name))
    }
}

impl Scene {
    /// The edits that put what each member `becomes` in its place. A group that is left empty goes.
    pub fn regroup_edits(&self, becomes: impl Fn(&ObjectId) -> Vec<ObjectId>) -> Vec<Edit> {
        let edits = self.groups.iter().filter_map(|(name, group)| {
            let old: Vec<ObjectId> = group.objects_in(self).collect();
            let new: Vec<ObjectId> = old.iter().flat_map(&becomes).collect();
            (new != old).then(|| match new.as_slice() {
                [] => Edit::delete(Group::path(name)),
                members => Edit::set(Group::path(name), Group::of(members).to_value()),
            })
        });
        edits.collect()
    }
}
