//! Lays out the grid that a river's flow field is baked on. Its rows cross the river, and its lanes run along it. Cells
//! are fine around small obstacles, and coarse where nothing is near.

use glam::{DMat3, DQuat, DVec3};
use rapier3d_f64::parry::bounding_volume::BoundingVolume;

use crate::geometry::{Aabb, Pose, Solid, at_height, horizontal};
use crate::water::fields::axis::Axis;
use crate::water::fields::site::Site;
use crate::water::river::River;

/// The size of a cell near any solid, in metres, unless the river is too wide for `EVEN_LANES` of them.
const FINE_CELL: f64 = 0.25;
const EVEN_LANES: f64 = 64.0;
/// Rows are this many times as long where no solid is near.
const COARSENING: f64 = 4.0;
/// The cells round a thin solid are no smaller than this, in metres.
const MIN_CELL: f64 = 0.05;
/// Away from a small solid, cells grow by this much in each metre.
const CELL_GROWTH: f64 = 0.2;
const MAX_ROWS: f64 = 2000.0;
const MAX_LANES: f64 = 192.0;
/// The solver keeps a number for each row and each pair of lanes. This bounds its memory and its time.
const MAX_MATRIX_ENTRIES: f64 = 16e6;
/// The sizes of cells are chosen at this many points across the river.
const LANE_STEPS: usize = 4096;

pub struct Grid {
    /// The lines between rows, in metres from the source.
    pub rows: Axis,
    /// The lines between lanes, from -1 at one bank to 1 at the other.
    pub lanes: Axis,
    /// The centres of the solids that are too small for evenly sized cells.
    pub small_solids: Vec<DVec3>,
}

/// An interval of an axis that needs cells of at most `size`.
struct Refinement {
    from: f64,
    to: f64,
    size: f64,
}

impl Grid {
    pub fn of(river: &River, site: &Site) -> Self {
        let widest = 2.0 * river.sections().iter().map(|section| section.half_width).fold(0.0, f64::max);
        let even_lanes = (widest / FINE_CELL).ceil().clamp(8.0, EVEN_LANES);
        let even_cell = FINE_CELL.max(widest / even_lanes);

        let mut along = Vec::new();
        let mut across = Vec::new();
        let mut small_solids = Vec::new();
        for solid in site.solids() {
            if let Some((row, lane)) = refinements_for(solid, river, even_cell) {
                along.push(row);
                across.push(lane);
                small_solids.push(solid.shape.compute_aabb(&solid.pose).center());
            }
        }

        let length = river.mouth().distance;
        let row_sizes = even_row_sizes(river, site, even_lanes);
        let rows = subdivide_axis(0.0, length, row_sizes, &along, MAX_ROWS);
        let max_lanes = (MAX_MATRIX_ENTRIES / rows.len() as f64).sqrt().clamp(EVEN_LANES, MAX_LANES).floor();
        let lanes = subdivide_axis(-1.0, 1.0, vec![2.0 / even_lanes; LANE_STEPS], &across, max_lanes);
        Self { rows, lanes, small_solids }
    }
}

/// The length that rows would have without small solids, at even steps from the source to the mouth.
fn even_row_sizes(river: &River, site: &Site, lanes: f64) -> Vec<f64> {
    let solids: Vec<Aabb> = site.solid_bounds().collect();
    let length = river.mouth().distance;
    let steps = (length / MIN_CELL).ceil().max(2.0);
    let mut sizes = Vec::new();
    for reach in river.sections().windows(2) {
        let corners = reach.iter().flat_map(|it| [it.bank(1.0), it.bank(-1.0) - DVec3::Y * it.depth]);
        let around = Aabb::from_points(corners).add_half_extents(DVec3::new(1.0, 0.0, 1.0) * reach[0].half_width);
        let coarsening = if solids.iter().any(|solid| solid.intersects(&around)) { 1.0 } else { COARSENING };
        let size = FINE_CELL.max(2.0 * reach[0].half_width / lanes) * coarsening;
        sizes.resize((reach[1].distance / length * steps).round() as usize, size);
    }
    sizes
}

/// The rows and the lanes that `solid` needs, if it is in the river and needs finer ones than `even_cell`.
fn refinements_for(solid: &Solid, river: &River, even_cell: f64) -> Option<(Refinement, Refinement)> {
    let bounds = solid.shape.compute_aabb(&solid.pose);
    let section = river.section_nearest(horizontal(bounds.center()));
    let along = at_height(section.tangent, 0.0);
    let across = at_height(section.tangent.perp(), 0.0);
    let own_size = solid.shape.compute_local_aabb().extents();
    let cell_along = |direction: DVec3| {
        // The chord is measured through the solid's middle, so that a thin wall counts as thin at any angle.
        let chord = (own_size / (solid.pose.rotation.inverse() * direction).abs()).min_element();
        (chord / 8.0).max(FINE_CELL).min((chord / 2.0).max(MIN_CELL))
    };
    if cell_along(along).min(cell_along(across)) >= even_cell {
        return None;
    }
    let frame = Pose::from_parts(section.center, DQuat::from_mat3(&DMat3::from_cols(along, DVec3::Y, across)));
    let Aabb { mins, maxs } = solid.shape.compute_aabb(&frame.inv_mul(&solid.pose));
    let half_width = section.half_width;
    if mins.y > 0.0 || maxs.y < -section.depth || mins.z > half_width || maxs.z < -half_width {
        return None;
    }
    let row = Refinement { from: section.distance + mins.x, to: section.distance + maxs.x, size: cell_along(along) };
    let lane = Refinement { from: mins.z / half_width, to: maxs.z / half_width, size: cell_along(across) / half_width };
    Some((row, lane))
}

/// Cuts from `start` to `end` into cells of the `sizes` that are given at even steps, or finer at the `refinements`.
/// If that would make more than `max_cells`, all of them grow alike.
fn subdivide_axis(start: f64, end: f64, mut sizes: Vec<f64>, refinements: &[Refinement], max_cells: f64) -> Axis {
    let step = (end - start) / sizes.len() as f64;
    let index_of = |at: f64| (((at - start) / step) as usize).min(sizes.len() - 1);
    let mut fine = vec![f64::MAX; sizes.len()];
    for refinement in refinements {
        for size in &mut fine[index_of(refinement.from)..=index_of(refinement.to)] {
            *size = size.min(refinement.size);
        }
    }
    for index in 1..fine.len() {
        fine[index] = fine[index].min(fine[index - 1] + CELL_GROWTH * step);
    }
    for index in (1..fine.len()).rev() {
        fine[index - 1] = fine[index - 1].min(fine[index] + CELL_GROWTH * step);
    }
    for (size, fine) in sizes.iter_mut().zip(fine) {
        *size = size.min(fine);
    }

    let wanted: f64 = sizes.iter().map(|size| step / size).sum();
    // The margin keeps rounding from adding a cell.
    let cells = (wanted - 1e-6).ceil().clamp(2.0, max_cells);
    let mut lines = vec![start];
    let mut passed = 0.0;
    for (index, size) in sizes.iter().enumerate() {
        let in_step = step / size * cells / wanted;
        while (lines.len() as f64) < cells && lines.len() as f64 <= passed + in_step {
            lines.push(start + step * (index as f64 + (lines.len() as f64 - passed) / in_step));
        }
        passed += in_step;
    }
    lines.push(end);
    Axis(lines)
}
