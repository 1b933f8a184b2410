//! Exports a swimlab scene as a Godot scene file (`.tscn`): its solids, terrain, water and character. It also lists
//! what the export leaves out.

use std::sync::Arc;

use glam::{DVec2, DVec3};

use super::paths::TUNING;
use super::text::{FileBuilder, Values, color, number, placement, string, transform, vector2, vector3};
use crate::character::CharacterSettings;
use crate::geometry::{Shape, Solid, Terrain, at_height, horizontal};
use crate::scene::{Command, Scene};
use crate::sim::Environment;
use crate::water::{BodyKind, BodySettings, Footprint, StreamType, Volume, VolumeShape, Water, WaterBody, Wave};

/// The most cells along a side of the exported terrain, which keeps the scene file small.
const MAX_CELLS: f64 = 512.0;
const MAX_NAMES_IN_WARNING: usize = 12;
const ROOT: Option<&str> = Some(".");

pub fn main_scene(scene: &Scene, character: &CharacterSettings, world: &Environment) -> String {
    let mut file = FileBuilder::default();
    file.node(None, "Level", "Node3D", &[]);
    add_daylight(&mut file);
    let [solids, waters] = ["Solids", "Water"].map(|name| file.node(ROOT, name, "Node3D", &[]));
    for it in world.solids.iter() {
        add_solid(&mut file, &solids, it);
    }
    for (id, settings) in scene.solids.iter().filter(|(_, it)| it.enabled && it.motion.is_some()) {
        if let Some(at_start) = Solid::new(id.clone(), settings.clone(), None) {
            add_solid(&mut file, &solids, &at_start);
        }
    }
    if let Some(it) = world.ground.terrain() {
        add_terrain(&mut file, &solids, it);
    }
    let registry = &world.water.registry;
    for it in &registry.bodies {
        add_water_body(&mut file, &waters, it, &world.water, scene);
    }
    for it in registry.volumes.iter().filter(|it| it.settings.holds_fluid()) {
        add_volume(&mut file, &waters, it);
    }
    for dry in &registry.exclusions {
        let values = [
            transform(&dry.pose),
            file.script("water/swim_volume"),
            ("size", vector3(dry.half_extents * 2.0)),
            ("is_dry", true.to_string()),
        ];
        file.node(Some(&waters), "Dry", "Node3D", &values);
    }
    add_swimmer(&mut file, scene, character);
    file.into_scene()
}

fn add_daylight(file: &mut FileBuilder) {
    let horizon = "Color(0.72, 0.82, 0.92, 1)".to_owned();
    let colors = [
        ("sky_top_color", "Color(0.25, 0.47, 0.82, 1)".to_owned()),
        ("sky_horizon_color", horizon.clone()),
        ("ground_horizon_color", horizon),
    ];
    let material = file.resource("ProceduralSkyMaterial", &colors);
    let sky = file.resource("Sky", &[("sky_material", material)]);
    let light = [
        ("background_mode", "2".to_owned()),
        ("sky", sky),
        ("ambient_light_source", "2".to_owned()),
        ("ambient_light_color", "Color(0.9, 0.93, 1, 1)".to_owned()),
        ("ambient_light_energy", number(0.3)),
    ];
    let environment = file.resource("Environment", &light);
    file.node(ROOT, "Daylight", "WorldEnvironment", &[("environment", environment)]);
    let sun = [
        ("rotation_degrees", vector3(DVec3::new(-50.0, 140.0, 0.0))),
        ("light_energy", number(0.3)),
        ("shadow_enabled", true.to_string()),
    ];
    file.node(ROOT, "Sun", "DirectionalLight3D", &sun);
}

