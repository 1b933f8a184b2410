//! The rest of the level in Godot: water, props, mechanics, other swimmers and models.

use super::*;
use crate::{gltf_fixture, rig_fixture};

const TREADING: &str = "swim.tread_water = true";

fn assert_same_events(theirs: &Trace, ours: &Trace, kinds: &[&str]) {
    for kind in kinds {
        let (theirs, ours) = (theirs.ticks_of(kind), ours.ticks_of(kind));
        assert!(!ours.is_empty() && theirs.len() == ours.len(), "{kind}: {theirs:?} against {ours:?}");
        // One event can lead to the next, so their delays add up.
        for (index, (a, b)) in theirs.into_iter().zip(ours).enumerate() {
            near(a, b, 3.0 * (index + 1) as f64);
        }
    }
}

fn prop_at_end(trace: &Trace, id: &str) -> glam::DVec3 {
    trace.last()["props"][id].position()
}

#[test]
fn only_scripts_and_steps_that_need_a_new_bake_are_left_out() {
    let level = "[props.crate]\n[ladders.rungs]\n[terrain]\nresolution = 8\n[scripts.tide]\nsource = 'local x = 1'\n";
    let steps = at(1.0, "set = { 'terrain.seed' = 3, 'props.crate.density' = 0.7, 'camera.distance' = 9 }");
    let done = scene!(POOL, character(0.0), level, steps).call("export", &EXPORT);
    let left_out: Vec<&str> = done.err.lines().filter_map(|line| Some(line.split_once("leaves out ")?.1)).collect();
    assert_eq!((done.status, left_out), (0, vec!["scripts.tide", "the step that changes terrain.seed"]));
}

#[test]
#[ignore = "needs Godot"]
fn the_examples_play_from_a_fresh_export_as_they_do_in_swimlab() {
    let examples = [
        (include_str!("../../../assets/scenes/whitewater.toml"), String::new(), 0.1),
        (include_str!("../../../assets/scenes/estuary.toml"), String::new(), 0.25),
        (include_str!("../../../assets/scenes/storm.toml"), at(0.0, "move = [0.3, 1]"), 0.01),
        (include_str!("../../../assets/scenes/surf.toml"), forward(), 0.25),
    ];
    for (example, play, metres) in examples {
        assert_alike(&Scene::from_text(format!("{example}\n{play}")), metres);
    }
}

#[test]
#[ignore = "needs Godot"]
fn props_float_at_their_draft_in_layers_and_open_boats_flood() {
    let tub = |id: &str, x: f64, filled: f64| {
        format!(
            "[props.{id}]\nposition = [{x}, -0.5, 0]\ndensity = 7.85\nparts = [{{ position = [0, 0.005, 0], size = [2, 0.01, 4] }}, \
             {{ position = [0, 0.41, 0], size = [2, 0.8, 4], hollow = true, filled = {filled} }}]\n"
        )
    };
    let others = "[volumes.oil]\nposition = [0, 2, 0]\ndepth = 2\ndensity = 0.8
[props]
layered = { size = [2, 0.6, 2], density = 0.9 }
log = { shape = 'cylinder', position = [0, 0, 9], rotation = [90, 0, 0], size = [0.5, 3, 0.5] }
ball = { shape = 'sphere', position = [0, 0, -9] }
neutral = { position = [0, -5, 0], density = 1 }
";
    let (theirs, _) =
        assert_alike(&scene!(POOL, character(-20.0), others, tub("dry", 9.0, 0.0), tub("full", -9.0, 0.95)), 0.01);
    // The tub is 628 kg of steel over 8 m², and the rest lie half-way between their two fluids.
    for (id, height) in [("layered", 0.0), ("log", 0.0), ("ball", 0.0), ("neutral", -5.0), ("dry", -0.0785)] {
        near(prop_at_end(&theirs, id).y, height, 0.015);
    }
    between(prop_at_end(&theirs, "full").y, -60.0, -2.0);
}

