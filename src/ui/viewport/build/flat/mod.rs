//! The orthographic top, front and side views: a drawing to scale, which sees through rock and water.

mod grid;
mod objects;
mod section;

use egui::Painter;
pub use grid::RULER_WIDTHS;

use super::lens::{Facing, Flat};
use crate::ui::layout::Panel;
use crate::ui::viewport::flow;
use crate::workspace::Workspace;

pub fn draw(painter: &Painter, flat: &Flat, workspace: &Workspace) {
    section::draw(painter, flat, workspace.sim());
    grid::draw_lines(painter, flat);
    if flat.facing == Facing::Top && Panel::Flow.is_open(workspace) {
        let width = f64::from(flat.area.size().max_elem()) * flat.metres_per_point;
        flow::draw_on_map(painter, (flat.focus, width), |point| flat.on_screen(point), workspace);
    }
    objects::draw(painter, flat, workspace);
    grid::draw_rulers(painter, flat);
}
