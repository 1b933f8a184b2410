//! The exported project. The tests that run it take Godot from `GODOT`.

use std::process::Command;

use serde_json::Value;

use super::{succeed, vectors};
use crate::export::{HOSTILE, exported, exported_json};
use crate::fixture::*;
use crate::scene;

const EXPORT: [&str; 4] = ["--format", "godot", "--out", "game"];

fn godot(scene: &Scene, flags: &[&str]) -> Command {
    exported(scene, &[flags, &EXPORT].concat());
    let rate = exported_json(scene, flags)["world"].number("tick_rate");
    let mut command = Command::new("timeout");
    command.arg("120").arg(std::env::var("GODOT").expect("GODOT names Godot 4's program"));
    command.args(["--headless", "--path", "game", "--fixed-fps", &rate.to_string()]);
    command.current_dir(scene.folder.path()).env("HOME", scene.folder.path());
    command
}

fn ticks(command: &mut Command, seconds: f64, more: &[&str]) -> Vec<Value> {
    let output = command.args(["--", "--trace", &seconds.to_string()]).args(more).output().unwrap();
    let complaints = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.success() && !complaints.contains("ERROR"), "{complaints:.2000}");
    String::from_utf8(output.stdout).unwrap().lines().filter_map(|line| serde_json::from_str(line).ok()).collect()
}

fn assert_alike(scene: &Scene, metres: f64) {
    let (ours, theirs) = (scene.run(10.0), ticks(&mut godot(scene, &[]), 10.0, &[]));
    let (ours, theirs) = (&ours.character()[1..], &theirs.iter().collect::<Vec<_>>());
    let states = |bodies: &[&Value]| {
        let mut states: Vec<Value> = bodies.iter().map(|body| body["state"].clone()).collect();
        states.dedup();
        states
    };
    assert_eq!((ours.len(), states(ours)), (theirs.len(), states(theirs)));
    between(most(ours.iter().zip(theirs).map(|(a, b)| a.position().distance(b.position()))), 0.0, metres);
}

#[test]
#[ignore = "needs Godot"]
fn godot_follows_every_vector() {
    for vector in vectors::all() {
        let scene = vector.scene();
        let lines = ticks(&mut godot(&scene, &vector.flags()), vector.seconds(), &[]);
        vector.assert_followed(&vector.trace(&scene), "Godot", &lines, 0.01);
    }
}

#[test]
#[ignore = "needs Godot"]
fn godot_swims_alike_in_waves_and_streams() {
    let waves = "{ wavelength = 14, amplitude = 0.35, direction = 30, steepness = 0.5 }, { wavelength = 5, amplitude = 0.1, direction = -70 }";
    let play = forward() + &at(3.0, "look = [60, -50]") + &at(5.0, "look = [90, 60]") + &at(8.0, "move = [0, 0]");
    for keys in ["swim.tread_water = true", "swim.bob_frequency = 0.6", "swim.breach_speed = 2"] {
        assert_alike(&scene!(sea(waves), "flow = [0.5, -0.3]", character(FLOAT_LINE), keys, play), 0.01);
    }
    let jet = "[volumes.jet]\nwidth = 90\nlength = 90\ndepth = 60\nstream_strength = 2000\ndensity = 1.3";
    assert_alike(&scene!(jet, character(-9.0), play), 0.01);
}

#[test]
#[ignore = "needs Godot"]
fn godot_goes_down_a_beach_along_a_wall_and_out_onto_a_ledge() {
    let walker = "[character]\nposition = [0, 0.9, -4]";
    assert_alike(&scene!(POOL, beach(12.0), walker, forward(), at(5.0, "look = [180, 0]")), 0.25);
    let along = at(0.0, "move = [0, 1]; look = [50, 0]") + &at(6.0, "move = [0, 0]");
    assert_alike(&scene!(POOL, deck(3.0), character(FLOAT_LINE), along), 0.25);
    let out = forward() + &at(4.0, "jump = true") + &at(6.0, "move = [0, 0]");
    assert_alike(&scene!(POOL, deck(0.5), character(FLOAT_LINE), "swim.mantle_height = 0.8", out), 0.25);
}

