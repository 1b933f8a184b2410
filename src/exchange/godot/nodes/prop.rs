//! A prop as a `RigidBody3D` with a `SwimBuoyancy`, and the ropes that hold it.

use anyhow::Result;
use glam::DVec3;

use super::context::{ExportContext, link};
use super::shapes;
use crate::buoyancy::{Hull, Material, PropSettings};
use crate::exchange::godot::format::{Node, Resource, Variant};
use crate::geometry::{Model, Shape};
use crate::scene::{Collection, ObjectId, RopeSettings, Scene};

/// A project keeps its own gravity, so a prop scales Godot's default to the scene's.
const GODOT_GRAVITY: f64 = 9.8;
/// `RigidBody3D.CENTER_OF_MASS_MODE_CUSTOM` and `DAMP_MODE_REPLACE`.
const CUSTOM_CENTER: usize = 1;
const OWN_DAMPING: usize = 1;

pub fn node(context: ExportContext<'_>, scene: &Scene, prop: &PropSettings) -> Result<Node> {
    let is_mesh = prop.shape == Shape::Mesh && prop.parts.is_empty();
    let model = if is_mesh { Some(context.assets.model(&prop.file)?) } else { None };
    let hull = Hull::new(prop, model.as_deref());
    let inertia = hull.inertia();
    let mut body = Node::new("", "RigidBody3D")
        .placed(prop.position, prop.rotation)
        .with("mass", hull.mass())
        .with("gravity_scale", scene.world.gravity / GODOT_GRAVITY)
        .with("center_of_mass_mode", CUSTOM_CENTER)
        .with("center_of_mass", hull.center_of_mass)
        .with("inertia", DVec3::new(inertia.x_axis.x, inertia.y_axis.y, inertia.z_axis.z))
        .with("continuous_cd", true)
        .with("linear_velocity", prop.velocity)
        .with("linear_damp_mode", OWN_DAMPING)
        .with("angular_velocity", prop.angular_velocity.map(f64::to_radians))
        .with("angular_damp_mode", OWN_DAMPING);
    body.children = match &model {
        Some(model) => {
            [convex_shapes(model, prop.scale), vec![shapes::model(context, &prop.file, 0.0, prop.scale)?]].concat()
        }
        None => parts(prop, shapes::shader_in(&context.roster.scene, "swim_prop")),
    };

    let air: f64 = hull.air.iter().map(|air| 8.0 * air.half_extents.element_product()).sum();
    let volume = hull.volume - air;
    // With a density, the mass stays right in whatever order steps come. Rounding keeps a new size from changing it.
    let density = (hull.mass() / volume * 1e4).round() / 1e7;
    let buoyancy = Node::new("Buoyancy", "Node")
        .script("props/swim_buoyancy")
        .with("density", density)
        .with("volume", volume)
        .with("is_buoyant", prop.buoyant)
        .with("drag", prop.drag)
        .with("damping", prop.damping)
        .with("added_mass", prop.added_mass)
        .with("upright", prop.upright);
    Ok(body.child(buoyancy))
}

/// A shape and a mesh for each of the prop's parts, or for the prop itself if it has none.
fn parts(prop: &PropSettings, shader: &str) -> Vec<Node> {
    let color = |density: f64| prop.color.unwrap_or_else(|| Material::nearest(density).color);
    if prop.parts.is_empty() {
        let mesh = shapes::mesh("Mesh", prop.shape, prop.size, shader, color(prop.density));
        return vec![shapes::collision("Shape", prop.shape, prop.size), mesh];
    }
    let mut nodes = Vec::new();
    for (index, part) in prop.parts.iter().enumerate() {
        let name = format!("Part{}", index + 1);
        let node = if part.hollow {
            Node::new(&name, "Node3D")
                .script("props/swim_hull_air")
                .with("size", part.size)
                .with("is_dry", true)
                .with("filled", part.filled)
        } else {
            let color = part.color.unwrap_or_else(|| color(part.density.unwrap_or(prop.density)));
            let mesh = shapes::mesh("Mesh", part.shape, part.size, shader, color);
            shapes::collision(&name, part.shape, part.size).child(mesh)
        };
        nodes.push(node.placed(part.position, part.rotation));
    }
    nodes
}

fn convex_shapes(model: &Model, scale: f64) -> Vec<Node> {
    let mut nodes = Vec::new();
    for (index, part) in model.convex_parts().iter().enumerate() {
        let points = Variant::packed("Vector3", part.points.iter().flat_map(|point| (point * scale).to_array()));
        let shape = Resource::new("ConvexPolygonShape3D").with("points", points);
        nodes.push(Node::new(&format!("Part{}", index + 1), "CollisionShape3D").with("shape", shape));
    }
    nodes
}

/// A rope on a prop that is never in the world holds nothing, and has no node.
pub fn rope(context: ExportContext<'_>, scene: &Scene, rope: &RopeSettings) -> Option<Node> {
    let is_fixed = rope.anchor_prop.is_empty();
    let is_missing = |name: &str| !name.is_empty() && !context.roster.is_used(&ObjectId::new(Collection::Props, name));
    if is_missing(&rope.prop) || is_missing(&rope.anchor_prop) {
        return None;
    }
    // The node measures a rope of no length as the game starts.
    let length = rope.length.unwrap_or(0.0);
    let node = Node::new("", "Node3D")
        .placed(if is_fixed { rope.anchor } else { DVec3::ZERO }, DVec3::ZERO)
        .script("props/swim_rope")
        .with("body", link(scene, Collection::Props, &rope.prop))
        .with("attach", rope.attach)
        .with("anchor_body", link(scene, Collection::Props, &rope.anchor_prop))
        .with("anchor", if is_fixed { DVec3::ZERO } else { rope.anchor })
        .with("length", length);
    Some(node)
}
