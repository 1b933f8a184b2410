//! Beds and banks: shaping the terrain so that it holds a body's water.

use std::ops::RangeInclusive;
use std::sync::Arc;

use glam::{DVec2, FloatExt};
use rayon::prelude::*;

use super::{Body, BodyKind, Footprint, River};
use crate::geometry::{Outline, Terrain, horizontal, smoothstep};

/// How far the top of a bank stands above the water, so that waves and the edge stay hidden.
pub const FREEBOARD: f64 = 0.35;

/// The water nearest to one node of the terrain.
#[derive(Clone, Copy)]
struct Shore {
    /// From the water's edge: negative in the water.
    distance: f64,
    level: f64,
    depth: f64,
    /// The width over which the bed falls to the full depth.
    shelf: f64,
}

/// All that shapes the terrain. Two that are equal carve the same beds.
#[derive(Clone, PartialEq)]
pub struct Carving {
    sea_level: f64,
    cuts: Vec<Cut>,
}

#[derive(Clone)]
struct Cut {
    footprint: Arc<Footprint>,
    /// A lake shelves like a beach. A custom body is a basin, with walls as steep as the grid allows.
    shelves: bool,
    level: f64,
    depth: f64,
    bank_width: f64,
}

impl PartialEq for Cut {
    fn eq(&self, other: &Self) -> bool {
        let inputs = |cut: &Self| {
            let Self { footprint, shelves, level, depth, bank_width } = cut;
            (Arc::as_ptr(footprint), *shelves, [*level, *depth, *bank_width])
        };
        inputs(self) == inputs(other)
    }
}

impl Carving {
    pub fn of(bodies: &[Arc<Body>]) -> Self {
        let cut = |body: &Arc<Body>| Cut {
            footprint: body.footprint.clone(),
            shelves: body.settings.kind == BodyKind::Lake,
            level: body.settings.carve_level(),
            depth: body.settings.depth(),
            bank_width: body.settings.bank_width,
        };
        let cuts: Vec<Cut> = bodies.iter().filter(|body| body.settings.carve && !body.is_ocean()).map(cut).collect();
        let oceans = bodies.iter().filter(|body| body.is_ocean() && !cuts.is_empty());
        Self { sea_level: oceans.map(|ocean| ocean.settings.carve_level()).fold(f64::MIN, f64::max), cuts }
    }

    pub fn is_empty(&self) -> bool {
        self.cuts.is_empty()
    }

    pub fn carved(&self, terrain: &Terrain) -> Terrain {
        let mut carved = terrain.clone();
        carve(&mut carved, self);
        carved
    }
}

/// Banks come first, so that none dams another's bed.
fn carve(terrain: &mut Terrain, &Carving { sea_level, ref cuts }: &Carving) {
    let mut beds: Vec<Option<f64>> = vec![None; terrain.heights.len()];
    let cell = terrain.cell_size().max_element();
    terrain.from_water = vec![f32::MAX; beds.len()];
    for cut in cuts {
        let bank_width = cut.bank_width;
        let shores = match &*cut.footprint {
            Footprint::River(river) => river_shores(terrain, river, bank_width),
            Footprint::Outline(outline) => outline_shores(terrain, cut, outline, cell),
            Footprint::Everywhere => continue,
        };
        for (node, shore) in shores {
            terrain.from_water[node] = terrain.from_water[node].min(shore.distance as f32);
            let ground = terrain.heights[node];
            // The ground crosses the surface a little inside the edge, so no edge of water shows.
            let rim = shore.level + FREEBOARD;
            // Where a river has reached the sea, banks would be walls across the sea bed.
            let raised = smoothstep((ground - sea_level) / FREEBOARD + 1.0);
            let rim = if rim > ground { ground.lerp(rim, raised) } else { rim };
            if shore.distance <= 0.0 {
                let floor = (shore.level - shore.depth).min(rim);
                let bed = rim.lerp(floor, smoothstep(-shore.distance / shore.shelf));
                beds[node] = Some(beds[node].map_or(bed, |other| other.min(bed)));
            } else {
                terrain.heights[node] = rim.lerp(ground, smoothstep(shore.distance / bank_width));
            }
        }
    }
    for (height, bed) in terrain.heights.iter_mut().zip(beds) {
        *height = bed.unwrap_or(*height);
    }
}

