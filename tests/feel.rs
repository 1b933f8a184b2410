//! Feel measures and solving, against values predicted from the update rule.

use serde_json::Value;

use crate::fixture::*;
use crate::scene;

const FRICTION: &str = "character.swim.friction";

fn feel(swim: &str, flags: &[&str]) -> Value {
    scene!("[character.swim]", swim).call("feel", &[&["--json"], flags].concat()).json_lines().remove(0)
}

#[test]
fn the_defaults_measure_as_predicted() {
    let kept = 1.0 - 2.0 * DT;
    let measures = feel("", &[]);
    for (name, predicted, within) in [
        ("top_speed", 3.5, 1e-6),
        ("time_to_90", 0.55_f64.ln() / kept.ln() * DT, 1e-3),
        ("glide_distance", 3.5 * kept / 2.0, 1e-4),
        ("stop_time", (0.05_f64 / 3.5).ln() / kept.ln() * DT, 1e-3),
        ("sink_speed", 0.6, 1e-6),
        ("turn_time", 180.0 / 540.0, 1e-3),
        ("turn_overshoot", 1.3, 0.1),
        ("plunge_depth", 1.08 + (14.74 - 0.65) * kept / 2.0, 0.3),
        ("water_jump_height", FLOAT_LINE + 36.0 / (2.0 * G), 1e-6),
        ("ledge_reach", FLOAT_LINE + 36.0 / (2.0 * G) + 0.3, 0.02),
        ("swim_starts_at", 0.6 * HEIGHT, 0.005),
        ("swim_ends_at", 0.45 * HEIGHT, 0.005),
    ] {
        near(measures.number(name), predicted, within);
    }
}

#[test]
fn measures_follow_the_simulation_not_the_labels() {
    let measures =
        feel("friction = 8\nmax_speed = 6\nsink_speed = 1", &["--set", "character.sensor.enter_fluid_height=1"]);
    near(measures.number("top_speed"), 3.0, 1e-5);
    near(measures.number("sink_speed"), 0.5, 1e-5);
    near(measures.number("swim_starts_at"), HEIGHT, 0.005);
}

#[test]
fn what_never_ends_is_null() {
    let measures = feel("friction = 0\nturn_rate = 0", &[]);
    assert!(
        ["glide_distance", "stop_time", "plunge_depth", "turn_time"].iter().all(|name| measures[name].is_null()),
        "{measures}"
    );
    assert_eq!(measures["top_speed"], 3.5);
    near(feel("friction = 0.08", &["--set", "world.tick_rate=240"]).number("glide_distance"), 3.5 / 0.08, 0.02);
    assert!(scene!("character.swim.friction = 0").call("feel", &[]).out.contains("glide_distance     unbounded"));
}

#[test]
fn solving_hits_the_target() {
    for (target, path, predicted, within) in [
        ("glide_distance=2.5", FRICTION, 3.5 / (2.5 + 3.5 * DT), 1e-3),
        ("water_jump_height=1", "character.swim.water_jump_speed", (2.0 * G * 2.35_f64).sqrt(), 2e-3),
        ("swim_starts_at=0.83", "character.swim.swim_depth", 0.83 / HEIGHT, 3e-3),
        ("top_speed=200", "character.swim.max_speed", 200.0, 1e-3),
    ] {
        let report = feel("", &["--solve", target, "--vary", path]);
        near(report["solved"].number(path), predicted, within);
        let (measure, value) = target.split_once('=').unwrap();
        near(report.number(measure), value.parse::<f64>().unwrap(), 0.004);
    }
}

#[test]
fn what_cannot_be_solved_says_why() {
    let solve = |target: &str, path: &str| scene!("[character]").call("feel", &["--solve", target, "--vary", path]);
    solve("top_speed=9", FRICTION).assert_failed(&["top_speed", "to 3.5 m/s"]);
    solve("top_speed=9", "character.swim.steering").assert_failed(&["not a number"]);
    solve("top_speed=9", "character.swim.fricton").assert_failed(&["`friction`"]);
    assert_eq!(solve("glide=9", FRICTION).status, 2);
    scene!().call("feel", &[]).assert_failed(&["character"]);
}

