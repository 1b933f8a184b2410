//! The level editor's lines for what has no shape: the paths of solids and swimmers, and the link from a trigger or a
//! swimmer to each object that its steps change.

use std::collections::BTreeSet;

use egui::{Color32, Painter, Stroke};
use glam::DVec3;

use super::outlines::TRIGGER;
use super::projection::Projection;
use crate::geometry::Repeat;
use crate::property::{Field, Rule};
use crate::scene::{Collection, ObjectId, Scene};
use crate::workspace::{Workspace, pick};

pub const PATH: Color32 = Color32::from_rgb(255, 225, 90);

/// The lines of a selected object are drawn stronger than the rest.
pub fn draw(painter: &Painter, workspace: &Workspace, projection: &Projection) {
    let scene = workspace.scene();
    let line = |from: DVec3, to: DVec3, color: Color32, is_selected: bool| {
        let stroke =
            if is_selected { Stroke::new(2.0_f32, color) } else { Stroke::new(1.0_f32, color.gamma_multiply(0.6)) };
        if let Some(ends) = projection.segment_on_screen(from, to) {
            painter.line_segment(ends, stroke);
        }
    };
    let moving =
        workspace.sim().world().moving_solids().map(|it| ObjectId::new(Collection::Solids, it.solid.id.clone()));
    let swimmers = workspace.selection().iter().filter(|id| id.collection == Collection::Swimmers).cloned();
    for id in moving.chain(swimmers) {
        for pair in route(scene, &id).windows(2) {
            line(pair[0], pair[1], PATH, workspace.selection().contains(&id));
        }
    }
    for (path, steps) in scene.step_lists() {
        let Some((owner, _)) = ObjectId::split(&path) else { continue };
        let Some(from) = pick::bounds_of(workspace.sim(), &owner).map(|bounds| bounds.center()) else { continue };
        let mut changed = BTreeSet::new();
        for command in steps.entries().iter().flat_map(|entry| &entry.commands) {
            changed.extend(command.edits().iter().filter_map(|edit| Some(ObjectId::split(&edit.path)?.0)));
            changed.extend(command.subject());
        }
        for id in changed {
            let Some(to) = place_of(workspace, &id) else { continue };
            line(from, to, TRIGGER, workspace.selection().contains(&owner) || workspace.selection().contains(&id));
            if let Some(at) = projection.on_screen(to) {
                painter.circle_filled(at, 3.5, TRIGGER);
            }
        }
    }
}

/// Where a link to the object ends: in its middle, on water's surface, or where a disabled one would be.
fn place_of(workspace: &Workspace, id: &ObjectId) -> Option<DVec3> {
    let Some(bounds) = pick::bounds_of(workspace.sim(), id) else { return start_of(workspace.scene(), id) };
    Some(if id.collection == Collection::Water { bounds.center().with_y(bounds.maxs.y) } else { bounds.center() })
}

fn start_of(scene: &Scene, id: &ObjectId) -> Option<DVec3> {
    DVec3::from_value(&scene.value(&id.path().join("position")).ok()?, &Rule::ANY).ok()
}

/// The points that a solid or a swimmer passes, from its start until its way repeats.
pub fn route(scene: &Scene, id: &ObjectId) -> Vec<DVec3> {
    let Some((_, points)) = scene.waypoints(id) else { return Vec::new() };
    let mut route: Vec<DVec3> = start_of(scene, id).into_iter().chain(points.iter().copied()).collect();
    if id.collection == Collection::Swimmers {
        route.extend(points.first().filter(|_| scene.swimmers.find(&id.name).is_some_and(|swimmer| swimmer.loops)));
    } else if scene.solids.find(&id.name).and_then(|it| it.motion.as_ref()).is_some_and(|it| it.repeat == Repeat::Loop)
    {
        route.push(route[0]);
    }
    route
}
