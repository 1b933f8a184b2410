//! Whole tasks in the real window. They need Xvfb and xdotool, and run with `cargo test -- --ignored`.

use crate::desktop::{Desktop, Rgb, Screen};
use crate::fixture::*;
use crate::gltf_fixture::{document, glb};
use crate::scene;

// Where things are at 1280×720.
const VIEW: [usize; 4] = [170, 24, 926, 686];
const TIMELINE: [usize; 4] = [350, 704, 920, 706];
const GAUGE: [usize; 4] = [936, 80, 1270, 81];
const SWIM_DEPTH_FIELD: (usize, usize) = (1207, 275);
const FRICTION_SLIDER: (usize, usize) = (1086, 380);
const OBJECT_SEARCH: (usize, usize) = (80, 37);
const ONLY_SCRIPT: (usize, usize) = (26, 142);
const SCRIPT_EDITOR: (usize, usize) = (1000, 250);
const ADD_MENU: (usize, usize) = (82, 11);
const DRAW_LAKE: usize = 40;
const DRAW_RIVER: usize = 61;
const TERRAIN: usize = 238;
const LADDER: usize = 259;
const CRATE: usize = 280;
const SOLID_FROM_GLTF: usize = 373;

const SWIM: Rgb = [50, 150, 225];
const SWIM_DEPTH_MARK: Rgb = [110, 220, 130];
const RETUNED_GHOST: Rgb = [255, 160, 40];

fn has_swum(screen: &Screen, pixels: usize) -> bool {
    screen.find(SWIM, TIMELINE).len() > 2 * pixels
}

/// Holds W until the timeline shows this many pixels of swimming, at 15 to the second.
fn swim_ahead(desktop: &Desktop, pixels: usize) {
    desktop.send(&["keydown", "w"]);
    desktop.wait_until("it swims", |screen| has_swum(screen, pixels));
    desktop.send(&["keyup", "w"]);
}

/// The Swim Depth that the inspector's gauge marks.
fn gauge_reading(screen: &Screen) -> f64 {
    screen.find(SWIM_DEPTH_MARK, GAUGE).first().map_or(0.0, |(x, _)| (*x as f64 + 1.0 - 936.0) / 330.0)
}

