//! The player's character and the other swimmers, as `SwimCharacter` nodes with their children.

use anyhow::Result;
use glam::{DVec2, DVec3};

use super::{ExportContext, figure, shapes};
use crate::character::CharacterSettings;
use crate::exchange::godot::format::{Node, Variant};
use crate::exchange::godot::paths::{PLAYER_NODE, TUNING, TUNINGS, plain_name};
use crate::exchange::godot::tuning;
use crate::geometry::Shape;
use crate::scene::{Scene, SwimmerSettings};

pub fn player(context: ExportContext<'_>, scene: &Scene, character: &CharacterSettings) -> Result<Node> {
    let part = |name: &str, kind, script: &str| {
        Node::new(name, kind).script(script).with("character", Variant::Link(PLAYER_NODE.to_owned()))
    };
    let sibling = |name: &str| Variant::Link(format!("{PLAYER_NODE}/{name}"));
    let controls = &scene.controls;
    let player = part("Player", "Node", "swim_player")
        .with("mouse_sensitivity", controls.mouse_sensitivity)
        .with("stick_sensitivity", controls.stick_sensitivity)
        .with("invert_look", controls.invert_look)
        .with("dead_zone", controls.dead_zone)
        .with("response_curve", controls.response_curve);
    Ok(body(PLAYER_NODE, character, Variant::Stored(TUNING.to_owned(), tuning::resource(scene)))
        .with("invert_pitch", controls.invert_pitch)
        .child(figure::node(context, PLAYER_NODE, &scene.figure, character.height)?)
        // A model may bring a camera of its own, which would otherwise come first.
        .child(part("Camera", "Camera3D", "swim_camera").with("current", true))
        .child(player)
        .child(part("Link", "Node", "swim_link").with("sets_tick_rate", true))
        .child(part("Recorder", "Node", "swim_recorder"))
        .child(
            part("Hud", "Label", "demo/swim_hud").with("link", sibling("Link")).with("recorder", sibling("Recorder")),
        ))
}

pub fn swimmer(context: ExportContext<'_>, scene: &Scene, path: &str, swimmer: &SwimmerSettings) -> Result<Node> {
    let start = CharacterSettings {
        position: swimmer.position,
        look: DVec2::X * swimmer.facing,
        facing: None,
        velocity: swimmer.memory.velocity,
        ..scene.named_tuning(&swimmer.tuning)?.clone()
    };
    let tuned = Scene { character: Some(start.clone()), world: scene.world.clone(), ..Scene::default() };
    let file = format!("{TUNINGS}/{}_tuning.tres", plain_name(&swimmer.tuning));
    let behavior = Node::new("Behavior", "Node")
        .script("level/swim_behavior")
        .with("character", Variant::Link(path.to_owned()))
        .with("player", Variant::Link(PLAYER_NODE.to_owned()))
        .with("path", Variant::Link(format!("{path}/Path")))
        .with("behavior", swimmer.behavior.name())
        .with("sight", swimmer.sight)
        .with("loops", swimmer.loops)
        .with("next_point", swimmer.memory.next_point as usize);
    Ok(body(path, &start, Variant::Stored(file, tuning::resource(&tuned)))
        .child(figure::node(context, path, &swimmer.figure, start.height)?)
        .child(shapes::path(&swimmer.path, swimmer.position, DVec3::ZERO))
        .child(behavior))
}

/// The character resizes its own capsule, so that is written only for the editor to show.
fn body(path: &str, start: &CharacterSettings, tuning: Variant) -> Node {
    let size = DVec3::new(2.0 * start.capsule_radius(), start.height, 0.0);
    let mut collider =
        shapes::collision("Shape", Shape::Capsule, size).placed(DVec3::Y * start.height / 2.0, DVec3::ZERO);
    for (_, value) in &mut collider.properties {
        *value = Variant::Initial(value.clone().into());
    }
    Node::new("", "CharacterBody3D")
        .placed(start.position, DVec3::ZERO)
        .script("swim_character")
        .with("tuning", tuning)
        .with("collider", Variant::Link(format!("{path}/Shape")))
        .with("start_look", start.look)
        .with("start_facing", start.facing.unwrap_or(start.look.x))
        .with("start_velocity", start.velocity)
        .child(collider)
}
