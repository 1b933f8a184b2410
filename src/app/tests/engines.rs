//! The live link to Godot, and fitting a recorded swim.

use super::*;
use crate::workspace::EngineRequest;

#[test]
fn a_linked_godot_project_follows_a_value_and_its_undo() {
    let mut window = Window::with(SEA);
    window.click(&["File", "Export", "Godot Project…"]);
    window.enter("game");
    let tuning = window.home.path().join("game/swimlab/tuning.tres");
    let has = |line: &str| fs::read_to_string(&tuning).is_ok_and(|text| text.lines().any(|it| it == line));
    window.wait_until(|window| window.shows("Exported"));
    let edited = fs::read_to_string(&tuning).unwrap().replacen(']', " uid=\"uid://bmine\"]", 1) + "; mine\n";
    fs::write(&tuning, &edited).unwrap();
    window.workspace().send(EngineRequest::Link(Some(window.home.path().join("game"))));
    window.click_at(window.place_beside("Friction", Role::SpinButton));
    window.enter("0.25");
    window.wait_until(|_| has("friction = 0.25"));
    window.press_with_ctrl("Z");
    window.wait_until(|_| has("friction = 2.0"));
    assert!(fs::read_to_string(&tuning).unwrap().contains("uid://bmine"));
    assert_eq!(fs::read_to_string(tuning.with_added_extension("replaced-1")).unwrap(), edited);
    assert!(!tuning.with_added_extension("replaced-2").exists());
}

#[test]
fn a_dropped_recording_is_fitted_and_its_values_can_be_used() {
    let mut window = Window::with(SEA);
    // At once at 2 m/s, which no other speed and acceleration would give.
    let rows: String =
        (0..=40).map(|row| format!("{},0,0,{},1\n", f64::from(row) / 4.0, f64::from(row) / 2.0)).collect();
    let file = window.home.path().join("swim.csv");
    fs::write(&file, format!("time,x,y,z,move_forward\n{rows}")).unwrap();
    window.harness.state().interface.drop_file(window.workspace(), &file);
    window.wait_until(|window| window.shows("from the recording"));
    window.click(&["Use these values"]);
    assert!((window.number("character.swim.max_speed") - 2.0).abs() < 0.01);
}

#[test]
fn what_a_godot_project_leaves_out_is_told_before_it_is_written() {
    let mut window = Window::with(&format!("{SEA}\n[scripts.tide]\nsource = 'local x = 1'"));
    window.click(&["File", "Export", "Godot Project…"]);
    assert!(window.shows("• scripts.tide"));
    window.click(&["Export…"]);
    window.enter("game");
    window.wait_until(|window| window.shows("Exported"));
    assert!(window.home.path().join("game/project.godot").is_file());
}
