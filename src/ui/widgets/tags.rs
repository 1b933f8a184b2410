//! Tags, which are small labels at a point of the view. None covers another, or lies under a card.

use egui::{Align2, Color32, Context, FontId, Id, LayerId, Pos2, Rect, Vec2, vec2};

use super::cards;

const FONT: FontId = FontId::proportional(12.0);
const MARGIN: Vec2 = vec2(4.0, 1.0);
/// A tag that would have to rise further than this many lines is left out, since it would no longer name its object.
const MAX_LINES_RAISED: usize = 5;

/// The room that is in use in one pass.
#[derive(Clone)]
struct Taken {
    pass: u64,
    rects: Vec<Rect>,
}

/// The room that a tag takes, with the middle of its bottom edge `at` a point.
pub fn bounds(context: &Context, at: Pos2, text: &str) -> Rect {
    let size = context.fonts(|fonts| fonts.layout_no_wrap(text.to_owned(), FONT, Color32::WHITE)).size();
    Align2::CENTER_BOTTOM.anchor_size(at, size).expand2(MARGIN)
}

/// Shows a tag over `at`, or above the tags that are already there.
pub fn tag(context: &Context, area: Rect, at: Pos2, text: &str, color: Color32) {
    let line = bounds(context, at, text).height() + 1.0;
    for raised in 0..=MAX_LINES_RAISED {
        if tag_if_free(context, area, at - Vec2::Y * line * raised as f32, text, color) {
            return;
        }
    }
}

/// Shows a tag over `at` if nothing else is there. Returns whether it did.
pub fn tag_if_free(context: &Context, area: Rect, at: Pos2, text: &str, color: Color32) -> bool {
    let pass = context.cumulative_pass_nr();
    let taken = context.data(|data| data.get_temp::<Taken>(Id::NULL)).filter(|taken| taken.pass == pass);
    let mut rects =
        taken.map_or_else(|| cards::floating_areas(context).iter().map(|(_, rect)| *rect).collect(), |it| it.rects);
    let rect = bounds(context, at, text);
    if !area.contains_rect(rect) || rects.iter().any(|other| other.intersects(rect)) {
        return false;
    }
    let painter = context.layer_painter(LayerId::background());
    painter.rect_filled(rect, 4.0, Color32::from_black_alpha(140));
    painter.text(at, Align2::CENTER_BOTTOM, text, FONT, color);
    rects.push(rect);
    context.data_mut(|data| data.insert_temp(Id::NULL, Taken { pass, rects }));
    true
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tags_at_one_point_stack_upward_and_start_afresh_in_each_pass() {
        let context = Context::default();
        for _ in 0..2 {
            let _ = context.run(egui::RawInput::default(), |context| {
                let at = Pos2::new(200.0, 200.0);
                for name in ["as played", "with this tuning", "pin"] {
                    tag(context, context.screen_rect(), at, name, Color32::WHITE);
                }
                let rects = context.data(|data| data.get_temp::<Taken>(Id::NULL)).unwrap().rects;
                assert_eq!((rects.len(), rects[0]), (3, bounds(context, at, "as played")));
                assert!(rects.windows(2).all(|pair| pair[1].bottom() < pair[0].top()));
            });
        }
    }
}
