//! The window for fitting the swim settings to a swim that another game has recorded: the user picks which properties
//! to solve for, and can apply the result.

use egui::{Align2, Context, Grid, Rect, RichText, ScrollArea, Ui};

use crate::character::is_move_table;
use crate::exchange::Axes;
use crate::lab::Fit;
use crate::property::{Edit, Kind, Path};
use crate::scene::{Units, exported_values};
use crate::ui::widgets::dialog_window;
use crate::ui::widgets::menu::{item, menu};
use crate::ui::widgets::{theme, values};
use crate::workspace::{EditRequest, EngineRequest, Fitting, Workspace};

pub fn show(context: &Context, area: Rect, workspace: &Workspace) {
    let Some(Fitting { parameters, outcome, .. }) = workspace.fitting() else { return };
    let mut open = true;
    let mut wanted = parameters.clone();
    dialog_window::show(context, "Fit a recorded swim", (area, Align2::LEFT_TOP), &mut open, |ui| {
        ui.set_width(250.0);
        ui.strong(parameters.file.file_name().unwrap_or_default().to_string_lossy());
        ui.horizontal(|ui| {
            for axes in Axes::ALL {
                ui.radio_value(&mut wanted.axes, *axes, values::sentence_case(axes.name()));
            }
        });
        ui.horizontal(|ui| {
            for units in Units::ALL {
                ui.radio_value(&mut wanted.units, *units, values::sentence_case(units.name()));
            }
        });
        ui.separator();
        varied_properties(ui, &mut wanted.vary, outcome.as_ref().and_then(|outcome| outcome.as_ref().ok()), workspace);
        ui.separator();
        match outcome {
            None => {
                ui.spinner();
            }
            Some(Err(error)) => {
                ui.colored_label(theme::ERROR, format!("{error:#}"));
            }
            Some(Ok(fit)) => {
                ui.label(format!("On average it is {:.1} cm from the recording.", 100.0 * fit.error));
                for warning in &fit.warnings {
                    theme::warning(ui, &format!("Note that {warning}."));
                }
                if ui.button("Use these values").clicked() {
                    let edits = fit.solved.iter().map(|(path, value)| Edit::set(path.clone(), *value));
                    workspace.send(EditRequest::Commit("using the fit".to_owned(), edits.collect()));
                }
            }
        }
    });
    if !open || wanted != *parameters {
        workspace.send(EngineRequest::Fit(open.then_some(wanted)));
    }
}

fn label(path: &Path) -> String {
    values::sentence_case(path[1..].join(" ").trim_start_matches("swim "))
}

/// Lists the properties that the fit finds, with their values, and a menu to add more.
fn varied_properties(ui: &mut Ui, vary: &mut Vec<Path>, fit: Option<&Fit>, workspace: &Workspace) {
    Grid::new("varied").min_col_width(16.0).show(ui, |ui| {
        vary.retain(|path| {
            let is_dropped = ui.small_button("🗙").on_hover_text("Leave it as it is").clicked();
            ui.label(label(path));
            let solved = fit.iter().flat_map(|fit| &fit.solved).find(|(solved, _)| solved == path);
            ui.label(RichText::new(solved.map_or(String::new(), |(_, value)| value.to_string())).color(theme::ACCENT));
            ui.end_row();
            !is_dropped
        });
    });
    menu(ui, "Also find ⏷", |ui| {
        ScrollArea::vertical().max_height(300.0).show(ui, |ui| {
            for (path, property, value) in exported_values(workspace.scene()) {
                let is_number = matches!(property.kind.present(), Kind::Number) && value.as_number().is_some();
                let is_of_swim = match path.keys()[..] {
                    ["character", key, ..] => key == "swim" || (key != "breath" && is_move_table(key)),
                    _ => false,
                };
                if is_number && is_of_swim && !vary.contains(&path) && item(ui, &label(&path), "", true) {
                    vary.push(path);
                }
            }
        });
    });
}
