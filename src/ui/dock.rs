//! The panel under the view: the timeline, and one of the lab's tabs.

use egui::{Context, TopBottomPanel};

use super::compare::Compare;
use super::console::Console;
use super::file_picker::FilePicker;
use super::plots;
use super::timeline::Strip;
use crate::property::choice;
use crate::workspace::Workspace;

const SIZE_KEY: &str = "dock";

choice! {
    pub enum Tab {
        Plots = "plots",
        Compare = "compare",
        Console = "console",
    }
}

impl Tab {
    pub fn open(workspace: &Workspace) -> Option<Self> {
        Self::ALL.iter().copied().find(|tab| workspace.preferences.open_tab.as_deref() == Some(tab.name()))
    }

    pub fn set_open(tab: Option<Self>, workspace: &mut Workspace) {
        workspace.preferences.open_tab = tab.map(|tab| tab.name().to_owned());
    }
}

#[derive(Default)]
pub struct Dock {
    strip: Strip,
    prefers_live_plots: bool,
    compare: Compare,
    pub console: Console,
}

impl Dock {
    pub fn show(&mut self, context: &Context, workspace: &mut Workspace, picker: &mut FilePicker) {
        if let Some(tab) = Tab::open(workspace) {
            let height = workspace.preferences.panel_sizes.get(SIZE_KEY).copied().unwrap_or(190.0);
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
            workspace.preferences.panel_sizes.insert(SIZE_KEY.to_owned(), shown.response.rect.height().round());
        }
        TopBottomPanel::bottom("timeline").show(context, |ui| {
            ui.add_space(3.0);
            ui.horizontal(|ui| {
                for &tab in Tab::ALL {
                    let was_open = Tab::open(workspace) == Some(tab);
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
