//! The level editor's handles on the path of a solid or a swimmer, and on the two ends of a rope.

use egui::{Color32, Id, Pos2, Rect, Sense, Stroke, Ui, Vec2};
use glam::DVec3;

use super::links::{PATH, route};
use super::projection::Projection;
use super::tools::snapped;
use crate::geometry::Pose;
use crate::property::{Edit, Field, Path, rounded_vector};
use crate::scene::label_of;
use crate::scene::{Collection, ObjectId};
use crate::workspace::{EditRequest, Workspace};

/// A longer path is edited in the file.
const MAX_HANDLES: usize = 200;

/// Shows the handles of the object `id`. `chosen` is the point that has the gizmo.
pub fn show(
    ui: &Ui,
    workspace: &Workspace,
    projection: &Projection,
    id: &ObjectId,
    chosen: &mut Option<Path>,
    snaps: bool,
) {
    let scene = workspace.scene();
    let mut points = Vec::new();
    if id.collection == Collection::Ropes
        && let Some(rope) = scene.ropes.find(&id.name)
    {
        points = vec![(id.path().join("attach"), rope.attach), (id.path().join("anchor"), rope.anchor)];
    }
    if let Some((list, waypoints)) = scene.waypoints(id) {
        points.extend(waypoints.iter().take(MAX_HANDLES).enumerate().map(|(index, point)| (list.join(index), *point)));
        for (index, pair) in route(scene, id).windows(2).take(MAX_HANDLES).enumerate() {
            let middle = rounded_vector(pair[0].midpoint(pair[1]), 2);
            if projection.on_screen(middle).is_some_and(|at| insert_button(ui, Id::new((&list, index)), at)) {
                let mut longer = waypoints.to_vec();
                longer.insert(index, middle);
                workspace.send(EditRequest::Commit(
                    format!("inserting into {list}"),
                    vec![Edit::set(list.clone(), longer.to_value())],
                ));
            }
        }
    }
    for (path, point) in points {
        let axes = axes_of(workspace, &path);
        let Some(at) = projection.on_screen(axes * point).filter(|at| ui.max_rect().contains(*at)) else { continue };
        let handle = ui.interact(
            Rect::from_center_size(at, Vec2::splat(16.0)),
            Id::new(("point", &path)),
            Sense::click_and_drag(),
        );
        let fill = if chosen.as_ref() == Some(&path) || handle.hovered() { Color32::WHITE } else { PATH };
        ui.painter().circle(at, 6.0, fill, Stroke::new(1.5_f32, Color32::BLACK));
        if handle.clicked() {
            *chosen = Some(path.clone());
        }
        if handle.secondary_clicked() && is_removable(&path) {
            *chosen = None;
            workspace
                .send(EditRequest::Commit(format!("removing {}", label_of(&path)), vec![Edit::delete(path.clone())]));
        }
        if handle.drag_delta() != Vec2::ZERO
            && let Some(place) =
                handle.interact_pointer_pos().and_then(|to| dragged_to(projection, axes * point, to, snaps))
        {
            let edit = Edit::set(path.clone(), rounded_vector(axes.inverse_transform_point(place), 2));
            workspace.send(EditRequest::Drag(format!("moving {}", label_of(&path)), vec![edit]));
        }
        let removing = if is_removable(&path) { " Right-click to remove." } else { "" };
        handle.on_hover_text(format!("Drag to move. Click to set its height.{removing}"));
    }
}

/// Shows the small circle between two points, and returns whether it was clicked.
pub fn insert_button(ui: &Ui, id: Id, at: Pos2) -> bool {
    let button = ui.interact(Rect::from_center_size(at, Vec2::splat(14.0)), id.with("insert"), Sense::click());
    let radius = if button.hovered() { 6.0 } else { 4.0 };
    ui.painter().circle(at, radius, Color32::from_black_alpha(90), Stroke::new(1.5_f32, Color32::WHITE));
    button.on_hover_text("Click to insert a point").clicked()
}

/// Whether the point at `path` is an item of a list.
pub fn is_removable(path: &Path) -> bool {
    path.name().parse::<usize>().is_ok()
}

/// The axes that the point at `path` is given in: a prop's for the end of a rope that is tied to one, and else the world's.
pub fn axes_of(workspace: &Workspace, path: &Path) -> Pose {
    let ["ropes", name, end] = path.keys()[..] else { return Pose::IDENTITY };
    let prop =
        workspace.scene().ropes.find(name).map(|rope| if end == "attach" { &rope.prop } else { &rope.anchor_prop });
    prop.and_then(|prop| workspace.sim().world().prop(prop.as_str())).map_or(Pose::IDENTITY, |prop| prop.motion.pose)
}

/// Where a `point` goes when it is dragged to a place on the screen. It stays level, unless the view is from the front
/// or the side.
fn dragged_to(projection: &Projection, point: DVec3, to: Pos2, snaps: bool) -> Option<DVec3> {
    let ray = projection.ray_at(to);
    let kept = if projection.is_front_or_side() { ray.dir.abs() } else { DVec3::Y };
    let distance = (point - ray.origin).dot(kept) / ray.dir.dot(kept);
    let place = if snaps { ray.point_at(distance).map(snapped) } else { ray.point_at(distance) };
    let is_ahead = distance > 0.0 || projection.ortho().is_some();
    (is_ahead && place.is_finite()).then(|| place * (DVec3::ONE - kept) + point * kept)
}
