//! Build mode, which is the level editor in the 3D view. `Editor` owns its camera and its tools, and routes the mouse
//! and the keys to them.

mod edges;
mod free_camera;
mod gizmo;
mod handles;
mod links;
mod ortho;
pub mod outlines;
mod projection;
mod ruler;
mod selecting;
mod silhouette;
mod sketching;
mod toolbar;
mod tools;
mod waypoints;
mod wireframe;

use egui::{Context, Pos2, Rect, Response, Ui};
use glam::DVec3;

use self::edges::EdgeHandles;
use self::free_camera::FreeCamera;
use self::gizmo::Manipulator;
use self::projection::{OrthoDirection, Projection};
use self::ruler::Ruler;
use self::sketching::Sketching;
use self::toolbar::{TOOLS, Toolbar, ToolbarChoice, VIEWS};
use self::tools::{Tool, Tools, snapped};
use crate::character::Button;
use crate::geometry::at_height;
use crate::platform::{Devices, Press};
use crate::property::{Edit, Path};
use crate::render::{Camera, Frame};
use crate::scene::{Collection, ObjectId};
use crate::ui::input::actions::{Bindable, key_movement};
use crate::water::BodyKind;
use crate::workspace::{EditRequest, Placement, Request, SelectMode, Workspace};

/// What the left mouse button's drag acts on. It is decided as the button goes down.
#[derive(Clone, Copy, Default, PartialEq)]
enum DragOwner {
    #[default]
    Camera,
    Gizmo,
    /// This point of the view, from which a box or the ruler is drawn.
    View(Pos2),
}

#[derive(Default)]
pub struct Editor {
    /// The camera that the view was last drawn with.
    camera: Camera,
    /// The editor's own camera, or `None` outside Build mode.
    free_camera: Option<FreeCamera>,
    tools: Tools,
    manipulator: Manipulator,
    edges: EdgeHandles,
    ruler: Ruler,
    /// The point of a river, a path or a rope that has the gizmo.
    point: Option<Path>,
    sketching: Option<Sketching>,
    drag_owner: DragOwner,
}

fn placement(workspace: &Workspace) -> Option<Placement> {
    Placement::of(workspace.scene(), workspace.sim(), workspace.selection().iter())
}

impl Editor {
    pub fn is_building(&self) -> bool {
        self.free_camera.is_some()
    }

    /// Whether an orthographic view covers the rendered picture.
    pub fn is_orthographic(&self) -> bool {
        self.facing().is_some()
    }

    fn facing(&self) -> Option<OrthoDirection> {
        self.free_camera?.facing
    }

    pub fn set_building(&mut self, building: bool) {
        if building {
            self.free_camera.get_or_insert_with(|| FreeCamera::at(&self.camera));
        } else {
            self.free_camera = None;
            self.sketching = None;
        }
    }

    pub fn begin_sketch(&mut self, kind: BodyKind) {
        self.set_building(true);
        // Water cannot be drawn from the front or the side.
        if let Some(free_camera) = &mut self.free_camera
            && free_camera.facing.is_some()
        {
            free_camera.facing = Some(OrthoDirection::Top);
        }
        self.sketching = Some(Sketching::new(kind));
    }

    pub fn frame_selection(&mut self, workspace: &Workspace) {
        if let Some(placement) = placement(workspace) {
            self.free_camera.get_or_insert_with(|| FreeCamera::at(&self.camera)).frame_bounds(&placement.bounds);
        }
    }

    /// Cancels a drawing of water, or else puts the ruler away, or else clears the selection.
    pub fn handle_escape(&mut self, workspace: &Workspace) {
        if !self.is_building() || self.sketching.take().is_some() {
            return;
        }
        if self.tools.tool == Tool::Ruler {
            self.choose(ToolbarChoice::Tool(Tool::Move), workspace);
        } else {
            workspace.send(Request::Select(SelectMode::Replace, Vec::new()));
        }
    }

