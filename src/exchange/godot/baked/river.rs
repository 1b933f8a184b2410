//! Samples a river on a grid whose rows cross it and whose lanes run along it, as the add-on's `SwimChannel`.

use glam::DVec2;

use crate::exchange::godot::format::{Resource, Variant};
use crate::geometry::{at_height, horizontal};
use crate::water::{Mode, River, Section, StillWater, Water, WaterBody};

/// The wanted distance between nodes, in metres. It resolves the slack water behind a rock.
const CELL: f64 = 0.4;
/// These bound the file's size, and keep the image within what any graphics card takes.
const MAX_ROWS: f64 = 3000.0;
const MAX_LANES: f64 = 96.0;
/// The outermost nodes lie this share of the way from the middle to the bank, so that they are in the river.
const INSIDE: f64 = 0.998;

pub fn channel(water: &Water, body: &WaterBody, river: &River) -> Resource {
    let rows = rows_of(river);
    let widest = rows.iter().map(|row| 2.0 * row.half_width).fold(0.0, f64::max);
    let lanes = (widest / CELL).ceil().clamp(4.0, MAX_LANES) as usize + 1;
    let mut layers = [const { Vec::new() }; 3];
    for (index, row) in rows.iter().enumerate() {
        // The two ends are moved a little into the river too.
        let inward = if index == 0 {
            1e-4
        } else if index + 1 == rows.len() {
            -1e-4
        } else {
            0.0
        };
        for lane in 0..lanes {
            let side = INSIDE * (2.0 * lane as f64 / (lanes - 1) as f64 - 1.0);
            let place = horizontal(row.bank(side)) + row.tangent * inward;
            let still = body.still_water_at(place).or_else(|| body.still_water_at(horizontal(row.center)));
            let values = still.map_or([[0.0; 4]; 3], |still| node(water, body, place, &still));
            for (layer, pixel) in layers.iter_mut().zip(values) {
                layer.push(pixel.map(|value| value as f32));
            }
        }
    }
    let half_across = |row: &Section| row.tangent.perp() * row.half_width;
    Resource::scripted("water/swim_channel")
        .with("centers", Variant::packed("Vector2", rows.iter().flat_map(|row| horizontal(row.center).to_array())))
        .with("half_widths", Variant::packed("Vector2", rows.iter().flat_map(|row| half_across(row).to_array())))
        .with("field", Resource::layered_image(lanes, &layers))
}

/// The river's own sections, with more between those that are far apart.
fn rows_of(river: &River) -> Vec<Section> {
    let spacing = CELL.max(river.mouth().distance / MAX_ROWS);
    let sections = river.sections();
    let stride = (sections.len() as f64 / (MAX_ROWS / 2.0)).ceil() as usize;
    let mut kept: Vec<Section> = sections[..sections.len() - 1].iter().copied().step_by(stride).collect();
    kept.push(*river.mouth());
    let mut rows = vec![kept[0]];
    for pair in kept.windows(2) {
        let length = pair[1].distance - pair[0].distance;
        let steps = (length / spacing).ceil().max(1.0);
        for step in 1..=steps as usize {
            rows.push(river.section_along(pair[0].distance + length * step as f64 / steps));
        }
    }
    rows
}

/// One pixel of each layer, as `swim_channel.gd` describes them.
fn node(water: &Water, body: &WaterBody, place: DVec2, still: &StillWater) -> [[f64; 4]; 3] {
    /// A river that other water covers is drawn this far under its level, so that the two do not flicker.
    const HIDDEN: f64 = 0.05;
    let shares = water.column(place, Mode::StillWater).shares(body);
    let blended = shares.iter().map(|(_, still, weight)| still.level * weight).sum();
    let drawn = if shares.is_empty() { still.level - HIDDEN } else { blended };
    let foam = body.deflected_current(place).map_or(0.0, |(current, _)| current.foam);
    let flow = still.flow - at_height(body.settings.flow, 0.0);
    [
        [flow.x, flow.y, flow.z, foam],
        [still.level, still.bottom, still.slope.x, still.slope.y],
        [water.wave_scale(body, still, place), still.blend.weight, drawn, f64::from(still.has_merged)],
    ]
}
