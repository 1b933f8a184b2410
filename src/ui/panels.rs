//! The parts of the interface that can be shown or hidden, and are remembered so.

use egui::panel::Side;
use egui::{Context, SidePanel, Ui};

use crate::property::choice;
use crate::workspace::Workspace;

choice! {
    pub enum Panel {
        Objects = "objects",
        Inspector = "inspector",
        Measures = "measures",
        Help = "help",
        Audit = "audit",
        Probe = "probe",
        Forces = "forces",
        GhostCamera = "ghost_camera",
    }
}

impl Panel {
    pub fn label(self) -> &'static str {
        match self {
            Self::Objects => "Object list",
            Self::Inspector => "Inspector",
            Self::Measures => "Measures",
            Self::Help => "Controls card",
            Self::Audit => "Level audit",
            Self::Probe => "Probe under the pointer",
            Self::Forces => "Forces on props",
            Self::GhostCamera => "Watch ghosts from the side",
        }
    }

    pub fn is_open(self, workspace: &Workspace) -> bool {
        let at_first =
            matches!(self, Self::Objects | Self::Inspector | Self::Measures | Self::Help | Self::GhostCamera);
        workspace.preferences.panels.get(self.name()).copied().unwrap_or(at_first)
    }

    pub fn set_open(self, workspace: &mut Workspace, open: bool) {
        workspace.preferences.panels.insert(self.name().to_owned(), open);
    }

    pub fn toggle(self, workspace: &mut Workspace) {
        self.set_open(workspace, !self.is_open(workspace));
    }

    pub fn side(
        self,
        context: &Context,
        workspace: &mut Workspace,
        side: Side,
        width: f32,
        contents: impl FnOnce(&mut Ui, &mut Workspace),
    ) {
        if self.is_open(workspace) {
            // Each use of a panel that wants another width has its own remembered.
            let key = format!("{}_{width}", self.name());
            let remembered = workspace.preferences.panel_sizes.get(&key).copied().unwrap_or(width);
            let panel =
                SidePanel::new(side, key.clone()).default_width(remembered).width_range(0.85 * width..=2.5 * width);
            let shown = panel
                .show(context, |ui| {
                    // Otherwise it would shrink to fit, and be remembered so.
                    ui.set_min_width(ui.available_width());
                    contents(ui, workspace);
                })
                .response
                .rect;
            workspace.preferences.panel_sizes.insert(key, shown.width().round());
        }
    }
}
