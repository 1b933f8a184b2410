//! `ObjectKind`: the table of functions that each kind of scene object (prop, water, gate and so on) gives to the
//! simulation and the editor.

use std::sync::Arc;

use super::placed::PlacedShape;
use crate::scene::{Changes, Collection, ObjectId, Scene};
use crate::sim::World;
use crate::sim::environment_sync::sync_environment;
use crate::sim::resources::{Events, RunFiles};

pub struct ObjectKind {
    pub collection: Collection,
    /// Makes the entities match the scene, rebuilding only what the changes have put out of date.
    pub(super) sync: fn(&mut BuildContext<'_>, &Changes),
    /// Corrects the places in the world that knew an object by its old name.
    pub(in crate::sim) renamed: fn(&mut World, &Arc<str>, &Arc<str>),
    /// Writes the present state of its objects into a scene, for Save Moment.
    pub(in crate::sim) save: fn(&World, &mut Scene),
    /// The space that an object takes up now, if it has a place in the world.
    pub shape: fn(&World, &ObjectId) -> Option<PlacedShape>,
    /// Whether a click on that shape selects the object. The ground and the water have indexes of their own for that.
    pub is_clickable: bool,
    /// What the Add menu offers of this kind.
    pub(super) templates: &'static [Template],
}

impl ObjectKind {
    /// A kind that builds nothing, and has no shape. Other kinds start from this one, and replace what they need.
    pub(super) const fn inert(collection: Collection) -> Self {
        Self {
            collection,
            sync: |_, _| (),
            renamed: |_, _, _| (),
            save: |_, _| (),
            shape: |_, _| None,
            is_clickable: false,
            templates: &[],
        }
    }
}

/// A ready-made object for the Add menu.
#[derive(Clone, Copy, Debug)]
pub struct Template {
    pub label: &'static str,
    /// The object's properties as TOML, around the point where it is put.
    pub table: &'static str,
    /// How far it may drop to reach the floor, in metres. Without this it stays where it is put.
    pub max_drop: Option<f64>,
}

impl Template {
    pub(super) const fn new(label: &'static str, table: &'static str) -> Self {
        Self { label, table, max_drop: None }
    }

    /// For an object that belongs on the bed, since a click on water lands on its surface.
    pub(super) const fn on_floor(self, max_drop: f64) -> Self {
        Self { max_drop: Some(max_drop), ..self }
    }
}

/// What a kind's `sync` works with.
pub(super) struct BuildContext<'a> {
    pub world: &'a mut World,
    pub files: &'a mut RunFiles,
    pub events: &'a mut Events,
    /// Whether the first tick has run. Until then an edit builds an object anew, and keeps nothing of it.
    pub has_begun: bool,
}

impl BuildContext<'_> {
    /// Brings the water up to date, for an object that senses it as it is built. That can take a long bake.
    pub fn prepare_water(&mut self) {
        sync_environment(self.world, self.files);
        self.world.environment.water.bake();
    }
}
