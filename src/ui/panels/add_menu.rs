//! The items of the Add menu, which adds objects and prefabs to the level. The 3D view's context menu shows them too.

use egui::Ui;
use glam::DVec3;

use crate::scene::Collection;
use crate::sim::{Addition, additions};
use crate::ui::widgets::menu::{item, menu};
use crate::water::BodyKind;
use crate::workspace::{ArrangeRequest, BuildRequest, Piece, Workspace, can_add};

/// The kinds of water that are drawn by clicking on the ground.
pub const SKETCHES: [(&str, BodyKind); 3] =
    [("Lake", BodyKind::Lake), ("River", BodyKind::River), ("Pool", BodyKind::Custom)];

pub fn items(ui: &mut Ui, workspace: &Workspace, at: DVec3) {
    let (solids, others): (Vec<_>, Vec<_>) =
        additions().partition(|addition| addition.collection == Collection::Solids);
    let list = |ui: &mut Ui, offered: Vec<Addition>| {
        for addition in offered {
            if item(ui, addition.template.label, "", can_add(workspace.scene(), &addition)) {
                workspace.send(BuildRequest::Add(addition, at));
            }
        }
    };
    menu(ui, "Solid", |ui| list(ui, solids));
    prefab_items(ui, workspace, at);
    ui.separator();
    list(ui, others);
}

fn prefab_items(ui: &mut Ui, workspace: &Workspace, at: DVec3) {
    let offer = |ui: &mut Ui, label: &str, piece: Piece| {
        if item(ui, label, "", true) {
            workspace.send(ArrangeRequest::AddPiece(piece, at));
        }
    };
    let heights = |ui: &mut Ui, piece: fn(f64) -> Piece| {
        for height in [0.5, 1.0, 2.0, 4.0, 8.0] {
            offer(ui, &format!("{height} m high"), piece(height));
        }
    };
    menu(ui, "Stairs", |ui| heights(ui, |height| Piece::Stairs { height }));
    menu(ui, "Ramp", |ui| heights(ui, |height| Piece::Ramp { height }));
    offer(ui, "Tunnel", Piece::Tunnel);
    offer(ui, "Cave with an air pocket", Piece::Cave);
}
