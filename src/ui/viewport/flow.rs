//! Lines that follow the current on the water around the camera.

use egui::{Align2, Color32, Context, Rect, RichText};
use glam::{DVec2, DVec3, I64Vec2};

use crate::geometry::{at_height, horizontal, look_vector};
use crate::render::{Frame, Line};
use crate::ui::layout::Panel;
use crate::ui::widgets::{cards, theme};
use crate::water::{Mode, Water};
use crate::workspace::Workspace;

/// Lines start on a grid with this many on each side of its middle.
const HALF_COUNT: i64 = 22;
const STEPS: usize = 3;
/// A line is as long as the current goes in this time.
const SECONDS: f64 = 0.4;
/// The share of the swimmer's top speed under which water counts as slack.
const SLACK: f64 = 0.25;
const LEGEND: [(&str, Color32); 3] = [
    ("slack: rest here", theme::GOOD),
    ("slower than the swimmer", theme::WARNING),
    ("faster than the swimmer", theme::ERROR),
];

/// A little above the still surface, where there is open water that flows.
fn current_at(water: &Water, place: DVec2, height: f64) -> Option<(DVec3, DVec3)> {
    let above = water.sample_without_depth(at_height(place, height), Mode::StillWater);
    let sample = water.sample(at_height(place, above.height - 0.01), Mode::StillWater);
    (sample.inside && sample.depth > 0.05 && sample.flow != DVec3::ZERO)
        .then(|| (at_height(place, sample.height + 0.15), sample.flow))
}

pub fn show(context: &Context, area: Rect, frame: &mut Frame, workspace: &Workspace) {
    let (eye, water) = (frame.camera.position, &frame.water);
    let top_speed = workspace.scene().character.as_ref().map_or(1.0, |character| character.swim.max_speed);
    let below = water.sample_without_depth(eye, Mode::StillWater);
    let spacing = if eye.y - below.height > 30.0 { 2.0 } else { 1.0 };
    let middle = (horizontal(eye + look_vector(frame.camera.look) * 18.0 * spacing) / spacing).as_i64vec2();
    for node in (-HALF_COUNT..=HALF_COUNT).flat_map(|x| (-HALF_COUNT..=HALF_COUNT).map(move |z| I64Vec2::new(x, z))) {
        // Every other row is shifted, so that the lines do not join up.
        let node = middle + node;
        let start = (node.as_dvec2() + DVec2::new(0.5 * (node.y & 1) as f64, 0.0)) * spacing;
        let next = |(at, flow): &(DVec3, DVec3)| {
            let stride = (*flow * SECONDS).clamp_length(0.15, 1.6) * spacing / STEPS as f64;
            current_at(water, horizontal(at + stride), at.y + 1.0)
        };
        let path: Vec<_> =
            std::iter::successors(current_at(water, start, eye.y + 100.0), next).take(STEPS + 1).collect();
        for (step, pair) in path.windows(2).enumerate() {
            let share = pair[0].1.length() / top_speed;
            let (_, color) = LEGEND[usize::from(share > SLACK) + usize::from(share > 1.0)];
            // Each is brightest at its head.
            let color = theme::rgba(color, (step + 1) as f32 / STEPS as f32);
            frame.overlay.lines.push(Line { from: pair[0].0, to: pair[1].0, color, on_top: false });
        }
    }
    cards::card(context, "flow", area, Align2::RIGHT_BOTTOM, |ui| {
        ui.set_width(150.0);
        cards::card_title(ui, "Currents", Panel::Flow, workspace);
        for (name, color) in LEGEND {
            ui.label(RichText::new(format!("⏹ {name}")).small().color(color));
        }
    });
}
