//! The view: composing each frame, and what the pointer does in it.

use std::sync::Arc;

use egui::{Align2, CentralPanel, Color32, Context, PointerButton, Pos2, Rect, Response, RichText, Sense, Stroke, Ui};
use glam::{DVec2, DVec3};

use super::actions::{Action, Devices, Press, key_movement, mouse_turn};
use super::free_camera::{FreeCamera, vector};
use super::ghost_camera::GhostCamera;
use super::gizmo::{Manipulator, Tool};
use super::menus::{item, menu};
use super::{Panel, add, handles, hud, objects, overlay, theme};
use crate::geometry::{Ray, heading_vector, level, lift};
use crate::property::{Edit, Path};
use crate::render::{Camera, FollowCamera, Frame, Splash, Viewport};
use crate::scene::{Collection, Command, ObjectId};
use crate::sim::Event;
use crate::water::BodyKind;
use crate::workspace::{Picked, Sketch, Workspace};

/// A prop that the pointer holds: how far from the camera, and where its origin is from the grip.
struct Hold {
    prop: Arc<str>,
    distance: f64,
    offset: DVec3,
}

#[derive(Default)]
pub struct View {
    area: Option<Rect>,
    camera: Camera,
    follow: FollowCamera,
    pub ghost_camera: GhostCamera,
    /// The editor's camera, in Build mode.
    free: Option<FreeCamera>,
    manipulator: Manipulator,
    /// The river point that has the gizmo.
    point: Option<Path>,
    sketch: Option<Sketch>,
    hold: Option<Hold>,
    /// The left button went down on something that is not the camera's to drag.
    is_drag_taken: bool,
    /// The pointer's ray, while it is over the view.
    ray: Option<Ray>,
    /// What was right-clicked.
    menu_target: Option<Picked>,
    dragged_look: DVec2,
    spawn_point: DVec3,
    clock: f64,
}

pub fn ray_at(context: &Context, camera: &Camera, pointer: Pos2) -> Ray {
    camera.ray_through(vector(pointer.to_vec2() * context.pixels_per_point()))
}

impl View {
    pub fn is_building(&self) -> bool {
        self.free.is_some()
    }

    pub fn set_building(&mut self, building: bool) {
        self.free = building.then(|| self.free.unwrap_or_else(|| FreeCamera::above(&self.camera)));
        self.sketch.take_if(|_| !building);
    }

    pub fn begin_sketch(&mut self, kind: BodyKind) {
        self.set_building(true);
        self.sketch = Some(Sketch { kind, points: Vec::new() });
    }

    pub fn frame_selection(&mut self, workspace: &Workspace) {
        if let Some(bounds) = workspace.selection.as_ref().and_then(|id| workspace.bounds_of(id)) {
            self.free.get_or_insert_with(|| FreeCamera::above(&self.camera)).frame(&bounds);
        }
    }

    /// Where a new object goes: in the middle of the editor's view, or ahead of the character.
    pub fn spawn_point(&self) -> DVec3 {
        self.spawn_point
    }

    /// How far a drag with the right button has turned the character's view.
    pub fn take_turn(&mut self, workspace: &Workspace) -> DVec2 {
        mouse_turn(std::mem::take(&mut self.dragged_look) * 2.0, &workspace.scene().controls)
    }

    pub fn drop_character(&self, workspace: &mut Workspace) {
        if let Some(picked) = self.ray.and_then(|ray| workspace.pick_surface(&ray, 2000.0)) {
            workspace.drop_character(picked.point);
        }
    }

