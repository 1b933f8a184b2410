//! The collision shape and the mesh of a rock or a coral. All of one kind share a mesh, which their shader stretches.

use glam::{DVec3, Vec3};

use super::shapes;
use crate::exchange::godot::format::{Node, Resource, Variant};
use crate::exchange::godot::paths::BAKED;
use crate::geometry::{Sculpture, SolidSettings};

pub fn collision(sculpture: &Sculpture, size: DVec3) -> Node {
    let points = sculpture.corners.iter().flat_map(|corner| (*corner * size / 2.0).to_array());
    let shape = Resource::new("ConvexPolygonShape3D").with("points", Variant::packed("Vector3", points));
    Node::new("Shape", "CollisionShape3D").with("shape", shape)
}

pub fn mesh(sculpture: &Sculpture, solid: &SolidSettings) -> Node {
    let part = &sculpture.model.parts[0];
    // Three decimals are enough, and keep the text short.
    let short = |number: f32| (f64::from(number) * 1000.0).round() / 1000.0;
    let vectors = |list: &[Vec3]| Variant::packed("Vector3", list.iter().flat_map(Vec3::to_array).map(short));
    // Godot's front faces wind clockwise.
    let indices = part.triangles.iter().flat_map(|&[a, b, c]| [a, c, b]).map(f64::from);
    let mesh = Resource { kind: "PrimitiveMesh", ..Resource::scripted("level/swim_sculpture") }
        .with("points", vectors(&part.positions))
        .with("normals", vectors(&part.normals))
        .with("shades", Variant::packed("Float32", part.colors.iter().map(|color| short(color.x))))
        .with("indices", Variant::packed("Int32", indices));
    let material = shapes::material("swim_sculpture")
        .with("shader_parameter/color", solid.color)
        .with("shader_parameter/size", solid.size);
    Node::new("Mesh", "MeshInstance3D")
        .with("material_override", material)
        .with("extra_cull_margin", solid.size.max_element() / 2.0)
        .with("mesh", Variant::Stored(format!("{BAKED}/{}.tres", solid.shape.name()), mesh))
}
