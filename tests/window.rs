//! Real keys and a real mouse in the real window. They need Xvfb and xdotool, and run with
//! `cargo test -- --ignored`. What is done with widgets is tested without a window, in `src/app/tests`.

use crate::desktop::Desktop;
use crate::fixture::*;
use crate::scene;

/// Paints the floor green once the character has walked ahead, and then red once the view has turned.
const SIGNALS: &str = "[scripts.signals]
source = '''
if swimlab.character.position[3] > 0.5 then
    swimlab.set('solids.floor.color', if swimlab.input.look[1] < -3 then { 1, 0, 0 } else { 0, 1, 0 })
end'''";

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn keys_walk_and_the_captured_mouse_turns_the_view() {
    let mut desktop = Desktop::new(scene!(floor(0.0), character(0.0), SIGNALS));
    desktop.start();
    desktop.send(&["keydown", "w"]);
    desktop.wait_until("the floor is green", || desktop.is_tinted(1));
    desktop.send(&["keyup", "w", "key", "Tab"]);
    // Motion counts only from the frame in which the mouse is captured.
    desktop.wait_until("the floor is red", || {
        desktop.send(&["mousemove_relative", "5", "0"]);
        desktop.is_tinted(0)
    });
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_tweak_comes_back_after_a_crash_and_is_saved() {
    let mut desktop = Desktop::new(scene!(POOL, character(-6.0)));
    desktop.start();
    desktop.send(&["key", "equal"]);
    desktop.wait_for_file("scene.toml.autosave", "max_speed = 3.6");
    desktop.kill();
    assert!(!desktop.home.read("scene.toml").contains("max_speed"));

    desktop.start();
    desktop.send(&["key", "Return"]);
    desktop.wait_until("the work is back", || {
        desktop.send(&["key", "ctrl+s"]);
        desktop.home.read("scene.toml").contains("max_speed = 3.6")
    });
    desktop.send(&["key", "ctrl+q"]);
    desktop.wait_for_exit();
}

#[test]
#[ignore = "needs Xvfb, xdotool and setxkbmap"]
fn on_a_french_keyboard_movement_goes_by_place_and_shortcuts_by_letter() {
    let mut desktop = Desktop::new(scene!(floor(0.0), character(0.0), SIGNALS));
    desktop.start();
    // The first key makes the test keyboard the one whose layout is set.
    desktop.send(&["key", "shift"]);
    desktop.set_layout("fr");
    desktop.send(&["key", "ctrl+a", "key", "Escape", "keydown", "z"]);
    desktop.wait_until("the floor is green", || desktop.is_tinted(1));
    desktop.send(&["keyup", "z", "key", "ctrl+q"]);
    desktop.wait_for_exit();
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_copy_outlasts_keys_that_are_held_for_many_frames() {
    let mut desktop = Desktop::new(scene!(floor(0.0), character(0.0)));
    desktop.start();
    desktop.send(&["key", "F2", "sleep", "1", "key", "ctrl+a", "sleep", "1"]);
    desktop.send(&["keydown", "ctrl+c", "sleep", "1", "keyup", "ctrl+c", "sleep", "1", "key", "ctrl+v"]);
    desktop.wait_for_file("scene.toml.autosave", "floor_2");
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn starting_again_opens_the_last_scene() {
    let mut desktop = Desktop::new(scene!(floor(0.0), character(0.0), SIGNALS));
    desktop.start();
    desktop.send(&["key", "ctrl+q"]);
    desktop.wait_for_exit();
    desktop.start_with(&[]);
    desktop.wait_until("the floor is green", || {
        desktop.send(&["keydown", "w", "sleep", "0.3", "keyup", "w"]);
        desktop.is_tinted(1)
    });
}
