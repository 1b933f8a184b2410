//! Draws the scene's objects as outlines in the level editor's orthographic views, and labels the size of the
//! selection.

use egui::{Color32, Mesh, Painter, Pos2, Rect, Stroke, Vec2};

use crate::property::rounded;
use crate::scene::Collection;
use crate::ui::viewport::build::projection::{OrthoDirection, OrthoView, Projection};
use crate::ui::viewport::build::silhouette::Silhouette;
use crate::ui::widgets::{tags, theme};
use crate::workspace::Workspace;

fn color_of(collection: Collection) -> Color32 {
    match collection {
        Collection::Water | Collection::Volumes => theme::ACCENT,
        Collection::Exclusions => theme::AIR,
        Collection::Props | Collection::Ladders | Collection::Ropes => Color32::from_rgb(205, 150, 110),
        Collection::Gates => Color32::from_rgb(200, 150, 255),
        Collection::Character | Collection::Swimmers => theme::GOOD,
        Collection::Triggers => crate::ui::viewport::build::outlines::TRIGGER,
        _ => Color32::from_rgb(205, 210, 215),
    }
}

pub fn draw(painter: &Painter, ortho: &OrthoView, workspace: &Workspace) {
    let projection = Projection::Orthographic(*ortho);
    let mut all = Silhouette::all_in(workspace.sim(), &projection, ortho.area);
    let is_selected = |silhouette: &Silhouette| workspace.selection().contains(&silhouette.id);
    all.sort_by_key(is_selected);

    let mut fills = Mesh::default();
    for silhouette in all.iter().filter(|silhouette| silhouette.is_filled) {
        let opacity = match (silhouette.id.collection, ortho.facing) {
            (Collection::Exclusions | Collection::Volumes | Collection::Triggers, _) => 0.0,
            (Collection::Character, _) => 0.6,
            (_, OrthoDirection::Top) if silhouette.is_larger_than(ortho.area) => 0.0,
            (_, OrthoDirection::Top) => 0.16,
            _ if silhouette.is_cut => 0.4,
            _ => 0.0,
        };
        let first = fills.vertices.len() as u32;
        for [at, _] in &silhouette.edges {
            fills.colored_vertex(*at, color_of(silhouette.id.collection).gamma_multiply(opacity));
        }
        for index in 2..silhouette.edges.len() as u32 {
            fills.add_triangle(first, first + index - 1, first + index);
        }
    }
    painter.add(fills);

    for silhouette in &all {
        let is_near = silhouette.is_cut
            || ortho.facing == OrthoDirection::Top
            || silhouette.id.collection == Collection::Character;
        let stroke = if is_selected(silhouette) {
            Stroke::new(1.5_f32, theme::SELECTED)
        } else {
            Stroke::new(1.0_f32, color_of(silhouette.id.collection).gamma_multiply(if is_near { 1.0 } else { 0.45 }))
        };
        for edge in &silhouette.edges {
            painter.line_segment(*edge, stroke);
        }
    }
    // Some of the selection may be out of view.
    let selected =
        workspace.selection().iter().filter_map(|id| Silhouette::of(workspace.sim(), &projection, id.clone()));
    if let Some(bounds) = selected.map(|silhouette| silhouette.bounds).reduce(Rect::union) {
        draw_dimensions(painter, ortho, bounds);
    }
}

/// Labels the width and the height, on the sides of `bounds` that the gizmo's arrows point away from.
fn draw_dimensions(painter: &Painter, ortho: &OrthoView, bounds: Rect) {
    let tag = |points: f32, beside: Pos2, outward: Vec2| {
        let text = format!("{} m", rounded(f64::from(points) * ortho.metres_per_point, 2));
        let half = tags::bounds(painter.ctx(), beside, &text).size() / 2.0;
        let center = beside + outward * (half + Vec2::splat(10.0));
        tags::tag(painter.ctx(), ortho.area, center + Vec2::DOWN * half.y, &text, theme::SELECTED);
    };
    match ortho.facing {
        OrthoDirection::Top => tag(bounds.width(), bounds.center_top(), Vec2::UP),
        _ => tag(bounds.width(), bounds.center_bottom(), Vec2::DOWN),
    }
    match ortho.facing {
        OrthoDirection::Side => tag(bounds.height(), bounds.right_center(), Vec2::RIGHT),
        _ => tag(bounds.height(), bounds.left_center(), Vec2::LEFT),
    }
}
