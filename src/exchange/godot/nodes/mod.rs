//! The nodes that each kind of object becomes in Godot.

mod character;
pub mod daylight;
mod figure;
mod prop;
mod shapes;
mod solid;
pub mod trace;
mod volume;
mod water;
mod zones;

use anyhow::{Context, Result};

use super::baked::Baked;
use super::format::{Node, Variant};
use super::models::Models;
use super::paths::{node_name, node_path};
use super::steps::Stage;
use crate::scene::{Assets, Collection, ObjectId, Scene};

/// `Node.PROCESS_MODE_INHERIT` and `PROCESS_MODE_DISABLED`. The second also takes a body out of the physics.
const PROCESS_MODES: [usize; 2] = [0, 4];

/// What nodes are made from, besides the settings of their objects.
#[derive(Clone, Copy)]
pub struct Sources<'a> {
    pub assets: &'a Assets,
    pub baked: &'a Baked,
    pub models: &'a Models,
    pub stage: &'a Stage,
}

/// The node of the object `id` as `scene` has it, without its steps. Not every kind of object has one.
pub fn of_object(sources: Sources<'_>, scene: &Scene, id: &ObjectId) -> Result<Option<Node>> {
    let Some(mut node) = unnamed(sources, scene, id).with_context(|| id.path().to_string())? else { return Ok(None) };
    node.name = node_name(scene, id);
    if sources.stage.is_switched(id) {
        let is_enabled = Stage::is_enabled(scene, id);
        node = node.with("process_mode", PROCESS_MODES[usize::from(!is_enabled)]).with("visible", is_enabled);
    }
    Ok(Some(node))
}

fn unnamed(sources: Sources<'_>, scene: &Scene, id: &ObjectId) -> Result<Option<Node>> {
    let name = &*id.name;
    let path = node_path(scene, id);
    Ok(match id.collection {
        Collection::Terrain => sources.baked.terrain.clone(),
        Collection::Solids => scene.solids.find(name).map(|it| solid::node(sources, id, &path, it)).transpose()?,
        Collection::Water => scene.water.find(name).map(|it| water::node(sources.baked, scene, name, it)),
        Collection::Volumes => scene.volumes.find(name).map(|it| volume::fluid(scene, id, it)),
        Collection::Exclusions => scene.exclusions.find(name).map(|it| volume::exclusion(it)),
        Collection::Ladders => scene.ladders.find(name).map(|it| zones::ladder(it)),
        Collection::Gates => scene.gates.find(name).map(|it| zones::gate(it)),
        Collection::Triggers => scene.triggers.find(name).map(|it| zones::trigger(scene, it)),
        Collection::Props => scene.props.find(name).map(|it| prop::node(sources, scene, it)).transpose()?,
        Collection::Ropes => scene.ropes.find(name).map(|it| prop::rope(scene, it)),
        Collection::Character => {
            scene.character.as_ref().map(|it| character::player(sources, scene, it)).transpose()?
        }
        Collection::Swimmers => {
            scene.swimmers.find(name).map(|it| character::swimmer(sources, scene, &path, it)).transpose()?
        }
        Collection::World
        | Collection::Camera
        | Collection::Controls
        | Collection::Figure
        | Collection::Sound
        | Collection::Scripts => None,
    })
}

/// A link to the object of this `name`, or to none if the name is empty.
fn link(scene: &Scene, collection: Collection, name: &str) -> Variant {
    if name.is_empty() {
        return Variant::Literal("null".to_owned());
    }
    Variant::Link(node_path(scene, &ObjectId::new(collection, name)))
}
