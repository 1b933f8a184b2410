//! Props against hydrostatics.

use std::f64::consts::{PI, TAU};

use serde_json::{Value, json};
use swimlab::DVec3;

use crate::fixture::*;
use crate::scene;

const BARE: &str = "drag = 0; damping = 0; added_mass = 0";

/// A table, with its keys separated by semicolons.
fn table(name: &str, keys: &str) -> String {
    format!("[{name}]\n{}\n", keys.replace("; ", "\n"))
}

fn prop(keys: &str) -> String {
    table("props.p", keys)
}

fn rate(ticks: u32) -> String {
    format!("world.tick_rate = {ticks}")
}

fn last_line(scene: &Scene, seconds: f64) -> Value {
    scene.run_with(seconds, &["--every", "0"]).last().clone()
}

fn end(scene: &Scene, seconds: f64) -> Value {
    last_line(scene, seconds)["props"]["p"].clone()
}

fn wet(state: &Value) -> f64 {
    state.number("submerged_volume")
}

/// The world's up, in the prop's own axes.
fn own_up(state: &Value) -> DVec3 {
    let [x, _, z] = state.vector("rotation").to_array().map(f64::to_radians);
    DVec3::new(x.cos() * z.sin(), x.cos() * z.cos(), -x.sin())
}

/// The draft of a shape 1 m high whose level section at each height has the area `section`.
fn draft(section: fn(f64) -> f64, density: f64) -> f64 {
    let slices: Vec<f64> = (0..20_000).map(|slice| section((f64::from(slice) + 0.5) / 20_000.0)).collect();
    let mut left = density * slices.iter().sum::<f64>();
    let sunk = slices.iter().take_while(|area| {
        left -= *area;
        left > 0.0
    });
    sunk.count() as f64 / 20_000.0
}

#[test]
fn every_shape_floats_at_its_true_draft() {
    let check = |shape: &str, section: fn(f64) -> f64| {
        for density in [0.1, 0.5, 0.9] {
            let last = end(&scene![POOL, prop(&format!("{shape}; density = {density}"))], 60.0);
            near(0.5 - last.position().y, draft(section, density), 2e-4);
        }
    };
    check("size = [4, 1, 4]", |_| 1.0);
    check("shape = 'sphere'", |y| y - y * y);
    check("shape = 'cylinder'; size = [1, 4, 1]; rotation = [90, 37, 0]", |y| (y - y * y).sqrt());
    check("shape = 'capsule'; size = [1, 4, 1]; rotation = [90, 37, 0]", |y| {
        PI * (y - y * y) + 6.0 * (y - y * y).sqrt()
    });
}

#[test]
fn a_square_bar_tilts_as_theory_says() {
    for (density, tilt) in [(0.1, 0.0), (0.25, 26.57), (0.5, 45.0), (0.75, 26.57), (0.9, 0.0)] {
        let keys = format!("size = [1, 1, 6]; rotation = [0, 0, 8]; position = [0, {}, 0]", 0.5 - density);
        let up = own_up(&end(&scene![POOL, prop(&format!("{keys}; density = {density}"))], 150.0)).abs();
        near(up.x.min(up.y).atan2(up.x.max(up.y)).to_degrees(), tilt, 0.2);
    }
}

#[test]
fn mercury_floats_steel_and_oil_over_water_shares_the_lift() {
    let steel = scene![table("volumes.mercury", "density = 13.6"), prop("size = [2, 0.5, 2]; density = 7.85")];
    near(wet(&end(&steel, 20.0)), 2.0 * 7.85 / 13.6, 1e-3);
    let oil = table("volumes.oil", "density = 0.6; position = [0, 2, 0]; depth = 2");
    near(end(&scene![POOL, oil, prop("size = [2, 0.4, 2]; density = 0.9")], 60.0).position().y, -0.1, 2e-3);
}

#[test]
fn heave_has_its_natural_period_and_no_loss() {
    for (added_mass, moving_depth) in [(0.0, 0.25), (1.0, 0.375)] {
        let keys =
            format!("size = [2, 0.5, 2]; position = [0, 0.05, 0]; drag = 0; damping = 0; added_mass = {added_mass}");
        let y = heights(&scene![POOL, prop(&keys)].run(20.0).prop("p"));
        let ups: Vec<usize> = (1..y.len()).filter(|&tick| y[tick - 1] < 0.0 && y[tick] >= 0.0).collect();
        let period = (ups[ups.len() - 1] - ups[0]) as f64 * DT / (ups.len() - 1) as f64;
        near(period, TAU * (moving_depth / G).sqrt(), 0.005);
        near(most(y[1100..].to_vec()), 0.05, 2e-4);
    }
}

