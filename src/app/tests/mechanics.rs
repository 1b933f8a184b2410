//! Triggers, ropes and swimmers, built in the inspector.

use super::*;
use crate::scene::Command;

fn steps_of(window: &Window, trigger: &str) -> String {
    let steps = window.workspace().scene().value(&format!("triggers.{trigger}.enter").as_str().into()).unwrap();
    serde_json::to_string(&steps).unwrap()
}

#[test]
fn a_step_is_built_by_picking_an_object_and_a_property() {
    let mut window =
        Window::with(&format!("{SEA}solids.door.position = [9, 0, 0]\ntriggers.lever.position = [0, 0, 9]"));
    window.click(&["lever"]);
    let on_entering = middle(&window.harness.get_all_by_label("Add a step").next().unwrap());
    window.click_at(on_entering);
    window.click(&["Change a property"]);
    assert_eq!(steps_of(&window, "lever"), r#"[{"set":{"water.sea.level":0.0}}]"#);

    window.click_at(window.place_beside("Object", Role::ComboBox));
    window.click(&["solids.door"]);
    window.click_at(window.place_beside("Property", Role::ComboBox));
    window.click(&["Enabled"]);
    assert_eq!(steps_of(&window, "lever"), r#"[{"set":{"solids.door.enabled":false}}]"#);

    window.press_with_ctrl("S");
    assert_eq!(window.saved("scene.toml").triggers, window.workspace().scene().triggers);
    window.press_with_ctrl("Z");
    assert_eq!(steps_of(&window, "lever"), r#"[{"set":{"solids.door.position":[9.0,0.0,0.0]}}]"#);
}

#[test]
fn a_swimmers_tuning_is_changed_live_and_replays() {
    let shark = "swimmers.shark = { position = [9, -20, 0], behavior = 'path', path = [[9, -20, 900]] }";
    let mut window = Window::with(&format!("{SEA}{shark}"));
    window.click(&["shark", "Tune a copy"]);
    let path = "tunings.shark.character.swim.max_speed";
    window.workspace().send(crate::workspace::EditRequest::Set(path.into(), 2.0.into()));
    window.harness.run_steps(300);
    let swum = window.workspace().sim().world().swimmer("shark").unwrap().state();
    assert!((swum.velocity.z - 2.0).abs() < 1e-3, "{}", swum.velocity);

    let recording = window.workspace().run().recording();
    assert!(recording.commands().any(|command| matches!(command, Command::Edit(_))));
    let mut replay = crate::sim::Sim::new(recording, Default::default());
    while replay.tick() < window.workspace().sim().tick() {
        replay.step();
    }
    assert_eq!(replay.world().swimmer("shark").unwrap().state(), swum);
}
