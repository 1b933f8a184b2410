//! Cards, which are the HUD's floating panels, and tags, which are small labels at a point of the view.

use egui::{Align, Align2, Area, Color32, Context, FontId, Id, LayerId, Layout, Pos2, Rect, Ui, vec2};

use super::theme;
use crate::ui::layout::Panel;
use crate::workspace::Workspace;

pub fn card(context: &Context, name: &str, area: Rect, corner: Align2, contents: impl FnOnce(&mut Ui)) {
    let place = corner.pos_in_rect(&area.shrink(8.0));
    Area::new(Id::new(name))
        .pivot(corner)
        .fixed_pos(place)
        .fade_in(false)
        .show(context, |ui| theme::card().show(ui, contents));
}

pub fn card_title(ui: &mut Ui, title: &str, panel: Panel, workspace: &Workspace) {
    ui.horizontal(|ui| {
        ui.strong(title);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if ui
                .add(egui::Button::new("🗙").frame(false))
                .on_hover_text("Hide. The View menu brings it back.")
                .clicked()
            {
                panel.set_open(workspace, false);
            }
        });
    });
}

const TAG_FONT: FontId = FontId::proportional(12.0);
const TAG_MARGIN: egui::Vec2 = vec2(4.0, 1.0);

pub fn room_for_tag(context: &Context, at: Pos2, text: &str) -> Rect {
    let size = context.fonts(|fonts| fonts.layout_no_wrap(text.to_owned(), TAG_FONT, Color32::WHITE)).size();
    Align2::CENTER_BOTTOM.anchor_size(at, size).expand2(TAG_MARGIN)
}

pub fn tag(context: &Context, area: Rect, at: Pos2, text: &str, color: Color32) {
    let painter = context.layer_painter(LayerId::background()).with_clip_rect(area);
    painter.rect_filled(room_for_tag(context, at, text), 4.0, Color32::from_black_alpha(140));
    painter.text(at, Align2::CENTER_BOTTOM, text, TAG_FONT, color);
}
