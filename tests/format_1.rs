//! What was saved in format 1 opens, and behaves the same, in every later version.

use crate::fixture::*;
use crate::scene;

fn scene() -> Scene {
    Scene::from_text(include_str!("format_1/scene.toml"))
}

#[test]
fn it_runs_as_it_always_has() {
    let trace = scene().run(4.0);
    assert_eq!((&trace.last()["tick"], &trace.last()["water_time"]), (&200.into(), &104.0.into()));
    near(trace.character()[100].velocity(), [0.0, 0.0, 3.0], 1e-9);
    near(trace.end().velocity(), [0.0, 0.0, 6.0], 1e-9);
    for (prop, position) in [("slab", [10.0, 0.1, 0.0]), ("raft", [-10.0, 0.0, 0.0]), ("ball", [0.0, -10.0, -9.0])] {
        near(trace.last()["props"][prop].position(), position, 1e-3);
    }
    assert_eq!(trace.events("print")[0]["text"], "150");
}

#[test]
fn its_water_is_where_it_always_was() {
    for (point, water, height, depth) in [
        ([0.0, -1.0, 0.0], "sea", 0.0, 20.0),
        ([300.0, -1.0, 0.0], "sea", 0.0, 4.0),
        ([110.0, -1.0, 0.0], "lake", 2.0, 10.0),
        ([-51.0, -1.0, 0.0], "pool", 0.0, 22.5),
        ([200.0, 2.0, -25.0], "upper", 2.5, 1.8),
        ([200.0, 1.0, 25.0], "lower", 1.5, 0.6),
        ([1900.0, -9.0, 100.0], "storm", 0.0, 100.0),
    ] {
        let sample = &scene().probe([point], &["--mode", "still-water"])[0];
        assert_eq!(sample["water"], water);
        near(sample.number("height"), height, 1e-9);
        near(sample.number("depth"), depth, 1e-9);
    }
    let samples = scene().probe([[30.0, -6.0, 0.0], [-30.0, -10.0, 0.0]], &[]);
    near(samples[0].vector("stream_force"), [0.0, 0.0, 2000.0], 1e-9);
    assert_eq!(samples[1]["inside"], false);
}

/// An import wants every property, so one that is added later must be optional in format 1.
#[test]
fn its_presets_and_exported_tunings_still_apply() {
    let scene = scene();
    scene.beside("preset.toml", include_str!("format_1/preset.toml"));
    scene.beside("tuning.json", include_str!("format_1/tuning.json"));
    let exported: serde_json::Value = serde_json::from_str(include_str!("format_1/tuning.json")).unwrap();
    for file in ["preset.toml", "tuning.json"] {
        let measures = &scene.call("feel", &["--json", "--preset", file]).json_lines()[0];
        for length in ["top_speed", "glide_distance", "water_jump_height", "swim_starts_at"] {
            near(100.0 * measures.number(length), exported["measures"].number(length), 0.01);
        }
    }
}

/// What a script reads at these `paths` after the timeline's first second.
fn values(scene: &str, paths: &[&str], flags: &[&str]) -> String {
    let reads: Vec<String> = paths.iter().map(|path| format!("swimlab.get('{path}')")).collect();
    let script = format!("[scripts.reader]\nsource = \"if swimlab.time > 1.1 then print({}) end\"", reads.join(", "));
    let trace = Scene::from_text(format!("{scene}\n{script}")).run_with(1.2, flags);
    trace.events("print")[0]["text"].as_str().unwrap().replace('\t', " ")
}

/// The text that `scene` is saved as, unchanged.
fn saved(scene: &str) -> String {
    let scene = Scene::from_text(scene);
    swimlab::Scene::open(&scene.path).unwrap().save(&scene.path).unwrap();
    scene.read("scene.toml")
}

const CHARACTER: &[&str] = &["character.swim.collider", "character.swim.buoyancy", "character.climb.under_water"];
const WATER: &[&str] = &["water.w.shoaling", "water.w.flow_around"];
const OLD: &str = "upright 0 false";
const NEW: &str = "body 1 true";

