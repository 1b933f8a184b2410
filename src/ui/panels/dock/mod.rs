//! The panel under the 3D view: the rewind timeline, and the Plots, Compare or Console tab.

pub mod compare;
pub mod console;
mod plots;
mod timeline;

use egui::{Context, TopBottomPanel};

use self::compare::Compare;
use self::console::Console;
use self::timeline::TimelineStrip;
use crate::ui::dialogs::file_picker::FilePicker;
use crate::ui::layout::{Tab, remember_size};
use crate::workspace::Workspace;

const SIZE_KEY: &str = "dock";

#[derive(Default)]
pub struct Dock {
    strip: TimelineStrip,
    prefers_live_plots: bool,
    compare: Compare,
    pub console: Console,
}

impl Dock {
    pub fn show(&mut self, context: &Context, workspace: &Workspace, picker: &mut FilePicker) {
        if let Some(tab) = Tab::current(workspace) {
            let height = workspace.preferences().panel_sizes.get(SIZE_KEY).copied().unwrap_or(190.0);
            let panel =
                TopBottomPanel::bottom("tab").resizable(true).default_height(height).height_range(120.0..=600.0);
            let shown = panel.show(context, |ui| {
                ui.set_min_size(ui.available_size());
                match tab {
                    Tab::Plots => plots::show(ui, workspace, &mut self.prefers_live_plots),
                    Tab::Compare => self.compare.show(ui, workspace, picker),
                    Tab::Console => self.console.show(ui, workspace),
                }
            });
            remember_size(workspace, SIZE_KEY.to_owned(), shown.response.rect.height());
        }
        TopBottomPanel::bottom("timeline").show(context, |ui| {
            ui.add_space(3.0);
            ui.horizontal(|ui| {
                for &tab in Tab::ALL {
                    let was_open = Tab::current(workspace) == Some(tab);
                    if ui.selectable_label(was_open, format!("{tab:?}")).clicked() {
                        Tab::set_open((!was_open).then_some(tab), workspace);
                    }
                }
                ui.separator();
                self.strip.show(ui, workspace);
            });
            ui.add_space(1.0);
        });
    }
}
