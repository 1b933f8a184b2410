//! The editor's lines in the perspective view.

use egui::Color32;

use super::wire::Wire;
use crate::render::{Line, Overlay};
use crate::scene::{Collection, ObjectId};
use crate::ui::widgets::theme;
use crate::workspace::Workspace;

/// Each is faint where something hides it.
fn outline(overlay: &mut Overlay, workspace: &Workspace, id: &ObjectId, color: Color32) {
    for [from, to] in Wire::of(workspace.sim(), id).into_iter().flat_map(|wire| wire.edges) {
        let line = |(opacity, on_top)| Line { from, to, color: theme::rgba(color, opacity), on_top };
        overlay.lines.extend([(0.3, true), (1.0, false)].map(line));
    }
}

/// The renderer outlines an object that is selected alone.
pub fn several_selected(overlay: &mut Overlay, workspace: &Workspace) {
    if workspace.selection().only().is_none() {
        workspace.selection().iter().for_each(|id| outline(overlay, workspace, id, theme::SELECTED));
    }
}

/// Nothing else shows where they are.
pub fn exclusions(overlay: &mut Overlay, workspace: &Workspace) {
    let ids = workspace.scene().exclusions.ids().map(|name| ObjectId::new(Collection::Exclusions, name.clone()));
    ids.filter(|id| !workspace.selection().contains(id)).for_each(|id| outline(overlay, workspace, &id, theme::AIR));
}
