//! The level editor's ruler tool, which measures the distance and the slope from one point to another.

use egui::{Color32, PointerButton, Pos2, Response, Stroke, Ui, vec2};
use glam::DVec3;

use super::projection::Projection;
use super::tools::snapped;
use crate::geometry::horizontal;
use crate::sim::Sim;
use crate::ui::widgets::{tags, theme};

#[derive(Default)]
pub struct Ruler {
    ends: Option<[DVec3; 2]>,
}

impl Ruler {
    /// Follows a drag that began `from` a point.
    pub fn handle_drag(&mut self, response: &Response, sim: &Sim, projection: &Projection, from: Pos2, snaps: bool) {
        let point = |at: Pos2| match projection.ortho() {
            Some(ortho) if snaps => Some(ortho.on_plane(at).map(snapped)),
            Some(ortho) => Some(ortho.on_plane(at)),
            None => projection.place_at(sim, at),
        };
        if response.dragged_by(PointerButton::Primary) || response.drag_stopped_by(PointerButton::Primary) {
            let start = match self.ends {
                Some([start, _]) if !response.drag_started() => Some(start),
                _ => point(from),
            };
            if let Some(start) = start
                && let Some(end) = response.interact_pointer_pos().and_then(point)
            {
                self.ends = Some([start, end]);
            }
        } else if response.clicked() {
            self.ends = None;
        }
    }

    pub fn show(&self, ui: &Ui, projection: &Projection) {
        let Some([from, to]) =
            self.ends.and_then(|[from, to]| Some([projection.on_screen(from)?, projection.on_screen(to)?]))
        else {
            return;
        };
        ui.painter().line_segment([from, to], Stroke::new(2.0_f32, theme::WARNING));
        for end in [from, to] {
            ui.painter().circle(end, 4.0, theme::WARNING, Stroke::new(1.0_f32, Color32::BLACK));
        }
        let length = self.span().map_or(0.0, DVec3::length);
        tags::tag(
            ui.ctx(),
            ui.max_rect(),
            from.lerp(to, 0.5) - vec2(0.0, 6.0),
            &format!("{length:.2} m"),
            Color32::WHITE,
        );
    }

    fn span(&self) -> Option<DVec3> {
        self.ends.map(|[from, to]| to - from)
    }

    pub fn reading(&self) -> Option<String> {
        let span = self.span()?;
        let along = horizontal(span).length();
        let up = span.y.abs();
        Some(format!(
            "{:.2} m: {along:.2} m along and {up:.2} m up, a slope of {:.0}°",
            span.length(),
            up.atan2(along).to_degrees()
        ))
    }
}