#[test]
fn a_dropped_crate_comes_to_rest() {
    let y = heights(&scene![POOL, prop("size = [1, 0.6, 1]; position = [0, 1.3, 0]")].run(17.0).prop("p"));
    near(spread(y[900..].to_vec()), 0.0, 1e-4);
}

#[test]
fn things_sink_at_their_terminal_speed() {
    let sinking = |shape: &str| {
        -end(
            &scene![POOL, prop(&format!("{shape}; size = [0.2, 0.2, 0.2]; position = [0, -2, 0]; density = 2.5"))],
            6.0,
        )
        .velocity()
        .y
    };
    near(sinking("shape = 'sphere'"), (8.0 * 0.1 * G * 1.5 / (3.0 * 0.47)).sqrt(), 1e-3);
    near(sinking("drag = 2"), (2.0 * 0.2 * G * 1.5 / (2.0 * 1.05)).sqrt(), 1e-3);
}

#[test]
fn a_beach_ball_rises_at_its_terminal_speed_and_hops() {
    for (ticks, hop) in [(30, 0.255), (60, 0.3), (240, 0.4)] {
        let ball = prop("shape = 'sphere'; size = [0.5, 0.5, 0.5]; position = [0, -5, 0]; density = 0.001");
        let trace = scene![rate(ticks), POOL, ball].run(8.0);
        between(most(trace.prop("p").iter().map(|state| state.speed())), 3.7, 6.0);
        between(most(heights(&trace.prop("p"))), hop, 1.0);
    }
}

#[test]
fn a_foam_board_never_bounces_higher_than_it_fell_from() {
    for (ticks, scales) in [(30, BARE), (240, BARE), (30, "")] {
        let board = prop(&format!("size = [1, 0.01, 1]; position = [0, 2, 0]; density = 0.0005; {scales}"));
        let y = heights(&scene![rate(ticks), POOL, board].run(10.0).prop("p"));
        near(most(y.iter().copied()), 2.0, 0.0);
        near(y[y.len() - 1], 0.005, 1e-4);
    }
}

#[test]
fn a_neutral_prop_stays_put() {
    for shape in ["box", "sphere", "cylinder", "capsule"] {
        let keys =
            format!("shape = '{shape}'; size = [1, 2, 1]; rotation = [20, 30, 40]; position = [0, -5, 0]; density = 1");
        near(end(&scene![POOL, prop(&keys)], 30.0).position(), [0.0, -5.0, 0.0], 1e-9);
    }
}

#[test]
fn a_top_heavy_prop_turns_over_unless_it_is_kept_upright() {
    let uprightness = |keys: &str| own_up(&end(&scene![POOL, prop(&format!("rotation = [0, 0, 5]; {keys}"))], 60.0)).y;
    near(uprightness("position = [0, -5, 0]; density = 1; center_of_mass = [0, 0.2, 0]"), -1.0, 0.05);
    near(uprightness("position = [0, -5, 0]; density = 1; center_of_mass = [0, -0.2, 0]"), 1.0, 0.05);
    near(uprightness("center_of_mass = [0, 0.3, 0]"), -1.0, 1e-3);
    near(uprightness("center_of_mass = [0, 0.3, 0]; upright = 1"), 1.0, 1e-3);
    near(
        own_up(&end(&scene![POOL, prop("size = [2, 0.5, 4]; rotation = [0, 0, 180]; upright = 2")], 20.0)).y,
        1.0,
        1e-3,
    );
}

#[test]
fn water_leaves_a_prop_that_is_not_buoyant_alone() {
    let last = end(&scene![POOL, prop("buoyant = false")], 1.0);
    near(last.velocity(), [0.0, -G, 0.0], 1e-9);
    near(wet(&last), 1.0, 1e-9);
}

#[test]
fn a_stream_is_force_for_each_submerged_cubic_metre_even_inside_a_lake() {
    let jet = table("volumes.jet", "stream_strength = 500; stream_angle = 90");
    for around in ["", POOL] {
        let last = end(&scene![around, jet, prop(&format!("position = [0, -2, 0]; density = 1; {BARE}"))], 2.0);
        near(last.velocity(), [1.0, 0.0, 0.0], 1e-6);
    }
}

#[test]
fn a_current_carries_a_resting_prop_at_once_and_no_faster() {
    let trace = scene![POOL, prop("size = [1, 0.5, 1]"), at(20.0, "set = { 'water.w.flow' = [0, 2] }")].run(50.0);
    let speeds: Vec<f64> = trace.prop("p").iter().map(|state| state.velocity().z).collect();
    between(speeds[1201], 0.01, 0.05);
    between(most(speeds), 1.85, 2.0);
}