fn add_solid(file: &mut FileBuilder, parent: &str, Solid { id, settings, pose, .. }: &Solid) {
    let half = settings.shape.half_extents(settings.size);
    let size = ("size", vector3(half * 2.0));
    let radius = ("radius", number(half.x));
    let height = ("height", number(half.y * 2.0));
    let ends = ["top_radius", "bottom_radius"].map(|end| (end, number(half.x)));
    let (kind, shape, mut mesh): (&str, Values, Values) = match settings.shape {
        Shape::Box => ("Box", vec![size.clone()], vec![size]),
        Shape::Sphere => ("Sphere", vec![radius.clone()], vec![radius, height]),
        Shape::Cylinder => ("Cylinder", vec![radius, height.clone()], [height].into_iter().chain(ends).collect()),
        Shape::Capsule => ("Capsule", vec![radius.clone(), height.clone()], vec![radius, height]),
        Shape::Mesh => return,
    };
    mesh.push(("material", file.resource("StandardMaterial3D", &[("albedo_color", color(settings.color))])));
    let shape = file.resource(&format!("{kind}Shape3D"), &shape);
    let mesh = file.resource(&format!("{kind}Mesh"), &mesh);
    let body = file.node(Some(parent), id, "StaticBody3D", &[transform(pose)]);
    file.node(Some(&body), "Shape", "CollisionShape3D", &[("shape", shape)]);
    file.node(Some(&body), "Mesh", "MeshInstance3D", &[("mesh", mesh)]);
}

/// Godot's height maps have square cells one unit wide, so the terrain is resampled on such a grid and then scaled.
fn add_terrain(file: &mut FileBuilder, parent: &str, terrain: &Terrain) {
    let size = terrain.settings.size;
    let center = horizontal(terrain.settings.position);
    let cell = terrain.cell_size().min_element().max(size.max_element() / MAX_CELLS);
    let cells = (size / cell).round().max(DVec2::ONE);
    let height = |column: u32, row: u32| {
        let offset = (DVec2::new(column.into(), row.into()) - cells / 2.0) * cell;
        format!(
            "{:.3}",
            terrain.height_at(center + offset.clamp(size * -0.499_999, size * 0.499_999)).unwrap_or(0.0) / cell
        )
    };
    let heights: Vec<String> =
        (0..=cells.y as u32).flat_map(|row| (0..=cells.x as u32).map(move |column| height(column, row))).collect();
    let map = [
        ("map_width", (cells.x + 1.0).to_string()),
        ("map_depth", (cells.y + 1.0).to_string()),
        ("map_data", format!("PackedFloat32Array({})", heights.join(", "))),
    ];
    let shape = [
        placement(DVec3::ZERO, cell),
        ("shape", file.resource("HeightMapShape3D", &map)),
        file.script("demo/swim_terrain"),
    ];
    let body = file.node(Some(parent), "Terrain", "StaticBody3D", &[placement(at_height(center, 0.0), 1.0)]);
    file.node(Some(&body), "Shape", "CollisionShape3D", &shape);
}

fn add_water_body(file: &mut FileBuilder, parent: &str, body: &WaterBody, water: &Water, scene: &Scene) {
    let settings = &body.settings;
    let corners = match &*body.footprint {
        Footprint::River(_) => return,
        Footprint::Everywhere => &[],
        Footprint::Outline(outline) => outline.points(),
    };
    let corners: Vec<String> = corners.iter().flat_map(DVec2::to_array).map(number).collect();
    let wave_script = file.script("water/swim_wave");
    let mut wave = |wave: &Wave| {
        let it = wave.settings();
        let numbers = [
            ("wavelength", it.wavelength),
            ("amplitude", it.amplitude),
            ("direction", it.direction),
            ("steepness", it.steepness),
            ("phase", it.phase),
        ];
        file.resource(
            "Resource",
            &[wave_script.clone()]
                .into_iter()
                .chain(numbers.map(|(key, value)| (key, number(value))))
                .collect::<Values>(),
        )
    };
    let waves: Vec<String> = water.waves(body).iter().map(&mut wave).collect();
    let values = [
        file.script("water/swim_water"),
        ("level", number(settings.level)),
        ("depth", number((settings.depth() + (settings.level - settings.carve_level())).max(0.0))),
        ("outline", format!("PackedVector2Array({})", corners.join(", "))),
        ("current", vector2(settings.flow)),
        ("waves", format!("Array[{}]([{}])", wave_script.1, waves.join(", "))),
        ("shore_fade", number(settings.shore_fade)),
        ("gravity", number(scene.world.gravity)),
        ("time", number(water.time)),
        ("is_running", water.running.to_string()),
        ("priority", number(settings.priority())),
        ("density", number(settings.density)),
        ("friction", number(settings.friction)),
        ("color", color(settings.color)),
        ("visibility", number(settings.visibility)),
    ];
    file.node(Some(parent), &body.id, "Node3D", &values);
}