    /// Handles the keys of Build mode and of drawing. Returns whether `press` was one.
    pub fn takes_key(&mut self, press: &Press, workspace: &mut Workspace) -> bool {
        match (press.name.as_str(), &mut self.sketch, self.free.is_some()) {
            ("Enter" | "KpEnter", Some(_), _) => self.finish_sketch(workspace),
            ("Backspace", Some(sketch), _) => drop(sketch.points.pop()),
            ("Escape", Some(_), _) => self.sketch = None,
            ("Key1", _, true) => self.manipulator.tool = Tool::Move,
            ("Key2", _, true) => self.manipulator.tool = Tool::Rotate,
            ("Key3", _, true) => self.manipulator.tool = Tool::Scale,
            ("F", _, true) => self.frame_selection(workspace),
            ("Delete", None, _) if !press.repeat => match (self.point.take(), workspace.selection.clone()) {
                (Some(point), _) => drop(workspace.edit(vec![Edit::delete(point)])),
                (None, selection) => selection.iter().for_each(|id| workspace.delete(id)),
            },
            _ => return false,
        }
        true
    }

    fn finish_sketch(&mut self, workspace: &mut Workspace) {
        self.sketch.take_if(|sketch| sketch.is_complete() && workspace.add_sketch(sketch));
    }

    /// The frame to draw in `area`, and the events since the last one.
    pub fn compose(
        &mut self,
        context: &Context,
        area: Rect,
        workspace: &mut Workspace,
        keys: Option<&Devices>,
        playing: bool,
        seconds: f64,
    ) -> (Frame, Vec<Event>) {
        let (events, simulated) = workspace.playback.take_news();
        let mut frame = Frame {
            splashes: events.iter().filter_map(Splash::of).collect(),
            seconds: simulated,
            ghost_seconds: seconds,
            ..Frame::of(workspace.sim(), workspace.tick_fraction())
        };
        let pixels = area * context.pixels_per_point();
        let [left, top, width, height] =
            [pixels.left(), pixels.top(), pixels.width(), pixels.height()].map(|length| length.round() as u32);
        frame.camera.viewport = Viewport { left, top, width: width.max(1), height: height.max(1) };
        self.follow.aim(&mut frame, workspace.sim().scene(), workspace.look(), seconds);
        let is_dragging = workspace.is_in_gesture() && context.input(|input| input.pointer.primary_down());
        self.ghost_camera.aim(
            &mut frame,
            workspace,
            !playing && Panel::GhostCamera.is_open(workspace),
            is_dragging,
            seconds,
        );
        if let Some(free) = &mut self.free {
            if let Some(devices) = keys.filter(|devices| !devices.command_held) {
                let is_down = |action: Action| f64::from(action.is_down(devices, &workspace.preferences, false));
                let along = key_movement(devices, &workspace.preferences, false);
                let motion = lift(along, is_down(Action::Jump) - is_down(Action::Crouch))
                    * (1.0 + 2.0 * is_down(Action::Sprint));
                free.fly(motion, &self.camera, seconds.min(0.2));
            }
            (frame.camera.position, frame.camera.look) = (free.position(), free.look);
            frame.character.iter_mut().for_each(|figure| figure.hidden = false);
        }
        (self.area, self.camera, self.clock) = (Some(area), frame.camera, self.clock + seconds);
        self.find_spawn_point(workspace);

        let center = self.free.map_or_else(|| workspace.character_place(), |_| level(self.spawn_point));
        workspace.lab.audit_center = Panel::Audit.is_open(workspace).then_some(center);
        overlay::audit(context, area, &mut frame, workspace);
        overlay::ghosts(context, area, &mut frame, workspace, self.clock);
        if Panel::Forces.is_open(workspace) {
            overlay::forces(&mut frame, workspace);
        }
        frame.overlay.selection = overlay::selection(workspace);
        (frame, events)
    }

    fn find_spawn_point(&mut self, workspace: &Workspace) {
        let camera = &self.camera;
        let (ray, fallback) = match (self.free, workspace.sim().player()) {
            (None, Some(player)) => {
                let ahead = player.character.position + lift(heading_vector(camera.look.x) * 5.0, 0.0);
                (Ray::new(ahead + DVec3::Y * 4.0, DVec3::NEG_Y), ahead)
            }
            (free, _) => {
                (Ray::new(camera.position, -camera.axes().z_axis), free.map_or(DVec3::ZERO, |free| free.focus))
            }
        };
        self.spawn_point = workspace.pick_surface(&ray, 400.0).map_or(fallback, |picked| picked.point);
    }

