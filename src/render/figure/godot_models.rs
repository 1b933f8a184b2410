//! Generates the Godot add-on's built-in human and fish from the poses that swimlab draws, as scenes with clips.
//!
//! After a change to those poses, `SWIMLAB_UPDATE_PORTS=1 cargo test godot_models` writes them again.

use std::fmt::Write;

use glam::{Quat, Vec2, Vec3, Vec4};

use super::stance::{HEIGHT, Stance};
use super::swim_stances::{self, Attitude};
use super::{body, fish};
use crate::render::shapes::Instance;
use crate::scene::ClipRole;

/// A clip lasts a second, and has a key at each end of this many equal parts.
const STEPS: u8 = 12;

/// Where the body is, and its parts in its own axes.
struct Frame {
    position: Vec3,
    rotation: Quat,
    parts: Vec<Instance>,
}

fn human_frame(role: ClipRole, phase: f32) -> Frame {
    let lying = Attitude::along_collider(HEIGHT / 2.0);
    let cycle = phase.fract();
    let stance = match role {
        ClipRole::Idle => Stance::walk(0.0, Vec3::ZERO, 0.0, 0.0),
        ClipRole::Walk => Stance::walk(cycle, Vec3::Z * 0.3, 0.0, 0.0),
        ClipRole::Run => Stance::walk(cycle, Vec3::Z, 0.0, 0.0),
        ClipRole::Fall => Stance::fall(),
        ClipRole::Tread => swim_stances::tread(cycle),
        ClipRole::Swim => swim_stances::crawl(cycle, lying),
        ClipRole::Dive => swim_stances::stroke(cycle, lying, 0.5),
        ClipRole::Dash => swim_stances::streamline(cycle, lying, 1.0),
        ClipRole::Mantle => {
            // The edge of a usual ledge, as the feet rise to it and then cross it.
            let edge = Vec2::new(0.3 - 1.5 * (phase - 0.6).max(0.0), 1.9 * (1.0 - phase / 0.72).max(0.0));
            Stance::mantle(phase, edge)
        }
        ClipRole::Climb => Stance::climb(cycle),
    };
    let parts = body::build(&stance).1.into_iter().map(|(_, part)| part).collect();
    Frame { position: stance.pelvis, rotation: Quat::from_rotation_x(stance.lean), parts }
}

fn fish_frame(phase: f32) -> Frame {
    Frame { position: Vec3::Y * 0.13, rotation: Quat::IDENTITY, parts: fish::swimming_straight(phase) }
}

fn numbers(values: impl IntoIterator<Item = f32>) -> String {
    rounded(values, 1e3)
}

/// Rounds to one part in `parts`. Adding zero turns -0 into 0.
fn rounded(values: impl IntoIterator<Item = f32>, parts: f32) -> String {
    values.into_iter().map(|value| ((value * parts).round() / parts + 0.0).to_string()).collect::<Vec<_>>().join(", ")
}

/// A round limb is animated by its direction, since rotations of half a turn do not blend.
fn is_limb(part: &Instance) -> bool {
    part.stretch > 0.0 && part.scale == Vec3::splat(part.scale.x)
}

/// The track of a node's `position_3d` or `rotation_3d`, or the `value` track of a limb's direction.
fn track(index: usize, kind: &str, path: &str, mut keys: Vec<Vec<f32>>) -> String {
    if keys.iter().all(|key| *key == keys[0]) {
        keys.truncate(1);
    }
    let times = (0..keys.len()).map(|step| step as f32 / f32::from(STEPS));
    let text = if kind == "value" {
        let values: Vec<String> = keys.iter().map(|key| format!("Vector3({})", numbers(key.clone()))).collect();
        format!(
            "{{\"times\": PackedFloat32Array({}), \"update\": 0, \"values\": [{}]}}",
            numbers(times),
            values.join(", ")
        )
    } else {
        let flat = times.zip(keys).flat_map(|(time, key)| [vec![time, 1.0], key].concat());
        // Godot refuses a rotation whose length is not very nearly 1.
        format!("PackedFloat32Array({})", rounded(flat, if kind == "rotation_3d" { 1e6 } else { 1e3 }))
    };
    let name = format!("tracks/{index}");
    format!("{name}/type = \"{kind}\"\n{name}/path = NodePath(\"{path}\")\n{name}/keys = {text}\n")
}

fn animation(name: &str, frames: &[Frame]) -> String {
    let keys = |of: &dyn Fn(&Frame) -> Vec<f32>| frames.iter().map(of).collect::<Vec<_>>();
    let mut tracks = vec![
        ("position_3d", "Body".to_owned(), keys(&|frame| frame.position.to_array().into())),
        ("rotation_3d", "Body".to_owned(), keys(&|frame| frame.rotation.to_array().into())),
    ];
    for (index, part) in frames[0].parts.iter().enumerate() {
        let path = format!("Body/Part{index}");
        tracks.push(("position_3d", path.clone(), keys(&|frame| frame.parts[index].position.to_array().into())));
        tracks.push(if is_limb(part) {
            ("value", path + ":along", keys(&|frame| (frame.parts[index].rotation * Vec3::Y).to_array().into()))
        } else {
            ("rotation_3d", path, keys(&|frame| frame.parts[index].rotation.to_array().into()))
        });
    }
    let mut text = format!("[sub_resource type=\"Animation\" id=\"{name}\"]\n");
    for (index, (kind, path, keys)) in tracks.into_iter().enumerate() {
        text += &track(index, kind, &path, keys);
    }
    text + "\n"
}

