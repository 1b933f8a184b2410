//! What was saved in format 1 opens, and behaves the same, in every later version.

use crate::fixture::*;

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
