//! The 3D viewport: composes each frame for the renderer, and handles the pointer in it.

mod build;
mod flow;
mod ghost_camera;
pub mod hud;
mod overlay;
mod path_ghosts;
mod prop_grabber;
pub mod screen;

use egui::{CentralPanel, Context, PointerButton, Pos2, Rect, Response, Sense};
use glam::{DVec2, DVec3};

use self::build::{Editor, outlines};
use self::ghost_camera::GhostCamera;
use self::prop_grabber::PropGrabber;
use self::screen::{frame_of, ray_at, vector};
use super::input::actions::{Action, Bindable, mouse_turn};
use super::input::{clipboard, selection_commands};
use super::layout::Panel;
use super::panels::{add_menu, objects};
use super::widgets::menu::{is_any_open, item, menu};
use crate::geometry::{Ray, at_height, heading_vector, horizontal};
use crate::platform::Devices;
use crate::render::{Camera, FollowCamera, Frame};
use crate::scene::ObjectId;
use crate::workspace::{BuildRequest, FrameEvents, LabRequest, Request, Workspace, pick};

#[derive(Default)]
pub struct SceneView {
    /// The mouse turns the view instead of moving the pointer.
    pub is_playing: bool,
    follow: FollowCamera,
    pub ghost_camera: GhostCamera,
    pub editor: Editor,
    prop_grabber: PropGrabber,
    /// The button went down to close a menu, so its click must not capture the mouse.
    is_closing_menu: bool,
    /// The pointer while it is over the view, and the view's area.
    pointer: Option<(Pos2, Rect)>,
    /// The place that was right-clicked, and what is there.
    menu_target: Option<(DVec3, Option<ObjectId>)>,
    /// How far the right button has been dragged since the last frame, in points.
    dragged_look: DVec2,
    spawn_point: DVec3,
    /// Real seconds, by which ghosts loop even while the game is paused.
    clock: f64,
}

impl SceneView {
    /// Where a new object goes: in the middle of the editor's view, or ahead of the character.
    pub fn spawn_point(&self) -> DVec3 {
        self.spawn_point
    }

    /// How far a drag with the right button has turned the character's view.
    pub fn take_turn(&mut self, workspace: &Workspace) -> DVec2 {
        mouse_turn(std::mem::take(&mut self.dragged_look) * 2.0, &workspace.scene().controls)
    }

    fn place_under_pointer(&self, context: &Context, workspace: &Workspace) -> Option<DVec3> {
        self.pointer.and_then(|(at, area)| self.editor.place_at(context, area, workspace, at))
    }

    pub fn drop_character(&self, context: &Context, workspace: &Workspace) {
        if let Some(at) = self.place_under_pointer(context, workspace) {
            workspace.send(BuildRequest::DropCharacter { at, moves_start: self.editor.is_building() });
        }
    }

    /// Builds the frame to draw in `area`, with its camera, ghosts and overlays.
    pub fn compose_frame(
        &mut self,
        context: &Context,
        area: Rect,
        workspace: &Workspace,
        keys: Option<&Devices>,
        frame_events: &FrameEvents,
        seconds: f64,
    ) -> Frame {
        let mut frame = frame_of(context, area, workspace.playback(), frame_events, seconds);
        path_ghosts::keep_to_path(&mut frame, workspace);
        self.follow.aim(
            &mut frame,
            workspace.sim().world(),
            &workspace.sim().scene().camera,
            workspace.playback().look(),
            seconds,
        );
        self.ghost_camera.aim(
            &mut frame,
            workspace,
            !self.is_playing && Panel::GhostCamera.is_open(workspace),
            seconds,
        );
        self.editor.aim(&mut frame, workspace, keys, seconds);
        self.clock += seconds;
        self.find_spawn_point(context, area, workspace, &frame.camera);

        let feet = workspace.sim().world().player().map_or(DVec3::ZERO, |player| player.character.position);
        let center = horizontal(if self.editor.is_building() { self.spawn_point } else { feet });
        workspace.send(LabRequest::AuditAround(Panel::Audit.is_open(workspace).then_some(center)));
        overlay::audit(&mut frame, workspace);
        if self.editor.is_building() || Panel::Audit.is_open(workspace) {
            outlines::collider(&mut frame);
        }
        overlay::ghosts(context, area, &mut frame, workspace, self.clock);
        path_ghosts::add_race_ghost(context, area, &mut frame, workspace);
        path_ghosts::add_fit_ghosts(context, area, &mut frame, workspace, self.clock);
        if Panel::Flow.is_open(workspace) {
            flow::show(&mut frame, workspace);
        }
        if Panel::Forces.is_open(workspace) {
            overlay::forces(&mut frame, workspace);
        }
        if !self.is_playing {
            frame.overlay.selection = overlay::selection(workspace);
            outlines::several_selected(&mut frame.overlay, workspace);
        }
        frame
    }

