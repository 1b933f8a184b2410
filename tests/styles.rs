//! The other styles of swimming, against predicted values, and the presets.

use std::collections::BTreeSet;
use std::f64::consts::TAU;

use serde_json::Value;

use crate::fixture::*;
use crate::scene;

/// `settings` are keys of `[character.swim]`, separated by semicolons. `rest` is more of the scene.
fn swim(y: f64, settings: &str, rest: &str, seconds: f64) -> Trace {
    scene!(POOL, character(y), "[character.swim]", settings.replace("; ", "\n"), rest).run(seconds)
}

#[test]
fn level_steering_ignores_pitch_but_not_the_buttons() {
    let end = |y, input: &str| swim(y, "steering = 'level'", &at(0.0, input), 3.0).end().clone();
    near(end(-20.0, "move = [0, 1]; look = [0, -60]").velocity(), [0.0, 0.0, 3.5], 1e-9);
    near(end(FLOAT_LINE, "move = [0, 1]; look = [0, -80]").position().y, FLOAT_LINE, 1e-9);
    let slant = 3.5 / 2_f64.sqrt();
    near(end(FLOAT_LINE, "move = [0, 1]; look = [0, 60]; crouch = true").velocity(), [0.0, -slant, slant], 1e-6);
}

#[test]
fn body_steering_turns_on_a_circle_that_the_turn_rate_sets() {
    for y in [-20.0, FLOAT_LINE] {
        // With so tight a grip on the water, the path follows the body.
        let settings = "steering = 'body'; turn_rate = 45; friction = 60; acceleration = 60";
        let trace = swim(y, settings, &(forward() + &at(1.0, "look = [90, 0]")), 3.0);
        let radius = 3.5 / 45_f64.to_radians();
        near(trace.end().position() - trace.character()[60].position(), [radius, 0.0, radius], 3.5 * DT);
    }
}

#[test]
fn body_steering_keeps_the_pitch_of_the_view() {
    let trace = swim(-20.0, "steering = 'body'; turn_rate = 0", &at(0.0, "move = [0, 1]; look = [90, -30]"), 3.0);
    near(trace.end().velocity(), [0.0, -1.75, 3.5 * 30_f64.to_radians().cos()], 1e-6);
}

#[test]
fn speed_scales_apply_where_they_say() {
    let level = 3.5 * 30_f64.to_radians().cos();
    for (y, settings, input, velocity) in [
        (-20.0, "", "move = [0, 1]; sprint = true", [0.0, 0.0, 5.25]),
        (-20.0, "sprint_scale = 3", "sprint = true", [0.0, -0.6, 0.0]),
        (FLOAT_LINE, "surface_speed_scale = 0.6", "move = [0, 1]", [0.0, 0.0, 2.1]),
        (FLOAT_LINE, "surface_speed_scale = 2", "move = [0, 1]; sprint = true", [0.0, 0.0, 10.5]),
        (-20.0, "surface_speed_scale = 0.6", "move = [0, 1]", [0.0, 0.0, 3.5]),
        (-20.0, "vertical_speed_scale = 0.4", "crouch = true", [0.0, -1.4, 0.0]),
        (-40.0, "vertical_speed_scale = 2", "jump = true", [0.0, 7.0, 0.0]),
        (-20.0, "vertical_speed_scale = 0.4", "move = [0, 1]; look = [0, -30]", [0.0, -0.7, level]),
        (-20.0, "vertical_speed_scale = 0", "", [0.0, -0.6, 0.0]),
    ] {
        near(swim(y, settings, &at(0.0, input), 3.0).end().velocity(), velocity, 1e-6);
    }
}

#[test]
fn strokes_pulse_the_thrust_by_their_depth() {
    for y in [-20.0, FLOAT_LINE] {
        // Friction takes all the speed each tick, which leaves the thrust bare.
        let trace = swim(y, "stroke_rate = 1.5; stroke_depth = 0.4; friction = 60; acceleration = 60", &forward(), 2.0);
        for (tick, c) in trace.character().iter().enumerate().skip(1) {
            near(c.speed(), 3.5 * (0.8 + 0.2 * (TAU * 1.5 * tick as f64 * DT).cos()), 1e-9);
        }
    }
    near(swim(-20.0, "stroke_rate = 1; stroke_depth = 1", "", 3.5).end().speed(), 0.6, 1e-9);
}

#[test]
fn entry_damping_keeps_its_share_of_the_fall_only() {
    let entry = |kept: f64| {
        let trace = swim(5.0, &format!("entry_speed_kept = {kept}"), &forward(), 2.0);
        trace.character()[trace.swim_changes()[0]].velocity()
    };
    let full = entry(1.0);
    near(full.y, -(2.0 * G * (5.0 + 0.6 * HEIGHT)).sqrt(), G * DT);
    near(entry(0.25), full.with_y(full.y / 4.0), 1e-12);
}

#[test]
fn a_buffered_jump_fires_once_if_the_surface_comes_in_time() {
    // Rising from rest, the head is within 0.1 m of the surface after about 0.4 s.
    let jumps = |buffer: f64| {
        let trace = swim(-2.8, &format!("jump_buffer = {buffer}"), &at(0.0, "jump = true"), 4.0);
        let ticks: Vec<usize> = trace.events("water_jump").iter().map(|event| event.number("tick") as usize).collect();
        (ticks, heights(&trace.character()).iter().position(|y| y + HEIGHT >= -0.1).unwrap())
    };
    let (unbuffered, arrival) = jumps(0.0);
    assert_eq!(unbuffered, [0; 0]);
    assert_eq!(jumps((arrival as f64 - 1.5) * DT).0, [0; 0]);
    assert_eq!(jumps((arrival as f64 + 0.5) * DT).0, [arrival + 1]);
}

