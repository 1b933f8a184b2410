//! Tests that the inspector speaks a designer's language, and says what a value does.

use super::*;

#[test]
fn a_value_that_is_off_at_zero_has_a_switch_that_remembers_it() {
    let mut window = Window::with(&format!("{SEA}character.swim.breach_speed = 4.2"));
    window.click(&["Breaching and climbing out"]);
    window.harness.run_steps(20);
    for (label, path, values) in
        [("Breach Speed", "breach_speed", [0.0, 4.2]), ("Mantle Height", "mantle_height", [1.0, 0.0])]
    {
        for value in values {
            let bounds = window.harness.get_by_label(label).raw_bounds().unwrap();
            window.click_at(pos2(bounds.x0 as f32 - 14.0, window.place_of(label).y));
            assert_eq!(window.number(&format!("character.swim.{path}")), value);
        }
    }
    window.press_with_ctrl("Z");
    assert!(window.shows("Undid changing Mantle Height"));
}

#[test]
fn rise_speed_takes_the_place_of_the_sink_speed_that_it_overrides() {
    let mut window = Window::with(&format!("{SEA}character.swim.rise_speed = 0.5"));
    window.frames();
    assert!(window.shows("Rise Speed") && !window.shows("Sink Speed"));
}

#[test]
fn friction_has_room_below_its_default() {
    let mut window = Window::with(SEA);
    let bounds = |window: &Window| {
        let y = window.place_of("Friction").y;
        window.harness.get_all_by_role(Role::Slider).map(|node| middle(&node)).find(|at| (at.y - y).abs() < 6.0)
    };
    window.frames();
    let middle = bounds(&window).unwrap();
    // Half of the travel is a quarter of the range, which ends at 10.
    window.click_at(middle);
    assert_eq!(window.number("character.swim.friction"), 2.5);
    window.click_at(middle - egui::Vec2::X * 25.0);
    assert!((0.3..0.8).contains(&window.number("character.swim.friction")));
}

#[test]
fn a_swim_that_is_off_or_would_flicker_is_warned_of() {
    let mut window = Window::with(&format!("{SEA}character.swim.enabled = false"));
    window.click_at(window.place_beside("Swim Depth", Role::SpinButton));
    window.enter("0.3");
    assert!(window.shows("Swim is off") && window.shows("only 1.8 cm of water under Swim Depth"));
}

#[test]
fn a_stream_shows_the_speed_that_it_gives_the_swimmer() {
    let stream = "volumes.jet = { position = [0, 0, 0], width = 200, depth = 60, length = 200, fluid = false, stream_strength = 3000 }";
    let mut window = Window::with(&format!("{SEA}{stream}\ncharacter.swim = {{ sink_speed = 0, braking = 0.5 }}"));
    window.click(&["jet"]);
    window.harness.run_steps(240);
    let speed = window.workspace().sim().world().character_state().unwrap().velocity.z;
    assert!(window.shows("Carries the swimmer at 1.20 m/s") && (speed - 1.2).abs() < 0.005, "{speed}");
}

#[test]
fn a_slider_gives_round_numbers_and_text_that_is_no_number_is_pointed_out() {
    let mut window = Window::with(SEA);
    window.frames();
    let middle = window.place_beside("Friction", Role::Slider);
    for offset in 0..25 {
        window.click_at(middle - egui::vec2(offset as f32, 0.0));
        assert!(window.number("character.swim.friction").to_string().len() <= 5, "{offset}");
    }
    for text in ["1,5", "slow"] {
        window.click_at(window.place_beside("Friction", Role::SpinButton));
        window.enter(text);
        assert_eq!(window.number("character.swim.friction"), 1.5);
    }
    assert!(window.shows("“slow” was not used"));
}