    /// Handles the keys of Build mode and of drawing. Returns whether `press` was one.
    pub fn handle_key(&mut self, press: &Press, workspace: &Workspace) -> bool {
        let name = press.name.as_str();
        let tool = TOOLS.iter().find(|(_, key)| *key == name).map(|(tool, _)| ToolbarChoice::Tool(*tool));
        let view = VIEWS.iter().find(|(_, keys)| keys.contains(&name)).map(|(facing, _)| ToolbarChoice::View(*facing));
        match (name, tool.or(view), &mut self.sketching) {
            _ if self.free_camera.is_none() => return false,
            (_, Some(choice), _) => self.choose(choice, workspace),
            ("Enter" | "KpEnter", _, Some(sketching)) => sketching.finish(workspace),
            ("Backspace" | "Delete", _, Some(sketching)) => {
                sketching.sketch.points.pop();
            }
            ("F", ..) => self.frame_selection(workspace),
            ("Delete", ..) if self.point.as_ref().is_some_and(waypoints::is_removable) => {
                workspace.send(EditRequest::Edit(self.point.take().map(Edit::delete).into_iter().collect()));
            }
            _ => return false,
        }
        true
    }

    fn choose(&mut self, choice: ToolbarChoice, workspace: &Workspace) {
        match choice {
            ToolbarChoice::Tool(tool) => {
                self.tools.tool = tool;
                self.ruler = Ruler::default();
                self.sketching = None;
            }
            ToolbarChoice::View(facing) => {
                if let Some(free_camera) = &mut self.free_camera {
                    free_camera.facing = facing;
                }
            }
            ToolbarChoice::Draw(kind) => self.begin_sketch(kind),
            ToolbarChoice::FinishDrawing => {
                if let Some(sketching) = &mut self.sketching {
                    sketching.finish(workspace);
                }
            }
        }
    }

    /// Flies the camera by `keys`, and gives `frame` its view. Outside Build mode it only notes the game's.
    pub fn aim(&mut self, frame: &mut Frame, workspace: &Workspace, keys: Option<&Devices>, seconds: f64) {
        if let Some(free_camera) = &mut self.free_camera {
            if let Some(devices) = keys.filter(|devices| !devices.command_held) {
                let is_down = |button: Button| f64::from(button.is_held(devices, workspace.preferences(), false));
                let along = key_movement(devices, workspace.preferences(), false);
                let motion = at_height(along, is_down(Button::Jump) - is_down(Button::Crouch))
                    * (1.0 + 2.0 * is_down(Button::Sprint));
                free_camera.fly(motion, &self.camera, seconds.min(0.2));
            }
            if free_camera.facing.is_some()
                && let Some(placement) = placement(workspace)
            {
                free_camera.move_plane_to(placement.bounds.center());
            }
            frame.camera.position = free_camera.position();
            frame.camera.look = free_camera.look;
            frame.camera.cut_distance = 0.0;
            if let Some(figure) = &mut frame.character {
                figure.opacity = 1.0;
            }
            outlines::hide_solids(frame);
            outlines::hard_to_see(&mut frame.overlay, workspace, free_camera.position());
        }
        self.camera = frame.camera;
    }

    fn projection(&self, context: &Context, area: Rect) -> Projection {
        let perspective = Projection::Perspective { camera: self.camera, pixels_per_point: context.pixels_per_point() };
        self.free_camera.and_then(|free_camera| free_camera.ortho(area)).map_or(perspective, Projection::Orthographic)
    }

    /// Where something goes that is put `at` this point of the view, which fills `area`.
    pub fn place_at(&self, context: &Context, area: Rect, workspace: &Workspace, at: Pos2) -> Option<DVec3> {
        let projection = self.projection(context, area);
        let place = projection.place_at(workspace.sim(), at)?;
        // A height that was found on the ground must stay on it.
        let on_grid = place.map(snapped).with_y(if projection.is_front_or_side() { snapped(place.y) } else { place.y });
        Some(if self.is_building() && self.tools.snaps { on_grid } else { place })
    }

    /// Where something goes that is put in the middle of the view. Returns `None` outside Build mode.
    pub fn place_in_middle(&self, context: &Context, area: Rect, workspace: &Workspace) -> Option<DVec3> {
        const REACH: f64 = 400.0;
        let focus = self.free_camera?.focus;
        Some(
            self.place_at(context, area, workspace, area.center())
                .filter(|it| it.distance(focus) < REACH)
                .unwrap_or(focus),
        )
    }

