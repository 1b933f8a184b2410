//! Tests of what a new user meets first: the tutorial, presets, and the game-only view. `Window` runs the editor's
//! interface without a display, and finds widgets by their labels.

use super::*;

#[test]
fn the_guide_follows_what_is_done_and_can_be_found_again() {
    let mut window = Window::with(SEA);
    window.wait_until(|window| window.shows("Hold W"));
    window.hold_for_frames("W", 130);
    assert!(window.shows("Now let go"));
    window.wait_until(|window| window.shows("Drag Friction"));
    window.click_at(window.place_beside("Friction", Role::SpinButton));
    window.enter("0.5");
    window.wait_until(|window| window.shows("Two ghosts"));
    window.click(&["Next"]);
    assert!(window.shows("to keep your tuning"));
    window.press_with_ctrl("S");
    window.click(&["Close"]);
    assert!(!window.shows("That is the loop") && !window.shows("First steps"));
    window.click(&["Help", "First Steps"]);
    assert!(window.shows("First steps: 1 of 5"));
}

#[test]
fn a_preset_is_chosen_in_the_inspector_and_what_differs_from_it_is_counted() {
    let mut window = Window::with(SEA);
    window.click(&["Default ⏷", "Dolphin"]);
    assert!(window.number("character.swim.max_speed") == 7.0 && window.shows("Dolphin ⏷") && !window.shows("changed"));
    window.click_at(window.place_beside("Friction", Role::SpinButton));
    window.enter("3");
    assert!(window.shows("Dolphin ⏷") && window.shows("with 1 changed"));
    for _ in 0..2 {
        window.press_with_ctrl("Z");
    }
    assert!(window.shows("Default ⏷"));
}

#[test]
fn one_key_gives_the_game_the_window_and_escape_undoes_that_and_closes_windows() {
    let mut window = Window::with(SEA);
    window.click(&["Help", "All Keys and Buttons…"]);
    window.press("F11");
    assert!(["Friction", "Examples", "Hold W", "Click a key"].iter().all(|text| !window.shows(text)));
    window.press("Escape");
    assert!(window.shows("Friction") && window.shows("Click a key"));
    window.press("Escape");
    window.wait_until(|window| !window.shows("Click a key"));
}

#[test]
fn the_chosen_preset_is_remembered_through_changes_swaps_undo_and_reopening() {
    let mut window = Window::with(SEA);
    let change_three = |window: &mut Window| {
        for label in ["Max Speed", "Acceleration", "Friction"] {
            window.click_at(window.place_beside(label, Role::SpinButton));
            window.enter("4.25");
        }
    };
    let shows_changed_preset =
        |window: &Window, name: &str| window.shows(&format!("{name} ⏷")) && window.shows("with 3 changed");
    change_three(&mut window);
    assert!(shows_changed_preset(&window, "Default"));
    window.press("B");
    window.click(&["Default ⏷", "Dolphin"]);
    change_three(&mut window);
    window.press("B");
    assert!(shows_changed_preset(&window, "Default"), "after swapping A and B");
    window.press_with_ctrl("Z");
    assert!(shows_changed_preset(&window, "Dolphin"), "after undoing the swap");
    window.press_with_ctrl("S");
    assert!(shows_changed_preset(&window, "Dolphin"), "after saving");
    let saved = fs::read_to_string(window.home.path().join("scene.toml")).unwrap();
    let mut reopened = Window::with(saved.trim_start_matches("format = 2\n"));
    reopened.frames();
    assert!(shows_changed_preset(&reopened, "Dolphin"));
    reopened.press("B");
    assert!(shows_changed_preset(&reopened, "Default"));
}