fn add_volume(file: &mut FileBuilder, parent: &str, volume: &Volume) {
    let Volume { id, settings, pose, half_extents, .. } = volume;
    let shape = if settings.shape == VolumeShape::Box {
        "box"
    } else if volume.is_bowl() {
        "bowl"
    } else {
        "ball"
    };
    let stream = match settings.stream_type {
        StreamType::Directional => {
            ("stream", vector3(pose.rotation.inverse() * volume.stream_direction() * settings.stream_strength))
        }
        StreamType::Outward => ("outward_stream", number(settings.stream_strength)),
        StreamType::Vortex => ("stream", vector3(DVec3::ZERO)),
    };
    let values = [
        transform(pose),
        file.script("water/swim_volume"),
        ("shape", string(shape)),
        ("size", vector3(*half_extents * 2.0)),
        stream,
        ("stream_origin", vector3(pose.inverse_transform_point(settings.position))),
        ("priority", number(settings.priority)),
        ("density", number(settings.density)),
        ("friction", number(settings.friction)),
        ("color", color(settings.color)),
        ("visibility", number(settings.visibility)),
    ];
    file.node(Some(parent), id, "Node3D", &values);
}

fn add_swimmer(file: &mut FileBuilder, scene: &Scene, character: &CharacterSettings) {
    let start = [
        placement(character.position, 1.0),
        file.script("swim_character"),
        ("tuning", file.external("Resource", TUNING)),
        ("start_look", vector2(character.look)),
        ("start_facing", number(character.facing.unwrap_or(character.look.x))),
        ("start_velocity", vector3(character.velocity)),
        ("invert_pitch", scene.controls.invert_pitch.to_string()),
    ];
    let body = file.node(ROOT, "Swimmer", "CharacterBody3D", &start);
    let link = |key: &'static str, path: &str| (key, format!("NodePath(\"{path}\")"));
    let controls = &scene.controls;
    let feel = vec![
        ("mouse_sensitivity", number(controls.mouse_sensitivity)),
        ("stick_sensitivity", number(controls.stick_sensitivity)),
        ("invert_look", controls.invert_look.to_string()),
        ("dead_zone", number(controls.dead_zone)),
        ("response_curve", number(controls.response_curve)),
    ];
    let parts = [
        ("Figure", "Node3D", "demo/swim_figure", vec![]),
        ("Camera", "Camera3D", "swim_camera", vec![]),
        ("Player", "Node", "swim_player", feel),
        ("Link", "Node", "swim_link", vec![("sets_tick_rate", true.to_string())]),
        ("Recorder", "Node", "swim_recorder", vec![]),
        ("Hud", "Label", "demo/swim_hud", vec![link("link", "../Link"), link("recorder", "../Recorder")]),
    ];
    for (name, kind, script, own) in parts {
        let values = [vec![file.script(script), link("character", "..")], own].concat();
        file.node(Some(&body), name, kind, &values);
    }
    // The trace node comes after the character, so that its first input comes after the start.
    let trace = [
        file.script("demo/swim_trace"),
        link("character", "../Swimmer"),
        link("player", "../Swimmer/Player"),
        link("recorder", "../Swimmer/Recorder"),
        ("timeline", timeline_literal(scene)),
    ];
    file.node(ROOT, "Trace", "Node", &trace);
}

