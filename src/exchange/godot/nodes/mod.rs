//! The nodes that each kind of object becomes in Godot.

mod character;
mod context;
pub mod daylight;
mod figure;
mod prop;
mod sculpture;
mod shapes;
mod solid;
pub mod trace;
mod volume;
mod water;
mod zones;

use anyhow::{Context, Result};

pub use context::ExportContext;

use super::format::Node;
use super::paths::{node_name, node_path};
use super::roster::Roster;
use crate::scene::{Collection, ObjectId, Scene};

/// `Node.PROCESS_MODE_INHERIT` and `PROCESS_MODE_DISABLED`. The second also takes a body out of the physics.
const PROCESS_MODES: [usize; 2] = [0, 4];

/// The node of the object `id` as `scene` has it, without its steps. Not every kind of object has one.
pub fn of_object(context: ExportContext<'_>, scene: &Scene, id: &ObjectId) -> Result<Option<Node>> {
    let Some(mut node) = unnamed(context, scene, id).with_context(|| id.path().to_string())? else { return Ok(None) };
    node.name = node_name(scene, id);
    if context.roster.is_switched(id) {
        let is_enabled = Roster::is_enabled(scene, id);
        node = node.with("process_mode", PROCESS_MODES[usize::from(!is_enabled)]).with("visible", is_enabled);
    }
    Ok(Some(node))
}

fn unnamed(context: ExportContext<'_>, scene: &Scene, id: &ObjectId) -> Result<Option<Node>> {
    let name = &*id.name;
    let path = node_path(scene, id);
    Ok(match id.collection {
        Collection::Terrain => context.baked.terrain.clone(),
        Collection::Solids => scene.solids.find(name).map(|it| solid::node(context, id, &path, it)).transpose()?,
        Collection::Water => scene.water.find(name).map(|it| water::node(context.baked, scene, name, it)),
        Collection::Volumes => scene.volumes.find(name).map(|it| volume::fluid(scene, id, it)),
        Collection::Exclusions => scene.exclusions.find(name).map(|it| volume::exclusion(it)),
        Collection::Ladders => scene.ladders.find(name).map(|it| zones::ladder(it)),
        Collection::Gates => scene.gates.find(name).map(|it| zones::gate(it)),
        Collection::Triggers => scene.triggers.find(name).map(|it| zones::trigger(scene, it)),
        Collection::Props => scene.props.find(name).map(|it| prop::node(context, scene, it)).transpose()?,
        Collection::Ropes => scene.ropes.find(name).and_then(|it| prop::rope(context, scene, it)),
        Collection::Character => {
            scene.character.as_ref().map(|it| character::player(context, scene, it)).transpose()?
        }
        Collection::Swimmers => {
            scene.swimmers.find(name).map(|it| character::swimmer(context, scene, &path, it)).transpose()?
        }
        Collection::World
        | Collection::Camera
        | Collection::Controls
        | Collection::Figure
        | Collection::Sound
        | Collection::Scripts => None,
    })
}
