//! The panel for a blind trial, in which the designer plays two tunings known only as X and Y: its buttons swap, vote
//! and end the trial.

use egui::{Button, RichText, Ui};

use crate::ui::input::actions::{Action, Bindable};
use crate::ui::panels::dock::compare::swap_button;
use crate::ui::widgets::theme;
use crate::workspace::{BlindTrial, TrialRequest, Workspace};

/// Stands in for the inspector, which would give the tuning away.
pub fn show(ui: &mut Ui, workspace: &Workspace, trial: &BlindTrial) {
    let side_name = workspace.visible().side_name;
    ui.heading(format!("Blind trial, round {}", trial.round()));
    ui.label("X and Y are your two tunings, dealt afresh each round and seen through one camera. Swim both, then prefer one.");
    ui.add_space(8.0);
    ui.vertical_centered_justified(|ui| {
        ui.label(RichText::new(side_name).size(64.0).color(theme::ACCENT));
        swap_button(ui, workspace);
        let label = format!("I prefer {side_name} ({})", Action::Prefer.key(workspace.preferences()));
        let vote = ui.add_enabled(trial.has_tried_both(), Button::new(label));
        if vote.on_disabled_hover_text("Swim both first.").clicked() {
            workspace.send(TrialRequest::Vote);
        }
        ui.add_space(8.0);
        if ui.button("End the trial and reveal").clicked() {
            workspace.send(TrialRequest::End);
        }
    });
}
