//! Draws the grid of the level editor's orthographic views, and the rulers along their top and left sides.

use egui::{Align2, Color32, FontId, Painter, Pos2, Rect, Stroke, Vec2, vec2};
use glam::DVec3;

use crate::property::rounded;
use crate::ui::viewport::build::projection::OrthoView;
use crate::ui::viewport::build::tools::AXIS_COLORS;
use crate::ui::widgets::theme;

/// The thickness of the left ruler and of the top one, in points.
pub const RULER_WIDTHS: Vec2 = vec2(38.0, 18.0);
/// The possible spacings of the grid, in metres. Each is a multiple of the last.
const STEPS: [f64; 9] = [0.01, 0.05, 0.25, 1.0, 5.0, 25.0, 100.0, 500.0, 2500.0];
/// Grid lines are at least this many points apart.
const MIN_SPACING: f64 = 10.0;
const FONT: FontId = FontId::proportional(11.0);

/// The metres between fine lines, and between strong ones.
fn steps(metres_per_point: f64) -> (f64, f64) {
    let fits = |pair: &&[f64]| pair[0] / metres_per_point >= MIN_SPACING;
    let pair = STEPS.windows(2).find(fits).unwrap_or(&STEPS[STEPS.len() - 2..]);
    (pair[0], pair[1])
}

/// The world's axis that runs across the screen for `screen_axis` 0, and up it for 1.
fn world_axis(ortho: &OrthoView, screen_axis: usize) -> usize {
    ortho.facing.axes().col(screen_axis).abs().max_position()
}

/// Each multiple of `step` that is in view along that `screen_axis`, and the ends of its line.
fn lines(ortho: &OrthoView, screen_axis: usize, step: f64) -> impl Iterator<Item = (f64, [Pos2; 2])> {
    let axis = world_axis(ortho, screen_axis);
    let [a, b] = [ortho.area.min, ortho.area.max].map(|corner| ortho.on_plane(corner)[axis] / step);
    (a.min(b).ceil() as i64..=a.max(b).floor() as i64).map(move |index| {
        let metres = index as f64 * step;
        let mut ends = [ortho.area.min, ortho.area.max];
        let at = ortho.on_screen(ortho.focus + DVec3::AXES[axis] * (metres - ortho.focus[axis]))[screen_axis];
        for end in &mut ends {
            end[screen_axis] = at;
        }
        (metres, ends)
    })
}

pub fn draw_lines(painter: &Painter, ortho: &OrthoView) {
    let (fine, strong) = steps(ortho.metres_per_point);
    for screen_axis in 0..2 {
        for (step, opacity) in [(fine, 0.07), (strong, 0.14)] {
            for (metres, ends) in lines(ortho, screen_axis, step) {
                let along = AXIS_COLORS[world_axis(ortho, 1 - screen_axis)].gamma_multiply(0.35);
                let color = if metres == 0.0 { along } else { Color32::WHITE.gamma_multiply(opacity) };
                painter.line_segment(ends, Stroke::new(1.0_f32, color));
            }
        }
    }
}

pub fn draw_rulers(painter: &Painter, ortho: &OrthoView) {
    let area = ortho.area;
    let (fine, strong) = steps(ortho.metres_per_point);
    let inner = area.min + RULER_WIDTHS;
    let bands = [area.with_max_y(inner.y), area.with_max_x(inner.x)];
    for (screen_axis, band) in bands.into_iter().enumerate() {
        painter.rect_filled(band, 0.0, theme::INSET_FILL);
        let across = if screen_axis == 0 { Vec2::Y } else { Vec2::X };
        let color = AXIS_COLORS[world_axis(ortho, screen_axis)];
        let foot = |[start, _]: [Pos2; 2]| start + RULER_WIDTHS * across;
        let tick =
            |at: Pos2, length: f32| painter.line_segment([at, at - across * length], Stroke::new(1.0_f32, color));
        for (_, ends) in lines(ortho, screen_axis, fine) {
            tick(foot(ends), 3.0);
        }
        for (metres, ends) in lines(ortho, screen_axis, strong) {
            tick(foot(ends), 6.0);
            let anchor = if screen_axis == 0 { Align2::CENTER_BOTTOM } else { Align2::RIGHT_CENTER };
            let at = foot(ends) - across * if screen_axis == 0 { 5.0 } else { 8.0 };
            painter.text(at, anchor, rounded(metres, 2), FONT, Color32::LIGHT_GRAY);
        }
    }
    painter.rect_filled(Rect::from_min_max(area.min, inner), 0.0, theme::INSET_FILL);
    for (screen_axis, band) in bands.into_iter().enumerate() {
        let axis = world_axis(ortho, screen_axis);
        let room = Align2::RIGHT_BOTTOM.align_size_within_rect(RULER_WIDTHS, band);
        painter.rect_filled(room, 0.0, theme::INSET_FILL);
        let name = format!("{}, m", ["X", "Y", "Z"][axis]);
        painter.text(room.center(), Align2::CENTER_CENTER, name, FONT, AXIS_COLORS[axis]);
    }
    let corner = area.left_bottom() + vec2(RULER_WIDTHS.x + 8.0, -4.0);
    painter.text(corner, Align2::LEFT_BOTTOM, format!("Grid {fine} m"), FONT, Color32::LIGHT_GRAY);
}
