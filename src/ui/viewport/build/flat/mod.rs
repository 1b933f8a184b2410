//! The top, front and side views: a drawing to scale, which sees through rock and water.

mod grid;
mod objects;
mod section;

use egui::Painter;
pub use grid::RULER_WIDTHS;

use super::lens::Flat;
use crate::workspace::Workspace;

pub fn draw(painter: &Painter, flat: &Flat, workspace: &Workspace) {
    section::draw(painter, flat, workspace.sim());
    grid::draw_lines(painter, flat);
    objects::draw(painter, flat, workspace);
    grid::draw_rulers(painter, flat);
}
