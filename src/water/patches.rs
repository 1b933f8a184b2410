//! Divides a floating object's footprint, which is its outline seen from above, among the waters under it, for
//! buoyancy.
//!
//! The footprint is cut into patches along every boundary of the water, and each patch is sampled at its middle. So the
//! wetted area changes smoothly as an object slides over an edge, and no water is too small to be found.

use std::collections::VecDeque;

use glam::DVec2;
use smallvec::SmallVec;

use super::boundaries::boundaries_near;
use super::extent::{Extent, Layer};
use super::waves::footprint::FootprintRect;
use super::{MeanWave, Query, Span, Water, WaterBody};
use crate::geometry::{ConvexPolygon, Segment, horizontal};

/// Before it is cut, the footprint is a grid with cells of this size in metres, which follows a current that varies.
const CELL: f64 = 1.0;
const MIN_CELLS: f64 = 2.0;
const MAX_CELLS: f64 = 8.0;
/// This bounds the work where hundreds of boundaries cross under one object.
const MAX_PATCHES: usize = 1024;
/// An outline is widened by this factor, to hold the flat faces that stand in for a round shape.
const OUTLINE_MARGIN: f64 = 1.02;
/// Lengths that differ by less than this, in metres, differ only by rounding.
const EPSILON: f64 = 1e-9;

/// One layer, and the patches of an object's footprint that it lies under.
pub struct Portion<'a> {
    /// The layer fills the patches, so its own `share` is 1.
    pub layer: Layer<'a>,
    /// The patches are measured from the object's centre, and may reach past its outline.
    pub patches: Vec<ConvexPolygon>,
    /// The patches' share of the area of all patches.
    pub share: f64,
    /// Whether the layer lies under all of the object.
    pub is_whole: bool,
}

/// Adds the layers under an `extent` that no boundary crosses. Its water varies only smoothly, so its equivalent
/// rectangle can stand in for the object.
pub fn add_smooth_layers<'a>(
    water: &'a Water,
    extent: &Extent,
    mean_wave_of: impl Fn(&WaterBody) -> MeanWave,
    layers: &mut Vec<Layer<'a>>,
) {
    let rect = FootprintRect::of(extent.half_axes);
    let cells = grid_cells(rect.along.as_dvec2(), rect.half.as_dvec2());
    let share = 1.0 / cells.len() as f64;
    let first = layers.len();
    for cell in &cells {
        let offset = cell.area_and_centroid().1;
        for layer in layers_at(water, extent, offset, &mean_wave_of) {
            match layers[first..].iter_mut().find(|other| is_alike(&layer, other)) {
                Some(other) => {
                    other.share += share;
                    other.offset = other.offset.lerp(offset, share / other.share);
                }
                None => layers.push(Layer { share, offset, ..layer }),
            }
        }
    }
}

/// The water under a convex object, whose `support` gives how far it reaches from its centre along a unit vector.
pub fn portions_under<'a>(
    water: &'a Water,
    extent: &Extent,
    support: impl Fn(DVec2) -> f64,
    mean_wave_of: impl Fn(&WaterBody) -> MeanWave,
) -> Vec<Portion<'a>> {
    let along = FootprintRect::of(extent.half_axes).along.as_dvec2();
    let half = DVec2::from([along, along.perp()].map(|axis| support(axis).max(support(-axis))));
    let mut cells = grid_cells(along, half * OUTLINE_MARGIN);
    // Boundaries are known only within the extent's reach.
    let reach = extent.horizontal_reach();
    for cell in &mut cells {
        for side in [DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y] {
            *cell = cell.clipped_to_half_plane(side, side.abs().dot(reach));
        }
    }
    let mut patches = cut_along(cells, &boundaries_near(water, extent));
    let is_outside_object = |[from, to]: Segment| {
        (to - from).perp().try_normalize().is_some_and(|inward| support(inward) < inward.dot(from) + EPSILON)
    };
    patches.retain(|patch| patch.area_and_centroid().0 > 0.0 && !patch.sides().any(is_outside_object));
    let whole: f64 = patches.iter().map(|patch| patch.area_and_centroid().0).sum();

    let mut portions: Vec<Portion<'a>> = Vec::new();
    for patch in &patches {
        let (area, offset) = patch.area_and_centroid();
        for layer in layers_at(water, extent, offset, &mean_wave_of) {
            let index = portions.iter().position(|portion| is_alike(&layer, &portion.layer)).unwrap_or_else(|| {
                portions.push(Portion { layer, patches: Vec::new(), share: 0.0, is_whole: false });
                portions.len() - 1
            });
            let portion = &mut portions[index];
            portion.patches.push(patch.clone());
            portion.share += area / whole;
            portion.is_whole = portion.patches.len() == patches.len();
        }
    }
    portions
}

/// The layers that `extent` meets on the vertical line at `offset` from its centre.
fn layers_at<'a>(
    water: &'a Water,
    extent: &Extent,
    offset: DVec2,
    mean_wave_of: &impl Fn(&WaterBody) -> MeanWave,
) -> SmallVec<[Layer<'a>; 2]> {
    let line = Span { bottom: extent.lowest(), top: extent.highest() };
    let query = Query { through_hulls: extent.is_hollow, ..Query::default() };
    let mut column = water.column(horizontal(extent.center) + offset, query);
    column.adapt_to(line);
    column.layers(extent, mean_wave_of)
}

/// Whether two layers differ only in where they lie, and by rounding in their tops.
fn is_alike<'a>(layer: &Layer<'a>, other: &Layer<'a>) -> bool {
    let mut moved = Layer { share: other.share, offset: other.offset, ..*layer };
    if (layer.top.height - other.top.height).abs() < EPSILON {
        moved.top.height = other.top.height;
    }
    moved == *other
}

/// A grid over the rectangle about the origin whose first axis is `along`, and which has these `half` extents.
fn grid_cells(along: DVec2, half: DVec2) -> Vec<ConvexPolygon> {
    let size = 2.0 * half.max(DVec2::splat(1e-4));
    // The margin keeps rounding from adding a cell to a side of whole metres.
    let counts = (size / CELL - 0.25).ceil().clamp(DVec2::splat(MIN_CELLS), DVec2::splat(MAX_CELLS));
    let node = |x: u32, y: u32| along.rotate((DVec2::new(x.into(), y.into()) / counts - 0.5) * size);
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
