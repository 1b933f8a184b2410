//! The collision shapes, meshes, models and paths that several kinds of node have as children.

use anyhow::Result;
use glam::DVec3;

use super::ExportContext;
use crate::camera::View;
use crate::exchange::godot::format::{Node, Resource, Variant};
use crate::exchange::godot::paths::ADDON_FOLDER;
use crate::geometry::{Shape, degrees_from_rotation, pose_from};
use crate::property::Color;
use crate::scene::Scene;

/// A `CollisionShape3D` of this `size`. Any shape that is not a primitive stands for a box here.
pub fn collision(name: &str, shape: Shape, size: DVec3) -> Node {
    let half = shape.half_extents(size);
    let round = |kind| Resource::new(kind).with("radius", half.x);
    let shape = match shape {
        Shape::Box | Shape::Mesh | Shape::Rock | Shape::Coral => Resource::new("BoxShape3D").with("size", size),
        Shape::Sphere => round("SphereShape3D"),
        Shape::Cylinder => round("CylinderShape3D").with("height", 2.0 * half.y),
        Shape::Capsule => round("CapsuleShape3D").with("height", 2.0 * half.y),
    };
    Node::new(name, "CollisionShape3D").with("shape", shape)
}

/// A side view cuts shapes open, so there they all get the shader that closes the cut, in place of their `usual` one.
pub fn shader_in(scene: &Scene, usual: &'static str) -> &'static str {
    if scene.camera.view == View::Side { "swim_cut_solid" } else { usual }
}

/// `shader` names one of the add-on's.
pub fn mesh(name: &str, shape: Shape, size: DVec3, shader: &str, color: Color) -> Node {
    let half = shape.half_extents(size);
    let round = |kind| Resource::new(kind).with("height", 2.0 * half.y).with("radial_segments", 24_usize);
    let mesh = match shape {
        Shape::Box | Shape::Mesh | Shape::Rock | Shape::Coral => Resource::new("BoxMesh").with("size", size),
        Shape::Sphere => round("SphereMesh").with("radius", half.x).with("rings", 12_usize),
        Shape::Cylinder => round("CylinderMesh").with("top_radius", half.x).with("bottom_radius", half.x),
        Shape::Capsule => round("CapsuleMesh").with("radius", half.x),
    };
    let material = material(shader).with("shader_parameter/color", color).with("shader_parameter/size", 2.0 * half);
    Node::new(name, "MeshInstance3D").with("mesh", mesh.with("material", material))
}

/// Godot saves a material's priority and every parameter, so they are all written, or a save would look like an edit.
pub fn material(shader: &str) -> Resource {
    let shader = Variant::File("Shader", format!("{ADDON_FOLDER}/shaders/{shader}.gdshader"));
    Resource::new("ShaderMaterial").with("render_priority", 0_usize).with("shader", shader)
}

/// An instance of the glTF `file`, turned by `heading`.
pub fn model(context: ExportContext<'_>, file: &str, heading: f64, scale: f64) -> Result<Node> {
    let transform = Variant::Transform { position: DVec3::ZERO, rotation: DVec3::Y * heading, scale };
    Ok(Node::instance("Model", context.models.path(context.assets, file)?).with("transform", transform))
}

/// A path through `points` in the world, as the child of a node at `position` and `rotation`.
pub fn path(points: &[DVec3], position: DVec3, rotation: DVec3) -> Node {
    let handles_and_points = points.iter().flat_map(|point| [DVec3::ZERO, DVec3::ZERO, *point]);
    let data = vec![
        ("points".to_owned(), Variant::packed("Vector3", handles_and_points.flat_map(|point| point.to_array()))),
        ("tilts".to_owned(), Variant::packed("Float32", vec![0.0; points.len()])),
    ];
    let curve = Resource::new("Curve3D")
        .with("_data", Variant::Dictionary(data))
        .with("point_count", points.len())
        // Godot fails to work out up vectors for a path that turns back on itself.
        .with("up_vector_enabled", false);
    let world = pose_from(position, rotation).inverse();
    let transform =
        Variant::Transform { position: world.translation, rotation: degrees_from_rotation(world.rotation), scale: 1.0 };
    Node::new("Path", "Path3D").with("transform", Variant::Initial(transform.into())).with("curve", curve)
}
