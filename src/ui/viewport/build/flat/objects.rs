//! The objects in a flat view, and the size of the selection.

use egui::{Color32, Mesh, Painter, Rect, Stroke, vec2};

use crate::property::rounded;
use crate::scene::Collection;
use crate::ui::viewport::build::lens::{Facing, Flat, Lens};
use crate::ui::viewport::build::silhouette::Silhouette;
use crate::ui::widgets::{cards, theme};
use crate::workspace::Workspace;

fn color_of(collection: Collection) -> Color32 {
    match collection {
        Collection::Water | Collection::Volumes => theme::ACCENT,
        Collection::Exclusions => theme::AIR,
        Collection::Props | Collection::Ladders => Color32::from_rgb(205, 150, 110),
        Collection::Gates => Color32::from_rgb(200, 150, 255),
        Collection::Character => theme::GOOD,
        _ => Color32::from_rgb(205, 210, 215),
    }
}

pub fn draw(painter: &Painter, flat: &Flat, workspace: &Workspace) {
    let mut all = Silhouette::all_in(workspace.sim(), &Lens::Flat(*flat), flat.area);
    let is_selected = |it: &Silhouette| workspace.selection().contains(&it.id);
    all.sort_by_key(is_selected);

    let mut fills = Mesh::default();
    for it in all.iter().filter(|it| it.is_filled) {
        let opacity = match (it.id.collection, flat.facing) {
            (Collection::Exclusions | Collection::Volumes, _) => 0.0,
            (Collection::Character, _) => 0.6,
            (_, Facing::Top) if it.is_larger_than(flat.area) => 0.0,
            (_, Facing::Top) => 0.16,
            _ if it.is_cut => 0.4,
            _ => 0.0,
        };
        let first = fills.vertices.len() as u32;
        it.edges
            .iter()
            .for_each(|[at, _]| fills.colored_vertex(*at, color_of(it.id.collection).gamma_multiply(opacity)));
        (2..it.edges.len() as u32).for_each(|index| fills.add_triangle(first, first + index - 1, first + index));
    }
    painter.add(fills);

    for it in &all {
        let is_near = it.is_cut || flat.facing == Facing::Top || it.id.collection == Collection::Character;
        let stroke = match is_selected(it) {
            true => Stroke::new(1.5_f32, theme::SELECTED),
            false => Stroke::new(1.0_f32, color_of(it.id.collection).gamma_multiply(if is_near { 1.0 } else { 0.45 })),
        };
        it.edges.iter().for_each(|edge| _ = painter.line_segment(*edge, stroke));
    }
    if let Some(bounds) = all.iter().filter(|it| is_selected(it)).map(|it| it.bounds).reduce(Rect::union) {
        dimensions(painter, flat, bounds);
    }
}

/// Under `bounds`, and to their left, where the gizmo has no arrow.
fn dimensions(painter: &Painter, flat: &Flat, bounds: Rect) {
    let text = |points: f32| format!("{} m", rounded(f64::from(points) * flat.metres_per_point, 2));
    let (width, height) = (text(bounds.width()), text(bounds.height()));
    let aside = cards::room_for_tag(painter.ctx(), bounds.min, &height).width() / 2.0 + 6.0;
    for (at, text) in
        [(bounds.center_bottom() + vec2(0.0, 22.0), width), (bounds.left_center() + vec2(-aside, 7.0), height)]
    {
        cards::tag(painter.ctx(), flat.area, at, &text, theme::SELECTED);
    }
}
