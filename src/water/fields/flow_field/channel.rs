//! The first stage of baking a river's flow field. It samples the ground under each cell of a grid, whose rows cross
//! the river and whose lanes run along it, to find how much of the cell's depth is unobstructed.

use glam::DVec3;
use rayon::prelude::*;

use super::grid::Grid;
use crate::geometry::{Terrain, horizontal};
use crate::water::fields::axis::Axis;
use crate::water::fields::depth::Depths;
use crate::water::fields::site::Site;
use crate::water::river::{River, Section};

pub struct Row {
    /// The cross-section through the row's middle.
    pub section: Section,
    pub length: f64,
}

/// The depths of one cell, as shares of the river's depth.
#[derive(Clone, Copy, Default)]
pub struct Cell {
    /// The depth that no obstacle blocks.
    pub open: f64,
    /// The depth that would be open if nothing stood in the river's bed.
    pub bed: f64,
}

impl Cell {
    pub fn is_rock(&self) -> bool {
        self.open < 0.15 * self.bed
    }
}

pub struct Channel {
    /// There are at least two rows, and at least two lanes.
    pub rows: Vec<Row>,
    pub lanes: usize,
    /// The lines between lanes, from -1 at one bank to 1 at the other.
    pub lane_lines: Axis,
    pub cells: Vec<Cell>,
}

impl Channel {
    /// Samples the channel of `river`. With `carves`, the terrain is the river's own bed and not an obstacle in it.
    pub fn of(river: &River, site: &Site, carves: bool) -> Self {
        let grid = Grid::of(river, site);
        let row = |lines: &[f64]| Row {
            section: river.section_along(lines[0].midpoint(lines[1])),
            length: (lines[1] - lines[0]).max(1e-6),
        };
        let rows: Vec<Row> = grid.rows.0.windows(2).map(row).collect();
        let depths = Depths::over(&site.ground);
        let bed = if carves { site.ground.terrain().map(AsRef::as_ref) } else { None };
        let cells = rows.par_iter().flat_map_iter(|row| sample_depths(river, &depths, bed, row, &grid.lanes)).collect();
        let mut channel = Self { rows, lanes: grid.lanes.len() - 1, lane_lines: grid.lanes, cells };
        for center in grid.small_solids {
            channel.block_cell_at(center, river, &depths, &grid.rows);
        }
        channel
    }

    pub fn row(&self, row: usize) -> &[Cell] {
        &self.cells[row * self.lanes..][..self.lanes]
    }

    /// The width of a lane in a row, in metres.
    pub fn lane_width(&self, row: usize, lane: usize) -> f64 {
        self.lane_lines.gap(lane) * self.rows[row].section.half_width
    }

    /// Blocks the cell at a small rock's `center`. Where there are too many rocks to give each fine cells, this still
    /// gives it a wake.
    fn block_cell_at(&mut self, center: DVec3, river: &River, depths: &Depths, row_lines: &Axis) {
        let place = horizontal(center);
        let Some(section) = river.section_at(place) else { return };
        let open = depths.unobstructed_depth_at(place, section.center.y, section.depth) / section.depth;
        let (row, _) = row_lines.locate(section.distance);
        let (lane, _) = self.lane_lines.locate(section.aside(place) / section.half_width);
        let cell = &mut self.cells[row * self.lanes + lane];
        if (Cell { open, ..*cell }).is_rock() && section.grade.abs() <= Section::FALLING_GRADE {
            cell.open = open;
        }
    }
}

/// Samples the cells of a row. Each is the mean of four samples, so that the edge of a rock is not a staircase.
fn sample_depths(river: &River, depths: &Depths, bed: Option<&Terrain>, row: &Row, lanes: &Axis) -> Vec<Cell> {
    let mut cells = vec![Cell::default(); lanes.len() - 1];
    for along in [-0.25, 0.25] {
        let section = river.section_along(row.section.distance + along * row.length);
        for (lane, cell) in cells.iter_mut().enumerate() {
            for across in [0.25, 0.75] {
                let place = horizontal(section.bank(lanes.0[lane] + across * lanes.gap(lane)));
                let carved = bed.and_then(|terrain| terrain.height_at(place)).map(|bed| section.center.y - bed);
                cell.open += depths.unobstructed_depth_at(place, section.center.y, section.depth) / section.depth / 4.0;
                cell.bed += carved.map_or(1.0, |depth| (depth / section.depth).clamp(0.0, 1.0)) / 4.0;
            }
        }
    }
    // A waterfall is in the air, and a carved bed closes at the source. Neither is a dam.
    let is_closed = cells.iter().all(|cell| cell.bed < 0.1);
    if is_closed || row.section.grade.abs() > Section::FALLING_GRADE {
        cells.fill(Cell { open: 1.0, bed: 1.0 });
    }
    cells
}