#[test]
fn a_river_carries_a_prop_downhill_along_its_surface() {
    let points = "points = [{ position = [0, 10, 0], speed = 2 }, { position = [0, 0, 200], speed = 2 }]";
    let river = table("water.r", &format!("kind = 'river'; {points}"));
    let last = end(&scene![river, prop("size = [1, 0.5, 1]; position = [0, 9.5, 10]")], 60.0);
    between(last.speed(), 1.9, 2.0);
    near(last.position().y, 10.0 - last.position().z / 20.0, 0.005);
}

#[test]
fn a_long_raft_ignores_waves_that_lift_a_float() {
    let heave = |wavelength: f64, keys: &str| {
        let waves = sea(&format!("{{ wavelength = {wavelength}, amplitude = 0.15 }}"));
        spread(heights(&scene![waves, prop(keys)].run(40.0).prop("p")[1500..]))
    };
    between(heave(5.0, "size = [4, 0.5, 20]"), 0.0, 0.01);
    let share_of_wave = PI * 20.0 / 100.0;
    near(heave(100.0, "size = [4, 0.5, 20]"), 0.3 * share_of_wave.sin() / share_of_wave, 0.01);
    near(heave(5.0, "shape = 'sphere'; size = [0.1, 0.1, 0.1]"), 0.3, 0.02);
}

#[test]
fn waves_carry_a_neutral_prop_round_their_orbit() {
    let waves = sea("{ wavelength = 20, amplitude = 0.3 }");
    let y =
        heights(&scene![waves, prop("size = [0.1, 0.1, 0.1]; position = [0, -2, 0]; density = 1")].run(30.0).prop("p"));
    let last_period = &y[y.len() - 215..];
    let depth = -last_period.iter().sum::<f64>() / 215.0;
    near(depth, 2.16, 0.15);
    near(spread(last_period.to_vec()), 0.6 * (-TAU / 20.0 * depth).exp(), 0.015);
}

#[test]
fn a_prop_lies_along_the_tilted_top_of_a_volume() {
    let last = end(&scene![table("volumes.v", "rotation = [0, 0, 10]"), prop("size = [1, 0.3, 1]")], 20.0);
    // Lift stays vertical, so the weight above the centre of buoyancy leans it a little further.
    let metacentre = 1.0 / (12.0 * 0.15);
    near(last.vector("rotation").z, 10.0 * metacentre / (metacentre - 0.075), 0.1);
}

#[test]
fn waves_fade_for_a_prop_in_the_shallows() {
    let waves = table("water.w", "kind = 'ocean'; shore_fade = 2; waves = [{ wavelength = 30, amplitude = 0.2 }]");
    let trace = scene![waves, floor(-1.0), prop("size = [0.4, 0.2, 0.4]")].run(20.0);
    near(spread(heights(&trace.prop("p")[600..])), 0.4 * 0.5, 0.01);
}

#[test]
fn a_prop_floats_on_the_blend_of_two_waters() {
    let lake = "kind = 'custom'; level = 1; outline = [[0, -50], [100, -50], [100, 50], [0, 50]]; blend_band = 20";
    let scene = scene![sea(""), table("water.lake", lake), prop("size = [1, 0.4, 1]; position = [10, 0.5, 0]")];
    near(end(&scene, 10.0).position(), [10.0, 0.5, 0.0], 0.02);
}

#[test]
fn overlapping_water_lifts_once() {
    let volumes = table("volumes.a", "") + &table("volumes.b", "position = [5, 0, 0]");
    near(end(&scene![POOL, volumes, prop("size = [2, 0.5, 2]")], 10.0).position(), DVec3::ZERO, 1e-6);
}

#[test]
fn only_the_part_that_is_inside_the_water_is_wet() {
    let wet_at = |water: &str, position: &str| {
        wet(&end(&scene![water, prop(&format!("size = [4, 0.2, 0.5]; position = {position}"))], 0.0)) / 0.4
    };
    let (tank, cabin) = (table("volumes.v", ""), table("exclusions.e", "position = [0, -2, 0]; size = [10, 2, 10]"));
    for x in [2.9, 3.3, 4.45, 5.0, 6.7, 7.1] {
        let inside = ((7.0f64 - x) / 4.0).clamp(0.0, 1.0);
        near(wet_at(&tank, &format!("[{x}, -2, 0]")), inside, 0.002);
        near(wet_at(POOL, &format!("[{}, -2, 0]", x + 195.0)), inside, 0.002);
        near(wet_at(&(cabin.clone() + POOL), &format!("[{x}, -2, 0]")), 1.0 - inside, 0.002);
    }
    near(wet_at(&tank, "[0, -5.05, 0]"), 0.25, 1e-9);
    near(wet_at(POOL, "[0, -60.05, 0]"), 0.25, 1e-9);
    near(wet_at(&(cabin + POOL), "[0, -3.05, 0]"), 0.75, 1e-9);
}

