//! Shares a footprint out among the waters under it.
//!
//! The footprint is cut into patches along every boundary of the water, and each patch is asked about at its middle.
//! So a share changes smoothly as an object slides over an edge, and no water is too small to be found.

use std::collections::VecDeque;

use glam::DVec2;

use super::boundaries::boundaries_near;
use super::extent::{Extent, Layer};
use super::waves::footprint::Plan;
use super::{Body, MeanWave, Query, Span, Water};
use crate::geometry::{ConvexPolygon, Segment, horizontal};

/// Before it is cut, the footprint is a grid with cells of this size in metres, which follows a current that varies.
const CELL: f64 = 1.0;
const MIN_CELLS: f64 = 2.0;
const MAX_CELLS: f64 = 8.0;
/// This bounds the work where hundreds of boundaries cross under one object.
const MAX_PATCHES: usize = 1024;

/// Adds the layers under `extent`, and returns whether a boundary passes within its reach.
pub fn share_out<'a>(
    water: &'a Water,
    extent: &Extent,
    mean: impl Fn(&Body) -> MeanWave,
    layers: &mut Vec<Layer<'a>>,
) -> bool {
    let mut boundaries = boundaries_near(water, extent);
    let reach = ConvexPolygon::rectangle(extent.level_reach());
    boundaries.retain(|boundary| reach.clip(*boundary).is_some());
    let patches = cut_along(grid_cells(extent), &boundaries);
    let whole: f64 = patches.iter().map(|patch| patch.area_and_centroid().0).sum();

    let line = Span { bottom: extent.lowest(), top: extent.highest() };
    let query = Query { through_hulls: extent.is_hollow, ..Query::default() };
    let first = layers.len();
    for patch in &patches {
        let (area, offset) = patch.area_and_centroid();
        if area == 0.0 {
            continue;
        }
        let share = area / whole;
        for layer in water.column(horizontal(extent.center) + offset, query).around(line).layers(extent, &mean) {
            let is_alike =
                |other: &&mut Layer<'_>| Layer { share: other.share, offset: other.offset, ..layer } == **other;
            match layers[first..].iter_mut().find(is_alike) {
                Some(other) => {
                    other.share += share;
                    other.offset = other.offset.lerp(offset, share / other.share);
                }
                None => layers.push(Layer { share, offset, ..layer }),
            }
        }
    }
    !boundaries.is_empty()
}

/// The footprint as a grid, measured from the extent's centre.
fn grid_cells(extent: &Extent) -> Vec<ConvexPolygon> {
    let plan = Plan::of(extent.half_axes);
    let size = 2.0 * plan.half.as_dvec2().max(DVec2::splat(1e-4));
    // The margin keeps rounding from adding a cell to a side of whole metres.
    let counts = (size / CELL - 0.25).ceil().clamp(DVec2::splat(MIN_CELLS), DVec2::splat(MAX_CELLS));
    let node = |x: u32, y: u32| plan.along.as_dvec2().rotate((DVec2::new(x.into(), y.into()) / counts - 0.5) * size);
    let mut cells = Vec::new();
    for y in 0..counts.y as u32 {
        for x in 0..counts.x as u32 {
            cells.push(ConvexPolygon([node(x, y), node(x + 1, y), node(x + 1, y + 1), node(x, y + 1)][..].into()));
        }
    }
    cells
}

/// Splits the `cells` until no boundary runs through any, the largest first.
fn cut_along(cells: Vec<ConvexPolygon>, boundaries: &[Segment]) -> Vec<ConvexPolygon> {
    let with_crossings = |polygon: ConvexPolygon, segments: &[Segment]| {
        let crossings: Vec<Segment> = segments.iter().filter_map(|segment| polygon.clip(*segment)).collect();
        (polygon, crossings)
    };
    let mut queue: VecDeque<_> = cells.into_iter().map(|cell| with_crossings(cell, boundaries)).collect();
    let mut patches = Vec::with_capacity(queue.len());
    while let Some((polygon, mut crossings)) = queue.pop_front() {
        if crossings.is_empty() || patches.len() + queue.len() >= MAX_PATCHES {
            patches.push(polygon);
            continue;
        }
        let cut = crossings.swap_remove(crossings.len() / 2);
        for half in polygon.split(cut) {
            queue.push_back(with_crossings(half, &crossings));
        }
    }
    patches
}
