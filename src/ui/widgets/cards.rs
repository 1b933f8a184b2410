//! Cards, which are the HUD's floating panels. Each asks for a corner of the view, and gives way to the windows and to
//! the cards that were shown before it in the frame, so that none covers another.

use egui::{Align, Align2, Area, Context, Id, Layout, Order, Pos2, Rect, Ui, Vec2};

use super::theme;
use crate::ui::layout::Panel;
use crate::workspace::Workspace;

/// The space between a card and the view's edge, or another card.
const GAP: f32 = 8.0;
/// The width that a card's frame and gaps take, beside its contents.
pub const MARGINS: f32 = 2.0 * GAP + 18.0;
/// A card would rather move this many times as far sideways as toward the middle of the view, where the swimmer is.
const VERTICAL_COST: f32 = 2.5;

/// The cards of one pass.
#[derive(Clone, Default)]
struct Placed {
    pass: u64,
    rects: Vec<Rect>,
    /// Every card that has been shown, which tells cards from windows.
    ids: Vec<Id>,
}

/// Shows a card as near to `corner` as there is room. With no room anywhere, it is left out.
pub fn card(context: &Context, name: &str, area: Rect, corner: Align2, contents: impl FnOnce(&mut Ui)) {
    let id = Id::new(("card", name));
    if let Some(place) = free_place(context, id, area, corner) {
        show_at(context, id, (place, corner), Order::Middle, contents);
    }
}

/// As [`card`], for controls that must stay in reach: with no room anywhere, it keeps to its corner.
pub fn required_card(context: &Context, name: &str, area: Rect, corner: Align2, contents: impl FnOnce(&mut Ui)) {
    let id = Id::new(("card", name));
    let place = free_place(context, id, area, corner).unwrap_or(corner.pos_in_rect(&area.shrink(GAP)));
    show_at(context, id, (place, corner), Order::Middle, contents);
}

/// As [`card`], for what must be read: with no room in `area`, it goes to the bottom of the window, over everything.
pub fn urgent_card(context: &Context, name: &str, area: Rect, corner: Align2, contents: impl FnOnce(&mut Ui)) {
    let id = Id::new(("card", name));
    let last_resort = corner.pos_in_rect(&area.with_max_y(context.screen_rect().bottom()));
    let place = free_place(context, id, area, corner).unwrap_or(last_resort);
    show_at(context, id, (place, corner), Order::Tooltip, contents);
}

fn show_at(context: &Context, id: Id, (place, corner): (Pos2, Align2), order: Order, contents: impl FnOnce(&mut Ui)) {
    let area = Area::new(id).order(order).pivot(corner).fixed_pos(place).fade_in(false);
    let rect = area.show(context, |ui| theme::card().show(ui, contents)).response.rect;
    let mut placed = placed(context);
    placed.rects.push(rect);
    if !placed.ids.contains(&id) {
        placed.ids.push(id);
    }
    context.data_mut(|data| data.insert_temp(Id::NULL, placed));
}

fn placed(context: &Context) -> Placed {
    let mut placed: Placed = context.data(|data| data.get_temp(Id::NULL)).unwrap_or_default();
    if placed.pass != context.cumulative_pass_nr() {
        placed.pass = context.cumulative_pass_nr();
        placed.rects.clear();
    }
    placed
}

/// The cards and windows that are open, each with its id.
pub fn floating_areas(context: &Context) -> Vec<(Id, Rect)> {
    let cards = placed(context).ids;
    context.memory(|memory| {
        let layers = memory.areas().visible_layer_ids().into_iter();
        let layers = layers.filter(|layer| layer.order == Order::Middle || cards.contains(&layer.id));
        layers.filter_map(|layer| Some((layer.id, memory.area_rect(layer.id)?))).collect()
    })
}

/// Where the card's `corner` can go. Its size is the one that it last had.
fn free_place(context: &Context, id: Id, area: Rect, corner: Align2) -> Option<Pos2> {
    let Placed { rects: mut taken, ids, .. } = placed(context);
    taken.extend(
        floating_areas(context).iter().filter(|(other, _)| *other != id && !ids.contains(other)).map(|it| it.1),
    );
    let room = area.shrink(GAP);
    let size = context.memory(|memory| memory.area_rect(id)).map_or(Vec2::ZERO, |rect| rect.size());
    let wanted = corner.align_size_within_rect(size.min(room.size()), room);
    nearest_free(wanted, room, &taken).map(|rect| corner.pos_in_rect(&rect))
}

/// The rectangle of the `wanted` size that lies nearest to it, within `room` and clear of all that is `taken`.
fn nearest_free(wanted: Rect, room: Rect, taken: &[Rect]) -> Option<Rect> {
    let mut lefts = vec![wanted.left()];
    let mut tops = vec![wanted.top()];
    for other in taken {
        lefts.extend([other.right() + GAP, other.left() - GAP - wanted.width()]);
        tops.extend([other.bottom() + GAP, other.top() - GAP - wanted.height()]);
    }
    let mut best: Option<(f32, Rect)> = None;
    for &left in &lefts {
        for &top in &tops {
            let rect = Rect::from_min_size(Pos2::new(left, top), wanted.size());
            let cost = (left - wanted.left()).abs() + VERTICAL_COST * (top - wanted.top()).abs();
            let is_free = room.expand(1.0).contains_rect(rect) && !taken.iter().any(|other| other.intersects(rect));
            if is_free && best.is_none_or(|(least, _)| cost < least) {
                best = Some((cost, rect));
            }
        }
    }
    best.map(|(_, rect)| rect)
}

/// Shows a card's title with a button that closes it. Returns whether that was clicked.
pub fn closable_title(ui: &mut Ui, title: &str, hint: &str) -> bool {
    let row = ui.horizontal(|ui| {
        ui.strong(title);
        let button = egui::Button::new("🗙").frame(false);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| ui.add(button).on_hover_text(hint).clicked()).inner
    });
    row.inner
}

pub fn card_title(ui: &mut Ui, title: &str, panel: Panel, workspace: &Workspace) {
    if closable_title(ui, title, "Hide. The View menu brings it back.") {
        panel.set_open(workspace, false);
    }
}
