//! The sky and the sun, which are like swimlab's own.

use glam::DVec3;

use super::shapes;
use crate::exchange::godot::format::{Node, Resource};
use crate::property::Color;
use crate::scene::Scene;
use crate::water::SpectrumSettings;

/// `Environment.BG_SKY` and `AMBIENT_SOURCE_COLOR`.
const SKY_BACKGROUND: usize = 2;
const PLAIN_AMBIENT_LIGHT: usize = 2;

/// How dark the wind on the scene's seas makes the weather, from 0 to 1.
fn gloom_of(scene: &Scene) -> f64 {
    let winds = scene.water.iter().filter(|(_, body)| body.enabled).filter_map(|(_, body)| body.wind_sea());
    winds.map(SpectrumSettings::gloom).fold(0.0, f64::max)
}

pub fn sky(scene: &Scene) -> Node {
    let gloom = gloom_of(scene);
    let darkened = |clear: [f64; 3], grey: f64| Color(DVec3::from(clear).lerp(DVec3::splat(grey), gloom).to_array());
    let material = shapes::material("swim_sky")
        .with("shader_parameter/zenith", darkened([0.3, 0.52, 0.85], 0.35))
        .with("shader_parameter/horizon", darkened([0.72, 0.83, 0.94], 0.55))
        .with("shader_parameter/clouds", 0.35 + 0.3 * gloom);
    let sky = Resource::new("Sky").with("sky_material", material);
    let environment = Resource::new("Environment")
        .with("background_mode", SKY_BACKGROUND)
        .with("sky", sky)
        .with("ambient_light_source", PLAIN_AMBIENT_LIGHT)
        .with("ambient_light_color", Color([0.9, 0.93, 1.0]))
        .with("ambient_light_energy", 0.38);
    Node::new("Daylight", "WorldEnvironment").with("environment", environment)
}

pub fn sun(scene: &Scene) -> Node {
    Node::new("Sun", "DirectionalLight3D")
        .placed(DVec3::ZERO, DVec3::new(-40.0, 62.0, 0.0))
        .with("light_color", Color([1.0, 0.96, 0.88]))
        .with("light_energy", 0.26 - 0.18 * gloom_of(scene))
        .with("shadow_enabled", true)
}
