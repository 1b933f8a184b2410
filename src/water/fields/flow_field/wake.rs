//! Computes the wakes of slow water behind a river's obstacles, and the foam around them. It works on the flow field's
//! grid, whose rows cross the river and whose lanes run along it.

use super::channel::Channel;
use crate::geometry::smoothstep;

/// A wake narrows by this on each side in each metre, so it is about three times as long as its rock is wide.
const WAKE_NARROWING: f64 = 0.15;
/// The width of the line between a wake and the current, in metres.
const WAKE_EDGE_WIDTH: f64 = 0.5;
/// Water piles up for this distance before a rock.
const PILE_UP_LENGTH: f64 = 0.7;

/// The row that is `steps` further with the current, which may run toward the source.
fn downstream(channel: &Channel, row: usize, steps: isize) -> Option<usize> {
    let is_reversed = channel.rows[channel.rows.len() / 2].section.speed < 0.0;
    row.checked_add_signed(if is_reversed { -steps } else { steps }).filter(|row| *row < channel.rows.len())
}

/// How sheltered each cell is, from 0 in the current to 1 in a wake.
pub fn shelter(channel: &Channel) -> Vec<f64> {
    let lanes = channel.lanes;
    let mut shelter = vec![0.0; channel.cells.len()];
    // How far each lane is inside a wake, from its edge.
    let mut depth_in_wake = vec![-WAKE_EDGE_WIDTH; lanes];
    let first = if downstream(channel, 0, 1).is_some() { 0 } else { channel.rows.len() - 1 };
    for index in std::iter::successors(Some(first), |row| downstream(channel, *row, 1)) {
        let in_rock = depths_in_rock(channel, index);
        for (lane, depth_in_wake) in depth_in_wake.iter_mut().enumerate() {
            *depth_in_wake -= WAKE_NARROWING * channel.rows[index].length;
            if channel.row(index)[lane].is_rock() {
                *depth_in_wake = depth_in_wake.max(in_rock[lane]);
            }
            shelter[index * lanes + lane] = smoothstep(*depth_in_wake / WAKE_EDGE_WIDTH + 0.4);
        }
    }
    shelter
}

/// How far the middle of each lane of a row is from open water, in metres across the river.
fn depths_in_rock(channel: &Channel, row: usize) -> Vec<f64> {
    let mut depths = vec![f64::MAX; channel.lanes];
    for is_forward in [true, false] {
        let mut from_open = f64::MAX;
        for step in 0..channel.lanes {
            let lane = if is_forward { step } else { channel.lanes - 1 - step };
            let cell = channel.row(row)[lane];
            let width = channel.lane_width(row, lane);
            depths[lane] = depths[lane].min(from_open + width / 2.0);
            from_open = if !cell.is_rock() && cell.bed > 0.1 { 0.0 } else { from_open + width };
        }
    }
    // A dam has no open water beside it.
    depths.iter().map(|depth| if *depth == f64::MAX { channel.rows[row].section.half_width } else { *depth }).collect()
}

/// The foam in the cell at `index`, from 0 to 1.
pub fn foam(channel: &Channel, shelter: &[f64], index: usize) -> f64 {
    let row = index / channel.lanes;
    let lane = index % channel.lanes;
    let cell = channel.cells[index];
    let reach = (WAKE_EDGE_WIDTH / channel.lane_width(row, lane)).ceil() as usize;
    let beside =
        (lane.saturating_sub(reach)..(lane + reach + 1).min(channel.lanes)).map(|it| shelter[index - lane + it]);
    let (low, high) = beside.fold((1.0, 0.0), |(low, high): (f64, f64), it| (low.min(it), high.max(it)));
    let eddy_line = (high - low) * (1.0 - shelter[index]);

    let steps = (PILE_UP_LENGTH / channel.rows[row].length).ceil() as isize;
    let meets_rock =
        |step: &isize| downstream(channel, row, *step).is_some_and(|next| channel.row(next)[lane].is_rock());
    let pile_up = (0..=steps).find(meets_rock).map_or(0.0, |step| 1.0 - step as f64 / (steps + 1) as f64);
    let pouring = smoothstep(2.0 - 3.0 * (cell.open + 0.05) / (cell.bed + 0.05));
    eddy_line.max(pile_up).max(0.8 * pouring)
}
