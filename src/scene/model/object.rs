//! `ObjectId`: the stable name of an object in a scene.

use std::sync::Arc;

use super::collection::Collection;
use crate::property::Path;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ObjectId {
    pub collection: Collection,
    /// The name is empty for a table that is one object itself.
    pub name: Arc<str>,
}

impl ObjectId {
    pub fn new(collection: Collection, name: impl Into<Arc<str>>) -> Self {
        Self { collection, name: name.into() }
    }

    /// The id of a table that is one object itself, such as the camera.
    pub fn only(collection: Collection) -> Self {
        Self::new(collection, "")
    }

    /// The object that `path` lies in, and the rest of the path.
    pub fn split(path: &Path) -> Option<(Self, &[String])> {
        let collection = Collection::named(path.first()?)?;
        if collection.holds_many() {
            Some((Self::new(collection, path.get(1)?.as_str()), &path[2..]))
        } else {
            Some((Self::only(collection), &path[1..]))
        }
    }

    pub fn path(&self) -> Path {
        let table = Path::new([self.collection.name()]);
        if self.collection.holds_many() { table.join(&self.name) } else { table }
    }
}
