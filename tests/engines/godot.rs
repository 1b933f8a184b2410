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
    const WATERFALL: &str = r#"extends SceneTree
func _initialize() -> void:
	var level: Node = load("res://swimlab/main.tscn").instantiate()
	level.get_node("Swimmer").water_query = func(point: Vector3) -> SwimSample:
		var sample := SwimSample.new()
		sample.height = -FALL * point.z
		sample.still_normal = Vector3(0.0, 1.0, FALL).normalized()
		return sample
	root.add_child(level)
"#;
    for vector in vectors::all() {
        let scene = vector.scene();
        let mut command = godot(&scene, &vector.flags());
        // The waterfall is the game's own water, which tests that hook too.
        if let Some(fall) = vector.fall {
            command.arg("--script").arg(scene.beside("waterfall.gd", WATERFALL.replace("FALL", &format!("{fall:?}"))));
        }
        let lines = ticks(&mut command, vector.seconds(), &[]);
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
fn godot_starts_lying_under_a_low_roof_and_respawns_out_of_a_rock() {
    let roof = block("roof", [-9.0, -8.6, -9.0], [9.0, -7.0, 3.0]);
    let diver = format!("{}swim.collider = 'body'", character(-10.0));
    assert_alike(&scene!(POOL, floor(-9.6), roof, diver, forward()), 0.25);

    // The rock's top is 0.5 m over the start, so three steps of 0.18 m clear it.
    let rock = block("rock", [-9.0, -12.0, -9.0], [9.0, -9.5, 9.0]);
    let scene = scene!(POOL, rock, character(-10.0), "swim.sink_speed = 0", at(0.5, "respawn = true"));
    near(scene.run(1.0).end().position().y, -9.46, 1e-6);
    near(ticks(&mut godot(&scene, &[]), 1.0, &[]).last().unwrap().position().y, -9.46, 0.01);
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

const YARD: &str = "[solids]
wall = { position = [0, 0, 9], size = [4, 2, 1] }
post = { position = [5, 0, 0], rotation = [0, 30, 0] }
step = { position = [-5, 0, 0] }
";

/// Returns the warnings.
fn export_with(scene: &Scene, sets: &[&str]) -> String {
    let flags: Vec<&str> = sets.iter().flat_map(|set| ["--set", set]).chain(EXPORT).collect();
    let done = scene.call("export", &flags);
    assert_eq!(done.status, 0, "{}", done.err);
    done.err
}

fn edit(scene: &Scene, name: &str, change: impl FnOnce(String) -> String) {
    scene.beside(name, change(scene.read(name)));
}

#[test]
fn exporting_again_merges_the_level_with_what_was_edited_in_it() {
    const MAIN: &str = "game/swimlab/main.tscn";
    const LAMP: &str = "[node name=\"Lamp\" type=\"Label3D\" parent=\"Solids/step\"]\n; mine\ntext = \"a\n\n[b]\"\n";
    let scene = scene!(POOL, character(0.0), YARD);
    export_with(&scene, &[]);
    edit(&scene, MAIN, |text| {
        let text = text.replacen("format=3]", "format=3 uid=\"uid://bmine\"]", 1).replace("level = 0.0", "level = 7.0");
        (text.replace("visibility = ", "visible = false\nvisibility = ") + LAMP).replace('\n', "\r\n")
    });
    let sets = ["solids.wall.size=[6, 2, 1]", "solids.post.enabled=false", "water.w.density=1.25"];
    assert_eq!(export_with(&scene, &sets), "");
    let merged = scene.read(MAIN);
    for kept in ["uid=\"uid://bmine\"", "level = 7.0", "visible = false", LAMP, "density = 1.25"] {
        assert!(merged.contains(kept), "{kept}");
    }
    let count = |text: &str| merged.matches(text).count();
    assert_eq!([count("Vector3(6.0, 2.0, 1.0)"), count("Vector3(4.0, 2.0, 1.0)"), count("post")], [3, 0, 0]);

    let warnings = export_with(&scene, &["water.w.level=1", "solids.step.enabled=false"]);
    assert!(warnings.contains("changed Solids/step, Water/w:level in swimlab/main.tscn"), "{warnings}");
    assert!(["level = 7.0", LAMP, "name=\"post\""].iter().all(|kept| scene.read(MAIN).contains(kept)));
    assert!(scene.read("game/swimlab/main.tscn.new").contains("level = 1.0"));
}

#[test]
fn exporting_again_loses_no_edit_to_the_add_on_or_the_tuning() {
    const SCRIPT: &str = "game/addons/swimlab/swim_input.gd";
    const TUNING: &str = "game/swimlab/tuning.tres";
    const CHECKSUMS: &str = "game/swimlab/.last_export/checksums.json";
    let scene = scene!(POOL, character(0.0));
    export_with(&scene, &[]);
    let original = scene.read(SCRIPT);
    scene.beside(SCRIPT, "# mine");
    edit(&scene, TUNING, |text| text.replacen("format=3]", "format=3 uid=\"uid://bmine\"]", 1));
    assert_eq!(export_with(&scene, &["world.tick_rate=90"]), "");
    assert!(scene.read("game/project.godot").contains("per_second=90") && scene.read(SCRIPT) == "# mine");

    edit(&scene, TUNING, |text| text.replace("max_speed = 3.5", "max_speed = 9"));
    assert!(export_with(&scene, &[]).contains("tuning.tres.replaced-1"));
    assert!(scene.read(&format!("{TUNING}.replaced-1")).contains("max_speed = 9"));
    assert!(["max_speed = 3.5", "uid://bmine"].iter().all(|text| scene.read(TUNING).contains(text)));

    // As if another version of swimlab had written the script.
    let written_as = |text: &str| format!("{{\"addons/swimlab/swim_input.gd\": {}}}", crc32fast::hash(text.as_bytes()));
    scene.beside(CHECKSUMS, written_as("# old"));
    assert!(export_with(&scene, &[]).contains("swim_input.gd.new"));
    assert_eq!([scene.read(SCRIPT), scene.read(&format!("{SCRIPT}.new"))], ["# mine", &original]);
    scene.beside(CHECKSUMS, written_as("# mine"));
    assert_eq!([export_with(&scene, &[]), scene.read(SCRIPT)], ["", &original]);

    std::fs::remove_dir_all(scene.folder.path().join("game/swimlab/.last_export")).unwrap();
    scene.beside(SCRIPT, "# mine");
    export_with(&scene, &[]);
    assert_eq!([scene.read(SCRIPT), scene.read(&format!("{SCRIPT}.replaced-1"))], [&original, "# mine"]);
}

#[test]
fn exporting_again_removes_the_scripts_that_the_add_on_no_longer_has() {
    const OLD: [&str; 2] = ["game/addons/swimlab/swim_math.gd", "game/addons/swimlab/swim_old.gd"];
    let scene = scene!(POOL, character(0.0));
    export_with(&scene, &[]);
    for name in OLD {
        scene.beside(name, "class_name SwimMath");
    }
    let record = format!("{{\"addons/swimlab/swim_old.gd\": {},", crc32fast::hash(b"class_name SwimMath"));
    edit(&scene, "game/swimlab/.last_export/checksums.json", |text| text.replacen('{', &record, 1));
    assert_eq!(export_with(&scene, &[]).lines().count(), 1);
    assert_eq!(OLD.map(|name| scene.folder.path().join(name).exists()), [false; 2]);
    assert_eq!(scene.read(&format!("{}.replaced-1", OLD[0])), "class_name SwimMath");
}

#[test]
#[ignore = "needs Godot"]
fn a_project_that_godot_has_saved_takes_the_next_export_and_starts_by_its_uid() {
    const EDIT: &str = r#"extends SceneTree
func _initialize() -> void:
	var level: Node = load("res://swimlab/main.tscn").instantiate()
	var lamp := OmniLight3D.new()
	lamp.name = "Lamp"
	level.add_child(lamp)
	lamp.owner = level
	level.get_node("Solids/wall/Mesh").mesh.material.render_priority = 25
	var packed := PackedScene.new()
	packed.pack(level)
	ResourceSaver.save(packed, "res://swimlab/main.tscn")
	ResourceSaver.save(load("res://swimlab/tuning.tres"))
	level.free()
	quit()
"#;
    const UID: &str = "uid://b1x7k2m3n4p5q";
    let water = sea("{ wavelength = 14, amplitude = 0.1 }");
    let play = at(0.0, "move = [0, 1]; look = [0, 0]; sprint = true");
    let scene = scene!(water, character(-6.0), YARD, "[terrain]\nposition = [500, 0, 0]\nresolution = 32", play);
    let command = || {
        let mut command = Command::new(std::env::var("GODOT").expect("GODOT names Godot 4's program"));
        command.args(["--headless", "--path", "game", "--fixed-fps", "60"]);
        command.current_dir(scene.folder.path()).env("HOME", scene.folder.path());
        command
    };
    export_with(&scene, &[]);
    succeed(command().arg("--script").arg(scene.beside("edit.gd", EDIT)));
    edit(&scene, "game/swimlab/main.tscn", |text| text.replacen(']', &format!(" uid=\"{UID}\"]"), 1));
    edit(&scene, "game/project.godot", |text| text.replace("res://swimlab/main.tscn", UID));
    succeed(command().arg("--import"));

    let sets = [
        "character.position=[1, -7, 0]",
        "character.swim.max_speed=2",
        "solids.wall.size=[6, 2, 1]",
        "solids.post.enabled=false",
        "water.w.waves.0.amplitude=0.2",
        "terrain.position=[600, 0, 0]",
        "terrain.seed=5",
        "timeline=[{ move = [1, 0] }]",
    ];
    let warnings = export_with(&scene, &sets);
    assert_eq!(warnings, "");
    let merged = scene.read("game/swimlab/main.tscn");
    assert!(["Lamp", "render_priority = 25", UID].iter().all(|kept| merged.contains(kept)) && !merged.contains("post"));
    let flags: Vec<&str> = sets.iter().flat_map(|set| ["--set", set]).collect();
    let theirs = ticks(&mut command(), 2.0, &[]);
    near(theirs.last().unwrap().position(), scene.run_with(2.0, &flags).end().position(), 0.01);
}

#[test]
#[ignore = "needs Godot"]
fn any_gamepad_swims_and_respawns_with_physics_on_its_own_thread() {
    const PLAY: &str = r#"extends SceneTree
func _initialize() -> void:
	change_scene_to_file("res://swimlab/main.tscn")
	var stick := InputEventJoypadMotion.new()
	stick.device = 3
	stick.axis = JOY_AXIS_LEFT_Y
	stick.axis_value = -1.0
	var back := InputEventJoypadButton.new()
	back.device = 3
	back.button_index = JOY_BUTTON_BACK
	back.pressed = true
	await create_timer(0.2).timeout
	_report()
	Input.parse_input_event(stick)
	await create_timer(3.0).timeout
	_report()
	Input.parse_input_event(back)
	await create_timer(0.1).timeout
	_report()
	quit()
func _report() -> void:
	var camera := root.get_camera_3d() as SwimCamera
	print([camera.character.global_position.z, camera.global_position.z])
"#;
    let wall = "[solids.wall]\nposition = [0, 0, -2]\nsize = [40, 40, 1]";
    let scene = scene!(sea("{ wavelength = 9, amplitude = 0.05 }"), wall, character(FLOAT_LINE));
    let play = scene.beside("play.gd", PLAY);
    for threaded in [false, true] {
        let mut command = godot(&scene, &[]);
        scene.beside("game/override.cfg", format!("[physics]\n3d/run_on_separate_thread={threaded}\n"));
        let output = command.arg("--script").arg(&play).output().unwrap();
        let complaints = String::from_utf8(output.stderr).unwrap();
        assert!(!complaints.contains("ERROR"), "{complaints:.2000}");
        let lines = String::from_utf8(output.stdout).unwrap();
        let places: Vec<[f64; 2]> = lines.lines().filter_map(|line| serde_json::from_str(line).ok()).collect();
        // The camera keeps 0.2 m from the wall.
        near(places[0][1], -1.3, 0.1);
        near(places[1][0], 10.0, 1.0);
        near(places[2][0], 0.0, 0.4);
    }
}

#[test]
fn the_project_and_the_add_on_name_the_oldest_godot_that_runs_them() {
    let scene = scene!(character(0.0));
    exported(&scene, &EXPORT);
    assert!(scene.read("game/project.godot").contains("config/features=PackedStringArray(\"4.4\""));
    assert!(scene.read("game/addons/swimlab/README.md").contains("Godot 4.4 or later"));
}