    /// Shows the keys to the colours of the overlays that are on.
    pub fn show_legends(context: &Context, area: Rect, workspace: &Workspace) {
        if Panel::Audit.is_open(workspace) {
            overlay::audit_legend(context, area, workspace);
        }
        if Panel::Flow.is_open(workspace) {
            flow::legend(context, area, workspace);
        }
    }

    fn find_spawn_point(&mut self, context: &Context, area: Rect, workspace: &Workspace, camera: &Camera) {
        let in_the_game = || {
            let (ray, fallback) = match workspace.sim().world().player() {
                Some(player) => {
                    let ahead = player.character.position + at_height(heading_vector(camera.look.x) * 5.0, 0.0);
                    (Ray::new(ahead + DVec3::Y * 4.0, DVec3::NEG_Y), ahead)
                }
                None => (Ray::new(camera.position, -camera.axes().z_axis), DVec3::ZERO),
            };
            pick::surface(workspace.sim(), &ray, 400.0).map_or(fallback, |picked| picked.point)
        };
        self.spawn_point = self.editor.place_in_middle(context, area, workspace).unwrap_or_else(in_the_game);
    }

    /// Follows the pointer. A click on the view starts playing.
    pub fn interact(&mut self, context: &Context, workspace: &Workspace, camera: &Camera) {
        let panel = CentralPanel::default().frame(egui::Frame::NONE).show(context, |ui| {
            let response = ui.interact(ui.max_rect(), egui::Id::new("view"), Sense::click_and_drag());
            let pointer = response.hover_pos().or(response.interact_pointer_pos());
            self.pointer = pointer.map(|pointer| (pointer, response.rect));
            if Panel::Probe.is_open(workspace)
                && !response.dragged()
                && let Some(place) = self.place_under_pointer(context, workspace)
            {
                overlay::probe(context, workspace, place - DVec3::Y * 0.02);
            }
            self.context_menu(&response, workspace);
            if self.editor.is_building() {
                self.editor.interact(ui, &response, workspace);
                return false;
            }
            self.handle_game_pointer(&response, pointer.map(|pointer| ray_at(context, camera, pointer)), workspace)
        });
        self.is_playing |= panel.inner;
    }

    fn context_menu(&mut self, response: &Response, workspace: &Workspace) {
        if response.secondary_clicked() {
            let object = self.pointer.and_then(|(at, area)| self.editor.object_at(&response.ctx, area, workspace, at));
            self.menu_target = self.place_under_pointer(&response.ctx, workspace).map(|place| (place, object));
        }
        let Some((place, object)) = &self.menu_target else { return };
        response.context_menu(|ui| {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
            let unselected = object.as_ref().filter(|id| !workspace.selection().contains(id));
            if let Some(id) = unselected
                && item(ui, &format!("Select {}", objects::title(id)), "", true)
            {
                workspace.send(Request::select(id.clone()));
            }
            if item(ui, "Drop the character here", &Action::Drop.key(workspace.preferences()), true) {
                workspace.send(BuildRequest::DropCharacter { at: *place, moves_start: self.editor.is_building() });
            }
            menu(ui, "Add here", |ui| add_menu::items(ui, workspace, *place));
            if item(ui, "Paste here", "", true) {
                clipboard::paste(ui.ctx(), Some(*place));
            }
            if object.is_some() && unselected.is_none() {
                ui.separator();
                selection_commands::items(ui, workspace);
            }
        });
    }

    /// Handles the pointer outside Build mode. Returns whether a click asks to capture the mouse.
    fn handle_game_pointer(&mut self, response: &Response, ray: Option<Ray>, workspace: &Workspace) -> bool {
        if response.dragged_by(PointerButton::Secondary) {
            self.dragged_look += vector(response.drag_delta());
            self.ghost_camera.dismiss();
        }
        let has_prop = self.prop_grabber.handle_pointer(response, ray, workspace);
        if response.ctx.input(|input| input.pointer.primary_pressed()) {
            self.is_closing_menu = is_any_open(&response.ctx);
        }
        response.clicked() && !has_prop && !self.is_closing_menu
    }
}
