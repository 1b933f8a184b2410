//! Resizing boxes in an orthographic view by dragging one side, while the opposite side stays where it is.

use egui::{Color32, CursorIcon, Id, Pos2, Rect, Sense, Stroke, StrokeKind, Ui, Vec2};
use glam::DVec3;

use super::projection::OrthoView;
use super::tools::snapped;
use crate::property::rounded;
use crate::ui::widgets::theme;
use crate::workspace::{EditRequest, Placement, Workspace};

/// How near to a side the pointer takes hold of it, in points.
const GRAB_DISTANCE: f32 = 6.0;

#[derive(Default)]
pub struct EdgeHandles {
    /// The selection as it was when the drag began, and the pointer then.
    drag: Option<(Placement, Pos2)>,
}

impl EdgeHandles {
    pub fn show(&mut self, ui: &Ui, workspace: &Workspace, ortho: &OrthoView, now: Placement, snaps: bool) {
        let bounds = Rect::from_two_pos(ortho.on_screen(now.bounds.mins), ortho.on_screen(now.bounds.maxs));
        let mut now = Some(now);
        for (side, outward) in [(0, -1.0), (0, 1.0), (1, -1.0), (1, 1.0)] {
            let mut edge = bounds;
            let at = if outward < 0.0 { bounds.min[side] } else { bounds.max[side] };
            edge.min[side] = at;
            edge.max[side] = at;
            let cursor = [CursorIcon::ResizeHorizontal, CursorIcon::ResizeVertical][side];
            let id = Id::new(("edge", side, outward < 0.0));
            let handle = ui.interact(edge.expand(GRAB_DISTANCE), id, Sense::drag()).on_hover_and_drag_cursor(cursor);
            let fill = if handle.hovered() || handle.dragged() { Color32::WHITE } else { theme::SELECTED };
            let square = Rect::from_center_size(edge.center(), Vec2::splat(11.0));
            ui.painter().rect(square, 1.0, fill, Stroke::new(1.0_f32, Color32::BLACK), StrokeKind::Inside);

            if handle.drag_started() {
                self.drag = now.take().zip(ui.input(|input| input.pointer.press_origin()));
            }
            if (handle.dragged() || handle.drag_stopped())
                && let Some((start, from)) = &self.drag
                && let Some(to) = handle.interact_pointer_pos()
                && *from != to
            {
                // The screen's Y runs down.
                let direction = ortho.facing.axes().col(side) * if side == 0 { outward } else { -outward };
                let travel = ortho.on_plane(to) - ortho.on_plane(*from);
                workspace.send(resize_request(workspace, start, direction, travel, snaps));
            }
        }
    }
}

/// Moves the side that faces `direction` by its share of `travel`.
fn resize_request(
    workspace: &Workspace,
    start: &Placement,
    direction: DVec3,
    travel: DVec3,
    snaps: bool,
) -> EditRequest {
    let side = (start.bounds.center() + travel).dot(direction) + start.bounds.half_extents().dot(direction.abs());
    let edits = start.edits_to_put_side(direction, if snaps { snapped(side) } else { rounded(side, 2) });
    EditRequest::Drag(format!("resizing {}", workspace.selection().title(workspace.document().groups())), edits)
}
