//! Draws the terrain and the still water behind the level editor's orthographic views: a map from the top, and a
//! cross-section from the front or the side.

use egui::{Color32, Mesh, Painter, Rect, pos2};

use crate::geometry::horizontal;
use crate::property::WORLD_LIMIT;
use crate::sim::Sim;
use crate::ui::viewport::build::projection::{OrthoDirection, OrthoView};
use crate::water::{Mode, Span};

const AIR_COLOR: Color32 = Color32::from_rgb(22, 26, 32);
const WATER_COLOR: Color32 = Color32::from_rgb(18, 58, 92);
const SURFACE_COLOR: Color32 = Color32::from_rgb(70, 170, 235);
const LOW_LAND: Color32 = Color32::from_rgb(62, 56, 42);
const HIGH_LAND: Color32 = Color32::from_rgb(112, 110, 78);

pub fn draw(painter: &Painter, ortho: &OrthoView, sim: &Sim) {
    painter.rect_filled(ortho.area, 0.0, AIR_COLOR);
    if ortho.facing == OrthoDirection::Top {
        draw_map(painter, ortho, sim)
    } else {
        draw_cross_section(painter, ortho, sim)
    }
}

fn draw_map(painter: &Painter, ortho: &OrthoView, sim: &Sim) {
    const CELLS: u32 = 96;
    let terrain = sim.world().environment.ground.terrain();
    let mut mesh = Mesh::default();
    for (row, column) in (0..=CELLS).flat_map(|row| (0..=CELLS).map(move |column| (row, column))) {
        let at = ortho.area.lerp_inside(egui::vec2(column as f32, row as f32) / CELLS as f32);
        let place = horizontal(ortho.on_plane(at));
        let land = terrain.and_then(|terrain| Some((terrain.height_at(place)?, &terrain.settings)));
        let above_land = Span { bottom: land.map_or(-WORLD_LIMIT, |(height, _)| height), top: WORLD_LIMIT };
        let surface = sim.water().column(place, Mode::StillWater).wet_spans(above_land).last().map(|span| span.top);
        let dry = land.map_or(AIR_COLOR, |(height, it)| {
            let share = (height - it.position.y - it.low) / (it.high - it.low).max(0.01);
            LOW_LAND.lerp_to_gamma(HIGH_LAND, share.clamp(0.0, 1.0) as f32)
        });
        // Shallows show their bed.
        let opacity = surface.map_or(0.0, |surface| (surface - above_land.bottom).sqrt().min(2.0) / 2.0);
        mesh.colored_vertex(at, dry.lerp_to_gamma(WATER_COLOR, opacity as f32));
        if row > 0 && column > 0 {
            let last = row * (CELLS + 1) + column;
            mesh.add_triangle(last, last - 1, last - CELLS - 1);
            mesh.add_triangle(last - 1, last - CELLS - 1, last - CELLS - 2);
        }
    }
    painter.add(mesh);
}

fn draw_cross_section(painter: &Painter, ortho: &OrthoView, sim: &Sim) {
    const STRIP: f32 = 2.0;
    let area = ortho.area;
    let terrain = sim.world().environment.ground.terrain();
    let seen = Span { bottom: ortho.on_plane(area.left_bottom()).y, top: ortho.on_plane(area.left_top()).y };
    let row = |height: f64| ortho.on_screen(ortho.focus.with_y(height.clamp(seen.bottom, seen.top))).y;
    let mut mesh = Mesh::default();
    for left in (0..(area.width() / STRIP).ceil() as usize).map(|index| area.left() + STRIP * index as f32) {
        let place = horizontal(ortho.on_plane(pos2(left + STRIP / 2.0, area.top())));
        let mut fill = |top: f32, bottom: f32, color: Color32| {
            mesh.add_colored_rect(Rect::from_x_y_ranges(left..=left + STRIP, top..=bottom), color);
        };
        for span in sim.water().column(place, Mode::StillWater).wet_spans(seen) {
            fill(row(span.top), row(span.bottom), WATER_COLOR);
            fill(row(span.top), row(span.top) + 1.5, SURFACE_COLOR);
        }
        if let Some(height) = terrain.and_then(|terrain| terrain.height_at(place)) {
            fill(row(height), area.bottom(), LOW_LAND);
        }
    }
    painter.add(mesh);
}
