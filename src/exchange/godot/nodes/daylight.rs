//! The sky and the sun, which are like swimlab's own.

use glam::DVec3;

use super::shapes;
use crate::exchange::godot::format::{Node, Resource};
use crate::property::Color;

/// `Environment.BG_SKY` and `AMBIENT_SOURCE_COLOR`.
const SKY_BACKGROUND: usize = 2;
const PLAIN_AMBIENT_LIGHT: usize = 2;

pub fn sky() -> Node {
    let material = shapes::material("swim_sky")
        .with("shader_parameter/zenith", Color([0.3, 0.52, 0.85]))
        .with("shader_parameter/horizon", Color([0.72, 0.83, 0.94]))
        .with("shader_parameter/clouds", 0.35);
    let sky = Resource::new("Sky").with("sky_material", material);
    let environment = Resource::new("Environment")
        .with("background_mode", SKY_BACKGROUND)
        .with("sky", sky)
        .with("ambient_light_source", PLAIN_AMBIENT_LIGHT)
        .with("ambient_light_color", Color([0.9, 0.93, 1.0]))
        .with("ambient_light_energy", 0.38);
    Node::new("Daylight", "WorldEnvironment").with("environment", environment)
}

pub fn sun() -> Node {
    Node::new("Sun", "DirectionalLight3D")
        .placed(DVec3::ZERO, DVec3::new(-40.0, 62.0, 0.0))
        .with("light_color", Color([1.0, 0.96, 0.88]))
        .with("light_energy", 0.26)
        .with("shadow_enabled", true)
}
