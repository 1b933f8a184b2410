//! Tests that the preferences which version 0.2.0 saved still apply.

use super::*;

#[test]
fn those_of_format_1_are_kept_whole_and_set_up_the_window() {
    let text = include_str!("../../../tests/format_1/preferences.json");
    let home = TempDir::new().unwrap();
    fs::write(home.path().join("preferences.json"), text).unwrap();
    let mut window = Window::opening(LeaveIntent::Example("reef"), home);
    window.frames();
    assert!(window.shows("Blind trial") && !window.shows("Tutorial: "));

    // Z was bound to Forward, and has since become the default for a roll.
    window.hold_for_frames("Z", 5);
    let input = window.workspace().sim().input();
    assert_eq!((input.movement.y, input.roll), (1.0, 0.0));

    let kept = serde_json::to_value(window.workspace().preferences()).unwrap();
    let old: serde_json::Map<_, _> = serde_json::from_str(text).unwrap();
    for (key, value) in old {
        assert_eq!(kept[&key], value, "{key}");
    }
}
