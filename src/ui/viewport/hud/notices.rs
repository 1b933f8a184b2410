//! The notices at the bottom of the view. A click dismisses one.

use egui::{Align2, Color32, Context, Label, Rect, RichText, Sense};

use crate::ui::widgets::{cards, theme};
use crate::workspace::{Request, Severity, Workspace};

const MAX_WIDTH: f32 = 620.0;
/// Notices leave this much of the view's width free, so that they fit beside the meters.
const ROOM_FOR_METERS: f32 = 250.0;

pub fn show(context: &Context, area: Rect, workspace: &Workspace) {
    if workspace.notices().shown().next().is_none() {
        return;
    }
    cards::urgent_card(context, "notices", area, Align2::CENTER_BOTTOM, |ui| {
        ui.set_max_width((area.width() - ROOM_FOR_METERS).clamp(200.0, MAX_WIDTH));
        ui.spacing_mut().item_spacing.y = 8.0;
        for notice in workspace.notices().shown() {
            let color = if notice.severity == Severity::Error { theme::ERROR } else { Color32::WHITE };
            if ui.add(Label::new(RichText::new(&notice.text).color(color)).sense(Sense::click())).clicked() {
                workspace.send(Request::Dismiss(notice.text.clone()));
            }
        }
    });
}
