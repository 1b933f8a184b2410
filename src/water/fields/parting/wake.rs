//! The slack water behind what stands in a river, and the foam that marks it.

use super::channel::{Cell, Channel};
use crate::geometry::smoothstep;

/// A wake narrows by this on each side in each metre, so it is about three times as long as its rock is wide.
const CLOSING: f64 = 0.15;
/// The width of the line between a wake and the current, in metres.
const SHEAR: f64 = 0.5;
/// Water piles up for this distance before a rock.
const PILLOW: f64 = 0.7;

fn is_rock(cell: &Cell) -> bool {
    cell.open < 0.15 * cell.bed
}

/// The row that is `steps` further with the current, which may run toward the source.
fn downstream(channel: &Channel, row: usize, steps: isize) -> Option<usize> {
    let is_reversed = channel.rows[channel.rows.len() / 2].section.speed < 0.0;
    row.checked_add_signed(if is_reversed { -steps } else { steps }).filter(|row| *row < channel.rows.len())
}

/// For each cell, from 0 in the current to 1 in a wake.
pub fn shelter(channel: &Channel) -> Vec<f64> {
    let (lanes, mut shelter) = (channel.lanes, vec![0.0; channel.cells.len()]);
    // How far each lane is inside a wake, from its edge.
    let mut within = vec![-SHEAR; lanes];
    let first = if downstream(channel, 0, 1).is_some() { 0 } else { channel.rows.len() - 1 };
    for index in std::iter::successors(Some(first), |row| downstream(channel, *row, 1)) {
        let (row, cells) = (&channel.rows[index], channel.row(index));
        for (lane, within) in within.iter_mut().enumerate() {
            *within -= CLOSING * row.length;
            if is_rock(&cells[lane]) {
                let open = (0..lanes).filter(|other| !is_rock(&cells[*other]) && cells[*other].bed > 0.1);
                let to_open = open.map(|other| other.abs_diff(lane)).min().unwrap_or(lanes / 2);
                *within = within.max((to_open as f64 - 0.5) * row.lane_width);
            }
            shelter[index * lanes + lane] = smoothstep(*within / SHEAR + 0.4);
        }
    }
    shelter
}

pub fn foam(channel: &Channel, shelter: &[f64], index: usize) -> f64 {
    let (row, lane, cell) = (index / channel.lanes, index % channel.lanes, channel.cells[index]);
    let reach = (SHEAR / channel.rows[row].lane_width).ceil() as usize;
    let beside =
        (lane.saturating_sub(reach)..(lane + reach + 1).min(channel.lanes)).map(|it| shelter[index - lane + it]);
    let (least, most) = beside.fold((1.0, 0.0), |(least, most): (f64, f64), it| (least.min(it), most.max(it)));
    let eddy_line = (most - least) * (1.0 - shelter[index]);

    let steps = (PILLOW / channel.rows[row].length).ceil() as isize;
    let meets_rock =
        |step: &isize| downstream(channel, row, *step).is_some_and(|next| is_rock(&channel.row(next)[lane]));
    let pillow = (0..=steps).find(meets_rock).map_or(0.0, |step| 1.0 - step as f64 / (steps + 1) as f64);
    let pouring = smoothstep(2.0 - 3.0 * (cell.open + 0.05) / (cell.bed + 0.05));
    eddy_line.max(pillow).max(0.8 * pouring)
}
