//! Ladders, gates and triggers: the places that are not solid, and act on what is in them.

use super::shapes;
use crate::exchange::godot::format::{Node, Variant};
use crate::exchange::godot::paths::{PLAYER_NODE, node_path};
use crate::geometry::{GateSettings, LadderSettings, Shape};
use crate::scene::{Scene, TriggerSettings, TriggerShape};

pub fn ladder(ladder: &LadderSettings) -> Node {
    Node::new("", "Area3D")
        .placed(ladder.position, ladder.rotation)
        .script("level/swim_ladder")
        .child(shapes::collision("Shape", Shape::Box, ladder.size))
}

pub fn gate(gate: &GateSettings) -> Node {
    Node::new("", "Node3D")
        .placed(gate.position, gate.rotation)
        .script("level/swim_gate")
        .with("order", Variant::Literal(gate.order.to_string()))
        .with("size", gate.size)
}

pub fn trigger(scene: &Scene, trigger: &TriggerSettings) -> Node {
    let shape = if trigger.shape == TriggerShape::Box { Shape::Box } else { Shape::Sphere };
    let watched = trigger.watched().map_or(PLAYER_NODE.to_owned(), |id| node_path(scene, &id));
    Node::new("", "Area3D")
        .placed(trigger.position, trigger.rotation)
        .script("level/swim_trigger")
        .with("object", Variant::Link(watched))
        .with("once", trigger.once)
        .with("cooldown", trigger.cooldown)
        .with("appearance", trigger.appearance.name())
        .with("has_fired", trigger.memory.has_fired)
        .with("is_occupied", trigger.memory.is_occupied)
        .with("is_active", trigger.memory.is_active)
        .with("wait_left", trigger.memory.wait)
        .child(shapes::collision("Shape", shape, trigger.size))
}
