//! The map from above, with +Z up the page.

use glam::{DVec2, DVec3};

use super::drawing::{CELLS, DEEP, LAND, Map, NOTHING, SHALLOW, TuningPaths};
use crate::geometry::{Aabb, Ray, at_height, horizontal};
use crate::sim::Environment;
use crate::water::Mode;

/// The smallest margin around the gates, in metres. What lies further out is drawn at the edge.
const MIN_MARGIN: f64 = 15.0;

pub fn map(swims: &[TuningPaths<DVec3>], world: &Environment) -> Map {
    // One tester who swims out to sea must not shrink the course to a dot.
    let gates = || world.gates.iter().map(|gate| gate.pose.translation);
    let course = (!world.gates.is_empty()).then(|| Aabb::from_points(gates()));
    let clamp_near_course = |place: DVec3| {
        course.map_or(place, |course| {
            let margin = (course.extents().max_element() / 2.0).max(MIN_MARGIN);
            place.clamp(course.mins - margin, course.maxs + margin)
        })
    };
    let bounds = Aabb::from_points(swims.iter().flat_map(TuningPaths::places).map(clamp_near_course).chain(gates()));
    let extents = horizontal(bounds.extents()) * 1.1 + 8.0;
    let extents = extents.max(DVec2::splat(0.5 * extents.max_element()));
    let cell = extents.max_element() / CELLS;
    let corner = horizontal(bounds.center()) + extents / 2.0;
    let on_map = |point: DVec3| (corner - horizontal(clamp_near_course(point))) / cell;

    let size = (extents / cell).ceil().as_uvec2();
    let color = |x: u32, y: u32| {
        color_at(world, at_height(corner - (DVec2::new(x.into(), y.into()) + 0.5) * cell, bounds.maxs.y + 3.0))
    };
    Map {
        cells: (0..size.y).map(|y| (0..size.x).map(|x| color(x, y)).collect()).collect(),
        caption: format!("From above, {:.0} m across.", f64::from(size.x) * cell),
        gates: world
            .gates
            .iter()
            .map(|gate| [-1.0, 1.0].map(|side| on_map(gate.pose * (DVec3::X * side * gate.half_extents.x))))
            .collect(),
        paths_by_tuning: swims.iter().map(|swim| swim.projected(on_map)).collect(),
    }
}

fn color_at(world: &Environment, above: DVec3) -> [u8; 3] {
    let ground = world.ground.cast_ray(&Ray::new(above, DVec3::NEG_Y), 1e4).map(|hit| above.y - hit.distance);
    let is_buried = world
        .ground
        .terrain()
        .and_then(|terrain| terrain.height_at(horizontal(above)))
        .is_some_and(|height| height > above.y);
    let water = world.water.sample_without_depth(above, Mode::StillWater);
    match (water.water.is_some().then_some(water.height), ground) {
        _ if is_buried => LAND,
        (Some(surface), ground) if ground.is_none_or(|ground| surface - ground > 3.0) => DEEP,
        (Some(surface), Some(ground)) if surface > ground => SHALLOW,
        (_, Some(_)) => LAND,
        (_, None) => NOTHING,
    }
}