fn add(desktop: &Desktop, item: usize) {
    desktop.click(ADD_MENU);
    desktop.click((110, item));
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn swims_tunes_saves_and_finds_the_change_after_a_restart() {
    let mut desktop = Desktop::new(scene!());
    desktop.start(&[]);
    swim_ahead(&desktop, 10);
    desktop.click(SWIM_DEPTH_FIELD);
    desktop.enter("0.8");
    desktop.key("ctrl+s");
    desktop.choose_file("my swim");
    desktop.wait_for_file("my swim.toml", "swim_depth = 0.8\n");
    desktop.quit();

    desktop.start(&[]);
    near(gauge_reading(&desktop.screen()), 0.6, 0.01);
    desktop.key("ctrl+o");
    desktop.choose_file("my swim.toml");
    desktop.wait_until("the gauge marks the saved Swim Depth", |screen| (gauge_reading(screen) - 0.8).abs() < 0.01);
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn typing_never_moves_the_character_and_the_captured_mouse_turns_the_view() {
    let mut desktop = Desktop::new(scene!(floor(0.0), character(0.0)));
    desktop.start(&["scene.toml"]);
    desktop.click(OBJECT_SEARCH);
    desktop.send(&["type", "--delay", "150", "wasd r"]);
    desktop.key("Escape");
    desktop.key("Tab");
    desktop.send(&["mousemove_relative", "40", "0"]);
    desktop.key("Tab");
    desktop.key("ctrl+m");
    desktop.choose_file("moment");
    desktop.wait_for_file("moment.toml", "look");

    let moment = Scene::from_text(desktop.home.read("moment.toml") + &forward()).run(1.0);
    near(moment.character()[0].position(), [0.0; 3], 1e-9);
    between(moment.end().number("facing"), -20.0, -4.0);
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn typing_goes_on_in_a_script_after_it_is_saved() {
    let mut desktop = Desktop::new(scene!("[scripts.s]\nsource = '--'"));
    desktop.start(&["scene.toml"]);
    desktop.click(ONLY_SCRIPT);
    desktop.click(SCRIPT_EDITOR);
    for (word, saved) in [("one", "--one"), ("two", "--onetwo")] {
        desktop.send(&["type", "--delay", "150", word]);
        desktop.key("ctrl+s");
        desktop.wait_for_file("scene.toml", saved);
    }
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn dragging_friction_moves_the_ghost() {
    let mut desktop = Desktop::new(scene!(POOL, character(-6.0), "swim.sink_speed = 0"));
    desktop.start(&["scene.toml"]);
    swim_ahead(&desktop, 0);
    desktop.send(&["keydown", "w", "sleep", "2", "keyup", "w", "sleep", "4", "key", "F1"]);

    // The camera has stepped aside, so the trail's length shows across the view.
    let trail = |screen: &Screen| {
        Some(screen.find(RETUNED_GHOST, VIEW))
            .filter(|found| found.len() > 100)
            .map(|found| spread(found.iter().map(|(x, _)| *x as f64)))
    };
    let trail_at = |offset: isize| {
        desktop.point((FRICTION_SLIDER.0.saturating_add_signed(offset), FRICTION_SLIDER.1));
        desktop.wait_until("the ghost shows", |screen| trail(screen).is_some());
        (0..4).for_each(|_| desktop.frames());
        trail(&desktop.screen()).unwrap()
    };
    desktop.point(FRICTION_SLIDER);
    desktop.send(&["mousedown", "1"]);
    let (more_friction, less_friction) = (trail_at(18), trail_at(-12));
    assert!(less_friction > more_friction + 50.0, "{less_friction} against {more_friction}");
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn builds_a_level_and_gets_it_back_after_a_crash() {
    let mut desktop = Desktop::new(scene!());
    desktop.home.beside("deck.glb", glb(&document()));
    desktop.start(&[]);
    desktop.key("ctrl+n");
    desktop.wait_until("the lagoon has gone", |screen| screen.find([218, 224, 231], [10, 400, 160, 700]).is_empty());
    add(&desktop, TERRAIN);
    desktop.key("F2");
    desktop.key("f");
    for (tool, points) in [
        (DRAW_LAKE, &[(460, 330), (500, 305), (540, 330), (500, 360)][..]),
        (DRAW_RIVER, &[(590, 335), (640, 365), (760, 390)]),
    ] {
        add(&desktop, tool);
        points.iter().for_each(|point| desktop.click(*point));
        desktop.key("Return");
    }
    add(&desktop, SOLID_FROM_GLTF);
    desktop.choose_file("deck.glb");
    [LADDER, CRATE, CRATE].into_iter().for_each(|item| add(&desktop, item));
    ["ctrl+z", "ctrl+z", "ctrl+shift+z"].into_iter().for_each(|keys| desktop.key(keys));

    desktop.point((500, 335));
    desktop.key("g");
    desktop.key("F2");
    swim_ahead(&desktop, 10);
    desktop.key("ctrl+s");
    desktop.choose_file("level");
    desktop.wait_for_file("level.toml", "[terrain]");
    let saved = desktop.home.read("level.toml");
    for table in ["[water.lake]", "[water.river]", "file = \"deck.glb\"", "[ladders.ladder]", "[props.crate]"] {
        assert!(saved.contains(table), "no {table} in {saved}");
    }
    assert!(!saved.contains("crate_2"), "{saved}");

    add(&desktop, CRATE);
    desktop.wait_for_file("level.toml.autosave", "crate_2");
    desktop.kill();
    assert_eq!(desktop.home.read("level.toml"), saved);
    desktop.start(&[]);
    desktop.key("Return");
    desktop.wait_until("the work is back", |screen| !screen.find([255, 196, 80], [1200, 4, 1278, 18]).is_empty());
    desktop.key("ctrl+s");
    desktop.wait_for_file("level.toml", "crate_2");
}
