//! The level editor's handles on the points of a lake's outline or a river's course: drag to move, click between two to
//! insert, right-click to remove.

use egui::{Color32, Id, Rect, Sense, Stroke, Ui, Vec2};
use glam::DVec3;

use super::projection::Projection;
use super::tools::snapped;
use super::waypoints::insert_button;
use crate::geometry::{at_height, horizontal};
use crate::property::{Edit, Field, Path, Value, rounded, rounded_vector};
use crate::scene::label_of;
use crate::ui::widgets::theme;
use crate::water::{BodyKind, BodySettings, RiverPoint};
use crate::workspace::{EditRequest, Workspace};

/// Handles closer together than this on screen could not be told apart.
const MIN_SPACING: f32 = 9.0;

/// Shows the handles of the body `name`. `chosen` is the river point that has the gizmo.
pub fn show(
    ui: &Ui,
    workspace: &Workspace,
    projection: &Projection,
    name: &str,
    chosen: &mut Option<Path>,
    snaps: bool,
) {
    let Some(body) = workspace.scene().water.find(name).cloned() else { return };
    let is_river = body.kind == BodyKind::River;
    let list = Path::new(["water", name, if is_river { "points" } else { "outline" }]);
    let points: Vec<DVec3> = if is_river {
        body.points.iter().map(|point| point.position).collect()
    } else {
        body.corners().iter().map(|point| at_height(*point, body.level)).collect()
    };

    let mut last_shown = None;
    for (index, &point) in points.iter().enumerate() {
        let Some(at) = projection.on_screen(point).filter(|at| ui.max_rect().contains(*at)) else {
            continue;
        };
        let path = list.join(index);
        let id = Id::new((&list, index));
        if last_shown.is_some_and(|last| at.distance(last) < MIN_SPACING) && !ui.ctx().is_being_dragged(id) {
            continue;
        }
        last_shown = Some(at);

        // An outline closes on its first point, and a river does not.
        let next = if is_river { points.get(index + 1) } else { points.get((index + 1) % points.len()) };
        let middle =
            next.map(|next| point.midpoint(*next)).and_then(|middle| Some((middle, projection.on_screen(middle)?)));
        if let Some((middle, shown)) = middle.filter(|(_, shown)| shown.distance(at) > 2.0 * MIN_SPACING)
            && insert_button(ui, id, shown)
        {
            workspace.send(EditRequest::Commit(
                format!("inserting into {list}"),
                vec![Edit::set(list.clone(), with_point_inserted(&body, index, middle))],
            ));
        }

        let handle = ui.interact(Rect::from_center_size(at, Vec2::splat(16.0)), id, Sense::click_and_drag());
        let fill = if chosen.as_ref() == Some(&path) || handle.hovered() { Color32::WHITE } else { theme::WARNING };
        ui.painter().circle(at, 6.0, fill, Stroke::new(1.5_f32, Color32::BLACK));
        if handle.clicked() && is_river {
            *chosen = Some(path.clone());
        }
        if handle.secondary_clicked() {
            *chosen = None;
            workspace
                .send(EditRequest::Commit(format!("removing {}", label_of(&path)), vec![Edit::delete(path.clone())]));
        }
        if handle.dragged()
            && handle.drag_delta() != Vec2::ZERO
            && let Some(pointer) = handle.interact_pointer_pos()
        {
            let ray = projection.ray_at(pointer);
            let distance = (point.y - ray.origin.y) / ray.dir.y;
            let place = horizontal(ray.point_at(distance))
                .map(|number| if snaps { snapped(number) } else { rounded(number, 2) });
            if distance > 0.0 || projection.ortho().is_some() {
                let edit = if is_river {
                    Edit::set(path.join("position"), at_height(place, point.y))
                } else {
                    Edit::set(path.clone(), place)
                };
                workspace.send(EditRequest::Drag(format!("moving {}", label_of(&path)), vec![edit]));
            }
        }
        handle.on_hover_text(if is_river {
            "Drag to move. Click to set its height. Right-click to remove."
        } else {
            "Drag to move. Right-click to remove."
        });
    }
}

/// The body's list of points with one more, at `place`, after the one at `index`.
fn with_point_inserted(body: &BodySettings, index: usize, place: DVec3) -> Value {
    let place = rounded_vector(place, 2);
    if body.kind == BodyKind::River {
        let mut points = body.points.clone();
        points.insert(index + 1, RiverPoint { position: place, ..points[index].clone() });
        return points.to_brief_value();
    }
    let mut outline = body.corners().to_vec();
    outline.insert(index + 1, horizontal(place));
    outline.to_value()
}