#[test]
#[ignore = "needs Godot"]
fn the_character_weighs_down_a_raft_rides_it_and_pushes_by_mass() {
    let raft = "[props.raft]\nposition = [0, 0.1, 0]\nsize = [2, 0.4, 2]\ndensity = 0.05";
    let (theirs, ours) = assert_alike(&scene!(POOL, "flow = [0.3, 0]", character(0.5), raft), 0.35);
    near(prop_at_end(&theirs, "raft").y, prop_at_end(&ours, "raft").y, 0.005);
    near(theirs.last().position().x, prop_at_end(&theirs, "raft").x, 0.02);

    let props = "[props]\ncrate = { position = [0, 0, 3], size = [1.2, 0.8, 1.2] }\nship = { position = [0, 0, 14], size = [8, 3, 8] }";
    let scene = scene!(POOL, character(FLOAT_LINE), TREADING, props, forward());
    let theirs = Trace(ticks(&mut godot(&scene, &[]), 7.0, &[]));
    near(prop_at_end(&theirs, "crate").z, 9.4, 0.3);
    near(prop_at_end(&theirs, "ship").z, 14.0, 0.2);
}

#[test]
#[ignore = "needs Godot"]
fn ropes_hold_a_buoy_under_and_two_props_in_a_current() {
    let moored = "[props]
buoy = { shape = 'sphere', density = 0.2 }
first = { position = [0, 0, 5], size = [2, 0.5, 1] }
second = { position = [4, 0, 5], size = [2, 0.5, 1] }
[ropes]
short = { prop = 'buoy', anchor = [0, -8, 0], length = 5 }
measured = { prop = 'first', anchor = [-4, 0, 5], attach = [-1, 0, 0] }
tow = { prop = 'second', anchor_prop = 'first', length = 6 }
";
    let (theirs, _) = assert_alike(&scene!(POOL, "flow = [1, 0]", character(-20.0), moored), 0.01);
    near(prop_at_end(&theirs, "buoy").distance(glam::DVec3::Y * -8.0), 5.0, 0.05);
    near(prop_at_end(&theirs, "first").x, 0.0, 0.02);
    near(prop_at_end(&theirs, "second").x, 6.0, 0.02);
}

#[test]
#[ignore = "needs Godot"]
fn the_floor_of_an_air_pocket_is_not_taken_for_the_surface_over_it() {
    const SURFACES: &str = r#"extends SceneTree
func _initialize() -> void:
	root.add_child(load(ProjectSettings.get_setting("application/run/main_scene")).instantiate())
	await physics_frame
	var host: SwimCharacterHost = get_first_node_in_group(SwimCharacter.GROUP).host
	print([host.surface_near(Vector2(0, 6), 0.0, 0.5), host.surface_near(Vector2(0, 6), -0.3, 0.5)])
	quit()
"#;
    let scene = scene!(POOL, character(FLOAT_LINE), "[exclusions.e]\nposition = [0, -0.2, 6]\nsize = [6, 0.2, 6]");
    let heights = printed(&mut godot(&scene, &[]), &scene, SURFACES).remove(0);
    near(heights[0].as_f64().unwrap(), 0.0, 1e-4);
    near(heights[1].as_f64().unwrap(), -0.3, 1e-4);
}

#[test]
#[ignore = "needs Godot"]
fn ladders_lifts_and_pistons_act_alike_at_any_rate() {
    for (_, rate) in tick_rates() {
        let ladder = "[ladders.l]\nposition = [0, 0, 4.9]\nsize = [0.8, 6, 0.3]";
        let quay = block("quay", [-9.0, -9.0, 5.0], [9.0, 3.0, 60.0]);
        let (theirs, _) =
            assert_alike(&scene!(rate, POOL, character(FLOAT_LINE), TREADING, quay, ladder, forward()), 0.25);
        near(theirs.last().position().y, 3.0, 0.01);

        let lift = block("lift", [-2.0, 0.0, -2.0], [2.0, 1.0, 2.0])
            + "motion = { path = [[0, 5, 0], [6, 2, 3]], speed = 2, wait = 0.5, spin = [0, 20, 0] }";
        let jump = at(4.0, "jump = true") + &at(4.2, "jump = false");
        assert_alike(&scene!(rate, POOL, starting([1.0, 1.0, 0.0]), lift, jump), 0.25);

        // The piston pushes the diver to the wall, and waits there.
        let piston =
            block("piston", [-3.0, -9.0, -5.0], [3.0, -2.0, -2.0]) + "motion = { path = [[0, -5.5, 2]], speed = 3 }";
        let wall = block("wall", [-9.0, -12.0, 2.0], [9.0, -1.0, 4.0]);
        let (theirs, _) = assert_alike(&scene!(rate, POOL, character(-6.0), "swim.sink_speed = 0", wall, piston), 0.3);
        near(theirs.last().position().z, 1.7, 0.05);

        // The piston backs off from a diver who swims against it.
        let struggle = at(3.0, "move = [0, -1]");
        let diver = character(-6.0) + "\nswim.sink_speed = 0";
        let (theirs, _) = assert_alike(&scene!(rate, POOL, diver, wall, piston, struggle), 1.0);
        between(most(theirs.0[theirs.0.len() / 2..].iter().map(|body| -body.position().z)), 1.0, 1.8);
    }
}