#[test]
fn the_reference_presets_match_their_games() {
    for (name, speed, acceleration, friction, sink) in
        [("quake", 5.6896, 10.0, 4.0, 1.0668), ("quake3", 4.064, 4.0, 3.0, 1.524)]
    {
        let (measures, kept): (Value, f64) = (feel("", &["--preset", name]), 1.0 - friction * DT);
        near(measures.number("top_speed"), speed, 1e-6);
        near(measures.number("time_to_90"), (1.0 - 0.9 * friction / acceleration).ln() / kept.ln() * DT, 1e-3);
        near(measures.number("glide_distance"), speed * kept / friction, 1e-4);
        near(measures.number("sink_speed"), sink, 1e-6);
    }
}

#[test]
fn a_preset_is_a_file_that_comes_before_set() {
    let scene = scene!("character.swim.sink_speed = 2");
    scene.beside("mine.toml", "format = 1\ncharacter.swim = { max_speed = 7, turn_rate = 90 }");
    let measures = scene
        .call("feel", &["--json", "--set", "character.swim.max_speed=1", "--preset", "mine.toml"])
        .json_lines()
        .remove(0);
    assert_eq!(["top_speed", "turn_time", "sink_speed"].map(|name| measures.number(name)), [1.0, 2.0, 2.0]);

    scene.beside("level.toml", "format = 1\nprops.p.density = 1");
    scene.call("feel", &["--preset", "level.toml"]).assert_failed(&["level.toml:2", "only the tuning"]);
    scene.call("feel", &["--preset", "quack"]).assert_failed(&["`quake`"]);
}

#[test]
fn a_solved_ledge_reach_clears_a_ledge_of_just_that_height() {
    for ledge in [0.8, 1.0, 1.2, 2.0] {
        let flags = ["--json", "--solve", &format!("ledge_reach={ledge}"), "--vary", "character.swim.water_jump_speed"];
        let measures = &scene!("[character]").call("feel", &flags).json_lines()[0];
        between(measures.number("ledge_reach"), ledge, ledge + 0.003);
    }
}

/// What the table prints for a measure.
fn printed(keys: &str, measure: &str) -> String {
    let table = scene!("[character]", keys).call("feel", &[]).out;
    table.lines().find(|line| line.starts_with(measure)).unwrap()[19..30].trim().to_owned()
}

#[test]
fn a_measure_that_does_not_apply_says_why_and_has_no_figure() {
    let table = scene!("character.sensor.enabled = false").call("feel", &[]).out;
    assert!(!table.contains("unbounded") && table.contains("top_speed          cannot swim"), "{table}");
    for (keys, measure, word) in [
        ("sensor.enabled = false", "swim_starts_at", "never"),
        ("sensor.enabled = false\ndash.enabled = true", "dash_distance", "cannot swim"),
        ("", "dash_distance", "off"),
        ("swim.max_speed = 0", "time_to_90", "never"),
        ("swim.water_jump_speed = 0", "water_jump_height", "never"),
        ("swim.water_jump_speed = 0", "ledge_reach", "never"),
        ("[world]\ngravity = 0", "plunge_depth", "never"),
        ("[world]\ngravity = 0", "ledge_reach", "unbounded"),
    ] {
        assert_eq!(printed(keys, measure), word, "{keys}");
    }
    let flags = ["--solve", "top_speed=2", "--vary", FRICTION];
    scene!("character.sensor.enabled = false").call("feel", &flags).assert_failed(&["never happens"]);
}

#[test]
fn a_measure_that_takes_long_is_not_called_unbounded() {
    let breath = feel("", &["--set", "character.breath.enabled=true", "--set", "character.breath.seconds=3000"]);
    near(breath.number("breath_range"), 3.5 * 3000.0, 1.0);
    let stop = feel("friction = 0.02\nsink_speed = 0", &["--set", "world.tick_rate=240"]);
    near(stop.number("stop_time"), (3.5_f64 / 0.05).ln() / 0.02, 0.1);
    assert!(feel("", &["--set", "character.sensor.activation_distance=-8"]).number("plunge_depth") > 8.0);
}
