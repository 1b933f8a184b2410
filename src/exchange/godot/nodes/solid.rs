//! A solid as a `StaticBody3D`, or as an `AnimatableBody3D` if it ever moves.

use anyhow::Result;
use glam::DVec3;

use super::{ExportContext, sculpture, shapes};
use crate::exchange::godot::format::{Node, Variant};
use crate::geometry::{MotionSettings, Shape, SolidSettings, box_bounds, pose_from};
use crate::scene::ObjectId;

/// `BaseMaterial3D.BILLBOARD_ENABLED`.
const FACES_CAMERA: usize = 1;

pub fn node(context: ExportContext<'_>, id: &ObjectId, path: &str, solid: &SolidSettings) -> Result<Node> {
    let is_moving = solid.motion.is_some() || context.roster.is_moved(id);
    let kind = if is_moving { "AnimatableBody3D" } else { "StaticBody3D" };
    let mut body = Node::new("", kind).placed(solid.position, solid.rotation);
    if solid.shape == Shape::Mesh {
        context.assets.model(&solid.file)?;
        let collision = Node::new("Shape", "CollisionShape3D")
            .script("level/swim_model_shape")
            .with("model", Variant::Link(format!("{path}/Model")));
        body = body.child(collision).child(shapes::model(context, &solid.file, 0.0, solid.scale)?);
    } else if let Some(model) = solid.shape.sculpture() {
        body = body.child(sculpture::collision(model, solid.size)).child(sculpture::mesh(model, solid));
    } else {
        let shader = shapes::shader_in(&context.roster.scene, "swim_solid");
        body = body.child(shapes::collision("Shape", solid.shape, solid.size));
        body = body.child(shapes::mesh("Mesh", solid.shape, solid.size, shader, solid.color));
    }
    if !solid.label.is_empty() {
        body = body.child(label(solid));
    }
    if is_moving {
        body = with_motion(body, path, solid, &solid.motion.clone().unwrap_or_default());
    }
    Ok(body)
}

fn with_motion(body: Node, path: &str, solid: &SolidSettings, motion: &MotionSettings) -> Node {
    let progress = &motion.memory;
    body.script("level/swim_moving_solid")
        .with("path", Variant::Link(format!("{path}/Path")))
        .with("speed", motion.speed)
        .with("wait", motion.wait)
        .with("repeat", motion.repeat.name())
        .with("spin", motion.spin)
        .with("leg", progress.leg as usize)
        .with("share", progress.share)
        .with("wait_left", progress.wait)
        .with("turn", progress.turn)
        .child(shapes::path(&motion.path, solid.position, solid.rotation))
}

fn label(solid: &SolidSettings) -> Node {
    let pose = pose_from(DVec3::ZERO, solid.rotation);
    let top = box_bounds(&pose, solid.shape.half_extents(solid.size)).maxs.y;
    let position = pose.inverse_transform_point(DVec3::Y * (top + 0.4));
    let transform = Variant::Transform { position, rotation: DVec3::ZERO, scale: 1.0 };
    Node::new("Label", "Label3D")
        .with("transform", Variant::Initial(transform.into()))
        .with("visibility_range_end", 25.0)
        .with("pixel_size", 0.0008)
        .with("billboard", FACES_CAMERA)
        .with("fixed_size", true)
        .with("text", &*solid.label)
}
