//! A random tuning for the bot: a preset or the default swim, with either collider, some moves and a camera.

use std::collections::BTreeMap;

use fastrand::Rng;

use crate::property::{Change, Value, rounded};
use crate::scene::{Preset, Scene};

/// Lines of a scene file. Presets are for a character of the usual size, so they are used only at a `scale` of 1.
pub fn random(random: &mut Rng, scale: f64) -> String {
    let mut values: BTreeMap<String, String> = BTreeMap::new();
    let mut set = |path: &str, value: &dyn ToString| values.insert(path.to_owned(), value.to_string());
    let [radius, step, mantle, dive, breach, rise] = [
        [0.2, 0.3, 0.3, 0.45],
        [0.15, 0.3, 0.3, 0.5],
        [0.0, 0.0, 0.8, 1.4],
        [0.0, 0.0, 2.0, 3.0],
        [0.0, 0.0, 2.5, 4.0],
        [0.0, 0.0, 0.0, 0.5],
    ]
    .map(|choices| random.choice(choices).unwrap());
    for (path, length) in [
        ("world.gravity", 9.81),
        ("character.height", 1.8),
        ("character.radius", radius),
        ("character.step_height", step),
        ("character.walk.max_speed", 5.0),
        ("character.walk.jump_speed", 4.5),
        ("character.walk.acceleration", 40.0),
        ("character.fall.air_acceleration", 14.0),
        ("character.swim.max_speed", 3.5),
        ("character.swim.sink_speed", 0.6),
        ("character.swim.water_jump_speed", 6.0),
        ("character.swim.mantle_height", mantle),
        ("character.swim.dive_speed", dive),
        ("character.swim.breach_speed", breach),
        ("character.swim.rise_speed", rise),
        ("character.dash.speed", 8.0),
        ("camera.distance", 4.5),
    ] {
        set(path, &rounded(length * scale, 4));
    }
    set("character.mass", &rounded(75.0 * scale.powi(3), 2));
    for (path, choices) in [
        ("character.swim.tread_water", ["false", "true"]),
        ("character.swim.pitch_limit", ["90", "180"]),
        ("character.swim.braking", ["0", "3"]),
        ("character.dash.enabled", ["false", "true"]),
        ("character.stamina.enabled", ["false", "true"]),
        ("character.breath.enabled", ["false", "true"]),
        ("character.breath.seconds", ["3", "10"]),
        ("character.breath.when_empty", ["'rise'", "'respawn'"]),
        ("camera.water_line", ["'free'", "'avoid'"]),
        ("camera.follow_rate", ["0", "120"]),
    ] {
        set(path, &random.choice(choices).unwrap());
    }
    set("camera.view", &random.choice(["'first_person'", "'third_person'", "'third_person'"]).unwrap());
    set("character.swim.steering", &random.choice(["'view'", "'body'", "'fly'"]).unwrap());
    if random.u8(..5) == 0 {
        set("character.plane", &"'xy'");
        set("camera.view", &"'side'");
    }
    if scale == 1.0 && random.bool() {
        let scene = Scene { character: Some(Default::default()), ..Scene::default() };
        for edit in random.choice(Preset::built_in()).unwrap().edits_for(&scene) {
            if let Change::Set(value) = &edit.change
                && *value != Value::None
            {
                set(&edit.path.to_string(), value);
            }
        }
    }
    set("character.swim.collider", &random.choice(["'body'", "'body'", "'upright'"]).unwrap());
    set("character.swim.swim_height", &random.choice([0.4, 1.0]).unwrap());
    values.iter().map(|(path, value)| format!("{path} = {value}\n")).collect()
}
