//! The level editor's tool for drawing a lake, a pool or a river by clicking points on the ground.

use egui::{Color32, Pos2, Response, Stroke, Ui};
use glam::DVec3;

use super::projection::Projection;
use crate::ui::widgets::theme;
use crate::water::BodyKind;
use crate::workspace::{BuildRequest, Receipt, Sketch, Workspace};

pub struct Sketching {
    pub sketch: Sketch,
    /// The sketch stays until the scene has taken it, so that one which is refused can be corrected.
    sent: Option<Receipt>,
}

impl Sketching {
    pub fn new(kind: BodyKind) -> Self {
        Self { sketch: Sketch { kind, points: Vec::new() }, sent: None }
    }

    pub fn finish(&mut self, workspace: &Workspace) {
        self.sent = None;
        if self.sketch.is_complete() {
            self.sent = Some(workspace.ask(BuildRequest::AddSketch(self.sketch.clone())));
        }
    }

    pub fn is_done(&self) -> bool {
        self.sent.as_ref().is_some_and(|receipt| receipt.has_worked() == Some(true))
    }

    pub fn show(&mut self, ui: &Ui, response: &Response, workspace: &Workspace, projection: &Projection) {
        let pointer = if projection.is_front_or_side() { None } else { response.hover_pos() };
        let next = pointer.and_then(|pointer| projection.place_at(workspace.sim(), pointer));
        let sketch = &mut self.sketch;
        let shown = |point: &DVec3| projection.on_screen(*point);
        let mut path: Vec<Pos2> = sketch.points.iter().chain(&next).filter_map(shown).collect();
        for at in &path {
            ui.painter().circle(*at, 5.0, theme::WARNING, Stroke::new(1.0_f32, Color32::BLACK));
        }
        if sketch.kind != BodyKind::River
            && let Some(&first) = path.first()
        {
            path.push(first);
        }
        ui.painter().line(path, Stroke::new(2.0_f32, theme::WARNING));

        let is_near = |point: Option<&DVec3>| {
            point.and_then(shown).zip(pointer).is_some_and(|(at, pointer)| at.distance(pointer) < 8.0)
        };
        if !response.clicked() {
            return;
        }
        if is_near(sketch.points.last()) || is_near(sketch.points.first()) {
            self.finish(workspace);
        } else {
            sketch.points.extend(next);
        }
    }
}