#[test]
#[ignore = "needs Godot"]
fn steps_move_tune_spawn_delete_push_and_put_back() {
    let level = "[props]
gone = { position = [5, 0, 0] }
pushed = { position = [-5, 0, 0], size = [1, 0.5, 1] }
[triggers.t]
position = [0, 0, 3]
size = [3, 3, 2]
enter = [
    { set = { 'solids.door.position' = [0, 6, 12.2] }, over = 1 },
    { at = 0.5, set = { 'character.swim.max_speed' = 2, 'water.w.level' = 1 }, over = 2 },
    { delete = ['props.gone'], push = { pushed = [500, 0, 0] } },
    { at = 1, spawn = { 'props.new' = { position = [8, 3, 8], density = 0.3, size = [1, 0.5, 1] } } },
]
leave = [{ at = 6, set = { 'character.swim.max_speed' = 3.5, 'water.w.flow' = [1, 0] } }]
";
    let door = block("door", [-3.0, -4.0, 12.0], [3.0, 2.0, 12.4]);
    let (theirs, ours) = assert_alike(&scene!(POOL, character(FLOAT_LINE), TREADING, door, level, forward()), 0.05);
    assert_same_events(&theirs, &ours, &["trigger"]);
    assert!(theirs.last()["props"]["gone"].is_null() && theirs.0[0]["props"]["new"].is_null());
    for id in ["new", "pushed"] {
        near(prop_at_end(&theirs, id), prop_at_end(&ours, id), 0.3);
    }
}

#[test]
#[ignore = "needs Godot"]
fn a_whirlpool_stirs_and_a_shark_sends_the_diver_back_to_the_last_gate() {
    let diver = starting([3.0, -3.0, 0.0]) + "\nswim.sink_speed = 0";
    let whirlpool = "[volumes.v]\nposition = [0, 1, 0]\ndepth = 11\nfluid = false\nstream_type = 'vortex'\nstream_strength = 3000\nstream_inward = 0.6";
    assert_alike(&scene!(POOL, diver, whirlpool), 0.02);

    let course = "[gates]\na = { position = [3, -2.1, 2], order = 1 }\nb = { position = [9, -4, 30], order = 2 }
[swimmers.shark]
position = [3, -3, 14]
facing = 180
behavior = 'chase'
touch = [{ respawn = true }, { set = { 'swimmers.shark.position' = [3, -3, 14] } }]
";
    let scene = scene!(POOL, diver, course, forward(), at(1.5, "move = [0, 0]"));
    let (theirs, ours) = (Trace(ticks(&mut godot(&scene, &[]), 6.0, &[])), scene.run(6.0));
    assert_same_events(&theirs, &ours, &["gate", "touch"]);
    near(theirs.last().position(), [3.0, -3.0, 2.0], 0.25);
}

