//! The panel under the view: the timeline, and one of the lab's tabs.

use egui::{Context, TopBottomPanel};

use super::compare::Compare;
use super::console::Console;
use super::file_picker::FilePicker;
use super::timeline::Strip;
use super::{Panel, plots};
use crate::workspace::Workspace;

pub const TABS: [Panel; 3] = [Panel::Plots, Panel::Compare, Panel::Console];
const SIZE_KEY: &str = "dock";

#[derive(Default)]
pub struct Dock {
    strip: Strip,
    compare: Compare,
    pub console: Console,
}

impl Dock {
    pub fn show(&mut self, context: &Context, workspace: &mut Workspace, picker: &mut FilePicker) {
        if let Some(tab) = TABS.into_iter().find(|tab| tab.is_open(workspace)) {
            let height = workspace.preferences.panel_sizes.get(SIZE_KEY).copied().unwrap_or(190.0);
            let panel =
                TopBottomPanel::bottom("tab").resizable(true).default_height(height).height_range(120.0..=600.0);
            let shown = panel.show(context, |ui| {
                ui.set_min_size(ui.available_size());
                match tab {
                    Panel::Plots => plots::show(ui, workspace),
                    Panel::Compare => self.compare.show(ui, workspace, picker),
                    _ => self.console.show(ui, workspace),
                }
            });
            workspace.preferences.panel_sizes.insert(SIZE_KEY.to_owned(), shown.response.rect.height().round());
        }
        TopBottomPanel::bottom("timeline").show(context, |ui| {
            ui.add_space(3.0);
            ui.horizontal(|ui| {
                for tab in TABS {
                    let was_open = tab.is_open(workspace);
                    if ui.selectable_label(was_open, tab.label()).clicked() {
                        TABS.into_iter().for_each(|other| other.set_open(workspace, other == tab && !was_open));
                    }
                }
                ui.separator();
                self.strip.show(ui, workspace);
            });
            ui.add_space(1.0);
        });
    }
}
