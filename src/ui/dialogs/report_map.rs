//! The maps in a playtest's report: the testers' paths, the course's gates, and where testers had trouble.

use std::sync::Arc;

use egui::{
    Align2, Color32, ColorImage, FontId, Image, Pos2, RichText, Stroke, TextureHandle, TextureOptions, Ui, vec2,
};
use glam::DVec2;

use crate::exchange::playtest::{Map, Trouble};
use crate::workspace::PreparedReport;

/// The most room that a map takes, in points.
const WIDTH: f32 = 320.0;
const MAX_HEIGHT: f32 = 220.0;
const INK_COLOR: Color32 = Color32::from_rgb(20, 40, 70);
/// More than this many points would overflow what the interface can draw at once, and be one blot anyway.
const MAX_POINTS: usize = 4000;

#[derive(Default)]
pub struct MapView {
    /// The report that was last shown, and the ground of each of its maps.
    grounds: Option<(Arc<PreparedReport>, Vec<TextureHandle>)>,
}

fn color([red, green, blue]: [u8; 3]) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

impl MapView {
    pub fn show(&mut self, ui: &mut Ui, prepared: &Arc<PreparedReport>, tuning: usize) {
        if prepared.maps.is_empty() {
            return;
        }
        self.grounds.take_if(|(drawn, _)| !Arc::ptr_eq(drawn, prepared));
        let (_, grounds) = self.grounds.get_or_insert_with(|| {
            let ground = |map: &Map| {
                let image =
                    ColorImage::from_rgb([map.cells[0].len(), map.cells.len()], map.cells.concat().as_flattened());
                ui.ctx().load_texture("map", image, TextureOptions::LINEAR)
            };
            (prepared.clone(), prepared.maps.iter().map(ground).collect())
        });
        ui.set_width(WIDTH);
        for (map, ground) in prepared.maps.iter().zip(grounds) {
            draw_map(ui, map, ground, tuning);
        }
        ui.horizontal_wrapped(|ui| {
            for (name, ink) in Trouble::ALL.map(Trouble::style) {
                ui.label(RichText::new("⏺").small().color(color(ink)));
                ui.small(name);
            }
        });
    }
}

fn draw_map(ui: &mut Ui, map: &Map, ground: &TextureHandle, tuning: usize) {
    let scale = (WIDTH / map.size().x as f32).min(MAX_HEIGHT / map.size().y as f32);
    let rect = ui.vertical_centered(|ui| ui.add(Image::new((ground.id(), ground.size_vec2() * scale)))).inner.rect;
    let painter = ui.painter_at(rect);
    let sheet = &map.paths_by_tuning[tuning];
    let place = |at: DVec2| -> Pos2 { rect.min + vec2(at.x as f32, at.y as f32) * scale };
    let stride = sheet.paths.iter().map(Vec::len).sum::<usize>().div_ceil(MAX_POINTS).max(1);
    for path in sheet.paths.iter().step_by(stride) {
        painter.line(
            path.iter().copied().take(MAX_POINTS).map(place).collect(),
            Stroke::new(1.0, INK_COLOR.gamma_multiply(0.5)),
        );
    }
    for (index, [a, b]) in map.gates.iter().enumerate() {
        painter.line_segment([place(*a), place(*b)], Stroke::new(2.5, Color32::WHITE));
        painter.text(
            place(*a + (*a - *b).normalize_or_zero() * 3.0),
            Align2::CENTER_CENTER,
            index + 1,
            FontId::proportional(11.0),
            INK_COLOR,
        );
    }
    for (trouble, at) in sheet.troubles.iter().take(MAX_POINTS / 8) {
        painter.circle(place(*at), 4.0, color(trouble.style().1), Stroke::new(1.0, Color32::WHITE));
    }
    ui.small(&map.caption);
}
