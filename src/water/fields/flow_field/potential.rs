//! Solves a river's current around its obstacles, on a grid of rows across it and lanes along it. It is potential flow,
//! `∇·(h ∇φ) = 0`, which conserves the volume of water that passes through each cell.

use glam::DVec2;

use super::channel::Channel;

/// The conductance of rock. It is not zero, so that a dammed river still has a solution.
const ROCK_CONDUCTANCE: f64 = 1e-5;
/// The conductance of a wake, relative to open water.
const WAKE_CONDUCTANCE: f64 = 0.03;

/// Each cell's current along and across the river, as multiples of the current without obstacles. `shelter` is how much
/// of a wake each cell is in, from 0 to 1.
pub fn currents(channel: &Channel, shelter: &[f64]) -> Vec<DVec2> {
    let lanes = channel.lanes;
    let count = channel.cells.len();
    // The resistance from the middle of a cell to its edges, along the river and across it.
    let resistances = |cell: usize| {
        let length = channel.rows[cell / lanes].length;
        let width = channel.lane_width(cell / lanes, cell % lanes);
        let conductance =
            (channel.cells[cell].open * (1.0 - (1.0 - WAKE_CONDUCTANCE) * shelter[cell])).max(ROCK_CONDUCTANCE);
        DVec2::new(length / width, width / length) / (2.0 * conductance)
    };
    // The conductance to the cell in the next row, or the mouth, and to that in the next lane.
    let conductances = |cell: usize| {
        let next_row = if cell + lanes < count { resistances(cell + lanes).x } else { 0.0 };
        let next_lane = if cell % lanes + 1 < lanes { resistances(cell + 1).y } else { f64::INFINITY };
        (resistances(cell) + DVec2::new(next_row, next_lane)).recip()
    };
    let conductances: Vec<DVec2> = (0..count).map(conductances).collect();
    let from_source = |lane: usize| resistances(lane).x.recip();

    // The potential is 1 at the source and 0 at the mouth.
    let mut band = vec![0.0; count * (lanes + 1)];
    let mut potential = vec![0.0; count];
    for (cell, row) in band.chunks_mut(lanes + 1).enumerate() {
        let before = cell.checked_sub(lanes).map_or_else(|| from_source(cell), |before| conductances[before].x);
        row[0] = before
            + cell.checked_sub(1).map_or(0.0, |beside| conductances[beside].y)
            + conductances[cell].element_sum();
        row[1] = -conductances[cell].y;
        row[lanes] = -conductances[cell].x;
    }
    for (lane, value) in potential[..lanes].iter_mut().enumerate() {
        *value = from_source(lane);
    }
    solve_banded(&mut band, lanes, &mut potential);

    let at = |cell: usize| potential.get(cell).copied().unwrap_or(0.0);
    let leaving = |cell: usize| conductances[cell] * (at(cell) - DVec2::new(at(cell + lanes), at(cell + 1)));
    let discharge: f64 = (count - lanes..count).map(|cell| leaving(cell).x).sum();
    let bed_area = |row: usize| (0..lanes).map(|lane| channel.row(row)[lane].bed * channel.lane_width(row, lane)).sum();
    let beds: Vec<f64> = (0..channel.rows.len()).map(bed_area).collect();
    let current = |cell: usize| {
        let entering = DVec2::new(
            cell.checked_sub(lanes).map_or_else(|| from_source(cell) * (1.0 - at(cell)), |before| leaving(before).x),
            cell.checked_sub(1).map_or(0.0, |beside| leaving(beside).y),
        );
        let row = &channel.rows[cell / lanes];
        let open = channel.cells[cell].open;
        let flux =
            entering.midpoint(leaving(cell)) / DVec2::new(channel.lane_width(cell / lanes, cell % lanes), row.length);
        if open < 0.01 { DVec2::ZERO } else { flux * (beds[cell / lanes] / discharge / open) }
    };
    (0..count).map(current).collect()
}

/// Gaussian elimination on a symmetric matrix, of which each row holds its diagonal and the `width` entries after it.
fn solve_banded(band: &mut [f64], width: usize, values: &mut [f64]) {
    for pivot in 0..values.len() {
        let (row, later) = band[pivot * (width + 1)..].split_at_mut(width + 1);
        for (offset, next) in (1..=width).zip(later.chunks_mut(width + 1)) {
            let factor = row[offset] / row[0];
            for (entry, above) in next.iter_mut().zip(&row[offset..]) {
                *entry -= factor * above;
            }
            values[pivot + offset] -= factor * values[pivot];
        }
    }
    for (index, row) in band.chunks(width + 1).enumerate().rev() {
        let known: f64 = row[1..].iter().zip(&values[index + 1..]).map(|(entry, value)| entry * value).sum();
        values[index] = (values[index] - known) / row[0];
    }
}
