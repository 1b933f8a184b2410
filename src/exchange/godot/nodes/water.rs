//! A body of water as a `SwimWater`, or as a `SwimRiver`.

use glam::DVec2;

use crate::exchange::godot::baked::Baked;
use crate::exchange::godot::format::{Node, Resource, Variant};
use crate::scene::Scene;
use crate::water::{BodyKind, BodySettings, CLOCK_PERIOD, Footprint, Joints, Sea, Wave};

pub fn node(baked: &Baked, scene: &Scene, id: &str, body: &BodySettings) -> Node {
    let node = if body.kind == BodyKind::River {
        Node::new("", "Node3D")
            .script("water/swim_river")
            .with("channel", baked.of_water(id))
            .with("mouth_fade_length", body.mouth_fade_length)
    } else {
        level_body(baked, id, body)
    };
    let sea = Sea::new(body, scene.world.gravity, 0.0);
    let waves = sea.newest_first().next().unwrap_or_default().iter().map(wave).collect();
    node.with("current", body.flow)
        .with("waves", Variant::Resources("water/swim_wave", waves))
        .with("gravity", scene.world.gravity)
        .with("time", scene.world.water_time.rem_euclid(CLOCK_PERIOD))
        .with("is_running", !scene.world.water_pinned)
        .with("priority", body.priority())
        .with("density", body.density)
        .with("friction", body.friction)
        .with("color", body.color)
        .with("visibility", body.visibility)
}

fn level_body(baked: &Baked, id: &str, body: &BodySettings) -> Node {
    let footprint = Footprint::new(body, &Joints::default());
    let corners = match &footprint {
        Footprint::Outline(outline) => outline.points(),
        _ => &[],
    };
    let is_ocean = body.kind == BodyKind::Ocean;
    Node::new("", "Node3D")
        .script("water/swim_water")
        .with("level", body.level)
        .with("depth", (body.depth() + body.level - body.carve_level()).max(0.0))
        .with("outline", Variant::packed("Vector2", corners.iter().flat_map(DVec2::to_array)))
        .with("blend_band", body.blend_band)
        .with("shore_fade", if body.shoals() { 0.0 } else { body.shore_fade })
        .with("surf", baked.of_water(id))
        .with("is_ocean", is_ocean)
        .with("marked_only", is_ocean && body.marked_only)
        .with("warm_up", if is_ocean { body.warm_up } else { 0.0 })
}

fn wave(wave: &Wave) -> Resource {
    let settings = wave.settings();
    Resource::scripted("water/swim_wave")
        .with("wavelength", settings.wavelength)
        .with("amplitude", settings.amplitude)
        .with("direction", settings.direction)
        .with("steepness", settings.steepness)
        .with("phase", settings.phase)
}
