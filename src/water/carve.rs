//! Carves the beds of rivers and lakes into the terrain's heightfield, and raises banks around them.

use std::ops::Range;
use std::sync::Arc;

use glam::{DVec2, FloatExt};
use rayon::prelude::*;

use super::{BodyKind, Footprint, River, WaterBody};
use crate::geometry::{Outline, Terrain, horizontal, smoothstep};

/// How far the top of a bank stands above the water, so that waves and the edge stay hidden.
pub const FREEBOARD: f64 = 0.35;
/// The side, in nodes, of a tile that shares one search for nearby edges.
const TILE: usize = 16;
/// Further into the water than this, in metres, the terrain's shading needs no exact distance.
const DRAWN_BANK: f64 = 2.0;

/// The water nearest to one node of the terrain.
#[derive(Clone, Copy)]
struct Shore {
    /// The signed distance from the water's edge, which is negative in the water.
    distance: f64,
    level: f64,
    depth: f64,
    /// The width over which the bed falls to the full depth.
    shelf_width: f64,
}

/// Every input to the carving. Two equal values carve the same beds, so the result can be cached.
#[derive(Clone, PartialEq)]
pub struct Carving {
    sea_level: f64,
    beds_to_carve: Vec<Bed>,
}

/// One body's bed.
#[derive(Clone)]
struct Bed {
    footprint: Arc<Footprint>,
    /// Whether the bed slopes like a beach, as a lake's does. A custom body has walls as steep as the grid allows.
    has_beach: bool,
    /// Whether another river runs into this one's source.
    has_upstream_segment: bool,
    level: f64,
    depth: f64,
    bank_width: f64,
}

impl PartialEq for Bed {
    fn eq(&self, other: &Self) -> bool {
        let inputs = |bed_shape: &Self| {
            let Self { footprint, has_beach, has_upstream_segment, level, depth, bank_width } = bed_shape;
            (Arc::as_ptr(footprint), *has_beach, *has_upstream_segment, [*level, *depth, *bank_width])
        };
        inputs(self) == inputs(other)
    }
}

impl Carving {
    pub fn of(bodies: &[Arc<WaterBody>]) -> Self {
        let bed_shape = |body: &Arc<WaterBody>| Bed {
            footprint: body.footprint.clone(),
            has_beach: body.settings.kind == BodyKind::Lake,
            has_upstream_segment: body.joints.has_upstream_segment,
            level: body.settings.carve_level(),
            depth: body.settings.depth(),
            bank_width: body.settings.bank_width,
        };
        let beds_to_carve: Vec<Bed> =
            bodies.iter().filter(|body| body.settings.carve && !body.is_ocean()).map(bed_shape).collect();
        let oceans = bodies.iter().filter(|body| body.is_ocean() && !beds_to_carve.is_empty());
        Self { sea_level: oceans.map(|ocean| ocean.settings.carve_level()).fold(f64::MIN, f64::max), beds_to_carve }
    }

    pub fn is_empty(&self) -> bool {
        self.beds_to_carve.is_empty()
    }

    /// A copy of `terrain` with all the beds and banks carved.
    pub fn carved(&self, terrain: &Terrain) -> Terrain {
        let mut carved = Terrain { from_water: vec![f32::MAX; terrain.heights.len()], ..terrain.clone() };
        let size = TILE * terrain.columns;
        let bands = carved.heights.par_chunks_mut(size).zip(carved.from_water.par_chunks_mut(size));
        bands.enumerate().for_each(|(index, (heights, from_water))| {
            carve_band(&RowBand { terrain, first_row: index * TILE }, heights, from_water, self)
        });
        carved
    }
}

/// Rows of the terrain that one thread carves. Node indices count from the band's first row.
struct RowBand<'a> {
    terrain: &'a Terrain,
    first_row: usize,
}

impl RowBand<'_> {
    /// The columns and the rows of the band's nodes in the rectangle from `low` to `high`.
    fn node_ranges_in(&self, low: DVec2, high: DVec2) -> (Range<usize>, Range<usize>) {
        let terrain = self.terrain;
        let corner = self.terrain.corner();
        let cell = self.terrain.cell_size();
        let first = ((low - corner) / cell).ceil();
        let end = ((high - corner) / cell).floor() + 1.0;
        let rows =
            (first.y as usize).max(self.first_row)..(end.y as usize).min(terrain.rows).min(self.first_row + TILE);
        (first.x as usize..if rows.is_empty() { 0 } else { (end.x as usize).min(terrain.columns) }, rows)
    }

    /// The index and the position of each node in these columns and rows.
    fn nodes(&self, (columns, rows): (Range<usize>, Range<usize>)) -> impl Iterator<Item = (usize, DVec2)> + Clone {
        let corner = self.terrain.corner();
        let cell = self.terrain.cell_size();
        rows.flat_map(move |row| {
            let first = (row - self.first_row) * self.terrain.columns;
            columns.clone().map(move |column| (first + column, corner + DVec2::new(column as f64, row as f64) * cell))
        })
    }
}

