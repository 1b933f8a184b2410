//! Moving, turning and scaling the selected object with a gizmo.

use egui::epaint::Vertex;
use egui::{Mesh, Response, Rgba, Ui};
use glam::{DQuat, DVec3};
use transform_gizmo_egui::math::Transform;
use transform_gizmo_egui::{Gizmo, GizmoConfig, GizmoInteraction, GizmoMode, GizmoOrientation, enum_set};

use crate::geometry::{Pose, degrees_from_rotation, pose_from};
use crate::property::{Edit, Field, Path, Rule, Value, rounded, rounded_vector};
use crate::render::Camera;
use crate::scene::{Collection, ObjectId, Scene};
use crate::workspace::{EditRequest, Workspace, pick};

/// What a drag sets is rounded, so that files read well.
const DECIMALS: i32 = 3;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tool {
    #[default]
    Move,
    Rotate,
    Scale,
}

#[derive(Default)]
pub struct Manipulator {
    pub tool: Tool,
    pub snaps: bool,
    gizmo: Gizmo,
    /// The scene and the pose when the drag began, and the transform since.
    drag: Option<(Scene, Pose, Transform)>,
}

fn vector_at(scene: &Scene, path: &Path) -> Option<DVec3> {
    DVec3::from_value(&scene.value(path).ok()?, &Rule::ANY).ok()
}

/// Where the object is now, which for what moves is not where the scene starts it.
fn pose_of(workspace: &Workspace, id: &ObjectId, point: Option<&Path>) -> Option<Pose> {
    let (sim, scene) = (workspace.sim(), workspace.scene());
    match (id.collection, point) {
        (_, Some(point)) => vector_at(scene, &point.join("position")).map(Pose::from_translation),
        (Collection::Props, _) => sim.world().prop(id.name.clone()).map(|prop| *prop.body.position()),
        (Collection::Character, _) => {
            sim.world().player().map(|player| Pose::from_translation(player.character.position))
        }
        (Collection::Water, _) => pick::bounds_of(workspace.sim(), id)
            .map(|bounds| Pose::from_translation(bounds.center().with_y(bounds.maxs.y))),
        _ => Some(pose_from(
            vector_at(scene, &id.path().join("position"))?,
            vector_at(scene, &id.path().join("rotation")).unwrap_or_default(),
        )),
    }
}

impl Manipulator {
    /// Shows the gizmo on the object, or on one `point` of a river. Returns whether it has the pointer.
    pub fn show(
        &mut self,
        ui: &Ui,
        response: &Response,
        workspace: &Workspace,
        camera: &Camera,
        id: &ObjectId,
        point: Option<&Path>,
    ) -> bool {
        let (pressed, down, command, pointer) = ui.input(|input| {
            (
                input.pointer.primary_pressed(),
                input.pointer.primary_down(),
                input.modifiers.command,
                input.pointer.latest_pos(),
            )
        });
        self.drag.take_if(|_| !down);
        let Some(pose) = pose_of(workspace, id, point) else { return false };
        let can_turn = point.is_none() && workspace.scene().value(&id.path().join("rotation")).is_ok();
        let tool = if can_turn { self.tool } else { Tool::Move };
        self.gizmo.update_config(GizmoConfig {
            view_matrix: camera.view_from_world().into(),
            projection_matrix: camera.clip_from_view().into(),
            viewport: response.rect,
            modes: match tool {
                Tool::Move => GizmoMode::all_translate() - GizmoMode::TranslateView,
                Tool::Rotate => GizmoMode::all_rotate() - GizmoMode::RotateView,
                Tool::Scale => {
                    enum_set!(GizmoMode::ScaleX | GizmoMode::ScaleY | GizmoMode::ScaleZ | GizmoMode::ScaleUniform)
                }
            },
            orientation: if tool == Tool::Scale { GizmoOrientation::Local } else { GizmoOrientation::Global },
            snapping: self.snaps != command,
            snap_distance: 0.25,
            snap_angle: 15_f32.to_radians(),
            snap_scale: 0.1,
            pixels_per_point: ui.ctx().pixels_per_point(),
            ..GizmoConfig::default()
        });

        let at_rest = Transform::from_scale_rotation_translation(DVec3::ONE, pose.rotation, pose.translation);
        let interaction = GizmoInteraction {
            cursor_pos: pointer.unwrap_or_default().into(),
            hovered: response.contains_pointer() || self.drag.is_some(),
            drag_started: pressed,
            dragging: down,
        };
        if let Some((_, moved)) = self.gizmo.update(interaction, &[self.drag.as_ref().map_or(at_rest, |drag| drag.2)]) {
            let (scene, start, transform) = self.drag.get_or_insert_with(|| (workspace.scene().clone(), pose, at_rest));
            if std::mem::replace(transform, moved[0]) != moved[0] {
                let edits = match point {
                    Some(point) => {
                        vec![Edit::set(point.join("position"), rounded_vector(moved[0].translation.into(), DECIMALS))]
                    }
                    None => edits(tool, id, scene, start, &moved[0]),
                };
                workspace.send(EditRequest::Drag(format!("{tool:?} {}", id.path()).to_lowercase(), edits));
            }
        }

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
        self.drag.is_some() || self.gizmo.is_focused()
    }
}

/// The edits that take the object from how it was in `scene`, at `start`, to `transform`.
fn edits(tool: Tool, id: &ObjectId, scene: &Scene, start: &Pose, transform: &Transform) -> Vec<Edit> {
    let path = id.path();
    let (position, scale) = (DVec3::from(transform.translation), DVec3::from(transform.scale));
    if id.collection == Collection::Water {
        return scene.move_edits(id, rounded_vector(position - start.translation, DECIMALS));
    }
    let rotation = rounded_vector(degrees_from_rotation(DQuat::from(transform.rotation)), DECIMALS);
    let mut changes = vec![("position", Value::from(rounded_vector(position, DECIMALS)))];
    if matches!(id.collection, Collection::Props | Collection::Character) {
        changes.push(("velocity", DVec3::ZERO.into()));
    }
    if tool == Tool::Rotate || id.collection == Collection::Props {
        changes.push(("rotation", rotation.into()));
    }
    if tool == Tool::Scale {
        let is_mesh = scene.value(&path.join("shape")) == Ok("mesh".into());
        let key = if is_mesh || id.collection == Collection::Volumes { "scale" } else { "size" };
        let furthest = if (scale.max_element() - 1.0) > (1.0 - scale.min_element()) {
            scale.max_element()
        } else {
            scale.min_element()
        };
        let uniform =
            || Some(Value::Number(rounded(scene.value(&path.join(key)).ok()?.as_number()? * furthest, 5).max(0.0001)));
        let scaled = vector_at(scene, &path.join(key))
            .map(|size| rounded_vector(size * scale, DECIMALS).max(DVec3::splat(0.01)).into());
        changes.extend(scaled.or_else(uniform).map(|value| (key, value)));
    }
    changes.into_iter().map(|(key, value)| Edit::set(path.join(key), value)).collect()
}
