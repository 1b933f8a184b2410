//! Adding objects: the menu's items, and the palette of props.

use egui::{Context, Slider, Ui, Window};
use glam::DVec3;

use super::menus::{item, menu};
use crate::buoyancy::{Hull, Material, PropKind};
use crate::scene::Collection;
use crate::water::BodyKind;
use crate::workspace::{Addition, Workspace};

/// The kinds of water that are drawn by clicking on the ground.
pub const SKETCHES: [(&str, BodyKind); 3] =
    [("Lake", BodyKind::Lake), ("River", BodyKind::River), ("Pool", BodyKind::Custom)];

pub fn items(ui: &mut Ui, workspace: &mut Workspace, at: DVec3) {
    let mut list = |ui: &mut Ui, solids: bool| {
        for addition in Addition::ALL.iter().filter(|addition| (addition.collection == Collection::Solids) == solids) {
            if item(ui, addition.label, "", workspace.can_add(addition)) {
                workspace.add(addition, at);
            }
        }
    };
    menu(ui, "Solid", |ui| list(ui, true));
    list(ui, false);
}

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
    pub fn show(&mut self, context: &Context, workspace: &mut Workspace, at: DVec3) {
        let Self { open, kind, material, count } = self;
        Window::new("Props").open(open).default_pos([200.0, 300.0]).resizable(false).collapsible(false).show(
            context,
            |ui| {
                ui.horizontal(|ui| {
                    PropKind::ALL.iter().for_each(|each| drop(ui.selectable_value(kind, *each, each.name())))
                });
                ui.horizontal(|ui| {
                    for each in Material::ALL {
                        ui.selectable_value(material, *each, each.name).on_hover_text(format!("{} kg/L", each.density));
                    }
                });
                ui.horizontal(|ui| {
                    ui.add(Slider::new(count, 1..=1000).logarithmic(true));
                    if ui.button(format!("Drop {count} ahead")).clicked() {
                        let prop = kind.settings(material);
                        let spacing =
                            1.15 * Hull::new(&prop, None).collider.compute_local_aabb().extents().max_element();
                        workspace.add_props(&format!("{}_{}", material.name, kind.name()), &prop, spacing, *count, at);
                    }
                });
                ui.weak("Drag a prop in the view to hold it under, and let go while moving to throw it.");
            },
        );
    }
}