/// Carves one band. Banks are raised before beds are cut, so that no bank dams another body's bed.
fn carve_band(
    band: &RowBand<'_>,
    heights: &mut [f64],
    from_water: &mut [f32],
    &Carving { sea_level, ref beds_to_carve }: &Carving,
) {
    let mut beds: Vec<Option<f64>> = vec![None; heights.len()];
    for bed_shape in beds_to_carve {
        let bank_width = bed_shape.bank_width;
        let shores = match &*bed_shape.footprint {
            Footprint::River(river) => river_shores(band, river, bed_shape.has_upstream_segment, bank_width),
            Footprint::Outline(outline) => outline_shores(band, bed_shape, outline),
            Footprint::Everywhere => continue,
        };
        for (node, shore) in shores {
            from_water[node] = from_water[node].min(shore.distance as f32);
            let ground = heights[node];
            // The ground crosses the surface a little inside the edge, so no edge of water shows.
            let rim = shore.level + FREEBOARD;
            // Where a river has reached the sea, banks would be walls across the sea bed.
            let raised = smoothstep((ground - sea_level) / FREEBOARD + 1.0);
            let rim = if rim > ground { ground.lerp(rim, raised) } else { rim };
            if shore.distance <= 0.0 {
                let floor = (shore.level - shore.depth).min(rim);
                let bed = rim.lerp(floor, smoothstep(-shore.distance / shore.shelf_width));
                beds[node] = Some(beds[node].map_or(bed, |other| other.min(bed)));
            } else {
                heights[node] = rim.lerp(ground, smoothstep(shore.distance / bank_width));
            }
        }
    }
    for (height, bed) in heights.iter_mut().zip(beds) {
        *height = bed.unwrap_or(*height);
    }
}

/// The nodes of `band` that are in or beside a lake or a custom body, each with its nearest shore.
fn outline_shores(band: &RowBand<'_>, bed_shape: &Bed, outline: &Outline) -> Vec<(usize, Shore)> {
    let (low, high) = outline.bounds();
    let depth = bed_shape.depth;
    let cell = band.terrain.cell_size().max_element();
    let (columns, rows) = band.node_ranges_in(low - bed_shape.bank_width, high + bed_shape.bank_width);
    if columns.is_empty() {
        return Vec::new();
    }
    // A sheer wall that cuts across the grid would be a row of teeth.
    let corners = outline.points();
    let follows_grid = corners.iter().zip(corners.iter().cycle().skip(1)).all(|(a, b)| a.x == b.x || a.y == b.y);
    let wall = cell * if follows_grid { 0.01 } else { 2.5 };
    let shelf_width = if bed_shape.has_beach { (4.0 * depth).min(0.4 * (high - low).min_element()) } else { wall };
    let mut shores = Vec::new();
    for first in columns.clone().step_by(TILE) {
        let nodes = band.nodes((first..columns.end.min(first + TILE), rows.clone()));
        let [(_, first_node), (_, last_node)] =
            [nodes.clone().next(), nodes.clone().last()].map(|it| it.expect("it has nodes"));
        let center = first_node.midpoint(last_node);
        let radius = first_node.distance(last_node) / 2.0;
        let side_of = |place: DVec2| if outline.contains(place) { -1.0 } else { 1.0 };
        let side = side_of(center);
        let clearance = center.distance(outline.nearest_boundary_point(center)) - radius;
        let shore = |distance: f64| Shore { distance, level: bed_shape.level, depth, shelf_width };
        if side < 0.0 && clearance > shelf_width.max(DRAWN_BANK) {
            shores.extend(nodes.map(|(node, _)| (node, shore(-clearance))));
        } else if side < 0.0 || clearance < bed_shape.bank_width {
            let distance = outline.distance_near(center, radius);
            let signed = |place| distance(place) * if clearance > 1e-6 { side } else { side_of(place) };
            let near = nodes.map(|(node, place)| (node, shore(signed(place))));
            shores.extend(near.filter(|(_, shore)| shore.distance < bed_shape.bank_width));
        }
    }
    shores
}

/// The nodes of `band` that are in or beside a river, each with its nearest shore.
fn river_shores(band: &RowBand<'_>, river: &River, has_upstream_segment: bool, bank_width: f64) -> Vec<(usize, Shore)> {
    let mut nearest: Vec<Option<Shore>> = Vec::new();
    let source = river.sections()[0];
    for pair in river.sections().windows(2) {
        let from = horizontal(pair[0].center);
        let to = horizontal(pair[1].center);
        let reach = pair[0].half_width.max(pair[1].half_width) + bank_width;
        for (node, place) in band.nodes(band.node_ranges_in(from.min(to) - reach, from.max(to) + reach)) {
            nearest.resize(TILE * band.terrain.columns, None);
            let t = (place - from).dot(to - from) / from.distance_squared(to).max(1e-12);
            let section = pair[0].lerp(&pair[1], t.clamp(0.0, 1.0));
            let mut distance = place.distance(horizontal(section.center)) - section.half_width;
            if !has_upstream_segment && section.distance < source.half_width {
                // The bed closes at the flat source. At the mouth it runs on into what lies there.
                distance = distance.max(-source.distance_downstream(place));
            }
            if distance < nearest[node].map_or(bank_width, |shore| shore.distance) {
                nearest[node] = Some(Shore {
                    distance,
                    level: section.carve_level(),
                    depth: section.bed_depth,
                    shelf_width: 0.7 * section.half_width,
                });
            }
        }
    }
    nearest.into_iter().enumerate().filter_map(|(node, shore)| Some((node, shore?))).collect()
}
