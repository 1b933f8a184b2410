//! The level editor's selection: the set of objects that the inspector shows and that commands act on.

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::scene::{GroupIndex, ObjectId, Scene};

/// What choosing objects does to those that are selected already.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SelectMode {
    Replace,
    Add,
    Remove,
    /// Removes them if all are selected, and otherwise adds them.
    Toggle,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Selection(BTreeSet<ObjectId>);

impl FromIterator<ObjectId> for Selection {
    fn from_iter<I: IntoIterator<Item = ObjectId>>(objects: I) -> Self {
        Self(objects.into_iter().collect())
    }
}

impl From<ObjectId> for Selection {
    fn from(id: ObjectId) -> Self {
        Self([id].into())
    }
}

impl Selection {
    /// The selected object, if there is just one.
    pub fn only(&self) -> Option<&ObjectId> {
        if self.0.len() == 1 { self.0.first() } else { None }
    }

    pub fn iter(&self) -> impl Iterator<Item = &ObjectId> + Clone {
        self.0.iter()
    }

    /// The selected objects of which a scene can have many, and which can therefore be copied and grouped.
    pub fn named(&self) -> impl Iterator<Item = &ObjectId> + Clone {
        self.iter().filter(|id| id.collection.holds_many())
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn contains(&self, id: &ObjectId) -> bool {
        self.0.contains(id)
    }

    pub fn contains_all(&self, objects: &[ObjectId]) -> bool {
        objects.iter().all(|id| self.contains(id))
    }

    /// The name of the group that is selected whole, with nothing else.
    pub fn group<'a>(&self, groups: &'a GroupIndex) -> Option<&'a Arc<str>> {
        let is_whole_selection = |members: &[ObjectId]| members.len() == self.len() && self.contains_all(members);
        groups.name_of(self.0.first()?).filter(|name| is_whole_selection(groups.members(name)))
    }

    /// The name that messages and undo steps give the selection.
    pub fn title(&self, groups: &GroupIndex) -> String {
        match (self.only(), self.group(groups)) {
            (Some(id), _) => id.path().to_string(),
            (None, Some(name)) => format!("the group {name}"),
            (None, None) => format!("{} objects", self.len()),
        }
    }

    pub(super) fn choose(&mut self, how: SelectMode, objects: Vec<ObjectId>) {
        match how {
            SelectMode::Replace => self.0 = objects.into_iter().collect(),
            SelectMode::Toggle if !self.contains_all(&objects) => self.0.extend(objects),
            SelectMode::Add => self.0.extend(objects),
            SelectMode::Remove | SelectMode::Toggle => {
                for id in &objects {
                    self.0.remove(id);
                }
            }
        }
    }

    /// Deselects the objects that `scene` no longer has.
    pub(super) fn deselect_missing(&mut self, scene: &Scene) {
        self.0.retain(|id| scene.contains(id));
    }
}
