//! The stable names of a scene's objects.

use std::sync::Arc;

use super::document::Collection;
use super::settings::{ControlSettings, WorldSettings};
use crate::camera::CameraSettings;
use crate::property::{Field, Kind, Objects, Path};
use crate::scene::{FigureSettings, Scene, SoundSettings};

pub type Names<'a> = Box<dyn ExactSizeIterator<Item = Arc<str>> + 'a>;

/// A field of the scene, as a set of objects. The default suits a table that is always there.
pub trait Members {
    fn has(&self, _name: &str) -> bool {
        true
    }

    fn names(&self) -> Names<'_> {
        Box::new(self.has("").then(|| Arc::from("")).into_iter())
    }
}

impl Members for WorldSettings {}
impl Members for CameraSettings {}
impl Members for ControlSettings {}
impl Members for FigureSettings {}
impl Members for SoundSettings {}

impl<T> Members for Option<T> {
    fn has(&self, _: &str) -> bool {
        self.is_some()
    }
}

impl<T> Members for Objects<T> {
    fn has(&self, name: &str) -> bool {
        self.find(name).is_some()
    }

    fn names(&self) -> Names<'_> {
        Box::new(self.ids().cloned())
    }
}

/// Declares which fields of the scene hold objects.
macro_rules! collections {
    ($($variant:ident = $name:literal in $field:ident,)+) => {
        $crate::property::choice! {
            /// A top-level table of the scene that is, or holds, objects.
            #[derive(PartialOrd, Ord)]
            pub enum Collection {$($variant = $name,)+}
        }

        impl Scene {
            fn members(&self, collection: Collection) -> &dyn Members {
                match collection {$(Collection::$variant => &self.$field,)+}
            }
        }
    };
}
pub(super) use collections;

impl Collection {
    fn kind(self) -> Kind {
        Scene::KIND.property(self.name()).expect("a collection is a field of the scene").kind
    }

    /// Whether it holds named objects, rather than being one itself.
    pub fn holds_many(self) -> bool {
        matches!(self.kind(), Kind::Objects(_))
    }

    /// Whether a scene can do without it.
    pub fn is_optional(self) -> bool {
        matches!(self.kind(), Kind::Objects(_) | Kind::Optional(_))
    }

    /// The declarations of one of its objects.
    pub fn object_kind(self) -> Kind {
        match self.kind() {
            Kind::Objects(object) => *object,
            only => only.present(),
        }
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