fn transform(position: Vec3, rotation: Quat, scale: Vec3) -> String {
    let rows = (glam::Mat3::from_quat(rotation) * glam::Mat3::from_diagonal(scale)).transpose().to_cols_array();
    format!("transform = Transform3D({})", numbers(rows.into_iter().chain(position.to_array())))
}

/// A scene that stands in the first frame of its first clip. The parts in the `suit` colour can be recoloured.
fn scene(suit: Vec4, clips: &[(&str, Vec<Frame>)]) -> Result<String, std::fmt::Error> {
    let rest = &clips[0].1[0];
    let mut text = "[gd_scene format=3]\n\n".to_owned();
    text += "[ext_resource type=\"Script\" path=\"res://addons/swimlab/figure/swim_limb.gd\" id=\"limb\"]\n\n";
    let mut nodes =
        "[node name=\"Model\" type=\"Node3D\"]\n\n[node name=\"Body\" type=\"Node3D\" parent=\".\"]\n".to_owned();
    writeln!(nodes, "{}\n", transform(rest.position, rest.rotation, Vec3::ONE))?;
    let mut colors = Vec::new();
    for (index, part) in rest.parts.iter().enumerate() {
        if !colors.contains(&part.color) {
            writeln!(text, "[sub_resource type=\"StandardMaterial3D\" id=\"color{}\"]", colors.len())?;
            if part.color == suit {
                writeln!(text, "resource_name = \"swim_suit\"")?;
            }
            writeln!(
                text,
                "albedo_color = Color({})\nroughness = 0.6\n",
                numbers(part.color.to_array().map(f32::sqrt))
            )?;
            colors.push(part.color);
        }
        let material = colors.iter().position(|color| *color == part.color).expect("it has been added");
        let radius = part.scale.y;
        writeln!(
            text,
            "[sub_resource type=\"CapsuleMesh\" id=\"part{index}\"]\nmaterial = SubResource(\"color{material}\")"
        )?;
        writeln!(text, "radius = {}\nheight = {}", numbers([radius]), numbers([2.0 * (radius + part.stretch) + 1e-3]))?;
        writeln!(text, "radial_segments = 12\nrings = 3\n")?;
        writeln!(nodes, "[node name=\"Part{index}\" type=\"MeshInstance3D\" parent=\"Body\"]")?;
        writeln!(
            nodes,
            "{}\nmesh = SubResource(\"part{index}\")",
            transform(part.position, part.rotation, part.scale / radius)
        )?;
        nodes += if is_limb(part) { "script = ExtResource(\"limb\")\n\n" } else { "\n" };
    }
    let mut library = Vec::new();
    for (name, frames) in clips {
        text += &animation(name, frames);
        library.push(format!("&\"{name}\": SubResource(\"{name}\")"));
    }
    writeln!(text, "[sub_resource type=\"AnimationLibrary\" id=\"clips\"]\n_data = {{{}}}\n", library.join(", "))?;
    nodes += "[node name=\"AnimationPlayer\" type=\"AnimationPlayer\" parent=\".\"]\n";
    Ok(text + &nodes + "libraries = {&\"\": SubResource(\"clips\")}\n")
}

/// Whether two texts differ only in the last digit of some numbers, as they may between systems.
fn are_alike(stored: &str, generated: &str) -> bool {
    let words = |text: &str| {
        text.split([',', '(', ')', '\n', '\r'])
            .map(str::trim)
            .filter(|it| !it.is_empty())
            .map(str::to_owned)
            .collect::<Vec<_>>()
    };
    let (stored, generated) = (words(stored), words(generated));
    let is_same = |(a, b): (&String, &String)| match (a.parse::<f32>(), b.parse::<f32>()) {
        (Ok(a), Ok(b)) => (a - b).abs() < 2e-3,
        _ => a == b,
    };
    stored.len() == generated.len() && stored.iter().zip(&generated).all(is_same)
}

#[test]
fn the_add_ons_models_are_up_to_date() {
    let frames =
        |frame: &dyn Fn(f32) -> Frame| (0..=STEPS).map(|step| frame(f32::from(step) / f32::from(STEPS))).collect();
    let human: Vec<_> =
        ClipRole::ALL.iter().map(|role| (role.name(), frames(&|phase| human_frame(*role, phase)))).collect();
    for (name, text) in
        [("human", scene(body::SUIT, &human)), ("fish", scene(fish::BACK, &[("swim", frames(&fish_frame))]))]
    {
        let path = format!("{}/assets/godot/figure/{name}.tscn", env!("CARGO_MANIFEST_DIR"));
        let text = text.unwrap();
        if std::env::var_os("SWIMLAB_UPDATE_PORTS").is_some() {
            std::fs::write(&path, &text).unwrap();
        }
        assert!(are_alike(&std::fs::read_to_string(&path).unwrap(), &text), "{path} is out of date");
    }
}