    /// Follows the pointer. Returns whether the view was clicked to start playing.
    pub fn interact(&mut self, context: &Context, workspace: &mut Workspace, camera: &Camera) -> bool {
        let panel = CentralPanel::default().frame(egui::Frame::NONE).show(context, |ui| {
            let response = ui.interact(ui.max_rect(), egui::Id::new("view"), Sense::click_and_drag());
            let pointer = response.hover_pos().or(response.interact_pointer_pos());
            self.ray = pointer.map(|pointer| ray_at(context, camera, pointer));
            if let Some(ray) = self.ray.filter(|_| Panel::Probe.is_open(workspace) && !response.dragged()) {
                workspace
                    .pick_surface(&ray, 500.0)
                    .into_iter()
                    .for_each(|picked| overlay::probe(context, workspace, picked.point - DVec3::Y * 0.02));
            }
            self.context_menu(&response, workspace);
            if self.is_building() {
                self.build(ui, &response, workspace, camera);
                return false;
            }
            self.play(&response, workspace)
        });
        panel.inner
    }

    fn context_menu(&mut self, response: &Response, workspace: &mut Workspace) {
        if response.secondary_clicked() {
            self.menu_target = self.ray.and_then(|ray| workspace.pick(&ray));
        }
        let Some(target) = &self.menu_target else { return };
        response.context_menu(|ui| {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
            if item(ui, &format!("Select {}", objects::title(&target.object)), "", true) {
                workspace.selection = Some(target.object.clone());
            }
            if item(ui, "Drop the character here", &Action::Drop.key(&workspace.preferences), true) {
                workspace.drop_character(target.point);
            }
            menu(ui, "Add here", |ui| add::items(ui, workspace, target.point));
        });
    }

    fn play(&mut self, response: &Response, workspace: &mut Workspace) -> bool {
        if response.dragged_by(PointerButton::Secondary) {
            self.dragged_look += vector(response.drag_delta());
            self.ghost_camera.dismiss();
        }
        let (pressed, down, scroll) = response.ctx.input(|input| {
            (input.pointer.primary_pressed(), input.pointer.primary_down(), input.smooth_scroll_delta.y)
        });
        if pressed && response.contains_pointer() {
            let picked = self
                .ray
                .and_then(|ray| workspace.pick_firm(&ray))
                .filter(|picked| picked.object.collection == Collection::Props);
            self.hold = picked.and_then(|picked| {
                let origin = workspace.sim().body_of(&*workspace.sim().prop(&picked.object.name)?).translation();
                Some(Hold { prop: picked.object.name, distance: picked.distance, offset: origin - picked.point })
            });
        }
        let Some(hold) = &mut self.hold else { return response.clicked() };
        hold.distance = (hold.distance * (f64::from(scroll) / 400.0).exp()).clamp(1.0, 200.0);
        if response.clicked() {
            workspace.selection = Some(ObjectId::new(Collection::Props, hold.prop.clone()));
        }
        if let Some(ray) = self.ray.filter(|_| response.dragged_by(PointerButton::Primary)) {
            workspace
                .command(Command::Grab { prop: hold.prop.clone(), target: ray.point_at(hold.distance) + hold.offset });
        }
        if self.hold.take_if(|_| !down).is_some() && workspace.sim().is_holding_prop() && !workspace.run().is_rewound()
        {
            workspace.command(Command::Release);
        }
        false
    }