fn timeline_literal(scene: &Scene) -> String {
    let step = |at: f64, command: &Command| {
        let mut values = match command {
            Command::Respawn => vec![("respawn", Some(true.to_string()))],
            Command::Input(it) => {
                let look =
                    [("heading", it.look.map(|look| number(look.x))), ("pitch", it.look.map(|look| number(look.y)))];
                it.changed_buttons()
                    .map(|(button, is_down)| (button.name(), Some(is_down.to_string())))
                    .chain(look)
                    .chain([("move", it.movement.map(vector2)), ("roll", it.roll.map(number))])
                    .collect()
            }
            _ => return None,
        };
        // The keys are in Godot's own order, so that saving there does not look like an edit.
        values.sort();
        let values = values.into_iter().filter_map(|(key, value)| Some(format!(", \"{key}\": {}", value?)));
        Some(format!("{{\"at\": {at:?}{}}}", values.collect::<String>()))
    };
    let steps = scene
        .timeline
        .entries()
        .iter()
        .flat_map(|entry| entry.commands.iter().filter_map(|command| step(entry.at, command)));
    format!("Array[Dictionary]([{}])", steps.collect::<Vec<_>>().join(",\n"))
}

/// A warning for each kind of thing in `scene` that the Godot project leaves out.
pub fn left_out(scene: &Scene) -> Vec<String> {
    let named = |collection: &str, ids: Vec<&Arc<str>>| {
        let mut names: Vec<String> =
            ids.iter().take(MAX_NAMES_IN_WARNING).map(|id| format!("{collection}.{id}")).collect();
        if ids.len() > MAX_NAMES_IN_WARNING {
            names.push(format!("and {} more", ids.len() - MAX_NAMES_IN_WARNING));
        }
        (!names.is_empty()).then(|| names.join(", "))
    };
    let water = |what: &str, has: fn(&BodySettings) -> bool| {
        named("water", scene.water.iter().filter(|(_, it)| it.enabled && has(it)).map(|(id, _)| id).collect())
            .map(|names| format!("{what} {names}"))
    };
    let mut commands = scene.timeline.entries().iter().flat_map(|entry| &entry.commands);
    let all = [
        water("the rivers", |it| it.kind == BodyKind::River),
        water("the shoaling of", |it| it.shoals() && (!it.waves.is_empty() || it.spectrum.is_some())),
        water("the blend band of", |it| it.kind != BodyKind::River && it.blend_band > 0.0),
        water("the markers and the warm-up of", |it| it.marked_only || it.warm_up > 0.0),
        named("solids", scene.solids.iter().filter(|(_, it)| it.shape == Shape::Mesh).map(|(id, _)| id).collect()),
        named("props", scene.props.ids().collect()),
        named("solids", scene.solids.iter().filter(|(_, it)| it.motion.is_some()).map(|(id, _)| id).collect())
            .map(|names| format!("the motion of {names}")),
        named(
            "volumes",
            scene
                .volumes
                .iter()
                .filter(|(_, it)| !it.fluid || it.stream_type == StreamType::Vortex)
                .map(|(id, _)| id)
                .collect(),
        )
        .map(|names| format!("the streams of {names}")),
        named("ropes", scene.ropes.ids().collect()),
        named("swimmers", scene.swimmers.ids().collect()),
        named("triggers", scene.triggers.ids().collect()),
        named("ladders", scene.ladders.ids().collect()),
        named("gates", scene.gates.ids().collect()),
        named("scripts", scene.scripts.ids().collect()),
        scene.terrain.as_ref().map(|_| "the colours of the terrain".to_owned()),
        commands
            .any(|command| !matches!(command, Command::Input(_) | Command::Respawn))
            .then(|| "all of the timeline but its input and respawns".to_owned()),
        (scene.world.tick_rate.fract() != 0.0).then(|| "the fraction in world.tick_rate".to_owned()),
    ];
    all.into_iter().flatten().map(|what| format!("the Godot project leaves out {what}")).collect()
}