    pub fn object_at(&self, context: &Context, area: Rect, workspace: &Workspace, at: Pos2) -> Option<ObjectId> {
        selecting::objects_at(workspace.sim(), &self.projection(context, area), area, at).into_iter().next()
    }

    pub fn interact(&mut self, ui: &Ui, response: &Response, workspace: &Workspace) {
        self.sketching.take_if(|sketching| sketching.is_done());
        let projection = self.projection(ui.ctx(), response.rect);
        if let Some(ortho) = projection.ortho() {
            ortho::draw(ui.painter(), ortho, workspace);
        }
        links::draw(ui.painter(), workspace, &projection);
        let is_arranging = self.sketching.is_none() && self.tools.tool != Tool::Ruler;
        let has_gizmo = is_arranging && self.show_handles(ui, response, workspace, &projection);

        let (pointer, modifiers) = ui.input(|input| (input.pointer.clone(), input.modifiers));
        if pointer.primary_pressed() {
            self.drag_owner = match pointer.press_origin().or(pointer.interact_pos()) {
                _ if modifiers.alt || self.sketching.is_some() => DragOwner::Camera,
                _ if has_gizmo => DragOwner::Gizmo,
                origin => origin.map_or(DragOwner::Camera, DragOwner::View),
            };
        }
        if let Some(free_camera) = &mut self.free_camera {
            free_camera.handle_mouse(response, &self.camera, self.drag_owner == DragOwner::Camera);
        }
        match (&mut self.sketching, self.drag_owner) {
            (Some(sketching), _) => sketching.show(ui, response, workspace, &projection),
            (None, DragOwner::View(from)) if is_arranging => {
                selecting::drag_box(ui, response, workspace, &projection, from)
            }
            (None, DragOwner::View(from)) => {
                self.ruler.handle_drag(
                    response,
                    workspace.sim(),
                    &projection,
                    from,
                    self.tools.snaps != modifiers.command,
                );
            }
            (None, _) => {}
        }
        self.ruler.show(ui, &projection);
        // The gizmo covers much, so a click that it has no use for goes through it.
        if is_arranging
            && response.clicked()
            && let Some(at) = response.interact_pointer_pos()
        {
            selecting::click(
                workspace,
                &selecting::objects_at(workspace.sim(), &projection, response.rect, at),
                modifiers,
            );
            self.point = None;
        }
    }

    /// Shows the selection's handles or its gizmo. Returns whether the gizmo has the pointer.
    fn show_handles(&mut self, ui: &Ui, response: &Response, workspace: &Workspace, projection: &Projection) -> bool {
        let only = workspace.selection().only();
        self.point.take_if(|point| !only.is_some_and(|id| point.starts_with(&id.path())));
        if let Some(id) = only {
            if id.collection != Collection::Water {
                waypoints::show(ui, workspace, projection, id, &mut self.point, self.tools.snaps);
            } else if !projection.is_front_or_side() {
                handles::show(ui, workspace, projection, &id.name, &mut self.point, self.tools.snaps);
            }
        }
        if self.tools.tool == Tool::Scale
            && let Some(ortho) = projection.ortho()
            && let Some(boxes) = placement(workspace).filter(Placement::are_axis_aligned_boxes)
        {
            self.edges.show(ui, workspace, ortho, boxes, self.tools.snaps != ui.input(|input| input.modifiers.command));
            return false;
        }
        self.manipulator.show(ui, response, workspace, projection, self.tools, self.point.as_ref())
    }

    pub fn toolbar(&mut self, context: &Context, area: Rect, workspace: &Workspace) {
        let facing = self.facing();
        let reading = self.ruler.reading();
        let sketch = self.sketching.as_ref().map(|sketching| &sketching.sketch);
        // The toolbar keeps its place in every view, so that its buttons stay under the pointer.
        let clear_of_rulers = Rect::from_min_max(area.min + ortho::RULER_WIDTHS - egui::Vec2::splat(4.0), area.max);
        let toolbar = Toolbar { tools: &mut self.tools, facing, sketch, reading };
        if let Some(choice) = toolbar.show(context, clear_of_rulers, workspace) {
            self.choose(choice, workspace);
        }
    }
}