#[test]
#[ignore = "needs Godot"]
fn a_swim_that_godot_records_is_fitted_back_to_its_tuning() {
    let tuned =
        [("max_speed", 2.7), ("acceleration", 6.5), ("friction", 1.3), ("sprint_scale", 1.8), ("sink_speed", 0.35)];
    let keys: String = tuned.iter().map(|(name, value)| format!("swim.{name} = {value}\n")).collect();
    let play =
        forward() + &at(2.0, "sprint = true; look = [70, -10]") + &at(4.0, "move = [0, 0]") + &at(8.0, "move = [1, 0]");
    let game = scene!(POOL, character(-20.0), keys, play);
    let file = game.folder.path().join("swim.csv");
    ticks(&mut godot(&game, &[]), 10.0, &["--record", file.to_str().unwrap()]);
    let paths = tuned.map(|(name, _)| format!("character.swim.{name}"));
    let flags = [&["--json", "--trace", file.to_str().unwrap(), "--vary"], &paths.each_ref().map(String::as_str)[..]];
    let fit = scene!("[character]").call("fit", &flags.concat()).json_lines().remove(0);
    paths.iter().zip(tuned).for_each(|(path, (_, value))| near(fit["solved"].number(path), value, 0.02 * value));
}

#[test]
#[ignore = "needs Godot"]
fn a_running_game_takes_a_new_tuning() {
    const SWAP: &str = r#"extends SceneTree
func _initialize() -> void:
	change_scene_to_file("res://swimlab/main.tscn")
	create_timer(3.0).timeout.connect(func(): DirAccess.copy_absolute("../slow/swimlab/tuning.tres", "res://swimlab/tuning.tres"))
"#;
    let scene = scene!(POOL, character(-20.0), forward());
    exported(&scene, &["--set", "character.swim.max_speed=1", "--format", "godot", "--out", "slow"]);
    let swap = scene.beside("swap.gd", SWAP);
    let lines = ticks(godot(&scene, &[]).arg("--script").arg(swap), 8.0, &[]);
    let speed = |tick: usize| lines[tick].position().distance(lines[tick - 1].position()) / DT;
    near(speed(178), 3.5, 0.01);
    between(speed(195), 1.0, 3.3);
    near(speed(479), 1.0, 0.01);
}

#[test]
#[ignore = "needs Godot"]
fn the_add_on_is_typed_and_gives_no_warning() {
    const STRICT: &str = "[debug]
gdscript/warnings/directory_rules={}
gdscript/warnings/untyped_declaration=2
gdscript/warnings/unused_variable=2
gdscript/warnings/shadowed_variable=2
gdscript/warnings/shadowed_variable_base_class=2
gdscript/warnings/narrowing_conversion=2
gdscript/warnings/incompatible_ternary=2
";
    let scene = scene!(sea("{ wavelength = 9, amplitude = 0.1 }"), "[terrain]\n[volumes.jet]", character(0.0));
    let mut command = godot(&scene, &[]);
    scene.beside("game/override.cfg", STRICT);
    assert_eq!(ticks(&mut command, 0.5, &[]).len(), 30);
}

#[test]
#[ignore = "needs gdtoolkit"]
fn the_add_on_passes_gdlint() {
    let scene = scene!(character(0.0));
    exported(&scene, &EXPORT);
    assert!(succeed(Command::new("gdlint").arg(scene.folder.path().join("game"))).contains("Success"));
}

#[test]
fn exporting_again_replaces_only_what_the_export_wrote() {
    let scene = scene!(HOSTILE, POOL, character(0.0));
    exported(&scene, &EXPORT);
    assert_eq!(scene.read("game/project.godot").lines().filter(|line| line.starts_with('#')).count(), 0);
    let own = ["game/project.godot", "game/addons/swimlab/mine.gd", "game/level.tscn"];
    own.iter().for_each(|name| drop(scene.beside(name, "mine")));
    exported(&scene, &[&EXPORT[..], &["--set", "character.swim.friction=0.125"]].concat());
    assert_eq!(own.map(|name| scene.read(name)), ["mine"; 3]);
    assert!(scene.read("game/swimlab/tuning.tres").contains("\nfriction = 0.125\n"));
}

#[test]
fn a_warning_names_what_is_left_out() {
    let scene = scene!(POOL, character(0.0), "[props.crate]\n[ladders.rungs]");
    let done = scene.call("export", &EXPORT);
    assert_eq!(done.status, 0);
    assert!(["props.crate", "ladders.rungs"].iter().all(|name| done.err.contains(&format!("leaves out {name}"))));
}
