//! A blind trial's buttons.

use egui::{Button, RichText, Ui};

use crate::ui::input::actions::{Action, Bindable};
use crate::ui::panels::dock::compare::swap_button;
use crate::ui::widgets::theme;
use crate::workspace::{CompareRequest, Workspace};

/// Stands in for the inspector, which would give the tuning away.
pub fn show(ui: &mut Ui, workspace: &Workspace) {
    let Some(blind) = &workspace.comparison().blind else { return };
    ui.heading(format!("Blind trial, round {}", blind.round()));
    ui.label("X and Y are your two tunings, dealt afresh each round and seen through one camera. Swim both, then prefer one.");
    ui.add_space(8.0);
    ui.vertical_centered_justified(|ui| {
        ui.label(RichText::new(workspace.visible().side_name).size(64.0).color(theme::ACCENT));
        swap_button(ui, workspace);
        if ui
            .add_enabled(
                blind.has_tried_both(),
                Button::new(format!(
                    "I prefer {} ({})",
                    workspace.visible().side_name,
                    Action::Prefer.key(workspace.preferences())
                )),
            )
            .on_disabled_hover_text("Swim both first.")
            .clicked()
        {
            workspace.send(CompareRequest::Vote);
        }
        ui.add_space(8.0);
        if ui.button("End the trial and reveal").clicked() {
            workspace.send(CompareRequest::EndBlind);
        }
    });
}
