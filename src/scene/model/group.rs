//! Groups: objects that the editor selects and moves as one.

use crate::property::{Path, tunables};
use crate::scene::ObjectId;

tunables! {
    pub struct Group {
        /// The paths of the group's objects, such as `solids.wall`. One that the scene lacks is ignored.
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
}