    fn build(&mut self, ui: &Ui, response: &Response, workspace: &mut Workspace, camera: &Camera) {
        let selection = workspace.selection.clone().filter(|_| self.sketch.is_none());
        self.point.take_if(|point| !selection.as_ref().is_some_and(|id| point.starts_with(&id.path())));
        let mut has_gizmo = false;
        if let Some(id) = &selection {
            if id.collection == Collection::Water {
                handles::show(ui, workspace, camera, &id.name, &mut self.point, self.manipulator.snaps);
            }
            has_gizmo = self.manipulator.show(ui, response, workspace, camera, id, self.point.as_ref());
        }
        if ui.input(|input| input.pointer.primary_pressed()) {
            self.is_drag_taken = has_gizmo;
        }
        self.free.iter_mut().for_each(|free| free.steer(response, camera, !self.is_drag_taken));
        if self.sketch.is_some() {
            self.draw_sketch(ui, response, workspace, camera);
        } else if response.clicked() && !self.is_drag_taken {
            (workspace.selection, self.point) =
                (self.ray.and_then(|ray| workspace.pick(&ray)).map(|picked| picked.object), None);
        }
    }

    fn draw_sketch(&mut self, ui: &Ui, response: &Response, workspace: &mut Workspace, camera: &Camera) {
        let next = self.ray.and_then(|ray| workspace.pick_surface(&ray, 2000.0)).map(|picked| picked.point);
        let Some(sketch) = &mut self.sketch else { return };
        let shown = |point: &DVec3| hud::on_screen(ui.ctx(), camera, *point);
        let mut path: Vec<Pos2> = sketch.points.iter().chain(&next).filter_map(shown).collect();
        for at in &path {
            ui.painter().circle(*at, 5.0, theme::WARNING, Stroke::new(1.0_f32, Color32::BLACK));
        }
        path.extend(path.first().copied().filter(|_| sketch.kind != BodyKind::River));
        ui.painter().line(path, Stroke::new(2.0_f32, theme::WARNING));

        let is_near = |point: Option<&DVec3>| {
            point.and_then(shown).zip(response.hover_pos()).is_some_and(|(at, pointer)| at.distance(pointer) < 8.0)
        };
        if !response.clicked() {
        } else if is_near(sketch.points.last()) || is_near(sketch.points.first()) {
            self.finish_sketch(workspace);
        } else {
            sketch.points.extend(next);
        }
    }

    /// Build mode's tools, over the top of the view.
    pub fn toolbar(&mut self, context: &Context, area: Rect, workspace: &mut Workspace) {
        hud::card(context, "toolbar", area, Align2::LEFT_TOP, |ui| {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
            ui.horizontal(|ui| {
                for (tool, key) in [(Tool::Move, 1), (Tool::Rotate, 2), (Tool::Scale, 3)] {
                    ui.selectable_value(&mut self.manipulator.tool, tool, format!("{tool:?}"))
                        .on_hover_text(format!("Key {key}"));
                }
                ui.checkbox(&mut self.manipulator.snaps, "Snap")
                    .on_hover_text("To 0.25 m, 15° and 10%. Holding Ctrl does the opposite.");
                ui.separator();
                ui.label("Draw");
                for (label, kind) in add::SKETCHES {
                    if ui
                        .selectable_label(self.sketch.as_ref().is_some_and(|sketch| sketch.kind == kind), label)
                        .clicked()
                    {
                        self.begin_sketch(kind);
                    }
                }
                if self.sketch.as_ref().is_some_and(Sketch::is_complete) && ui.button("Finish").clicked() {
                    self.finish_sketch(workspace);
                }
            });
            let key = |action: Action| action.key(&workspace.preferences);
            let hint = match self.sketch {
                Some(_) => {
                    "Click the ground to add points. Enter finishes, Backspace takes one back, Esc cancels.".to_owned()
                }
                None => format!(
                    "Click selects, drag orbits, right drag looks, middle drag pans, wheel zooms.\nMovement keys fly, F frames, {} drops the character, {} plays.",
                    key(Action::Drop),
                    key(Action::Pointer)
                ),
            };
            ui.label(RichText::new(hint).small().color(if self.sketch.is_some() {
                theme::WARNING
            } else {
                theme::FAINT
            }));
        });
    }
}