/// The nodes, with their places, in the rectangle from `low` to `high`.
fn nodes_in(terrain: &Terrain, low: DVec2, high: DVec2) -> impl Iterator<Item = (usize, DVec2)> {
    let (corner, cell, columns) = (terrain.corner(), terrain.cell_size(), terrain.columns);
    let (first, last) = (((low - corner) / cell).ceil(), ((high - corner) / cell).floor());
    let range = |first: f64, last: f64, count: usize| -> RangeInclusive<i64> {
        (first as i64).max(0)..=(last as i64).min(count as i64 - 1)
    };
    let along_x = range(first.x, last.x, columns);
    range(first.y, last.y, terrain.rows).flat_map(move |row| {
        along_x.clone().map(move |column| {
            (row as usize * columns + column as usize, corner + DVec2::new(column as f64, row as f64) * cell)
        })
    })
}

fn outline_shores(terrain: &Terrain, cut: &Cut, outline: &Outline, cell: f64) -> Vec<(usize, Shore)> {
    let ((low, high), depth) = (outline.bounds(), cut.depth);
    // A sheer wall that cuts across the grid would be a row of teeth.
    let corners = outline.points();
    let follows_grid = corners.iter().zip(corners.iter().cycle().skip(1)).all(|(a, b)| a.x == b.x || a.y == b.y);
    let wall = cell * if follows_grid { 0.01 } else { 2.5 };
    let shelf = if cut.shelves { (4.0 * depth).min(0.4 * (high - low).min_element()) } else { wall };
    let nodes: Vec<(usize, DVec2)> = nodes_in(terrain, low - cut.bank_width, high + cut.bank_width).collect();
    let shore = |(node, place): (usize, DVec2)| {
        let side = if outline.contains(place) { -1.0 } else { 1.0 };
        (
            node,
            Shore {
                distance: side * place.distance(outline.nearest_boundary_point(place)),
                level: cut.level,
                depth,
                shelf,
            },
        )
    };
    nodes.into_par_iter().map(shore).filter(|(_, shore)| shore.distance < cut.bank_width).collect()
}

fn river_shores(terrain: &Terrain, river: &River, bank_width: f64) -> Vec<(usize, Shore)> {
    let mut nearest: Vec<Option<Shore>> = vec![None; terrain.heights.len()];
    let source = river.sections()[0];
    for pair in river.sections().windows(2) {
        let (from, to) = (horizontal(pair[0].center), horizontal(pair[1].center));
        let reach = pair[0].half_width.max(pair[1].half_width) + bank_width;
        for (node, place) in nodes_in(terrain, from.min(to) - reach, from.max(to) + reach) {
            let t = (place - from).dot(to - from) / from.distance_squared(to).max(1e-12);
            let section = pair[0].lerp(&pair[1], t.clamp(0.0, 1.0));
            let mut distance = place.distance(horizontal(section.center)) - section.half_width;
            if !river.joints.fed && section.distance < source.half_width {
                // The bed closes at the flat source. At the mouth it runs on into what lies there.
                distance = distance.max(-source.ahead(place));
            }
            if distance < nearest[node].map_or(bank_width, |shore| shore.distance) {
                nearest[node] = Some(Shore {
                    distance,
                    level: section.center.y,
                    depth: section.depth,
                    shelf: 0.7 * section.half_width,
                });
            }
        }
    }
    nearest.into_iter().enumerate().filter_map(|(node, shore)| Some((node, shore?))).collect()
}
