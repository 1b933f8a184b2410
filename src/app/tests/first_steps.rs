//! Tests of what a new user meets first: the tutorial, presets, and the game-only view. `Window` runs the editor's
//! interface without a display, and finds widgets by their labels.

use super::*;
use crate::workspace::Request;

#[test]
fn the_tutorial_follows_what_is_done_ends_for_good_and_can_be_found_again() {
    let mut window = Window::with(SEA);
    window.wait_until(|window| window.shows("Hold W"));
    window.hold_for_frames("W", 130);
    assert!(window.shows("Now let go"));
    window.wait_until(|window| window.shows("lower Friction"));
    window.click_at(window.place_beside("Friction", Role::SpinButton));
    window.enter("0.5");
    window.wait_until(|window| window.shows("Two ghosts"));
    window.click(&["Next"]);
    for (key, asked) in [("C", "hold C to dive"), ("Space", "Hold Space to swim up")] {
        assert!(window.shows(asked));
        window.hold_for_frames(key, 45);
    }
    assert!(window.shows("steer with the mouse"));
    window.press("Tab");
    window.wait_until(|window| window.shows("Press Tab to get the pointer back"));
    window.press_with_ctrl("S");
    assert!(window.shows("To save, press Esc") && window.shows("modified"));
    window.press("Escape");
    window.press_with_ctrl("S");
    window.wait_until(|window| window.shows("You have tuned a swim"));
    assert!(!window.workspace().preferences().panels["guide"], "it is over, even if its last card is never closed");
    window.click(&["Close", "Help", "Tutorial"]);
    assert!(window.shows("Tutorial: 1 of 8"));
}

#[test]
fn the_tutorial_speaks_of_ghosts_only_while_they_are_in_view() {
    let mut window = Window::with(SEA);
    window.click(&["Skip this step", "Skip this step", "Skip this step"]);
    assert!(window.shows("Tutorial: 4 of 8") && window.shows("Swim with W") && !window.shows("ghosts"));
}

#[test]
fn a_swimmer_who_lets_go_in_the_lagoon_stays_at_the_surface() {
    let mut window = Window::opening(LeaveIntent::Example("lagoon"), TempDir::new().unwrap());
    window.hold_for_frames("W", 300);
    window.harness.run_steps(600);
    let swimmer = window.workspace().sim().world().character_state().unwrap();
    // The float line has 0.75 of its 1.8 m under water, and the waves reach 0.28 m.
    assert!(swimmer.state == State::Swim && (swimmer.position.y + 1.35).abs() < 0.3, "{}", swimmer.position);
}

#[test]
fn the_gallery_opens_an_example_and_then_the_scene_before_it() {
    let mut window = Window::with(SEA);
    window.click(&["Examples", "Reef"]);
    window.wait_until(|window| window.shows("Solids (") && !window.shows("Open a scene"));
    assert!(!window.shows("sea_floor"), "a full scene's sections start closed");
    window.click(&["Examples"]);
    assert!(!window.shows("duck dive"), "no notice lies over the gallery");
    window.click(&["scene.toml"]);
    window.wait_until(|window| window.workspace().document().path().is_some());
}

#[test]
fn the_manual_is_searched_and_its_links_lead_on_and_back() {
    let mut window = Window::with(SEA);
    window.click(&["Help", "Manual", "First steps"]);
    assert!(window.shows("small game that you can change"));
    window.click(&["⏴ Back"]);
    assert!(!window.shows("small game that you can change"));
    window.press("Escape");
    window.click(&["Help", "Manual"]);
    window.send(Event::Text("Stream strength".into()));
    assert!(window.shows("stream_strength"));
    window.harness.press_key(Key::Enter);
    window.frames();
    assert!(window.shows("Stream Strength") && !window.shows("Properties >"));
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
    assert_eq!(window.workspace().scene().value(&"figure.model".into()).unwrap(), "human".into());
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

#[test]
fn a_character_that_is_dropped_somewhere_respawns_there_until_the_scene_is_reset() {
    let mut window = Window::with("character.position = [0, 0.5, 0]\nsolids.floor.size = [99, 1, 99]");
    let feet = |window: &Window| window.workspace().sim().world().character_state().unwrap().position.with_y(0.0);
    window.harness.run_steps(30);
    window.send(Event::PointerMoved(pos2(700.0, 450.0)));
    window.press("G");
    let dropped = feet(&window);
    window.hold_for_frames("W", 30);
    window.press("R");
    assert!(dropped.length() > 1.0 && feet(&window) == dropped);
    window.click(&["Reset scene"]);
    assert_eq!(feet(&window).length(), 0.0);
}

#[test]
fn the_tutorial_names_a_rebound_key_and_starts_its_step_afresh_in_another_scene() {
    let mut window = Window::with(&format!("{SEA}character.swim.friction = 3"));
    window.click(&["Skip this step", "Skip this step", "Examples", "Storm"]);
    window.wait_until(|window| window.workspace().document().path().is_none());
    window.frames();
    assert!(window.shows("Tutorial: 3 of 8"));
    window.workspace().send(Request::prefer(|preferences| {
        preferences.bindings.insert("crouch".into(), vec!["PadEast".into(), "K".into()]);
        preferences.tutorial_step = 4;
    }));
    window.wait_until(|window| window.shows("hold K to dive"));
}

#[test]
fn the_tutorial_says_why_it_waits_in_a_side_on_scene() {
    let mut window = Window::with(&format!("{SEA}character.plane = 'xy'"));
    window.click(&["Help", "Tutorial"]);
    assert!(window.shows("needs a character with the usual controls"));
}

#[test]
fn the_gallery_lists_each_recent_file_once_if_it_is_there_and_tells_namesakes_apart() {
    let mut window = Window::with(SEA);
    let home = window.home.path().to_owned();
    fs::create_dir(home.join("other")).unwrap();
    fs::write(home.join("other/scene.toml"), "format = 2").unwrap();
    window.workspace().send(Request::prefer(move |preferences| {
        for name in ["gone.toml", "other/../other/scene.toml", "other/scene.toml"] {
            preferences.note_recent(&home.join(name));
        }
    }));
    window.click(&["Examples"]);
    assert_eq!(window.harness.query_all_by_label("scene.toml in other").count(), 1);
    assert!(!window.shows("gone.toml"));
}

#[test]
fn back_in_the_manual_returns_to_the_results_of_a_search() {
    let mut window = Window::with(SEA);
    window.click(&["Help", "Manual"]);
    window.enter("join rivers");
    assert!(!window.shows("> Join two rivers"));
    window.click(&["⏴ Back"]);
    assert!(window.shows("> Join two rivers"));
}
