//! Draws the level editor's orthographic top, front and side views with egui: a drawing to scale, which sees through
//! rock and water.

mod grid;
mod objects;
mod section;

use egui::Painter;
pub use grid::RULER_WIDTHS;

use super::projection::{OrthoDirection, OrthoView};
use crate::ui::layout::Panel;
use crate::ui::viewport::flow;
use crate::workspace::Workspace;

pub fn draw(painter: &Painter, ortho: &OrthoView, workspace: &Workspace) {
    section::draw(painter, ortho, workspace.sim());
    grid::draw_lines(painter, ortho);
    if ortho.facing == OrthoDirection::Top && Panel::Flow.is_open(workspace) {
        let width = f64::from(ortho.area.size().max_elem()) * ortho.metres_per_point;
        flow::draw_on_map(painter, (ortho.focus, width), |point| ortho.on_screen(point), workspace);
    }
    objects::draw(painter, ortho, workspace);
    grid::draw_rulers(painter, ortho);
}
