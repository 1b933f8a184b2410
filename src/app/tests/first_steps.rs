//! What a new user meets first: the guide, presets, and the game-only view.

use super::*;

#[test]
fn the_guide_follows_what_is_done_and_can_be_found_again() {
    let mut window = Window::with(SEA);
    window.wait_until(|window| window.shows("Hold W"));
    window.hold("W", 130);
    assert!(window.shows("Now let go"));
    window.wait_until(|window| window.shows("Drag Friction"));
    window.click_at(window.place_beside("Friction", Role::SpinButton));
    window.enter("0.5");
    window.wait_until(|window| window.shows("Two ghosts"));
    window.click(&["Next"]);
    assert!(window.shows("to keep your tuning"));
    window.press("S", true);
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
        window.press("Z", true);
    }
    assert!(window.shows("Default ⏷"));
}

#[test]
fn one_key_gives_the_game_the_window_and_escape_undoes_that_and_closes_windows() {
    let mut window = Window::with(SEA);
    window.click(&["Help", "All Keys and Buttons…"]);
    window.press("F11", false);
    assert!(["Friction", "Examples", "Hold W", "Click a key"].iter().all(|text| !window.shows(text)));
    window.press("Escape", false);
    assert!(window.shows("Friction") && window.shows("Click a key"));
    window.press("Escape", false);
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
    let reads = |window: &Window, name: &str| window.shows(&format!("{name} ⏷")) && window.shows("with 3 changed");
    change_three(&mut window);
    assert!(reads(&window, "Default"));
    window.press("B", false);
    window.click(&["Default ⏷", "Dolphin"]);
    change_three(&mut window);
    for (key, command, name) in [("B", false, "Default"), ("Z", true, "Dolphin"), ("S", true, "Dolphin")] {
        window.press(key, command);
        assert!(reads(&window, name), "{key}");
    }
    let saved = fs::read_to_string(window.home.path().join("scene.toml")).unwrap();
    let mut reopened = Window::with(saved.trim_start_matches("format = 2\n"));
    reopened.frames();
    assert!(reads(&reopened, "Dolphin"));
    reopened.press("B", false);
    assert!(reads(&reopened, "Default"));
}
