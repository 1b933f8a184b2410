//! The window that shows a playtest's results. From it, any tester's round can be watched, raced, or replayed with
//! other swim settings.

use egui::{Align2, Button, CollapsingHeader, Context, Grid, Label, Rect, RichText, ScrollArea, Ui};

use super::file_picker::FilePicker;
use super::file_purpose::FilePurpose;
use super::report_map::MapView;
use crate::exchange::playtest::{Results, Round};
use crate::ui::widgets::dialog_window;
use crate::ui::widgets::menu::{item, menu};
use crate::ui::widgets::theme;
use crate::workspace::{EditRequest, PlaytestRequest, PreparedReport, ReplayMode, Request, Workspace};

/// The most rounds or warnings that are laid out at once, so that a frame costs the same for any number of testers.
const PAGE_LENGTH: usize = 50;

#[derive(Default)]
pub struct ReportWindow {
    /// The index of the tuning whose paths and rounds are shown.
    chosen: Option<usize>,
    rounds_page: usize,
    warnings_page: usize,
    map: MapView,
    shows_differences: bool,
}

impl ReportWindow {
    pub fn show(&mut self, context: &Context, area: Rect, workspace: &Workspace, picker: &mut FilePicker) {
        let review = workspace.review();
        let mut open = review.is_open;
        dialog_window::show(context, "Playtest report", (area, Align2::LEFT_TOP), &mut open, |ui| {
            ui.set_width(720.0);
            let prepared = review.prepared.as_ref().filter(|prepared| !prepared.report.testers.is_empty());
            ui.horizontal(|ui| {
                for (label, purpose, enabled) in [
                    ("Add Results…", FilePurpose::AddResults, true),
                    ("Export Page…", FilePurpose::ExportReport, prepared.is_some()),
                ] {
                    if ui.add_enabled(enabled, Button::new(label)).clicked() {
                        picker.open(purpose, workspace);
                    }
                }
                if ui.add_enabled(review.prepared.is_some(), Button::new("Clear")).clicked() {
                    self.chosen = None;
                    workspace.send(PlaytestRequest::ClearResults);
                }
                ui.weak("Or drop result files, or their folder, on the window.");
            });
            let warnings = review.prepared.as_ref().map_or(&[][..], |prepared| &prepared.report.warnings);
            if !warnings.is_empty() {
                CollapsingHeader::new(
                    RichText::new(format!("Warnings about files: {}", warnings.len())).color(theme::WARNING),
                )
                .default_open(prepared.is_none())
                .show(ui, |ui| {
                    let warnings = page_of(ui, warnings, &mut self.warnings_page);
                    ScrollArea::vertical().max_height(90.0).show(ui, |ui| {
                        for warning in warnings {
                            theme::warning(ui, warning);
                        }
                    });
                });
            }
            if let Some(prepared) = prepared {
                summary(ui, prepared);
                let tunings = &prepared.report.tunings;
                let favourite = prepared.report.favourite.as_ref().and_then(|name| tunings.get_index_of(name));
                let leader =
                    favourite.or_else(|| (0..tunings.len()).rev().max_by_key(|index| tunings[*index].first_places));
                ui.separator();
                let chosen = self.chosen.filter(|chosen| *chosen < tunings.len()).or(leader).unwrap_or(0);
                ui.horizontal_wrapped(|ui| {
                    for (index, name) in tunings.keys().enumerate() {
                        if ui.selectable_label(index == chosen, name).clicked() {
                            self.chosen = Some(index);
                        }
                    }
                    ui.separator();
                    use_button(ui, prepared, chosen, workspace);
                    ui.checkbox(&mut self.shows_differences, "How they differ");
                });
                if self.shows_differences {
                    ScrollArea::vertical().id_salt("rows").min_scrolled_height(330.0).max_height(330.0).show(
                        ui,
                        |ui| {
                            table(ui, "differences", &prepared.report.differences, 280.0);
                        },
                    );
                    return;
                }
                ui.horizontal_top(|ui| {
                    ui.vertical(|ui| self.map.show(ui, prepared, chosen));
                    ui.vertical(|ui| round_list(ui, prepared, chosen, &mut self.rounds_page, workspace));
                });
            }
        });
        if open != review.is_open {
            workspace.send(PlaytestRequest::OpenReport(open));
        }
    }
}

fn summary(ui: &mut Ui, PreparedReport { report, verdict, notices, .. }: &PreparedReport) {
    for notice in notices {
        theme::warning(ui, notice);
    }
    ui.add_space(4.0);
    ui.label(RichText::new(verdict).heading().color(theme::ACCENT));
    ui.add_space(4.0);
    table(ui, "figures", &report.table(), 150.0);
}

