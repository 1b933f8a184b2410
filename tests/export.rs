//! Exports: JSON and its import, CSV, and the swim step as source code.

use std::fs::File;
use std::process::Command;

use serde_json::{Value, json};
use swimlab::DVec3;

use crate::fixture::*;
use crate::scene;
use crate::styles::preset_names;

/// Each tries to end its comment, or to make a comment of the line after it.
const HOSTILE: &str = r#"
name = "a\n#error 1\r#error 2\u0085#error 3\u2028#error 4\u2029#error 5 */ @TUNING \u202e\u0000\\"
notes = "b ??/\n\\ \n@HEADER ???/"
"#;

fn exported(scene: &Scene, flags: &[&str]) -> String {
    let done = scene.call("export", flags);
    assert_eq!(done.status, 0, "{}", done.err);
    done.out
}

fn exported_json(scene: &Scene, flags: &[&str]) -> Value {
    serde_json::from_str(&exported(scene, flags)).unwrap()
}

#[test]
fn centimetres_scale_every_length_and_nothing_else() {
    let scene = scene!("world.tick_rate = 120", character(0.0), "swim.sink_speed = 0.07");
    let export = exported_json(&scene, &["--format", "json", "--units", "centimetres"]);
    for (pointer, value) in [
        ("/world/tick_rate", 120.0),
        ("/world/gravity", 981.0),
        ("/character/height", 180.0),
        ("/character/walk/acceleration", 4000.0),
        ("/character/swim/sink_speed", 7.0),
        ("/character/swim/acceleration", 4.0),
        ("/character/swim/swim_depth", 0.6),
        ("/measures/top_speed", 350.0),
    ] {
        assert_eq!(export.pointer(pointer).unwrap(), value, "{pointer}");
    }
    near(export["measures"].number("turn_time"), 1.0 / 3.0, 0.01);
}

#[test]
fn an_export_imports_again_in_either_unit() {
    let tuned =
        scene!("world = { tick_rate = 90, gravity = 12.3 }", character(0.0), "height = 1.57\nwalk.jump_speed = 3");
    let original = exported(&tuned, &["--preset", "traversal_adventure"]);
    for units in ["metres", "centimetres"] {
        let plain = scene!(character(-5.0));
        let file = plain.folder.path().join("tuning.json");
        exported(&tuned, &["--preset", "traversal_adventure", "--units", units, "--out", file.to_str().unwrap()]);
        assert_eq!(exported(&plain, &["--preset", "tuning.json"]), original);
    }
}

#[test]
fn an_import_names_all_its_mistakes() {
    let scene = scene!(character(0.0));
    let refused = |contents: String, words: &[&str]| {
        scene.beside("bad.json", contents);
        scene.call("check", &["--preset", "bad.json"]).assert_failed(words);
    };
    let good = exported_json(&scene, &["--units", "centimetres"]);
    let mut bad = good.clone();
    bad["character"]["swim"].as_object_mut().unwrap().remove("friction");
    bad["character"]["swim"]["max_sped"] = json!(1);
    bad["character"]["swim"]["leave_depth"] = json!(0.9);
    bad["character"]["position"] = json!([0, 0, 0]);
    bad["character"]["height"] = json!(1.8);
    bad["camera"]["view"] = json!(null);
    refused(
        bad.to_string(),
        &[
            "character.swim.max_sped: no such property; did you mean `max_speed`?",
            "character.swim.leave_depth: must be less",
            "character.position: no such property",
            "character.height: must be a number from 0.1 to 100 m, not 0.018 (the file has 1.8 cm)",
            "camera.view: must be one of",
        ],
    );
    refused(good.to_string().replace("centimetres", "feet"), &["units: must be one of"]);
    refused(good.to_string().replace("\"format\":1", "\"format\":2"), &["newer swimlab"]);
    refused("{\n\"format\": ".to_owned(), &["bad.json", "not valid JSON", "line 2"]);
}

#[test]
fn a_scene_without_a_character_has_nothing_to_export() {
    scene!(POOL).call("export", &["--format", "cpp"]).assert_failed(&["character"]);
}

