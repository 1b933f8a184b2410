//! Selects objects in the level editor's view, by a click or by dragging a box.

use egui::{Modifiers, PointerButton, Pos2, Rect, Response, Stroke, StrokeKind, Ui};

use super::outlines;
use super::projection::Projection;
use super::silhouette::Silhouette;
use crate::scene::{Collection, ObjectId};
use crate::sim::Sim;
use crate::sorting::sort_by_number;
use crate::ui::widgets::theme;
use crate::workspace::{Request, SelectMode, Workspace, pick};

/// How near to an edge a click must be, in points.
const EDGE_REACH: f32 = 5.0;

/// The objects that a click at `at` could mean, the likeliest first.
pub fn objects_at(sim: &Sim, projection: &Projection, area: Rect, at: Pos2) -> Vec<ObjectId> {
    let is_on_edge = |it: &Silhouette| it.distance_to_edge(at) < EDGE_REACH;
    if projection.ortho().is_none() {
        let unseen = outlines::only_outlined(sim.scene()).filter_map(|id| Silhouette::of(sim, projection, id));
        let (outlined, others): (Vec<_>, Vec<_>) = unseen.partition(is_on_edge);
        // A trigger is also clicked on its face, where it is small. Otherwise what is inside it is likelier.
        let is_plain = |it: &Silhouette| it.bounds.size().max_elem() < area.height() / 4.0;
        let triggers = others.into_iter().filter(|it| it.id.collection == Collection::Triggers && it.surrounds(at));
        let (small, large): (Vec<_>, Vec<_>) = triggers.partition(is_plain);
        let outlined = outlined.into_iter().chain(small).map(|it| it.id);
        let ray = projection.ray_at(at);
        let nearest = pick::anything(sim, &ray);
        let non_water = pick::non_water(sim, &ray);
        // What stands in the water is seen through it, and is likelier to be meant than the water. Its bed is not.
        let is_small =
            |id: &ObjectId| Silhouette::of(sim, projection, id.clone()).is_some_and(|it| !it.is_larger_than(area));
        let is_body = |id: &ObjectId| id.collection == Collection::Water;
        let mut hits: Vec<ObjectId> = nearest.into_iter().chain(non_water).map(|picked| picked.object).collect();
        hits.dedup();
        if matches!(hits.as_slice(), [water, non_water] if is_body(water) && is_small(non_water)) {
            hits.reverse();
        }
        return outlined.chain(hits).chain(large.into_iter().map(|it| it.id)).collect();
    }
    let mut hits = Silhouette::all_in(sim, projection, Rect::from_pos(at).expand(EDGE_REACH));
    let is_within = |it: &Silhouette| {
        let is_outline = it.is_filled || it.id.collection == Collection::Water;
        !it.is_larger_than(area) && if is_outline { it.surrounds(at) } else { it.bounds.contains(at) }
    };
    hits.retain(|it| is_on_edge(it) || is_within(it));
    sort_by_number(&mut hits, |it| it.bounds.area().into());
    hits.into_iter().map(|it| it.id).collect()
}

/// A first click takes a whole group, and the next one a member of it. Further clicks go on to what lies behind.
pub fn click(workspace: &Workspace, hits: &[ObjectId], modifiers: Modifiers) {
    let selection = workspace.selection();
    let groups = workspace.document().groups();
    let how = if modifiers.shift || modifiers.command { SelectMode::Toggle } else { SelectMode::Replace };
    let Some(first) = hits.first() else { return workspace.send(Request::Select(how, Vec::new())) };
    let members = groups.group_or_self(first);
    let selected = members.iter().filter(|id| selection.contains(id)).count();
    let is_inside_group = match how {
        SelectMode::Toggle => (1..members.len()).contains(&selected),
        _ => selected > 0 && selected == selection.len(),
    };
    let last = hits.iter().position(|id| how == SelectMode::Replace && selection.only() == Some(id));
    let objects = match last {
        Some(last) => vec![hits[(last + 1) % hits.len()].clone()],
        None if is_inside_group => vec![first.clone()],
        None => members.to_vec(),
    };
    workspace.send(Request::Select(how, objects));
}

/// Follows a drag that began `from` a point. Shift adds what the box touches, and Ctrl removes it.
pub fn drag_box(ui: &Ui, response: &Response, workspace: &Workspace, projection: &Projection, from: Pos2) {
    let Some(area) = response.interact_pointer_pos().map(|to| Rect::from_two_pos(from, to)) else { return };
    if response.dragged_by(PointerButton::Primary) {
        let fill = theme::ACCENT.gamma_multiply(0.2);
        let stroke = Stroke::new(1.0_f32, theme::ACCENT);
        ui.painter().rect(area, 0.0, fill, stroke, StrokeKind::Inside);
    }
    if response.drag_stopped_by(PointerButton::Primary) {
        let mut touched = Silhouette::all_in(workspace.sim(), projection, area);
        touched.retain(|it| it.id.collection.holds_many() && !it.is_larger_than(response.rect) && it.touches(area));
        let groups = workspace.document().groups();
        let mut whole_groups: Vec<&[ObjectId]> = touched.iter().map(|it| groups.group_or_self(&it.id)).collect();
        whole_groups.sort_by_key(|whole| &whole[0]);
        whole_groups.dedup_by_key(|whole| &whole[0]);
        let how = match ui.input(|input| (input.modifiers.shift, input.modifiers.command)) {
            (true, _) => SelectMode::Add,
            (false, true) => SelectMode::Remove,
            (false, false) => SelectMode::Replace,
        };
        workspace.send(Request::Select(how, whole_groups.concat()));
    }
}
