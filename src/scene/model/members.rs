//! The `Members` trait, which lists the objects in a top-level table of a scene, whether that is a map of named
//! objects, an optional single object, or one that is always there. A single object has the empty name.

use std::sync::Arc;

use super::settings::{ControlSettings, WorldSettings};
use crate::camera::CameraSettings;
use crate::property::Objects;
use crate::scene::{FigureSettings, SoundSettings};

pub type Names<'a> = Box<dyn ExactSizeIterator<Item = Arc<str>> + 'a>;

/// A field of the scene, as a set of objects. The default suits a table that is always there.
pub trait Members {
    fn has(&self, _name: &str) -> bool {
        true
    }

    fn names(&self) -> Names<'_> {
        let only_name = if self.has("") { Some(Arc::from("")) } else { None };
        Box::new(only_name.into_iter())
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
