//! The level editor's Drop commands: works out the edits that lower or raise the selected objects until they rest on
//! the floor or on the water.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{DVec2, DVec3};

use super::{Placement, TransformChange};
use crate::geometry::{Aabb, Pose, Ray, SharedShape, Terrain, at_height, horizontal};
use crate::property::{Diagnostic, Edit, WORLD_LIMIT};
use crate::scene::{Collection, ObjectId};
use crate::sim::{ObjectKind, Sim};
use crate::sorting::sort_by_number;
use crate::water::{Mode, Span};
use crate::workspace::{Document, Selection};

/// An object's underside is probed with this many rays along each axis.
const PROBE_RAYS: usize = 9;
/// The rays keep this far inside an outline, so that a wall which is only touched is no floor.
const INSET: f64 = 0.005;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DropTarget {
    /// The solids and the terrain.
    Floor,
    /// The still surface. Dropping again sinks an object to its middle, and then until its top is level.
    Water,
}

/// The pose, shape and bounds of each solid, by name. A solid that has been dropped is at its new height.
type Floors = BTreeMap<Arc<str>, (Pose, SharedShape, Aabb)>;

/// The edits that drop the selection. The selected part of a group falls as one, and every other object by itself.
pub fn drop_edits(
    document: &Document,
    sim: &Sim,
    selection: &Selection,
    onto: DropTarget,
) -> Result<Vec<Edit>, Diagnostic> {
    let mut units: BTreeMap<&ObjectId, Vec<&ObjectId>> = BTreeMap::new();
    for id in selection.iter().filter(|id| id.collection != Collection::Terrain) {
        units.entry(&document.groups().group_or_self(id)[0]).or_default().push(id);
    }
    let placed = |unit: Vec<_>| Some((Placement::of(document.scene(), sim, unit.iter().copied())?, unit));
    let mut units: Vec<(Placement, Vec<&ObjectId>)> = units.into_values().filter_map(placed).collect();
    // A unit is a set of objects that fall as one. The lowest goes first, so that a stack stays a stack.
    sort_by_number(&mut units, |it| it.0.bounds.mins.y);

    let solids = sim.world().environment.solids.iter();
    let mut floors: Floors =
        solids.map(|it| (it.id.clone(), (it.pose, it.shape.clone(), it.shape.compute_aabb(&it.pose)))).collect();
    let mut edits = Vec::new();
    for (placement, unit) in units {
        let solids = unit.iter().filter(|id| id.collection == Collection::Solids);
        let own: Vec<_> = solids.filter_map(|id| floors.remove_entry(&id.name)).collect();
        let drop_distance = match onto {
            DropTarget::Floor => unit.iter().filter_map(|id| distance_to_floor(sim, id, &floors)).reduce(f64::min),
            DropTarget::Water => distance_to_water(sim, &unit, &placement.bounds),
        };
        if let Some(distance) = drop_distance {
            edits.extend(placement.edits(TransformChange::Move(DVec3::NEG_Y * distance)));
        }
        for (name, (mut pose, shape, _)) in own {
            pose.translation.y -= drop_distance.unwrap_or(0.0);
            let bounds = shape.compute_aabb(&pose);
            floors.insert(name, (pose, shape, bounds));
        }
    }
    if !edits.is_empty() {
        return Ok(edits);
    }
    match onto {
        DropTarget::Floor => Err(Diagnostic::new("There is no floor under the selection")),
        DropTarget::Water => Err(Diagnostic::new("There is no water over or under the selection")),
    }
}

/// How far the object must fall to rest on the floor. It is negative for an object that is sunk into its floor.
fn distance_to_floor(sim: &Sim, id: &ObjectId, floors: &Floors) -> Option<f64> {
    let (pose, shape) = (ObjectKind::of(id.collection).shape)(sim.world(), id)?;
    let bounds = shape.compute_aabb(&pose);
    let low = horizontal(bounds.mins) + INSET;
    let high = horizontal(bounds.maxs) - INSET;
    let is_beneath = |other: &Aabb| {
        other.mins.y < bounds.maxs.y
            && horizontal(other.mins).cmple(high).all()
            && horizontal(other.maxs).cmpge(low).all()
    };
    let beneath: Vec<_> = floors.values().filter(|(.., other)| is_beneath(other)).collect();

    let share = |index: usize| index as f64 / (PROBE_RAYS - 1) as f64;
    let grid = (0..PROBE_RAYS * PROBE_RAYS)
        .map(|at| low + (high - low) * DVec2::new(share(at % PROBE_RAYS), share(at / PROBE_RAYS)));
    // A post can stand between two rays, and a corner can hang between them.
    let posts = beneath.iter().map(|(.., other)| horizontal(other.center()).max(low).min(high));
    let corner = shape.as_support_map().map(|convex| horizontal(convex.support_point(&pose, DVec3::NEG_Y)));
    let corner = corner.map(|corner| corner.move_towards(horizontal(bounds.center()), 1e-4).max(low).min(high));

    let terrain: Option<&Terrain> = sim.world().environment.ground.terrain().map(AsRef::as_ref);
    let clearance = |place: DVec2| {
        let face = |from: f64, direction: DVec3| {
            let ray = Ray::new(at_height(place, from), direction);
            shape.cast_ray(&pose, &ray, f64::MAX, true).map(|distance| ray.point_at(distance).y)
        };
        let underside = face(bounds.mins.y - 1.0, DVec3::Y)?;
        let down = Ray::new(at_height(place, face(bounds.maxs.y + 1.0, DVec3::NEG_Y)? - INSET), DVec3::NEG_Y);
        // A ray that starts inside a solid has met a wall or a roof.
        let hits = beneath.iter().filter_map(|(pose, shape, _)| shape.cast_ray(pose, &down, f64::MAX, true));
        let heights = hits.filter(|distance| *distance > 0.0).map(|distance| down.origin.y - distance);
        let floor = heights.chain(terrain.and_then(|terrain| terrain.height_at(place))).reduce(f64::max)?;
        Some(underside - floor)
    };
    grid.chain(posts).chain(corner).filter_map(clearance).reduce(f64::min)
}

/// How far the `unit` of objects must fall to put the next of its bottom, middle and top level with the nearest
/// surface.
fn distance_to_water(sim: &Sim, unit: &[&ObjectId], bounds: &Aabb) -> Option<f64> {
    let middle = bounds.center();
    let shapes_water =
        |id: &&ObjectId| matches!(id.collection, Collection::Water | Collection::Volumes | Collection::Exclusions);
    let column = sim.water().column(horizontal(middle), Mode::StillWater);
    // A surface that the unit makes itself would move with it.
    let surfaces: Vec<f64> = if unit.iter().any(shapes_water) {
        let is_own = |name: &Arc<str>| unit.iter().any(|id| id.collection == Collection::Water && id.name == *name);
        column.bodies().filter(|(body, _)| !is_own(&body.id)).map(|(_, spot)| spot.level).collect()
    } else {
        column.wet_spans(Span { bottom: -WORLD_LIMIT, top: WORLD_LIMIT }).iter().map(|span| span.top).collect()
    };
    let surface = surfaces.into_iter().min_by(|a, b| (a - middle.y).abs().total_cmp(&(b - middle.y).abs()))?;
    let falls = [bounds.mins.y, middle.y, bounds.maxs.y].map(|height| height - surface);
    let resting = falls.iter().position(|fall| fall.abs() < 0.002);
    Some(falls[resting.map_or(0, |resting| (resting + 1) % falls.len())])
}