/// Offers to make the `chosen` tuning the scene's, as it was tested.
fn use_button(ui: &mut Ui, prepared: &PreparedReport, chosen: usize, workspace: &Workspace) {
    let Some((name, _)) = prepared.report.tunings.get_index(chosen) else { return };
    let Some(tuning) = prepared.scene.tunings.find(name) else { return };
    if ui.button(format!("Use {name:.24}")).on_hover_text("Make it the scene's tuning").clicked() {
        workspace.send(EditRequest::Commit(format!("using {name}"), tuning.edits_for(workspace.scene())));
        workspace.send(Request::Say(format!("The scene now has the tuning {name}")));
    }
}

/// The first of the `rows` holds the headings.
fn table(ui: &mut Ui, id: &str, rows: &[Vec<String>], max_cell_width: f32) {
    ScrollArea::horizontal().id_salt(id).show(ui, |ui| {
        Grid::new(id).striped(true).min_col_width(70.0).max_col_width(max_cell_width).spacing([16.0, 2.0]).show(
            ui,
            |ui| {
                for (index, row) in rows.iter().enumerate() {
                    for cell in row {
                        ui.add(Label::new(if index == 0 { RichText::new(cell).weak() } else { cell.into() }).wrap());
                    }
                    ui.end_row();
                }
            },
        );
    });
}

/// The `items` on one `page`, with buttons to turn it if there are more.
fn page_of<'a, T>(ui: &mut Ui, items: &'a [T], page: &mut usize) -> &'a [T] {
    let last = items.len().saturating_sub(1) / PAGE_LENGTH;
    *page = (*page).min(last);
    let start = *page * PAGE_LENGTH;
    let end = (start + PAGE_LENGTH).min(items.len());
    if last > 0 {
        ui.horizontal(|ui| {
            if ui.add_enabled(*page > 0, Button::new("Previous")).clicked() {
                *page -= 1;
            }
            if ui.add_enabled(*page < last, Button::new("Next")).clicked() {
                *page += 1;
            }
            ui.weak(format!("{} to {end} of {}", start + 1, items.len()));
        });
    }
    &items[start..end]
}

fn round_list(ui: &mut Ui, prepared: &PreparedReport, tuning: usize, page: &mut usize, workspace: &Workspace) {
    let shown = page_of(ui, &prepared.rounds[tuning], page);
    ScrollArea::vertical()
        .id_salt(("rounds", *page))
        .min_scrolled_height(330.0)
        .max_height(330.0)
        .auto_shrink([false, true])
        .show(ui, |ui| {
            for &(tester, index) in shown {
                let results = &prepared.report.testers[tester].results;
                let row = ui.push_id((tester, index), |ui| round_row(ui, prepared, results, &results.rounds[index]));
                if let Some(mode) = row.inner {
                    workspace.send(PlaytestRequest::Show((tester, index), mode));
                }
                ui.separator();
            }
        });
}

/// Shows one round. Returns how the user has asked to see it, if they have.
fn round_row(ui: &mut Ui, prepared: &PreparedReport, results: &Results, round: &Round) -> Option<ReplayMode> {
    let ratings = round.ratings.iter().flatten().take(8).map(|(question, rating)| format!("{question:.24} {rating}"));
    let facts: Vec<String> =
        round.outcome().into_iter().chain(round.again.then(|| "tried again".to_owned())).chain(ratings).collect();
    ui.horizontal(|ui| {
        ui.strong(format!("{:.24}", results.tester));
        ui.add(Label::new(RichText::new(facts.join(", ")).color(theme::FAINT)).truncate());
    });
    if let Some(comment) = &round.comment {
        ui.label(format!("“{comment:.600}”"));
    }
    let mut chosen = None;
    ui.horizontal(|ui| {
        for (label, mode) in [("Watch", ReplayMode::Watch), ("Race", ReplayMode::Race)] {
            if ui.add_enabled(!round.path.0.is_empty(), Button::new(label)).clicked() {
                chosen = Some(mode);
            }
        }
        ui.add_enabled_ui(round.ending.is_some(), |ui| {
            menu(ui, "Replay with ⏷", |ui| {
                for name in prepared.report.tunings.keys() {
                    if *name != round.tuning && item(ui, name, "", true) {
                        chosen = Some(ReplayMode::Retune(name.clone()));
                    }
                }
            });
        });
    });
    chosen
}
