//! The level editor's transform gizmo, which moves, rotates and scales the selection.

use egui::epaint::Vertex;
use egui::{Color32, Mesh, Response, Rgba, Ui};
use glam::{DQuat, DVec3};
use transform_gizmo_egui::math::Transform;
use transform_gizmo_egui::{
    EnumSet, Gizmo, GizmoConfig, GizmoInteraction, GizmoMode, GizmoOrientation, GizmoVisuals, enum_set,
};

use super::projection::{OrthoDirection, Projection};
use super::tools::{AXIS_COLORS, SNAP_METRES, Tool, Tools};
use super::waypoints::axes_of;
use crate::geometry::Pose;
use crate::property::{Edit, Field, Path, Rule, rounded_vector};
use crate::scene::label_of;
use crate::workspace::{EditRequest, Placement, TransformChange, Workspace};

/// A handle takes the pointer within five points of its stroke.
const VISUALS: GizmoVisuals = GizmoVisuals {
    x_color: AXIS_COLORS[0],
    y_color: AXIS_COLORS[1],
    z_color: AXIS_COLORS[2],
    s_color: Color32::WHITE,
    inactive_alpha: 0.9,
    highlight_alpha: 1.0,
    highlight_color: Some(Color32::from_rgb(255, 235, 80)),
    stroke_width: 8.0,
    gizmo_size: 110.0,
};

/// What the gizmo is on.
enum GizmoTarget {
    Objects(Box<Placement>),
    /// The point at this path, where it is in the world.
    Point(Path, DVec3),
}

impl GizmoTarget {
    fn of(workspace: &Workspace, point: Option<&Path>) -> Option<Self> {
        let Some(path) = point.map(|point| if point[0] == "water" { point.join("position") } else { point.clone() })
        else {
            let placement = Placement::of(workspace.scene(), workspace.sim(), workspace.selection().iter())?;
            return Some(Self::Objects(Box::new(placement)));
        };
        let position = DVec3::from_value(&workspace.scene().value(&path).ok()?, &Rule::ANY).ok()?;
        Some(Self::Point(path.clone(), axes_of(workspace, &path) * position))
    }

    fn pivot(&self) -> Pose {
        match self {
            Self::Objects(placement) => placement.pivot,
            Self::Point(_, position) => Pose::from_translation(*position),
        }
    }

    fn drag_request(&self, workspace: &Workspace, tool: Tool, to: &Transform) -> EditRequest {
        let motion = match tool {
            Tool::Rotate => TransformChange::Rotate(DQuat::from(to.rotation) * self.pivot().rotation.inverse()),
            Tool::Scale => TransformChange::Scale(to.scale.into()),
            _ => TransformChange::Move(to.translation.into()),
        };
        match self {
            Self::Objects(placement) => {
                let title = workspace.selection().title(workspace.document().groups());
                EditRequest::Drag(format!("{} {title}", motion.verb()), placement.edits(motion))
            }
            Self::Point(path, position) => {
                let moved = rounded_vector(
                    axes_of(workspace, path).inverse_transform_point(*position + DVec3::from(to.translation)),
                    3,
                );
                EditRequest::Drag(format!("moving {}", label_of(path)), vec![Edit::set(path.clone(), moved)])
            }
        }
    }
}

#[derive(Default)]
pub struct Manipulator {
    gizmo: Gizmo,
    /// The subject as it was when the drag began, and the transform since.
    drag: Option<(GizmoTarget, Transform)>,
}

fn modes(tool: Tool, facing: Option<OrthoDirection>) -> EnumSet<GizmoMode> {
    use GizmoMode::*;
    match (tool, facing) {
        (Tool::Rotate, None) => enum_set!(RotateX | RotateY | RotateZ),
        (Tool::Rotate, Some(OrthoDirection::Top)) => RotateY.into(),
        (Tool::Rotate, Some(OrthoDirection::Front)) => RotateZ.into(),
        (Tool::Rotate, Some(OrthoDirection::Side)) => RotateX.into(),
        (Tool::Scale, _) => enum_set!(ScaleX | ScaleY | ScaleZ | ScaleUniform),
        _ => GizmoMode::all_translate() - TranslateView,
    }
}

