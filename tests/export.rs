//! Exports: JSON and its import, CSV, and the swim step as source code.

use serde_json::{Value, json};

use crate::fixture::*;
use crate::scene;

/// Each tries to end its comment, or to make a comment of the line after it.
pub const HOSTILE: &str = r#"
name = "a\n#error 1\r#error 2\u0085#error 3\u2028#error 4\u2029#error 5 */ @TUNING \u202e\u0000\\"
notes = "b ??/\n\\ \n@HEADER ???/"
"#;

pub fn exported(scene: &Scene, flags: &[&str]) -> String {
    let done = scene.call("export", flags);
    assert_eq!(done.status, 0, "{}", done.err);
    done.out
}

pub fn exported_json(scene: &Scene, flags: &[&str]) -> Value {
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
    refused(good.to_string().replace("\"format\":2", "\"format\":3"), &["newer swimlab"]);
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
        assert_eq!(number("character.collider.head.z"), trace.end()["collider"].vector("head").z);
        assert_eq!(number("character.eye.y"), trace.end().vector("eye").y);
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

#[test]
fn the_exported_code_declares_every_choice_that_its_tuning_holds() {
    let code = exported(&scene!(character(0.0)), &["--format", "cpp"]);
    let tuning = code.split("struct Tuning {").nth(1).unwrap().split("};").next().unwrap();
    let choices: Vec<&str> =
        tuning.lines().filter_map(|line| line.split_once(" = ")?.1.split_once("::")).map(|(name, _)| name).collect();
    assert!(choices.contains(&"View"), "{tuning}");
    for choice in choices {
        assert!(code.contains(&format!("enum class {choice} ")), "{choice}");
    }
}