#[test]
#[ignore = "needs Godot"]
fn a_mesh_is_solid_and_a_rig_plays_its_clips_before_and_after_the_import() {
    const HEAD: &str = r#"extends SceneTree
func _initialize() -> void:
	change_scene_to_file("res://swimlab/main.tscn")
	for turn in 2:
		await create_timer(2.0).timeout
		var bones: Skeleton3D = current_scene.get_node("Swimmer/Figure").find_children("*", "Skeleton3D", true, false)[0]
		var head := bones.global_transform * bones.get_bone_global_pose(1) * Vector3(0, 0.15, 0)
		var from_feet: Vector3 = head - current_scene.get_node("Swimmer").position
		print(JSON.stringify({"head": [from_feet.x, head.y, from_feet.z]}))
	quit()
"#;
    let bed =
        "[solids.bed]\nshape = 'mesh'\nfile = 'my bed.glb'\nposition = [20, -3, 0]\nscale = 2\nrotation = [180, 0, 0]
[props.stone]\nposition = [28, 0, 0]\ndensity = 3\n[figure]\nfile = 'rig.glb'";
    let scene = scene!(POOL, character(FLOAT_LINE), TREADING, bed, at(2.1, "move = [0, 1]"));
    scene.beside("my bed.glb", gltf_fixture::glb(&gltf_fixture::document()));
    scene.beside("rig.glb", rig_fixture::rig(|_| ()));
    for is_imported in [false, true] {
        if is_imported {
            succeed(godot(&scene, &[]).arg("--import"));
        }
        let lines = printed(&mut godot(&scene, &[]), &scene, HEAD);
        let heads: Vec<glam::DVec3> =
            lines.iter().filter(|line| line["head"].is_array()).map(|line| line.vector("head")).collect();
        // Treading, its head is 9% of its height over the water. Swimming, it lies ahead, with no root motion.
        near(heads[0], [0.0, 0.09 * HEIGHT, 0.0], 0.05);
        between(heads[1].z, 0.5, 1.0);
        between(heads[1].y, -0.2, 0.3);
        let last = lines.iter().rfind(|line| line["props"].is_object()).unwrap();
        near(last["props"]["stone"].position().y, -2.5, 0.02);
    }
}

#[test]
#[ignore = "needs Godot"]
fn a_games_own_crate_floats_in_its_own_water_and_in_the_add_ons() {
    const CRATES: &str = r#"extends SceneTree
func _initialize() -> void:
	root.add_child(SwimWater.new())
	var crates := []
	for x in 2:
		var crate := RigidBody3D.new()
		crate.position = Vector3(5 * x, 3, 0)
		var shape := CollisionShape3D.new()
		shape.shape = BoxShape3D.new()
		shape.shape.size = Vector3(2, 1, 2)
		crate.add_child(shape)
		var buoyancy := SwimBuoyancy.new()
		buoyancy.density = 0.25
		if x == 1:
			buoyancy.water_query = func(_point: Vector3) -> SwimSample:
				var sample := SwimSample.new()
				sample.height = 2.0
				return sample
		crate.add_child(buoyancy)
		root.add_child(crate)
		crates.append(crate)
	await create_timer(10.0).timeout
	print([crates[0].position.y, crates[1].position.y])
	quit()
"#;
    let scene = scene!(character(0.0));
    for engine in ["Jolt Physics", "GodotPhysics3D"] {
        let mut command = godot(&scene, &[]);
        scene.beside("game/override.cfg", format!("[physics]\n3d/physics_engine=\"{engine}\"\n"));
        let heights = printed(&mut command, &scene, CRATES).remove(0);
        near(heights[0].as_f64().unwrap(), 0.25, 0.005);
        near(heights[1].as_f64().unwrap(), 2.25, 0.005);
    }
}

