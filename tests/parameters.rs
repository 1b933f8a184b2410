//! Scripts' parameters, as properties and as part of a tuning.

use serde_json::Value;

use crate::fixture::*;
use crate::scene;

const STRENGTH: &str = "scripts.boost.parameters.strength.value";
const BOOST: &str = "[scripts.boost]
source = 'memory.ticks = (memory.ticks or 0) + 1 swimlab.scale_speed(swimlab.parameters.strength) print(memory.ticks)'
parameters.strength = { value = 2, range = [1, 5] }";

#[test]
fn a_parameter_changes_without_restarting_its_script() {
    for key in [STRENGTH.to_owned(), format!("'{STRENGTH}'")] {
        let trace =
            scene!(POOL, character(-30.0), BOOST, forward(), at(2.0, &format!("set = {{ {key} = 3 }}"))).run(4.0);
        near(trace.character()[120].speed(), 7.0, 1e-6);
        near(trace.end().speed(), 10.5, 1e-6);
        assert_eq!(trace.events("print").last().unwrap()["text"], "240");
    }
}

#[test]
fn a_value_is_held_to_its_range() {
    scene!(BOOST.replace("= 2", "= 9")).assert_refused(&[STRENGTH, "from 1 to 5"]);
    scene!(BOOST.replace("[1, 5]", "[5, 1]")).assert_refused(&["strength.range", "lowest"]);
}

#[test]
fn an_export_carries_it_to_a_scene_that_has_the_script() {
    let scene = scene!(character(0.0), BOOST);
    let exported = scene.call("export", &["--set", &format!("{STRENGTH}=4")]);
    assert!(
        exported.out.contains("scripts do is left out")
            && scene.call("feel", &[]).err.contains("scripts do is left out")
    );
    let file = scene.beside("tuning.json", exported.out);
    let flags = ["--preset", file.to_str().unwrap()];
    let imported: Value = serde_json::from_str(&scene.call("export", &flags).out).unwrap();
    assert_eq!(imported["scripts"]["boost"]["parameters"]["strength"]["value"], 4.0);
    let elsewhere = scene!(character(0.0)).call("feel", &flags);
    assert!(elsewhere.status == 0 && elsewhere.err.contains(&format!("has no {STRENGTH}")));
}
