//! Build mode: its camera, its tools, and drawing water.

mod free_camera;
mod gizmo;
mod handles;

use egui::{Align2, Color32, Context, Pos2, Rect, Response, RichText, Stroke, Ui};
use glam::DVec3;

use self::free_camera::FreeCamera;
use self::gizmo::{Manipulator, Tool};
use super::screen::on_screen;
use crate::geometry::{Ray, at_height};
use crate::platform::{Devices, Press};
use crate::property::{Edit, Path};
use crate::render::{Camera, Frame};
use crate::scene::Collection;
use crate::ui::input::actions::{Action, key_movement};
use crate::ui::panels::add_menu;
use crate::ui::widgets::{cards, theme};
use crate::water::BodyKind;
use crate::workspace::{BuildRequest, EditRequest, Receipt, Request, Sketch, Workspace, pick};

#[derive(Default)]
pub struct Editor {
    /// What the view was last drawn with.
    camera: Camera,
    /// `None` outside Build mode.
    free: Option<FreeCamera>,
    manipulator: Manipulator,
    /// The river point that has the gizmo.
    point: Option<Path>,
    sketch: Option<Sketch>,
    /// The sketch stays until the scene has taken it, so that one which is refused can be mended.
    sent_sketch: Option<Receipt>,
    /// The left button went down on something that is not the camera's to drag.
    is_drag_taken: bool,
}

impl Editor {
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
        if let Some(bounds) = workspace.selection().and_then(|id| pick::bounds_of(workspace.sim(), id)) {
            self.free.get_or_insert_with(|| FreeCamera::above(&self.camera)).frame(&bounds);
        }
    }

    /// Handles the keys of Build mode and of drawing. Returns whether `press` was one.
    pub fn takes_key(&mut self, press: &Press, workspace: &Workspace) -> bool {
        match (press.name.as_str(), &mut self.sketch, self.free.is_some()) {
            ("Enter" | "KpEnter", Some(_), _) => self.finish_sketch(workspace),
            ("Backspace", Some(sketch), _) => drop(sketch.points.pop()),
            ("Escape", Some(_), _) => self.sketch = None,
            ("Key1", _, true) => self.manipulator.tool = Tool::Move,
            ("Key2", _, true) => self.manipulator.tool = Tool::Rotate,
            ("Key3", _, true) => self.manipulator.tool = Tool::Scale,
            ("F", _, true) => self.frame_selection(workspace),
            ("Delete", None, _) if !press.repeat => match (self.point.take(), workspace.selection().cloned()) {
                (Some(point), _) => workspace.send(EditRequest::Edit(vec![Edit::delete(point)])),
                (None, selection) => selection.iter().for_each(|id| workspace.send(BuildRequest::Delete(id.clone()))),
            },
            _ => return false,
        }
        true
    }

    fn finish_sketch(&mut self, workspace: &Workspace) {
        self.sent_sketch = self
            .sketch
            .clone()
            .filter(Sketch::is_complete)
            .map(|sketch| workspace.ask(BuildRequest::AddSketch(sketch)));
    }

    /// Flies the camera by `keys`, and gives `frame` its view. Outside Build mode it only notes the game's.
    pub fn aim(&mut self, frame: &mut Frame, workspace: &Workspace, keys: Option<&Devices>, seconds: f64) {
        if let Some(free) = &mut self.free {
            if let Some(devices) = keys.filter(|devices| !devices.command_held) {
                let is_down = |action: Action| f64::from(action.is_down(devices, workspace.preferences(), false));
                let along = key_movement(devices, workspace.preferences(), false);
                let motion = at_height(along, is_down(Action::Jump) - is_down(Action::Crouch))
                    * (1.0 + 2.0 * is_down(Action::Sprint));
                free.fly(motion, &self.camera, seconds.min(0.2));
            }
            (frame.camera.position, frame.camera.look) = (free.position(), free.look);
            frame.character.iter_mut().for_each(|figure| figure.opacity = 1.0);
        }
        self.camera = frame.camera;
    }

    /// What the camera orbits, in Build mode.
    pub fn focus(&self) -> Option<DVec3> {
        self.free.map(|free| free.focus)
    }

    pub fn interact(&mut self, ui: &Ui, response: &Response, ray: Option<Ray>, workspace: &Workspace) {
        if self.sent_sketch.take_if(|receipt| receipt.has_worked() == Some(true)).is_some() {
            self.sketch = None;
        }
        let camera = self.camera;
        let selection = workspace.selection().cloned().filter(|_| self.sketch.is_none());
        self.point.take_if(|point| !selection.as_ref().is_some_and(|id| point.starts_with(&id.path())));
        let mut has_gizmo = false;
        if let Some(id) = &selection {
            if id.collection == Collection::Water {
                handles::show(ui, workspace, &camera, &id.name, &mut self.point, self.manipulator.snaps);
            }
            has_gizmo = self.manipulator.show(ui, response, workspace, &camera, id, self.point.as_ref());
        }
        if ui.input(|input| input.pointer.primary_pressed()) {
            self.is_drag_taken = has_gizmo;
        }
        self.free.iter_mut().for_each(|free| free.steer(response, &camera, !self.is_drag_taken));
        if self.sketch.is_some() {
            self.draw_sketch(ui, response, ray, workspace);
        } else if response.clicked() && !self.is_drag_taken {
            workspace.send(Request::Select(
                ray.and_then(|ray| pick::anything(workspace.sim(), &ray)).map(|picked| picked.object),
            ));
            self.point = None;
        }
    }

    fn draw_sketch(&mut self, ui: &Ui, response: &Response, ray: Option<Ray>, workspace: &Workspace) {
        let next = ray.and_then(|ray| pick::surface(workspace.sim(), &ray, 2000.0)).map(|picked| picked.point);
        let Some(sketch) = &mut self.sketch else { return };
        let shown = |point: &DVec3| on_screen(ui.ctx(), &self.camera, *point);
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
            return;
        }
        if is_near(sketch.points.last()) || is_near(sketch.points.first()) {
            self.finish_sketch(workspace);
        } else {
            sketch.points.extend(next);
        }
    }

    /// Build mode's tools, over the top of the view.
    pub fn toolbar(&mut self, context: &Context, area: Rect, workspace: &Workspace) {
        cards::card(context, "toolbar", area, Align2::LEFT_TOP, |ui| {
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
                for (label, kind) in add_menu::SKETCHES {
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
            let key = |action: Action| action.key(workspace.preferences());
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
