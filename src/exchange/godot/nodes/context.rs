//! What every kind of node can draw on: the export's files, and links to other nodes.

use crate::exchange::godot::baked::Baked;
use crate::exchange::godot::format::Variant;
use crate::exchange::godot::models::Models;
use crate::exchange::godot::paths::node_path;
use crate::exchange::godot::roster::Roster;
use crate::scene::{Assets, Collection, ObjectId, Scene};

/// What nodes are made from, besides the settings of their objects.
#[derive(Clone, Copy)]
pub struct ExportContext<'a> {
    pub assets: &'a Assets,
    pub baked: &'a Baked,
    pub models: &'a Models,
    pub roster: &'a Roster,
}

/// A link to the object of this `name`, or to none if the name is empty.
pub fn link(scene: &Scene, collection: Collection, name: &str) -> Variant {
    if name.is_empty() {
        return Variant::Literal("null".to_owned());
    }
    Variant::Link(node_path(scene, &ObjectId::new(collection, name)))
}