#[test]
#[ignore = "needs Godot"]
fn a_bot_finishes_the_temple() {
    /// It swims or walks to each point in turn, and goes on once it is near and that point's condition holds.
    const PLAYER: &str = r#"extends SceneTree
const ROUTE := [
	Vector3(2, -1.3, 4.8), Vector3(3.6, -1.3, 4.8), Vector3(6.5, 0.3, 4.8), Vector3(6.5, 4, 11), Vector3(2, -1.3, 10),
	Vector3(0, -1.3, 10), Vector3(0, -6.1, 13), Vector3(0, -6.1, 17), Vector3(0, -6.1, 23), Vector3(0, -6.1, 29.5),
	Vector3(0, -6.1, 31), Vector3(0.9, -6.1, 35), Vector3(0, -6.1, 40), Vector3(0, -11.4, 50), Vector3(0, 2.9, 58),
	Vector3(0, 4.6, 65),
]
var next := 0
var time := 0.0
func _initialize() -> void:
	change_scene_to_file("res://swimlab/main.tscn")
func _physics_process(delta: float) -> bool:
	time += delta
	if current_scene == null or next == ROUTE.size():
		return next == ROUTE.size()
	var swimmer: SwimCharacter = current_scene.get_node("Swimmer")
	var way: Vector3 = ROUTE[next] - swimmer.position
	var waits := {
		1: fmod(time, 10.4) > 8.2 and fmod(time, 10.4) < 8.6,
		2: swimmer.position.y > 3.9,
		5: current_scene.get_node("Solids/door").position.y > -1.4,
	}
	var is_near := Vector2(way.x, way.z).length() < 0.7 and (absf(way.y) < 1.0 or next in waits)
	SwimAutopilot.steer(swimmer, way, delta)
	swimmer.input.pitch = SwimMath.pitch_of(way)
	swimmer.input.move.y = 0.0 if is_near else 1.0
	next += int(is_near and waits.get(next, true))
	return time > 90.0
"#;
    let scene = Scene::from_text(include_str!("../../../assets/scenes/temple.toml"));
    let trace = Trace(printed(&mut godot(&scene, &[]), &scene, PLAYER));
    let fired: Vec<&str> = trace.events("trigger").iter().filter_map(|event| event["trigger"].as_str()).collect();
    assert!(
        fired.contains(&"door_switch") && fired.contains(&"flood_switch"),
        "{fired:?} at {}",
        trace.last().position()
    );
    assert_eq!(trace.events("finish").len(), 1, "it has got to {}", trace.last().position());
}

#[test]
#[ignore = "needs Godot"]
fn steps_build_on_each_other_and_objects_that_come_and_go_start_afresh() {
    let level = "[props]
grown = { position = [0, 0, 9] }
reborn = { position = [20, 0, 0] }
absent = { position = [-20, 0, 0], enabled = false }
tied = { position = [-25, 0, 0] }
[ropes.loose]
prop = 'tied'
anchor_prop = 'absent'
length = 2
[swimmers.late]
position = [9, -3, 0]
enabled = false
";
    let steps = [
        at(0.5, "set = { 'props.grown.size' = [2, 2, 2], 'props.reborn.velocity' = [0, 0, 5] }"),
        at(0.6, "delete = ['props.reborn']"),
        at(1.0, "set = { 'props.grown.density' = 0.6, 'swimmers.late.enabled' = true }"),
        at(2.0, "spawn = { 'props.reborn' = { position = [20, 0, 20] } }"),
    ];
    let (theirs, _) = assert_alike(&scene!(POOL, character(-9.0), level, steps.concat()), 0.01);
    near(prop_at_end(&theirs, "grown").y, -0.2, 0.05);
    near(prop_at_end(&theirs, "reborn").z, 20.0, 0.05);
    near(prop_at_end(&theirs, "tied").x, -25.0, 0.05);
}

#[test]
#[ignore = "needs Godot"]
fn a_restarted_level_has_the_values_that_it_began_with() {
    let steps = at(0.5, "set = { 'character.swim.max_speed' = 1, 'props.crate.size' = [3, 3, 3] }");
    let scene = scene!(POOL, character(0.0), "swim.max_speed = 4\n[props.crate]\nposition = [9, 0, 0]", steps);
    let script = "extends SceneTree
var ticks := 0
func _initialize(): change_scene_to_file('res://swimlab/main.tscn')
func _physics_process(_delta):
\tticks += 1
\tif ticks in [60, 70]:
\t\tvar speed = current_scene.get_node('Swimmer').tuning.character.swim.max_speed
\t\tprint(JSON.stringify({'speed': speed, 'size': current_scene.get_node('Props/crate/Shape').shape.size.x}))
\t\treload_current_scene()
\treturn ticks > 70
";
    let lines = printed(&mut godot(&scene, &[]), &scene, script);
    let values: Vec<_> =
        lines.iter().filter(|it| it["size"].is_number()).map(|it| [it.number("speed"), it.number("size")]).collect();
    assert_eq!(values, [[1.0, 3.0], [4.0, 1.0]]);
}
