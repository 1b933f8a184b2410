//! The Add menu's items, which the view's own menu has too.

use egui::Ui;
use glam::DVec3;

use crate::scene::Collection;
use crate::sim::additions;
use crate::ui::widgets::menu::{item, menu};
use crate::water::BodyKind;
use crate::workspace::{BuildRequest, Workspace, can_add};

/// The kinds of water that are drawn by clicking on the ground.
pub const SKETCHES: [(&str, BodyKind); 3] =
    [("Lake", BodyKind::Lake), ("River", BodyKind::River), ("Pool", BodyKind::Custom)];

pub fn items(ui: &mut Ui, workspace: &Workspace, at: DVec3) {
    let list = |ui: &mut Ui, solids: bool| {
        for addition in additions().filter(|addition| (addition.collection == Collection::Solids) == solids) {
            if item(ui, addition.label, "", can_add(workspace.scene(), &addition)) {
                workspace.send(BuildRequest::Add(addition, at));
            }
        }
    };
    menu(ui, "Solid", |ui| list(ui, true));
    list(ui, false);
}
