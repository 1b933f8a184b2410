//! A floating window that opens within the view, and scrolls rather than grow over the panels or the notices.

use egui::style::ScrollStyle;
use egui::{Align2, Context, Rect, ScrollArea, Ui, Vec2, Window, vec2};

/// What a window leaves of the view: its own frame and title, and a strip for a notice below it.
const RESERVED: Vec2 = vec2(30.0, 132.0);
const GAP: f32 = 8.0;

/// The most that a window's contents may take of the view's `area`.
pub fn room_in(area: Rect) -> Vec2 {
    (area.size() - RESERVED).max(Vec2::splat(120.0))
}

/// Shows the window, which first opens in this `corner` of the view's `area`.
pub fn show(
    context: &Context,
    title: &str,
    (area, corner): (Rect, Align2),
    open: &mut bool,
    contents: impl FnOnce(&mut Ui),
) {
    let height = room_in(area).y;
    let window = Window::new(title).pivot(corner).default_pos(corner.pos_in_rect(&area.shrink(GAP)));
    window.open(open).resizable(false).collapsible(false).show(context, |ui| {
        // A floating bar would lie over the fields at the right.
        ui.spacing_mut().scroll = ScrollStyle::solid();
        ScrollArea::vertical().min_scrolled_height(height).max_height(height).show(ui, contents);
    });
}
