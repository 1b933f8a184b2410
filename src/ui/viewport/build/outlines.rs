//! Adds the level editor's wireframe outlines to the 3D view: the selection, the character's collider, and objects that
//! are hard to see.

use egui::Color32;
use glam::{DQuat, DVec3};

use super::wireframe::{Wireframe, capsule};
use crate::render::{Frame, Line, Overlay};
use crate::scene::{Collection, ObjectId, Scene};
use crate::ui::widgets::theme;
use crate::water::Mode;
use crate::workspace::Workspace;

pub const COLLIDER: Color32 = Color32::from_rgb(110, 255, 235);
pub const TRIGGER: Color32 = Color32::from_rgb(255, 150, 60);
/// The passes of an outline that shows faintly where something hides it.
const SEEN_THROUGH: [(f32, bool); 2] = [(0.3, true), (1.0, false)];

/// Draws an object's edges once for each of the `passes`: an opacity, and whether it shows through solids.
fn outline(overlay: &mut Overlay, workspace: &Workspace, id: &ObjectId, color: Color32, passes: &[(f32, bool)]) {
    for [from, to] in Wireframe::of(workspace.sim(), id).into_iter().flat_map(|wireframe| wireframe.edges) {
        let line = |(opacity, on_top)| Line { from, to, color: theme::rgba(color, opacity), on_top };
        overlay.lines.extend(passes.iter().copied().map(line));
    }
}

/// Outlines a selection of several objects. The renderer outlines an object that is selected alone.
pub fn several_selected(overlay: &mut Overlay, workspace: &Workspace) {
    if workspace.selection().only().is_none() {
        for id in workspace.selection().iter() {
            outline(overlay, workspace, id, theme::SELECTED, &SEEN_THROUGH);
        }
    }
}

/// Outlines the character's collider where its figure is drawn, unless the camera is inside the figure.
pub fn collider(frame: &mut Frame) {
    let Some(figure) = frame.character.as_ref().filter(|figure| figure.opacity > 0.0) else { return };
    let collider = figure.capsule;
    let facing = DQuat::from_rotation_y(figure.facing.to_radians());
    let turn = facing * DQuat::from_rotation_arc(DVec3::Y, facing.inverse() * collider.axis);
    for edge in capsule(collider.height / 2.0 - collider.radius, collider.radius) {
        let [from, to] = edge.map(|point| collider.center(figure.feet) + turn * point);
        for (opacity, on_top) in SEEN_THROUGH {
            frame.overlay.lines.push(Line { from, to, color: theme::rgba(COLLIDER, opacity), on_top });
        }
    }
}

/// The objects that have no look of their own: exclusions (boxes that keep water out), triggers, and volumes that hold no
/// fluid.
pub fn only_outlined(scene: &Scene) -> impl Iterator<Item = ObjectId> {
    let all = |collection| scene.names(collection).map(move |name| ObjectId::new(collection, name));
    let streams = scene.volumes.iter().filter(|(_, volume)| !volume.fluid);
    let streams = streams.map(|(name, _)| ObjectId::new(Collection::Volumes, name.clone()));
    all(Collection::Exclusions).chain(all(Collection::Triggers)).chain(streams)
}

/// Takes the solids that are hidden in Build mode out of the `frame`.
pub fn hide_solids(frame: &mut Frame) {
    if frame.solids.iter().any(|solid| solid.settings.hide_in_build) {
        frame.solids = frame.solids.iter().filter(|solid| !solid.settings.hide_in_build).cloned().collect();
    }
    frame.moving_solids.retain(|solid| !solid.settings.hide_in_build);
}

/// Outlines the objects that nothing else shows, and the solids that the water's surface hides from `eye`.
pub fn hard_to_see(overlay: &mut Overlay, workspace: &Workspace, eye: DVec3) {
    /// A larger solid is a bed, whose edges would only cross the view.
    const MAX_SIZE: f64 = 200.0;
    let sim = workspace.sim();
    for id in only_outlined(workspace.scene()).filter(|id| !workspace.selection().contains(id)) {
        let color = match id.collection {
            Collection::Triggers => TRIGGER,
            Collection::Volumes => theme::ACCENT,
            _ => theme::AIR,
        };
        outline(overlay, workspace, &id, color, &SEEN_THROUGH);
    }
    let is_under = |point: DVec3| sim.water().sample_without_depth(point, Mode::StillWater).inside;
    let is_eye_dry = !is_under(eye);
    for solid in sim
        .world()
        .environment
        .solids
        .iter()
        .filter(|solid| is_eye_dry && solid.model.is_none() && solid.settings.shape.sculpture().is_none())
    {
        // The corners are tested, since the middle of a cave's roof may be in its pocket of air.
        let bounds = solid.shape.compute_aabb(&solid.pose);
        if bounds.extents().max_element() < MAX_SIZE && (is_under(bounds.mins) || is_under(bounds.maxs)) {
            let id = ObjectId::new(Collection::Solids, solid.id.clone());
            outline(overlay, workspace, &id, Color32::WHITE, &[(0.25, false)]);
        }
    }
}