#[test]
fn a_mantle_climbs_out_smoothly_in_its_time() {
    for seconds in [0.4, 1.0] {
        let trace =
            swim(FLOAT_LINE, &format!("mantle_height = 1; mantle_time = {seconds}"), &(deck(0.9) + &forward()), 3.0);
        let c = trace.character();
        let start = c.iter().position(|c| c.position().y > FLOAT_LINE + 1e-9).unwrap();
        assert_eq!(trace.swim_changes().len(), 1);
        near((trace.swim_changes()[0] + 1 - start) as f64 * DT, seconds, 1.5 * DT);
        assert_eq!(trace.end()["state"], "walk");
        near(trace.end().position().y, 0.9, 1e-3);
        between(most(c.windows(2).map(|pair| pair[0].position().distance(pair[1].position()))), 0.01, 0.25);
    }
}

#[test]
fn a_mantle_needs_reach_room_a_push_and_the_surface() {
    let roof = "[solids.roof]\nposition = [0, 2.5, 22]\nsize = [40, 1, 40]\n";
    for (y, settings, world) in [
        (FLOAT_LINE, "", deck(0.5) + &forward()),
        (FLOAT_LINE, "mantle_height = 1", deck(1.05) + &forward()),
        (FLOAT_LINE, "mantle_height = 1", deck(0.5) + roof + &forward()),
        (FLOAT_LINE, "mantle_height = 1", deck(0.5) + &at(0.0, "move = [0, 1]; look = [70, 0]")),
        (-3.0, "mantle_height = 1", deck(0.5) + &forward()),
    ] {
        let trace = swim(y, settings, &world, 3.0);
        near(trace.end().position().z, 2.0 - 0.3, 1e-3);
        near(trace.end().position().y, y, 1e-6);
    }
}

#[test]
fn a_mantle_with_no_time_is_instant() {
    let trace = swim(FLOAT_LINE, "mantle_height = 1; mantle_time = 0", &(deck(0.9) + &forward()), 2.0);
    near(trace.end().position().y, 0.9, 1e-3);
}

pub fn preset_names() -> Vec<String> {
    let files = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/assets/presets")).unwrap();
    let name = |file: std::fs::DirEntry| file.path().file_stem().unwrap().to_str().unwrap().to_owned();
    files.map(Result::unwrap).map(name).collect::<BTreeSet<_>>().into_iter().collect()
}

/// The tuning and the measures that `presets` give, applied in turn.
fn tuning(presets: &[&str]) -> Value {
    let flags: Vec<&str> = presets.iter().flat_map(|name| ["--preset", name]).collect();
    let done = Scene::from_text(format!("format = 2\n{}", character(0.0))).call("export", &flags);
    assert_eq!(done.err, "");
    serde_json::from_str(&done.out).unwrap()
}

#[test]
fn a_swim_preset_leaves_nothing_of_another_behind() {
    let names = preset_names();
    let swims: Vec<&str> = names.iter().map(String::as_str).filter(|name| *name != "deep_water_only").collect();
    for name in &swims {
        assert_eq!(tuning(&[&swims[..], &[name]].concat()), tuning(&[name]), "{name}");
    }
    assert_eq!(tuning(&["default"]), tuning(&[]));
}

#[test]
fn deep_water_only_adds_to_another_preset() {
    let both = tuning(&["surf", "deep_water_only"]);
    assert_eq!(both["character"]["swim"], tuning(&["surf"])["character"]["swim"]);
    near(both["measures"].number("swim_starts_at"), HEIGHT, 0.02);
    near(both["measures"].number("swim_ends_at"), 0.9 * HEIGHT, 0.04);
}

#[test]
fn the_third_person_presets_tread_water_and_surge() {
    for name in ["retro_platformer", "modern_platformer", "traversal_adventure"] {
        assert_eq!(tuning(&[name])["camera"]["view"], "third_person");
        // A chase camera looks down at the swimmer, which must not make it dive.
        let trace =
            scene!(POOL, character(-1.1), at(2.0, "move = [0, 1]; look = [0, -25]")).run_with(8.0, &["--preset", name]);
        assert!(trace.character()[60..].iter().all(|c| c["surface_swimming"] == true), "{name}");
        between(spread(trace.character()[360..].iter().map(|c| c.speed())), 0.3, 3.0);
    }
}

#[test]
fn the_manual_has_the_notes_and_measures_of_every_preset() {
    const COLUMNS: [&str; 12] = [
        "top_speed",
        "time_to_90",
        "glide_distance",
        "stop_time",
        "sink_speed",
        "turn_time",
        "turn_overshoot",
        "plunge_depth",
        "water_jump_height",
        "ledge_reach",
        "swim_starts_at",
        "swim_ends_at",
    ];
    let manual = include_str!("../docs/presets.md");
    let mut missing = Vec::new();
    for name in preset_names() {
        let measures = tuning(&[&name])["measures"].take();
        let cells =
            COLUMNS.map(|column| measures[column].as_f64().map_or("none".into(), |value| format!("{value:.2}")));
        let file =
            std::fs::read_to_string(format!("{}/assets/presets/{name}.toml", env!("CARGO_MANIFEST_DIR"))).unwrap();
        let notes = file.split('"').nth(1).unwrap();
        let rows = [format!("| `{name}` | {notes} |"), format!("| `{name}` | {} |", cells.join(" | "))];
        missing.extend(rows.into_iter().filter(|row| !manual.contains(row)));
    }
    assert!(missing.is_empty(), "docs/presets.md lacks these rows:\n{}", missing.join("\n"));
}
