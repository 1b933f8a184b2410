//! The view: composing each frame, and what the pointer does in it.

mod build;
mod flow;
mod ghost_camera;
mod hand;
pub mod hud;
mod overlay;
mod rival;
pub mod screen;

use egui::{CentralPanel, Context, PointerButton, Rect, Response, Sense};
use glam::{DVec2, DVec3};

use self::build::Editor;
use self::ghost_camera::GhostCamera;
use self::hand::Hand;
use self::screen::{frame_of, ray_at, vector};
use super::input::actions::{Action, mouse_turn};
use super::layout::Panel;
use super::panels::{add_menu, objects};
use super::widgets::menu::{is_any_open, item, menu};
use crate::geometry::{Ray, at_height, heading_vector, horizontal};
use crate::platform::Devices;
use crate::render::{Camera, FollowCamera, Frame};
use crate::workspace::pick::Picked;
use crate::workspace::{BuildRequest, LabRequest, News, Request, Workspace, pick};

#[derive(Default)]
pub struct View {
    /// The mouse turns the view instead of moving the pointer.
    pub is_playing: bool,
    follow: FollowCamera,
    pub ghost_camera: GhostCamera,
    pub editor: Editor,
    hand: Hand,
    /// The button went down to close a menu, so its click must not capture the mouse.
    is_closing_menu: bool,
    /// The pointer's ray, while it is over the view.
    ray: Option<Ray>,
    /// What was right-clicked.
    menu_target: Option<Picked>,
    dragged_look: DVec2,
    spawn_point: DVec3,
    clock: f64,
}

impl View {
    /// Where a new object goes: in the middle of the editor's view, or ahead of the character.
    pub fn spawn_point(&self) -> DVec3 {
        self.spawn_point
    }

    /// How far a drag with the right button has turned the character's view.
    pub fn take_turn(&mut self, workspace: &Workspace) -> DVec2 {
        mouse_turn(std::mem::take(&mut self.dragged_look) * 2.0, &workspace.scene().controls)
    }

    pub fn drop_character(&self, workspace: &Workspace) {
        if let Some(picked) = self.ray.and_then(|ray| pick::surface(workspace.sim(), &ray, 2000.0)) {
            workspace.send(BuildRequest::DropCharacter { at: picked.point, for_good: self.editor.is_building() });
        }
    }

    /// The frame to draw in `area`.
    pub fn compose(
        &mut self,
        context: &Context,
        area: Rect,
        workspace: &Workspace,
        keys: Option<&Devices>,
        news: &News,
        seconds: f64,
    ) -> Frame {
        let mut frame = frame_of(context, area, workspace.playback(), news, seconds);
        rival::keep_to_path(&mut frame, workspace);
        self.follow.aim(
            &mut frame,
            workspace.sim().world(),
            workspace.comparison().camera(workspace.sim().scene()),
            workspace.playback().look(),
            seconds,
        );
        let is_dragging = workspace.document().is_in_gesture() && context.input(|input| input.pointer.primary_down());
        self.ghost_camera.aim(
            &mut frame,
            workspace,
            !self.is_playing && Panel::GhostCamera.is_open(workspace),
            is_dragging,
            seconds,
        );
        self.editor.aim(&mut frame, workspace, keys, seconds);
        self.clock += seconds;
        self.find_spawn_point(workspace, &frame.camera);

        let feet = workspace.sim().world().player().map_or(DVec3::ZERO, |player| player.character.position);
        let center = horizontal(if self.editor.is_building() { self.spawn_point } else { feet });
        workspace.send(LabRequest::AuditAround(Panel::Audit.is_open(workspace).then_some(center)));
        overlay::audit(context, area, &mut frame, workspace);
        overlay::ghosts(context, area, &mut frame, workspace, self.clock);
        rival::ghost(context, area, &mut frame, workspace);
        rival::fitted(context, area, &mut frame, workspace, self.clock);
        if Panel::Flow.is_open(workspace) {
            flow::show(context, area, &mut frame, workspace);
        }
        if Panel::Forces.is_open(workspace) {
            overlay::forces(&mut frame, workspace);
        }
        frame.overlay.selection = overlay::selection(workspace);
        frame
    }

    fn find_spawn_point(&mut self, workspace: &Workspace, camera: &Camera) {
        let (ray, fallback) = match (self.editor.focus(), workspace.sim().world().player()) {
            (None, Some(player)) => {
                let ahead = player.character.position + at_height(heading_vector(camera.look.x) * 5.0, 0.0);
                (Ray::new(ahead + DVec3::Y * 4.0, DVec3::NEG_Y), ahead)
            }
            (focus, _) => (Ray::new(camera.position, -camera.axes().z_axis), focus.unwrap_or_default()),
        };
        self.spawn_point = pick::surface(workspace.sim(), &ray, 400.0).map_or(fallback, |picked| picked.point);
    }

    /// Follows the pointer. A click on the view starts playing.
    pub fn interact(&mut self, context: &Context, workspace: &Workspace, camera: &Camera) {
        let panel = CentralPanel::default().frame(egui::Frame::NONE).show(context, |ui| {
            let response = ui.interact(ui.max_rect(), egui::Id::new("view"), Sense::click_and_drag());
            let pointer = response.hover_pos().or(response.interact_pointer_pos());
            self.ray = pointer.map(|pointer| ray_at(context, camera, pointer));
            if let Some(ray) = self.ray.filter(|_| Panel::Probe.is_open(workspace) && !response.dragged()) {
                pick::surface(workspace.sim(), &ray, 500.0)
                    .into_iter()
                    .for_each(|picked| overlay::probe(context, workspace, picked.point - DVec3::Y * 0.02));
            }
            self.context_menu(&response, workspace);
            if self.editor.is_building() {
                self.editor.interact(ui, &response, self.ray, workspace);
                return false;
            }
            self.play(&response, workspace)
        });
        self.is_playing |= panel.inner;
    }

    fn context_menu(&mut self, response: &Response, workspace: &Workspace) {
        if response.secondary_clicked() {
            self.menu_target = self.ray.and_then(|ray| pick::anything(workspace.sim(), &ray));
        }
        let Some(target) = &self.menu_target else { return };
        response.context_menu(|ui| {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
            if item(ui, &format!("Select {}", objects::title(&target.object)), "", true) {
                workspace.send(Request::Select(Some(target.object.clone())));
            }
            if item(ui, "Drop the character here", &Action::Drop.key(workspace.preferences()), true) {
                workspace.send(BuildRequest::DropCharacter { at: target.point, for_good: self.editor.is_building() });
            }
            menu(ui, "Add here", |ui| add_menu::items(ui, workspace, target.point));
        });
    }

    fn play(&mut self, response: &Response, workspace: &Workspace) -> bool {
        if response.dragged_by(PointerButton::Secondary) {
            self.dragged_look += vector(response.drag_delta());
            self.ghost_camera.dismiss();
        }
        let has_prop = self.hand.follow(response, self.ray, workspace);
        if response.ctx.input(|input| input.pointer.primary_pressed()) {
            self.is_closing_menu = is_any_open(&response.ctx);
        }
        response.clicked() && !has_prop && !self.is_closing_menu
    }
}
