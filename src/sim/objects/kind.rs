//! What each kind of object must supply to the run and the editor.

use std::sync::Arc;

use super::placed::Placed;
use crate::scene::{Changes, Collection, ObjectId, Scene};
use crate::sim::World;
use crate::sim::resources::{Events, Files};

pub struct ObjectKind {
    pub collection: Collection,
    /// Makes the entities match the scene, rebuilding only what the changes have put out of date.
    pub(super) follow: fn(&mut Building<'_>, &Changes),
    /// Corrects the places in the world that knew one by its old name.
    pub(in crate::sim) renamed: fn(&mut World, &Arc<str>, &Arc<str>),
    /// Writes how they are now into a moment.
    pub(in crate::sim) save: fn(&World, &mut Scene),
    /// The room that one takes up now, if it has a place in the world.
    pub shape: fn(&World, &ObjectId) -> Option<Placed>,
    /// A click on that shape selects it. The ground and the water have indexes of their own for that.
    pub is_clickable: bool,
    /// The Add menu's labels, each with the properties of what it adds, around the point where it is put.
    pub(super) additions: &'static [(&'static str, &'static str)],
}

impl ObjectKind {
    /// A table that is only read, and builds nothing.
    pub(super) const fn settings(collection: Collection) -> Self {
        Self {
            collection,
            follow: |_, _| (),
            renamed: |_, _, _| (),
            save: |_, _| (),
            shape: |_, _| None,
            is_clickable: false,
            additions: &[],
        }
    }
}

/// What a kind works with as it follows the scene.
pub(super) struct Building<'a> {
    pub world: &'a mut World,
    pub files: &'a mut Files,
    pub events: &'a mut Events,
    /// Until the first tick there is no past to go on from.
    pub has_begun: bool,
}
