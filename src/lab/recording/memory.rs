//! The memory budget of the recording that rewinding uses, and generous estimates of the bytes that its snapshots,
//! ticks and commands take. Data that is shared with an earlier snapshot is not counted again.

use std::collections::HashSet;
use std::sync::Arc;

use crate::character::Obstacle;
use crate::geometry::{Ground, SharedShape};
use crate::property::{Change, Value};
use crate::scene::Command;
use crate::sim::{CharacterTick, Sim};
use crate::water::{Footprint, Registry, WaterBody};

/// The bytes that a whole recording may take. Keyframes (snapshots) get what the command log and the ghosts' recent
/// ticks leave. In the lagoon example, that is enough for one every four seconds of an hour.
pub const BUDGET: usize = 240 << 20;
pub const MAX_FOR_LOG: usize = 96 << 20;
pub const MAX_FOR_TAKE: usize = 48 << 20;

/// The bytes that a copy of `sim` holds that one of `earlier` does not.
pub fn bytes_of_keyframe(sim: &Sim, earlier: &Sim) -> usize {
    let new = &sim.world().environment;
    let old = &earlier.world().environment;
    let scene = sim.scene();
    let objects =
        scene.props.len() + scene.solids.len() + scene.swimmers.len() + scene.triggers.len() + scene.ropes.len();
    (140 << 10)
        + objects * (5 << 10)
        + sim.world().scripts().sum_over_memories(bytes_of_value)
        + bytes_of_ground(&new.ground, &old.ground)
        + bytes_of_water(&new.water.registry, &old.water.registry)
}

/// The bytes that `tick` holds that the one before it does not.
pub fn bytes_of_tick(tick: &CharacterTick, before: &CharacterTick) -> usize {
    let new = &tick.around;
    let old = &before.around;
    let obstacles = new.props.capacity() + tick.resensed.as_ref().map_or(0, |around| around.props.capacity());
    let air = new.water.hull_air.as_ref().map_or(0, |air| 1024 + 256 * air.exclusions.len());
    2048 + air
        + obstacles * size_of::<Obstacle>()
        + bytes_of_ground(&new.ground, &old.ground)
        + bytes_of_water(&new.water.registry, &old.water.registry)
}

pub fn bytes_of_command(command: &Command) -> usize {
    let of_change = |change: &Change| match change {
        Change::Set(value) | Change::Spawn(value) => bytes_of_value(value),
        Change::Delete => 0,
    };
    command.edits().iter().map(|edit| 256 + 64 * edit.path.len() + of_change(&edit.change)).sum()
}

fn bytes_of_value(value: &Value) -> usize {
    size_of::<Value>()
        + match value {
            Value::Text(text) => text.len(),
            Value::List(items) => items.iter().map(bytes_of_value).sum(),
            Value::Table(table) => table.iter().map(|(key, value)| 96 + key.len() + bytes_of_value(value)).sum(),
            _ => 0,
        }
}

fn bytes_of_ground(new: &Arc<Ground>, old: &Arc<Ground>) -> usize {
    if Arc::ptr_eq(new, old) {
        return 0;
    }
    let address = |shape: &SharedShape| Arc::as_ptr(&shape.0).addr();
    let known: HashSet<usize> = old.shapes().map(address).collect();
    let of_shape = |shape: &SharedShape| match (shape.as_trimesh(), shape.as_heightfield()) {
        _ if known.contains(&address(shape)) => 0,
        (Some(mesh), _) => 150 * mesh.num_triangles(),
        // The collider's heights, and the terrain's before and after carving.
        (_, Some(field)) => 30 * (field.nrows() + 1) * (field.ncols() + 1),
        _ => 256,
    };
    new.shapes().map(|shape| 320 + of_shape(shape)).sum()
}

fn bytes_of_water(new: &Arc<Registry>, old: &Arc<Registry>) -> usize {
    if Arc::ptr_eq(new, old) {
        return 0;
    }
    let of_body = |body: &Arc<WaterBody>| match old.body(&body.id) {
        Some(old) if Arc::ptr_eq(old, body) => 0,
        old => {
            let is_reshaped = old.is_none_or(|old| !Arc::ptr_eq(&old.footprint, &body.footprint));
            let baked = if old.is_some_and(|old| old.fields == body.fields) { 0 } else { body.fields.bytes() };
            let points = body.settings.points.len() + body.settings.outline.len();
            (16 << 10) + baked + 256 * (points + if is_reshaped { point_count(&body.footprint) } else { 0 })
        }
    };
    256 * (new.bodies.len() + new.volumes.len() + new.exclusions.len()) + new.bodies.iter().map(of_body).sum::<usize>()
}

fn point_count(footprint: &Footprint) -> usize {
    match footprint {
        Footprint::Everywhere => 0,
        Footprint::Outline(outline) => outline.points().len(),
        Footprint::River(river) => river.sections().len(),
    }
}
