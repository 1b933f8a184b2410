//! The props palette: a window that spawns any number of floating props of a chosen shape and material.

use egui::{Align2, Context, Rect, Slider};
use glam::DVec3;

use crate::buoyancy::{Material, PropKind};
use crate::ui::widgets::dialog_window;
use crate::workspace::{BuildRequest, Workspace};

pub struct Palette {
    pub open: bool,
    kind: PropKind,
    material: Material,
    count: usize,
}

impl Default for Palette {
    fn default() -> Self {
        Self { open: false, kind: PropKind::Box, material: *Material::nearest(0.5), count: 1 }
    }
}

impl Palette {
    pub fn show(&mut self, context: &Context, area: Rect, workspace: &Workspace, at: DVec3) {
        let Self { open, kind, material, count } = self;
        dialog_window::show(context, "Props", (area, Align2::RIGHT_TOP), open, |ui| {
            ui.horizontal(|ui| {
                for each in PropKind::ALL {
                    ui.selectable_value(kind, *each, each.name());
                }
            });
            ui.horizontal(|ui| {
                for each in Material::ALL {
                    ui.selectable_value(material, *each, each.name).on_hover_text(format!("{} kg/L", each.density));
                }
            });
            ui.horizontal(|ui| {
                ui.add(Slider::new(count, 1..=1000).logarithmic(true));
                if ui.button(format!("Drop {count} ahead")).clicked() {
                    let name = format!("{}_{}", material.name, kind.name());
                    let prop = Box::new(kind.settings(material));
                    workspace.send(BuildRequest::AddProps { name, prop, count: *count, at });
                }
            });
            ui.weak("Drag a prop in the view to hold it under, and let go while moving to throw it.");
        });
    }
}
