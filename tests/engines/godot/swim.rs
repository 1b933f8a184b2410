//! The add-on's character, against swimlab's.

use super::*;
use crate::engines::vectors;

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
fn godot_lands_a_jump_downhill_and_slides_down_a_steep_slope() {
    assert_alike(
        &scene!(beach(30.0), character(0.1), forward(), at(1.0, "jump = true"), at(3.0, "move = [0, 0]")),
        0.25,
    );
    assert_alike(&scene!(beach(-52.0), character(0.2), forward(), at(2.0, "move = [0, 0]")), 0.25);
}

#[test]
#[ignore = "needs Godot"]
fn godot_walks_up_a_gully_and_slides_down_a_steep_one() {
    assert_alike(&scene!(gully(30.0), character(0.2), forward(), at(3.0, "move = [0, 0]")), 0.25);
    let play = at(0.0, "move = [0, 1]; look = [10, 0]") + &at(4.0, "move = [0, 0]");
    assert_alike(&scene!(POOL, gully(25.0), starting([0.0, FLOAT_LINE, -8.0]), play), 0.25);
    assert_alike(&scene!(gully(53.0), floor(-10.0), character(0.41), forward(), at(2.0, "move = [0, 0]")), 0.25);
}

#[test]
#[ignore = "needs Godot"]
fn godot_jumps_while_running_uphill_and_slides_down_a_sinking_slope() {
    let play = forward() + &at(1.0, "jump = true") + &at(3.0, "move = [0, 0]");
    assert_alike(&scene!(beach(-43.0), character(0.2), play), 0.25);
    let sinking = beach(-52.0) + "motion = { path = [[0, -100, 0]], speed = 2 }\n";
    assert_alike(&scene!(sinking, floor(-10.0), character(0.2), forward(), at(2.0, "move = [0, 0]")), 0.25);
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
    let level = "[terrain]\n[volumes.jet]\n[ladders.l]\n[gates.g]\n[triggers.t]\nenter = [{ respawn = true }]\n[swimmers.s]\n\
        [props.p]\n[ropes.r]\nprop = 'p'\nanchor = [0, 9, 0]\n[solids.s]\nposition = [9, 9, 9]\nmotion.spin = [0, 9, 0]";
    let scene = scene!(sea("{ wavelength = 9, amplitude = 0.1 }"), level, character(9.0));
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