#[test]
fn a_raft_carries_the_character_however_light_it_is() {
    for (ticks, density) in [(60, 0.3), (30, 0.0005), (240, 0.0005)] {
        let raft =
            prop(&format!("size = [3, 0.4, 3]; density = {density}; position = [0, {}, 0]", 0.2 - 0.4 * density));
        let last = last_line(&scene![rate(ticks), POOL, raft, "[character]\nposition = [0.7, 0.45, 0.3]"], 15.0);
        assert_eq!(last["character"]["state"], "walk");
        near(wet(&last["props"]["p"]), 3.6 * density + 0.075, 1e-3);
        near(last["props"]["p"].speed(), 0.0, 0.005);
    }
}

#[test]
fn cargo_sinks_a_raft_by_its_weight() {
    for density in [0.3, 0.002] {
        let raft =
            prop(&format!("size = [3, 0.5, 3]; density = {density}; position = [0, {}, 0]", 0.25 - 0.5 * density));
        let cargo = table("props.cargo", "size = [0.5, 0.5, 0.5]; density = 4; position = [0.3, 0.8, 0]");
        let last = end(&scene![POOL, raft, cargo], 25.0);
        near(wet(&last), 4.5 * density + 0.5, 0.005);
        near(last.speed(), 0.0, 0.005);
    }
}

#[test]
fn a_stack_rests_on_land_and_under_water() {
    for water in ["", POOL] {
        let block = |level: u8| {
            table(
                &format!("props.b{level}"),
                &format!("density = 2.4; position = [0, {}, 0]", f64::from(level) * 1.01 - 9.49),
            )
        };
        let last = last_line(&scene![water, floor(-10.0), (0..5).map(block).collect::<String>()], 10.0);
        near(last["props"]["b4"].position(), [0.0, -5.5, 0.0], 0.02);
        near(last["props"]["b4"].speed(), 0.0, 0.0);
    }
}

#[test]
fn a_sleeping_prop_answers_in_the_tick_that_its_water_changes() {
    let flood = at(5.0, "set = { 'water.w.level' = 3 }");
    let trace = scene![POOL, floor(1.0), prop("position = [0, 1.5, 0]"), flood].run(5.1);
    near(trace.prop("p")[300].speed(), 0.0, 0.0);
    near(trace.prop("p")[301].velocity().y, G * DT / 2.0, 0.01);
}

#[test]
fn a_fast_prop_does_not_pass_through_a_thin_floor() {
    for shape in ["box", "sphere", "cylinder", "capsule"] {
        let keys = format!("shape = '{shape}'; size = [0.1, 0.1, 0.1]; position = [0, 5, 0]; velocity = [0, -100, 0]");
        let last = end(&scene![rate(30), table("solids.sheet", "size = [50, 0.01, 50]"), prop(&keys)], 3.0);
        near(last.position().y, 0.055, 0.006);
    }
}

#[test]
fn a_prop_that_falls_out_of_the_world_is_parked_until_it_is_moved() {
    let back = at(40.0, "set = { 'props.p.position' = [0, 0, 0] }");
    let trace =
        scene![POOL, prop("size = [1, 0.5, 1]; position = [300, 0, 0]"), back].run_with(60.0, &["--every", "1200"]);
    let states = trace.prop("p");
    between(states[1].position().y, -640.0, -560.0);
    assert_eq!(states[1], states[2]);
    near(states[3].position(), DVec3::ZERO, 1e-3);
}

#[test]
fn a_held_prop_stays_under_and_comes_up_when_let_go() {
    let hold = at(0.0, "grab = 'p'; grab_to = [0, -3, 0]") + &at(3.0, "release = true");
    let trace = scene![POOL, prop("size = [1, 0.5, 1]; density = 0.1"), hold].run_with(20.0, &["--every", "180"]);
    near(trace.prop("p")[1].position(), [0.0, -3.0, 0.0], 1e-3);
    near(wet(&trace.last()["props"]["p"]), 0.05, 1e-3);
}

