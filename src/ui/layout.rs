//! The panels and tabs that can be shown or hidden. The preferences remember which are open, and their sizes.

use egui::panel::Side;
use egui::{Context, SidePanel, Ui};

use crate::property::choice;
use crate::workspace::{Request, Workspace};

choice! {
    pub enum Panel {
        Objects = "objects",
        Inspector = "inspector",
        Measures = "measures",
        Help = "help",
        Guide = "guide",
        Audit = "audit",
        Probe = "probe",
        Forces = "forces",
        Flow = "flow",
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
            Self::Guide => "Tutorial",
            Self::Audit => "Level audit",
            Self::Probe => "Probe under the pointer",
            Self::Forces => "Forces on props",
            Self::Flow => "Currents",
            Self::GhostCamera => "Watch ghosts from the side",
        }
    }

    pub fn is_open(self, workspace: &Workspace) -> bool {
        let by_default = matches!(self, Self::Objects | Self::Inspector | Self::Guide | Self::GhostCamera);
        workspace.preferences().panels.get(self.name()).copied().unwrap_or(by_default)
    }

    pub fn set_open(self, workspace: &Workspace, open: bool) {
        workspace.send(Request::prefer(move |preferences| {
            preferences.panels.insert(self.name().to_owned(), open);
        }));
    }

    pub fn toggle(self, workspace: &Workspace) {
        self.set_open(workspace, !self.is_open(workspace));
    }

    /// Shows the panel at one side of the window, if it is open.
    pub fn show_at_side(
        self,
        context: &Context,
        workspace: &Workspace,
        side: Side,
        width: f32,
        contents: impl FnOnce(&mut Ui),
    ) {
        if self.is_open(workspace) {
            // A panel has a remembered width for each default, since the inspector is wider for a script.
            let key = format!("{}_{width}", self.name());
            let remembered = workspace.preferences().panel_sizes.get(&key).copied().unwrap_or(width);
            let panel =
                SidePanel::new(side, key.clone()).default_width(remembered).width_range(0.85 * width..=2.5 * width);
            let shown = panel
                .show(context, |ui| {
                    // Otherwise it would shrink to fit, and be remembered so.
                    ui.set_min_width(ui.available_width());
                    contents(ui);
                })
                .response
                .rect;
            remember_size(workspace, key, shown.width());
        }
    }
}

choice! {
    pub enum Tab {
        Plots = "plots",
        Compare = "compare",
        Console = "console",
    }
}

impl Tab {
    /// The tab that is open under the view, if any.
    pub fn current(workspace: &Workspace) -> Option<Self> {
        Self::ALL.iter().copied().find(|tab| workspace.preferences().open_tab.as_deref() == Some(tab.name()))
    }

    pub fn set_open(tab: Option<Self>, workspace: &Workspace) {
        workspace.send(Request::prefer(move |preferences| preferences.open_tab = tab.map(|tab| tab.name().to_owned())));
    }
}

pub fn remember_size(workspace: &Workspace, key: String, size: f32) {
    workspace.send(Request::prefer(move |preferences| {
        preferences.panel_sizes.insert(key, size.round());
    }));
}
