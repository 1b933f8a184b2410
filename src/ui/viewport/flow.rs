//! The Currents overlay: draws arrows along the flow of the water in view, coloured by how it compares with the
//! swimmer's top speed.

use egui::{Align2, Color32, Context, Painter, Pos2, Rect, RichText, Stroke};
use glam::{DVec2, DVec3, I64Vec2};

use crate::geometry::{at_height, horizontal, look_vector};
use crate::render::{Frame, Line, Triangle};
use crate::ui::layout::Panel;
use crate::ui::widgets::{cards, theme};
use crate::water::{Mode, Water};
use crate::workspace::Workspace;

/// Arrows start on a grid with this many on each side of its middle.
const HALF_COUNT: i64 = 22;
const STEPS: usize = 3;
/// An arrow is as long as the current goes in this time.
const ARROW_SECONDS: f64 = 0.3;
/// The share of the swimmer's top speed under which water counts as slack.
const SLACK_SHARE: f64 = 0.25;
const LEGEND: [(&str, Color32); 3] = [
    ("slack: rest here", theme::GOOD),
    ("slower than the swimmer", theme::WARNING),
    ("faster than the swimmer", theme::ERROR),
];

/// The legend's colour for a current that is this `share` of the swimmer's top speed.
fn color_for(share: f64) -> Color32 {
    let [(_, slack), (_, slower), (_, faster)] = LEGEND;
    if share > 1.0 {
        faster
    } else if share > SLACK_SHARE {
        slower
    } else {
        slack
    }
}

struct Arrow {
    /// The shaft, as at least two points that start at the tail.
    path: Vec<DVec3>,
    head: [DVec3; 3],
    color: Color32,
}

/// A point a little above the still surface, and the flow there, if there is open water that flows.
fn current_at(water: &Water, place: DVec2, height: f64) -> Option<(DVec3, DVec3)> {
    let above = water.sample_without_depth(at_height(place, height), Mode::StillWater);
    let sample = water.sample(at_height(place, above.height - 0.01), Mode::StillWater);
    (sample.inside && sample.depth > 0.05 && sample.flow != DVec3::ZERO)
        .then(|| (at_height(place, sample.height + 0.15), sample.flow))
}

/// The arrows on the water around `middle`, which are `spacing` metres apart.
fn arrows_around(middle: DVec3, spacing: f64, workspace: &Workspace) -> Vec<Arrow> {
    let water = workspace.sim().water();
    let top_speed = workspace.scene().character.as_ref().map_or(1.0, |character| character.swim.max_speed);
    let arrow = |node: I64Vec2| {
        // Every other row is shifted, so that the arrows do not join up.
        let node = (horizontal(middle) / spacing).as_i64vec2() + node;
        let start = (node.as_dvec2() + DVec2::new(0.5 * (node.y & 1) as f64, 0.0)) * spacing;
        let next = |(at, flow): &(DVec3, DVec3)| {
            let stride = (*flow * ARROW_SECONDS).clamp_length(0.1, 1.2) * spacing / STEPS as f64;
            current_at(water, horizontal(at + stride), at.y + 1.0)
        };
        let first = current_at(water, start, middle.y + 100.0);
        let path: Vec<_> = std::iter::successors(first, next).take(STEPS + 1).collect();
        let &[.., _, (end, flow)] = &path[..] else { return None };
        let share = flow.length() / top_speed;
        let way = flow.normalize() * 0.25 * spacing;
        let side = 0.4 * way.cross(DVec3::Y);
        Some(Arrow {
            path: path.iter().map(|(at, _)| *at).collect(),
            head: [end + way, end + side, end - side],
            color: color_for(share),
        })
    };
    let nodes = (-HALF_COUNT..=HALF_COUNT).flat_map(|x| (-HALF_COUNT..=HALF_COUNT).map(move |z| I64Vec2::new(x, z)));
    nodes.filter_map(arrow).collect()
}

pub fn show(frame: &mut Frame, workspace: &Workspace) {
    let eye = frame.camera.position;
    let below = frame.water.sample_without_depth(eye, Mode::StillWater);
    let spacing = if eye.y - below.height > 30.0 { 2.0 } else { 1.0 };
    let middle = (eye + look_vector(frame.camera.look) * 18.0 * spacing).with_y(eye.y);
    for Arrow { path, head, color } in arrows_around(middle, spacing, workspace) {
        let color = theme::rgba(color, 0.9);
        let lines = path.windows(2).map(|pair| Line { from: pair[0], to: pair[1], color, on_top: false });
        frame.overlay.lines.extend(lines);
        frame.overlay.triangles.push(Triangle { corners: head, color });
    }
}

pub fn legend(context: &Context, area: Rect, workspace: &Workspace) {
    cards::card(context, "flow", area, Align2::RIGHT_BOTTOM, |ui| {
        ui.set_width(150.0);
        cards::card_title(ui, "Currents", Panel::Flow, workspace);
        for (name, color) in LEGEND {
            ui.label(RichText::new(format!("⏹ {name}")).small().color(color));
        }
    });
}

/// Draws the arrows on a map that spans `width` metres around `middle`.
pub fn draw_on_map(
    painter: &Painter,
    (middle, width): (DVec3, f64),
    on_screen: impl Fn(DVec3) -> Pos2,
    workspace: &Workspace,
) {
    // The spacing is a power of two, so that the arrows stay in their places while the map is zoomed.
    let spacing = (width / (2 * HALF_COUNT) as f64).log2().ceil().exp2();
    for Arrow { path, head, color } in arrows_around(middle, spacing, workspace) {
        painter.line(path.into_iter().map(&on_screen).collect(), Stroke::new(1.0, color));
        painter.add(egui::Shape::convex_polygon(head.map(&on_screen).into(), color, Stroke::NONE));
    }
}