#[test]
fn a_compound_floats_by_its_parts_and_its_ballast() {
    let floats = "{ position = [-1, 0, 0], size = [0.5, 0.5, 4] }, { position = [1, 0, 0], size = [0.5, 0.5, 4] }";
    let keel = "{ position = [0, -2, 0], size = [0.2, 0.2, 0.5], density = 11 }";
    let last =
        end(&scene![POOL, prop(&format!("density = 0.2; rotation = [0, 0, 100]; parts = [{floats}, {keel}]"))], 40.0);
    near(0.25 - last.position().y, (0.4 + 0.22 - 0.02) / 4.0, 1e-3);
    near(own_up(&last), DVec3::Y, 1e-3);
}

/// Writes `shape.gltf`: an outline whose first corner sees all the others, drawn out from z = -2 to 2.
fn write_prism(scene: &Scene, outline: &[[f32; 2]]) {
    let corner = |index: usize, z: f32| [outline[index % outline.len()][0], outline[index % outline.len()][1], z];
    let mut corners = Vec::new();
    for i in 0..outline.len() {
        corners.extend([corner(i, -2.0), corner(i + 1, -2.0), corner(i + 1, 2.0)]);
        corners.extend([corner(i, -2.0), corner(i + 1, 2.0), corner(i, 2.0)]);
    }
    for i in 1..outline.len() - 1 {
        corners.extend([corner(0, 2.0), corner(i, 2.0), corner(i + 1, 2.0)]);
        corners.extend([corner(0, -2.0), corner(i + 1, -2.0), corner(i, -2.0)]);
    }
    let bytes: Vec<u8> = corners.iter().flatten().flat_map(|number| number.to_le_bytes()).collect();
    let accessor = json!({
        "bufferView": 0, "componentType": 5126, "type": "VEC3", "count": corners.len(), "min": [-9, -9, -9], "max": [9, 9, 9],
    });
    let gltf = json!({
        "asset": { "version": "2.0" },
        "buffers": [{ "uri": "shape.bin", "byteLength": bytes.len() }],
        "bufferViews": [{ "buffer": 0, "byteLength": bytes.len() }],
        "accessors": [accessor],
        "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 } }] }],
    });
    scene.beside("shape.bin", bytes);
    scene.beside("shape.gltf", gltf.to_string());
}

#[test]
fn a_mesh_floats_as_its_convex_parts() {
    let scene = scene![POOL, prop("shape = 'mesh'; file = 'shape.gltf'; scale = 0.5; density = 0.64")];
    write_prism(&scene, &[[0.0, 0.0], [3.0, 1.0], [-3.0, 1.0]]);
    near(end(&scene, 30.0).position().y, -0.5 * 0.64f64.sqrt(), 1e-3);

    let scene = scene![POOL, prop("shape = 'mesh'; file = 'shape.gltf'; position = [0, -2, 0]")];
    write_prism(&scene, &[[0.0, 0.0], [3.0, 0.0], [3.0, 1.0], [1.0, 1.0], [1.0, 3.0], [0.0, 3.0]]);
    near(wet(&end(&scene, 0.0)), 16.0, 0.2);
}

#[test]
fn a_crowd_runs_the_same_on_any_number_of_threads() {
    let run = |threads: &str| {
        scene![].call_with_input(&["run", "flotsam", "--seconds", "0.5", "--every", "0", "--threads", threads], "")
    };
    let one = run("1").json_lines();
    assert_eq!(one[0]["props"].as_object().unwrap().len(), 2000);
    assert!(one == run("3").json_lines());
}

#[test]
fn sizes_and_densities_that_are_not_positive_are_refused() {
    scene![prop("size = [1, 0, 1]")].assert_refused(&["props.p.size"]);
    scene![prop("density = -1")].assert_refused(&["props.p.density"]);
    scene![prop("parts = [{ size = [-1, 1, 1] }]")].assert_refused(&["props.p.parts", "size"]);
}

#[test]
fn bench_times_the_stages_of_a_tick() {
    let report = &scene![POOL, prop("")].call("bench", &["--seconds", "0.5", "--json"]).json_lines()[0];
    assert_eq!((&report["ticks"], &report["props"]), (&json!(30), &json!(1)));
    for stage in ["water_ms", "physics_ms"] {
        between(report.number(stage), f64::MIN_POSITIVE, report.number("tick_ms"));
    }
}

#[test]
fn a_prop_falls_in_an_empty_world_and_a_grab_ends_with_its_prop() {
    let replaced = at(0.0, "grab = 'p'; grab_to = [0, -3, 0]")
        + &at(0.0, "delete = ['props.p']")
        + &at(0.0, "spawn = { 'props.p' = { position = [9, 0, 0] } }");
    near(scene!("[props.p]", replaced).run(1.0).last()["props"]["p"].velocity(), [0.0, -G, 0.0], 1e-6);
}
