//! The stable names of a scene's objects.

use std::sync::Arc;

use crate::property::{Path, choice};

choice! {
    /// A top-level table of the scene. The order is the one in which the world is built.
    #[derive(PartialOrd, Ord)]
    pub enum Collection {
        World = "world",
        Camera = "camera",
        Controls = "controls",
        Water = "water",
        Volumes = "volumes",
        Exclusions = "exclusions",
        Terrain = "terrain",
        Solids = "solids",
        Ladders = "ladders",
        Props = "props",
        Character = "character",
        Scripts = "scripts",
    }
}

impl Collection {
    /// Whether it holds named objects, rather than being one itself.
    pub fn holds_many(self) -> bool {
        !matches!(self, Self::World | Self::Camera | Self::Controls | Self::Terrain | Self::Character)
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|collection| collection.name() == name)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ObjectId {
    pub collection: Collection,
    /// Empty for the tables that are one object themselves.
    pub name: Arc<str>,
}

impl ObjectId {
    pub fn new(collection: Collection, name: impl Into<Arc<str>>) -> Self {
        Self { collection, name: name.into() }
    }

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
