//! Lets the user grab a floating prop with the mouse, drag it and throw it.

use std::sync::Arc;

use egui::{PointerButton, Response};
use glam::DVec3;

use crate::geometry::Ray;
use crate::scene::{Collection, Command, ObjectId};
use crate::workspace::{PlayRequest, Request, Workspace, pick};

/// How far from the camera a prop is held, and where its origin is from the grip.
struct Grab {
    prop: Arc<str>,
    distance: f64,
    offset: DVec3,
}

#[derive(Default)]
pub struct PropGrabber(Option<Grab>);

impl PropGrabber {
    /// Grabs, drags, selects and lets go. Returns whether the pointer was on a prop.
    pub fn handle_pointer(&mut self, response: &Response, ray: Option<Ray>, workspace: &Workspace) -> bool {
        let (pressed, down, scroll) = response.ctx.input(|input| {
            (input.pointer.primary_pressed(), input.pointer.primary_down(), input.smooth_scroll_delta.y)
        });
        if pressed && response.contains_pointer() {
            self.0 = ray.and_then(|ray| grab_prop(&ray, workspace));
        }
        let Some(grab) = &mut self.0 else { return false };
        grab.distance = (grab.distance * (f64::from(scroll) / 400.0).exp()).clamp(1.0, 200.0);
        if response.clicked() {
            workspace.send(Request::select(ObjectId::new(Collection::Props, grab.prop.clone())));
        }
        if response.dragged_by(PointerButton::Primary)
            && let Some(ray) = ray
        {
            let target = ray.point_at(grab.distance) + grab.offset;
            workspace.send(PlayRequest::Command(Command::Grab { prop: grab.prop.clone(), target }));
        }
        if !down {
            self.0 = None;
            if workspace.sim().world().is_holding_prop() && !workspace.run().is_rewound() {
                workspace.send(PlayRequest::Command(Command::Release));
            }
        }
        true
    }
}

fn grab_prop(ray: &Ray, workspace: &Workspace) -> Option<Grab> {
    let picked =
        pick::non_water(workspace.sim(), ray).filter(|picked| picked.object.collection == Collection::Props)?;
    let origin = workspace.sim().world().prop(picked.object.name.clone())?.motion.pose.translation;
    Some(Grab { prop: picked.object.name, distance: picked.distance, offset: origin - picked.point })
}
