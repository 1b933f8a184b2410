//! How much of each cell of a river is open water.

use glam::DVec3;
use rapier3d_f64::parry::bounding_volume::BoundingVolume;
use rayon::prelude::*;

use super::Recipe;
use crate::geometry::{Aabb, horizontal};
use crate::water::{Depths, Section};

const FINEST_CELL: f64 = 0.25;
const MOST_LANES: f64 = 64.0;
const MOST_ROWS: f64 = 2000.0;
/// Rows are this many times as long where no solid is near.
const COARSENING: f64 = 4.0;

pub struct Row {
    /// Through its middle.
    pub section: Section,
    pub length: f64,
    pub lane_width: f64,
}

/// Each is a share of the river's depth.
#[derive(Clone, Copy, Default)]
pub struct Cell {
    pub open: f64,
    /// What would be open with nothing in the river's own bed.
    pub bed: f64,
}

pub struct Channel {
    /// At least two, as there are of lanes.
    pub rows: Vec<Row>,
    pub lanes: usize,
    pub cells: Vec<Cell>,
}

impl Channel {
    pub fn of(recipe: &Recipe) -> Self {
        let widest = 2.0 * recipe.river().sections().iter().map(|section| section.half_width).fold(0.0, f64::max);
        let lanes = (widest / FINEST_CELL).ceil().clamp(8.0, MOST_LANES);
        let (rows, depths) = (cut_rows(recipe, lanes), Depths::over(&recipe.site.ground));
        let cells = rows.par_iter().flat_map_iter(|row| sound(recipe, &depths, row, lanes as usize)).collect();
        Self { rows, lanes: lanes as usize, cells }
    }

    pub fn row(&self, row: usize) -> &[Cell] {
        &self.cells[row * self.lanes..][..self.lanes]
    }
}

fn cut_rows(recipe: &Recipe, lanes: f64) -> Vec<Row> {
    let (river, solids) = (recipe.river(), Vec::from_iter(recipe.site.solid_bounds()));
    let rows_in = |reach: &[Section]| {
        let corners = reach.iter().flat_map(|it| [it.bank(1.0), it.bank(-1.0) - DVec3::Y * it.depth]);
        let margin = DVec3::new(1.0, 0.0, 1.0) * reach[0].half_width;
        let around = Aabb::from_points(corners).add_half_extents(margin);
        let coarsening = if solids.iter().any(|solid| solid.intersects(&around)) { 1.0 } else { COARSENING };
        (reach[1].distance - reach[0].distance) / (FINEST_CELL.max(2.0 * reach[0].half_width / lanes) * coarsening)
    };
    // The rows that are wanted, counted from the source to each section.
    let mut counts = vec![0.0];
    for reach in river.sections().windows(2) {
        counts.push(counts[counts.len() - 1] + rows_in(reach).max(1e-9));
    }
    let wanted = counts[counts.len() - 1];
    let rows = wanted.ceil().clamp(2.0, MOST_ROWS);
    let distance_to = |row: usize| {
        let count = wanted * row as f64 / rows;
        let reach = counts.partition_point(|before| *before <= count).min(counts.len() - 1) - 1;
        let share = (count - counts[reach]) / (counts[reach + 1] - counts[reach]);
        river.sections()[reach].lerp(&river.sections()[reach + 1], share).distance
    };
    let row = |row: usize| {
        let (from, to) = (distance_to(row), distance_to(row + 1));
        let section = river.section_along(from.midpoint(to));
        Row { section, length: (to - from).max(1e-6), lane_width: 2.0 * section.half_width / lanes }
    };
    (0..rows as usize).map(row).collect()
}

/// Each cell is the mean of four soundings, so that the edge of a rock is not a staircase.
fn sound(recipe: &Recipe, depths: &Depths, row: &Row, lanes: usize) -> Vec<Cell> {
    let terrain = recipe.site.ground.terrain().filter(|_| recipe.carves);
    let mut cells = vec![Cell::default(); lanes];
    for along in [-0.25, 0.25] {
        let section = recipe.river().section_along(row.section.distance + along * row.length);
        for half_lane in 0..2 * lanes {
            let place = horizontal(section.bank((half_lane as f64 + 0.5) / lanes as f64 - 1.0));
            let carved = terrain.and_then(|terrain| terrain.height_at(place)).map(|bed| section.center.y - bed);
            let cell = &mut cells[half_lane / 2];
            cell.open += depths.open_at(place, section.center.y, section.depth) / section.depth / 4.0;
            cell.bed += carved.map_or(1.0, |depth| (depth / section.depth).clamp(0.0, 1.0)) / 4.0;
        }
    }
    // A waterfall is in the air, and a carved bed closes at the source. Neither is a dam.
    let is_closed = cells.iter().all(|cell| cell.bed < 0.1);
    if is_closed || row.section.grade.abs() > Section::FALLING_GRADE {
        cells.fill(Cell { open: 1.0, bed: 1.0 });
    }
    cells
}