#[test]
fn the_csv_holds_the_trace_and_text_stays_text() {
    for name in ["=1+1", "+a,\"b\"", "-a", "@a"] {
        let water = POOL.replace("water.w", &format!("water.'{name}'"));
        let spawn = at(0.25, "spawn = { 'props.late' = { position = [5, 1, 0] } }");
        let scene = scene!(water, character(0.0), forward(), spawn);
        let (trace, done) = (scene.run(1.0), scene.call("run", &["--seconds", "1", "--every", "6", "--csv"]));
        let rows: Vec<std::collections::HashMap<String, String>> =
            csv::Reader::from_reader(done.out.as_bytes()).deserialize().map(Result::unwrap).collect();
        let number = |column: &str| rows[10][column].parse::<f64>().unwrap();
        assert_eq!((rows.len(), number("tick")), (11, 60.0));
        assert_eq!(number("character.position.y"), trace.end().position().y);
        assert_eq!(number("props.late.velocity.y"), trace.last()["props"]["late"].velocity().y);
        assert_eq!(rows[0]["props.late.velocity.y"], "");
        assert_eq!(rows[10]["character.water"], format!("'{name}"));
        assert_eq!(rows.iter().filter(|row| row["events"].contains(r#""to":"swim""#)).count(), 1);
    }
}

#[test]
fn a_name_stays_inside_its_comment() {
    for format in ["cpp", "csharp"] {
        let code = |names: &str| exported(&scene!(names, character(0.0)), &["--format", format]);
        let (hostile, plain) = (code(HOSTILE), code(""));
        let added: Vec<&str> = hostile.lines().filter(|line| !plain.lines().any(|known| known == *line)).collect();
        assert_eq!((added.len(), hostile.lines().count()), (5, plain.lines().count() + 5));
        for line in added {
            assert!(line.starts_with("// \"") && line.ends_with('"') && line.is_ascii(), "{line}");
            assert!(!line.contains(char::is_control) && !line.contains("*/") && !line.contains("??"), "{line}");
        }
    }
}

/// From when, then right, forward, heading, pitch, jump, crouch and sprint. It drops in, surfaces,
/// jumps out, swims along the surface, dives, turns, glides and rises.
const PLAY: &[(f64, [f64; 7])] = &[
    (0.0, [0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0]),
    (0.5, [0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0]),
    (2.4, [0.0, 1.0, 10.0, 5.0, 0.0, 0.0, 0.0]),
    (2.8, [0.6, 1.0, 40.0, -8.0, 0.0, 0.0, 1.0]),
    (3.4, [0.0, 1.0, 40.0, 0.0, 1.0, 0.0, 0.0]),
    (5.6, [0.0, 1.0, 170.0, -60.0, 0.0, 1.0, 1.0]),
    (6.2, [-1.0, 0.4, -120.0, 20.0, 0.0, 0.0, 0.0]),
    (7.0, [0.0, 0.0, -120.0, 0.0, 0.0, 0.0, 0.0]),
    (7.5, [0.0, 1.0, -20.0, 70.0, 1.0, 0.0, 1.0]),
    (9.5, [0.0, 0.0, -20.0, 0.0, 0.0, 0.0, 0.0]),
];

fn succeed(command: &mut Command) -> String {
    let output = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    let text = |bytes| String::from_utf8(bytes).unwrap();
    assert!(output.status.success(), "{command:?}: {}{}", text(output.stdout), text(output.stderr));
    text(output.stdout)
}

/// Plays [`PLAY`] in swimlab and in both exports. `water` is the current, the density and the friction.
fn assert_exports_follow_the_trace(flags: &[&str], units: &str, water: [f64; 3]) {
    const START: f64 = -0.5;
    let [flow, density, friction] = water;
    let entry = |(time, [right, forward, heading, pitch, buttons @ ..]): &(f64, [f64; 7])| {
        let [jump, crouch, sprint] = buttons.map(|button| button > 0.0);
        let held = format!("jump = {jump}; crouch = {crouch}; sprint = {sprint}");
        at(*time, &format!("move = [{right}, {forward}]; look = [{heading}, {pitch}]; {held}"))
    };
    let fluid = format!("flow = [{flow}, 0]\ndensity = {density}\nfriction = {friction}");
    let scene = scene!(HOSTILE, POOL, fluid, character(START), PLAY.iter().map(entry).collect::<String>());
    let trace = scene.run_with(10.0, flags);
    for state in ["diving", "surface_swimming"] {
        assert!(trace.character().iter().filter(|c| c[state] == true).count() > 30, "{flags:?} lacks {state}");
    }

    let mut input = format!("{START} {flow} {density} {friction}\n");
    for line in &trace.0[..trace.0.len() - 1] {
        let (_, held) = PLAY.iter().rfind(|(time, _)| *time <= line.number("time") + 1e-9).unwrap();
        input += &(held.map(|number| number.to_string()).join(" ") + "\n");
    }
    let input = scene.beside("input.txt", input);
    scene.beside("engine.cpp", include_str!("export/engine.cpp"));
    scene.beside("Engine.cs", include_str!("export/Engine.cs"));
    let folder = scene.folder.path();
    let command = |line: &str| {
        let mut words = line.split(' ');
        let mut command = Command::new(words.next().unwrap());
        command.args(words).current_dir(folder);
        command
    };
    for (format, file, compile, mut engine) in [
        (
            "cpp",
            "swim.h",
            "g++ -std=c++11 -Wall -Wextra -Wshadow -Werror engine.cpp -o engine",
            Command::new(folder.join("engine")),
        ),
        ("csharp", "Swim.cs", "mcs -warnaserror Engine.cs Swim.cs", command("mono Engine.exe")),
    ] {
        exported(&scene, &[flags, &["--format", format, "--units", units, "--out", file]].concat());
        succeed(&mut command(compile));
        let path = succeed(engine.stdin(File::open(&input).unwrap()));
        assert_eq!(path.lines().count(), trace.0.len() - 1);
        let gap = |(feet, c): (&str, &&Value)| c.position().distance(serde_json::from_str::<DVec3>(feet).unwrap());
        let worst = most(path.lines().zip(&trace.character()[1..]).map(gap));
        assert!(worst < 1e-3, "{format} with {flags:?} strays {worst} m");
    }
}

#[test]
#[ignore = "needs g++ and Mono"]
fn the_exported_code_follows_the_trace_for_every_preset_that_it_covers() {
    let is_covered =
        |name: &String| scene!("[character]").call("export", &["--format", "cpp", "--preset", name]).err.is_empty();
    for name in preset_names().into_iter().filter(is_covered) {
        assert_exports_follow_the_trace(&["--preset", &name], "metres", [0.0, 1.0, 1.0]);
    }
}

#[test]
#[ignore = "needs g++ and Mono"]
fn the_exported_code_follows_the_trace_in_centimetres_and_other_fluids() {
    let body = "character = { height = 1.5, speed_scale = 1.2, body_facing = 'view', swim = { buoyancy = 1 } }";
    for preset in ["retro_platformer", "arena_shooter"] {
        let flags = ["--preset", preset, "--set", body, "--set", "world = { tick_rate = 144, gravity = 14 }"];
        assert_exports_follow_the_trace(&flags, "centimetres", [0.7, 1.2, 1.3]);
    }
}