#[test]
fn whatever_it_builds_has_the_old_defaults_before_and_after_a_save() {
    for (text, paths, expected) in [
        ("[character]", CHARACTER, OLD),
        ("character = { swim.buoyancy = 2, climb = { under_water = true } }", CHARACTER, "upright 2 true"),
        ("[[timeline]]\n[timeline.spawn.character]", CHARACTER, OLD),
        ("timeline = [{ set.character.height = 2 }]", CHARACTER, OLD),
        ("character.swim.buoyancy = 2\n[[timeline]]\nset.character.height = 2", CHARACTER, "upright 2 false"),
        ("character.swim.buoyancy = 2\n[[timeline]]\nspawn.'character.swim' = {}", CHARACTER, OLD),
        ("character = {}\ntimeline = [{ at = 1, set.character = {} }, { delete = ['character'] }]", CHARACTER, OLD),
        ("scripts.s.pending = [{ set = { character = { height = 2 } } }]", CHARACTER, OLD),
        ("water.w.kind = 'ocean'", WATER, "false false"),
        ("[[timeline]]\nspawn.water.w.kind = 'ocean'", WATER, "false false"),
        ("[[timeline]]\nspawn = { 'water.w' = { kind = 'ocean', shoaling = true } }", WATER, "true false"),
        ("water.w = { kind = 'ocean', shoaling = true }\n[[timeline]]\nset.water.w.level = 1", WATER, "true false"),
    ] {
        let old = format!("format = 1\n{text}\n");
        let new = saved(&old);
        assert!(new.starts_with("format = 2\n"), "{new}");
        assert_eq!([values(&old, paths, &[]), values(&new, paths, &[])], [expected; 2], "{new}");
    }
    assert_eq!(values("format = 2\n[character]", CHARACTER, &[]), NEW);
    assert_eq!(values("format = 2\nwater.w.kind = 'ocean'", WATER, &[]), "true true");
    assert_eq!(
        values("format = 1\n[character]", CHARACTER, &["--set", "character.swim.collider=body"]),
        "body 0 false"
    );
}

#[test]
fn saving_adds_the_old_defaults_and_keeps_the_rest_of_the_text() {
    let old = "# Mine\nformat = 1 # first\n\n[water.w] # open\nkind = 'Ocean'\n\n[character.swim]\nmax_speed  = 2.10 # was 3\n\n\
        [tunings]\nA = { character.swim.friction = 1 }\n# The end\n";
    let new = "# Mine\nformat = 2 # first\n\n[water.w] # open\nkind = 'Ocean'\nshoaling = false\nflow_around = false\n\n\
        [character.swim]\nmax_speed  = 2.10 # was 3\ncollider = \"upright\"\nbuoyancy = 0\n\n[character.climb]\nunder_water = false\n\n\
        [tunings]\nA = { character.swim.friction = 1, character.swim.collider = \"upright\", character.swim.buoyancy = 0, \
        character.climb = { under_water = false } }\n# The end\n";
    assert_eq!(saved(old), new);
    assert_eq!(saved(new), new);
    assert_eq!(Scene::from_text(new).call("check", &[]).err, "");
    assert_eq!(Scene::from_text(saved(include_str!("format_1/scene.toml"))).run(4.0), scene().run(4.0));
}

#[test]
fn its_mistakes_keep_their_lines_and_other_formats_are_refused() {
    scene!("[character]\n[water.w]\nkind = 'ocean'\ndensity = 0").assert_refused(&["scene.toml:5", "water.w.density"]);
    scene!("character.swim = 3").assert_refused(&["scene.toml:2", "must be a table"]);
    Scene::from_text("format = 3").assert_refused(&["format 3", "newer swimlab"]);
    Scene::from_text("format = 1.5").assert_refused(&["from 1 to 2"]);
}

#[test]
fn only_a_whole_preset_or_an_export_sets_what_it_does_not_list() {
    for (file, expected) in [("preset.toml", NEW), ("whole_preset.toml", "upright 1 true"), ("tuning.json", OLD)] {
        let path = format!("{}/tests/format_1/{file}", env!("CARGO_MANIFEST_DIR"));
        assert_eq!(values("format = 2\n[character]", CHARACTER, &["--preset", &path]), expected, "{file}");
    }
}

/// The position is the one that the version which saved the moment reaches.
#[test]
fn its_moments_go_on_as_they_did() {
    let trace = Scene::from_text(include_str!("format_1/moment.toml")).run(1.0);
    near(trace.end().position(), [0.0, -4.24, 4.028], 0.01);
}

/// The window of version 0.2.0 saved this recording, and that version ends it here.
#[test]
fn its_recordings_replay_as_they_did() {
    let trace = Scene::from_text(include_str!("format_1/recording.toml")).run(16.0);
    near(trace.end().position(), [-4.549_837_907_936, -8.0, 8.425_375_031_780], 1e-9);
}

/// Keys that a script pressed in the tester's window made this result.
#[test]
fn its_results_count_for_its_pack_and_for_that_pack_in_the_current_format() {
    let scene = scene!();
    scene.beside("old.swimlab", include_bytes!("format_1/course.swimlab"));
    scene.beside("result.json", include_str!("format_1/result.json"));
    let call = |arguments: &[&str]| scene.call_with_input(arguments, "");
    assert_eq!(call(&["pack", "old.swimlab", "--out", "new.swimlab"]).status, 0);
    for pack in ["old.swimlab", "new.swimlab"] {
        let report = &call(&["report", pack, "result.json", "--json"]).json_lines()[0];
        assert_eq!((&report["testers"], &report["tunings"]["buoyant"]["first_places"]), (&1.into(), &1.into()));
        near(report["tunings"]["buoyant"].number("median_time"), 0.770_429_53, 1e-8);
    }
    for change in ["swim.collider=body", "swim.buoyancy=1", "climb.under_water=true"] {
        let change = format!("tunings.plain.character.{change}");
        let done = call(&["report", "new.swimlab", "result.json", "--set", &change]);
        assert!(done.err.contains("other values"), "{change}: {}", done.err);
    }
}