impl Manipulator {
    /// Shows the gizmo on the selection, or on one `point` of it. Returns whether it has the pointer.
    pub fn show(
        &mut self,
        ui: &Ui,
        response: &Response,
        workspace: &Workspace,
        projection: &Projection,
        tools: Tools,
        point: Option<&Path>,
    ) -> bool {
        let (pointer, modifiers) = ui.input(|input| (input.pointer.clone(), input.modifiers));
        let dragged = self.drag.take();
        let was_dragging = dragged.is_some();
        let at_rest = |target: GizmoTarget| {
            let transform =
                Transform::from_scale_rotation_translation(DVec3::ONE, target.pivot().rotation, DVec3::ZERO);
            (target, transform)
        };
        let Some((target, mut transform)) = dragged.or_else(|| GizmoTarget::of(workspace, point).map(at_rest)) else {
            return false;
        };
        let can_turn = matches!(&target, GizmoTarget::Objects(placement) if !placement.only_moves());
        let tool = if can_turn { tools.tool } else { Tool::Move };
        let (view_matrix, projection_matrix) = projection.matrices(target.pivot().translation);
        self.gizmo.update_config(GizmoConfig {
            view_matrix: view_matrix.into(),
            projection_matrix: projection_matrix.into(),
            viewport: response.rect,
            modes: modes(tool, projection.ortho().map(|ortho| ortho.facing)),
            orientation: if tool == Tool::Scale { GizmoOrientation::Local } else { GizmoOrientation::Global },
            snapping: tools.snaps != modifiers.command,
            snap_distance: SNAP_METRES as f32,
            snap_angle: 15_f32.to_radians(),
            snap_scale: 0.1,
            visuals: VISUALS,
            pixels_per_point: ui.ctx().pixels_per_point(),
            ..GizmoConfig::default()
        });

        // In a slow frame, the pointer has left the handle by the time that its press is seen.
        let pressed_at = if pointer.primary_pressed() && !modifiers.alt { pointer.press_origin() } else { None };
        let interaction = GizmoInteraction {
            cursor_pos: pressed_at.or(pointer.latest_pos()).unwrap_or_default().into(),
            hovered: response.contains_pointer() || was_dragging,
            drag_started: pressed_at.is_some(),
            dragging: pointer.primary_down() || was_dragging,
        };
        let moved = self.gizmo.update(interaction, &[transform]).map(|(_, moved)| moved[0]);
        // The pointer must travel first, or a click would nudge.
        let has_travelled = pointer.is_decidedly_dragging() || response.drag_stopped();
        if let Some(moved) = moved {
            let has_changed = moved != transform || response.drag_started();
            transform = moved;
            if has_changed && has_travelled {
                workspace.send(target.drag_request(workspace, tool, &moved));
            }
        }
        self.paint(ui);
        let has_pointer = was_dragging || self.gizmo.is_focused();
        if !pointer.primary_down() && was_dragging {
            self.gizmo = Gizmo::default();
        } else if was_dragging || moved.is_some() {
            self.drag = Some((target, transform));
        }
        has_pointer
    }

    fn paint(&self, ui: &Ui) {
        let drawn = self.gizmo.draw();
        let vertex = |(position, [r, g, b, a]): ([f32; 2], [f32; 4])| Vertex {
            pos: position.into(),
            color: Rgba::from_rgba_premultiplied(r, g, b, a).into(),
            ..Vertex::default()
        };
        ui.painter().add(Mesh {
            indices: drawn.indices,
            vertices: drawn.vertices.into_iter().zip(drawn.colors).map(vertex).collect(),
            ..Mesh::default()
        });
    }
}
