//! Whole tasks in the interface, without a window. Widgets are found by their labels.

mod building;
mod engines;
mod figure;
mod first_steps;
mod inspector;
mod layout;
mod mechanics;
mod playtest;
mod preferences;

use std::fs;

use egui::accesskit::Role;
use egui::{Event, Key, Modifiers, PointerButton, Pos2, pos2};
use egui_kittest::Harness;
use egui_kittest::kittest::{Node, Queryable};
use tempfile::TempDir;

use super::frame::{designer_frame, tester_frame};
use crate::character::State;
use crate::platform::{Devices, Press};
use crate::scene::{Scene, SceneFile};
use crate::ui::Interface;
use crate::workspace::{FileRequest, GhostKind, LeaveIntent, Workspace, blank};

const SEA: &str = "water.sea.kind = 'ocean'\ncharacter.position = [0, -20, 0]\n";

struct App {
    interface: Interface,
    workspace: Workspace,
    devices: Devices,
}

struct Window {
    harness: Harness<'static, App>,
    home: TempDir,
}

fn middle(node: &Node<'_>) -> Pos2 {
    let bounds = node.raw_bounds().unwrap();
    pos2((bounds.x0 + bounds.x1) as f32 / 2.0, (bounds.y0 + bounds.y1) as f32 / 2.0)
}

impl Window {
    fn with(scene: &str) -> Self {
        let home = TempDir::new().unwrap();
        let path = home.path().join("scene.toml");
        fs::write(&path, format!("format = 2\n{scene}")).unwrap();
        Self::opening(LeaveIntent::Open(path), home)
    }

    fn opening(intent: LeaveIntent, home: TempDir) -> Self {
        let mut workspace = Workspace::new(blank(), home.path().to_owned());
        workspace.send(FileRequest::Leave(intent));
        workspace.settle();
        let mut app = App {
            interface: Interface::default(),
            workspace,
            devices: Devices { pixel_density: 1.0, ..Devices::default() },
        };
        app.interface.avoid_desktop_dialog();
        let frame = |context: &egui::Context, app: &mut App| {
            Interface::prepare(context);
            designer_frame(context, &mut app.interface, &mut app.workspace, &app.devices, 1.0 / 60.0);
            app.devices.presses.clear();
        };
        let harness = Harness::builder().with_size([1280.0, 720.0]).with_step_dt(1.0 / 60.0).build_state(frame, app);
        Self { harness, home }
    }

    fn workspace(&self) -> &Workspace {
        &self.harness.state().workspace
    }

    fn number(&self, path: &str) -> f64 {
        self.workspace().scene().value(&path.into()).unwrap().as_number().unwrap()
    }

    fn saved(&self, name: &str) -> Scene {
        SceneFile::open(&self.home.path().join(name)).unwrap().scene
    }

    fn frames(&mut self) {
        self.harness.run_steps(3);
    }

    /// Runs frames until background work has made the condition hold.
    #[track_caller]
    fn wait_until(&mut self, holds: impl Fn(&Self) -> bool) {
        let has_held = (0..5000).any(|_| {
            self.harness.step();
            std::thread::sleep(std::time::Duration::from_millis(1));
            holds(self)
        });
        assert!(has_held);
    }

    fn shows(&self, text: &str) -> bool {
        self.harness.query_all_by_label_contains(text).next().is_some()
    }

    /// The middle of the widget with this label that was laid out last, which is the one on top.
    fn place_of(&self, label: &str) -> Pos2 {
        middle(&self.harness.get_all_by_label(label).last().unwrap())
    }

    /// The first widget of this sort that follows a label on its row.
    fn place_beside(&self, label: &str, role: Role) -> Pos2 {
        let start = self.place_of(label);
        let row = self.harness.get_all_by_role(role).map(|node| middle(&node));
        row.filter(|at| (at.y - start.y).abs() < 6.0 && at.x > start.x).min_by(|a, b| a.x.total_cmp(&b.x)).unwrap()
    }

    fn send(&mut self, event: Event) {
        self.harness.input_mut().events.push(event);
        self.frames();
    }

    fn button(&mut self, pos: Pos2, pressed: bool) {
        self.send(Event::PointerMoved(pos));
        self.send(Event::PointerButton { pos, button: PointerButton::Primary, pressed, modifiers: Modifiers::NONE });
    }

    /// Waits first, so that it is no double click.
    fn click_at(&mut self, at: Pos2) {
        self.harness.run_steps(40);
        self.button(at, true);
        self.button(at, false);
    }

    fn click(&mut self, labels: &[&str]) {
        for label in labels {
            // Lets a section or a card settle in its place.
            self.harness.run_steps(10);
            self.click_at(self.place_of(label));
        }
    }

    fn press(&mut self, name: &str) {
        self.send_press(Press { name: name.into(), ..Press::default() });
    }

    fn press_with_ctrl(&mut self, name: &str) {
        self.send_press(Press { name: name.into(), command: true, ..Press::default() });
    }

    fn send_press(&mut self, press: Press) {
        self.harness.state_mut().devices.presses.push(press);
        self.frames();
    }

    fn hold_for_frames(&mut self, name: &str, frames: usize) {
        self.harness.state_mut().devices.held.insert(name.into());
        self.harness.run_steps(frames);
        self.harness.state_mut().devices.held.clear();
    }

    /// Replaces the text of the field that has the keys, and enters it.
    fn enter(&mut self, text: &str) {
        self.harness.press_key_modifiers(Modifiers::COMMAND, Key::A);
        self.send(Event::Text(text.into()));
        self.harness.press_key(Key::Enter);
        self.frames();
    }
}

#[test]
fn a_key_acts_in_the_frame_in_which_it_is_pressed() {
    let mut window = Window::with(SEA);
    window.frames();
    window.harness.state_mut().devices.held.insert("W".into());
    window.harness.step();
    assert!(window.workspace().sim().world().character_state().unwrap().velocity.z > 0.0);

    let pause = Press { name: "P".into(), ..Press::default() };
    for (presses, ticks) in [(2, 1), (1, 0)] {
        let before = window.workspace().sim().tick();
        window.harness.state_mut().devices.presses = vec![pause.clone(); presses];
        window.harness.step();
        assert_eq!(window.workspace().sim().tick() - before, ticks);
    }
}

#[test]
fn a_typed_value_is_saved_and_one_out_of_range_is_refused() {
    let mut window = Window::with(SEA);
    for typed in ["0.8", "7"] {
        window.click_at(window.place_beside("Swim Depth", Role::SpinButton));
        window.enter(typed);
    }
    assert!(window.shows("Swim Depth: must be") && window.shows("modified"));
    window.press_with_ctrl("S");
    assert_eq!(window.saved("scene.toml").character.unwrap().swim.swim_depth, 0.8);
    assert!(!window.shows("modified"));
}

#[test]
fn typing_never_moves_the_character_and_goes_on_after_a_save() {
    let mut window = Window::with(&format!("{SEA}scripts.rules.source = '--'"));
    window.click(&["rules"]);
    let code =
        window.harness.get_all_by_role(Role::MultilineTextInput).find(|node| node.value().as_deref() == Some("--"));
    window.click_at(middle(&code.unwrap()));
    for (word, saved) in [("one", "--one"), ("two", "--onetwo")] {
        window.hold_for_frames("W", 5);
        window.send(Event::Text(word.into()));
        window.press_with_ctrl("S");
        assert_eq!(window.saved("scene.toml").scripts.find("rules").unwrap().source, saved);
    }
    assert_eq!(window.workspace().sim().world().character_state().unwrap().position.z, 0.0);
}

#[test]
fn dragging_friction_moves_the_ghost_and_is_one_undo_step() {
    let mut window = Window::with(SEA);
    window.hold_for_frames("W", 90);
    window.harness.run_steps(120);
    let slider = window.place_beside("Friction", Role::Slider);
    let reach = |window: &Window| {
        let retuned = window.workspace().lab().ghosts.tracks.iter().find(|(kind, _)| *kind == GhostKind::Retuned);
        let track = retuned
            .map(|(_, track)| track)
            .filter(|track| track.settings.swim.friction == window.number("character.swim.friction"));
        track.map(|track| track.ticks.last().unwrap().1.position.z)
    };
    window.button(slider, true);
    let [more_friction, less_friction] = [20.0, -40.0].map(|offset| {
        window.send(Event::PointerMoved(slider + egui::Vec2::X * offset));
        window.wait_until(|window| reach(window).is_some());
        reach(&window).unwrap()
    });
    assert!(less_friction > more_friction + 0.3, "{less_friction} against {more_friction}");
    window.button(slider, false);
    window.press_with_ctrl("Z");
    assert!(window.number("character.swim.friction") == 2.0 && !window.shows("modified"));
}

#[test]
fn builds_a_level_and_swims_in_it() {
    let mut window = Window::with("character.position = [0, 12, 0]");
    window.click(&["Add", "Terrain", "Build"]);
    window.press("F");
    window.click(&["Add", "Draw Lake"]);
    let view = window.place_of("Draw").to_vec2().max(window.harness.ctx.screen_rect().center().to_vec2()).to_pos2();
    for [x, y] in [[-140.0, 0.0], [-90.0, -30.0], [-40.0, 0.0], [-90.0, 30.0]] {
        window.click_at(view + egui::vec2(x, y));
    }
    window.click(&["Finish", "Add", "Ladder", "Add", "Crate", "Add", "Crate"]);
    for key in ["Z", "Z", "Y"] {
        window.press_with_ctrl(key);
    }
    window.send(Event::PointerMoved(view - egui::Vec2::X * 90.0));
    for key in ["G", "F2"] {
        window.press(key);
    }
    window.harness.run_steps(120);
    assert_eq!(window.workspace().sim().world().character_state().unwrap().state, State::Swim);

    window.press_with_ctrl("S");
    let objects: Vec<String> = window.saved("scene.toml").objects().map(|id| id.path().to_string()).collect();
    assert_eq!(objects[5..], ["water.lake", "terrain", "ladders.ladder", "props.crate", "character"]);
}

#[test]
fn a_name_without_its_extension_replaces_a_file_only_when_agreed() {
    let mut window = Window::with(SEA);
    fs::write(window.home.path().join("old.toml"), "format = 1").unwrap();
    window.click(&["File", "Save Recording…"]);
    window.enter("old");
    assert!(window.shows("Replace it?") && window.saved("old.toml").character.is_none());
    window.click(&["Replace"]);
    window.wait_until(|window| window.shows("Saved "));
    assert!(window.saved("old.toml").character.is_some());
}

#[test]
fn leaving_asks_about_unsaved_changes() {
    let mut window = Window::with(SEA);
    window.press("Equal");
    window.click(&["Examples", "Storm", "Cancel"]);
    assert_eq!(window.number("character.swim.max_speed"), 3.6);
    window.press_with_ctrl("Q");
    window.click(&["Save"]);
    assert!(window.workspace().should_quit());
    assert_eq!(window.saved("scene.toml").character.unwrap().swim.max_speed, 3.6);
}

#[test]
fn a_preset_is_looked_over_and_tried_blind() {
    let mut window = Window::with(SEA);
    window.click(&["Compare", "Choose ⏷", "Quake", "Make it B", "Blind trial"]);
    assert!(window.shows("Blind trial, round 1") && !window.shows("Swim Depth"));
    for key in ["B", "Enter"] {
        window.hold_for_frames("W", 65);
        window.press(key);
    }
    window.click(&["End the trial and reveal"]);
    assert!(window.shows("B (quake) won") && window.shows("Swim Depth"));
    window.wait_until(|window| window.shows("too few to tell"));
}

#[test]
fn a_move_is_one_line_until_it_is_turned_on_and_then_has_a_key_and_a_meter() {
    let mut window = Window::with(SEA);
    assert!(!window.shows("Cooldown") && !window.shows("Dash distance"));
    window.click(&["View", "Measures", "View"]);
    window.click(&["Dash"]);
    window.wait_until(|window| window.shows("Cooldown") && window.shows("Dash distance") && window.shows("Dash ready"));
    window.hold_for_frames("Q", 5);
    assert_eq!(window.workspace().sim().world().character_state().unwrap().velocity.z.round(), 8.0);
    window.press_with_ctrl("Z");
    assert!(!window.shows("Cooldown"));
}

#[test]
fn two_measures_are_solved_together() {
    let mut window = Window::with(SEA);
    window.wait_until(|window| window.shows("Top speed: 3.5"));
    window.click_at(middle(&window.harness.get_by_label_contains("Top speed: 3.5")));
    for (measure, target) in [("Top speed", "5"), ("Glide distance", "3")] {
        window.click(&[measure]);
        window.send(Event::Text(target.into()));
    }
    window.click(&["Solve together"]);
    window.wait_until(|window| window.number("character.swim.max_speed") == 5.0);
    assert!((window.number("character.swim.friction") - 1.0 / (0.6 + 1.0 / 60.0)).abs() < 0.005);
}

#[test]
fn a_and_b_differ_in_a_parameter_and_its_script_shows_a_meter() {
    const POWER: &str = "scripts.rules.parameters.power.value";
    let script = "scripts.rules = { source = 'swimlab.meter(\"Charge\", 0.5)', parameters.power = { value = 2, range = [1, 5] } }";
    let mut window = Window::with(&format!("{SEA}{script}"));
    window.press("B");
    window.click(&["rules"]);
    window.click_at(window.place_beside("power", Role::SpinButton));
    window.enter("4");
    for value in [2.0, 4.0] {
        window.press("B");
        assert_eq!(window.number(POWER), value);
    }
    assert!(window.shows("Charge"));
}

#[test]
fn in_a_blind_trial_the_window_reads_the_same_for_both_sides() {
    let other =
        "[tunings.B]\ncharacter.swim = { max_speed = 9, swim_depth = 0.46, sink_speed = 20 }\ncamera.follow_rate = 90";
    let mut window =
        Window::with(&format!("{SEA}scripts.s.source = 'print(swimlab.get(\"character.swim.max_speed\"))'\n{other}"));
    window.click(&["Compare", "Blind trial", "Console", "Clear", "Edit"]);
    let read = |window: &Window| {
        let labels = window.harness.query_all_by(|_| true).filter_map(|node| node.label().or(node.value()));
        // The last print from before the trial fades by itself.
        labels
            .filter(|label| label != "3.5")
            .map(|label| label.replace('Y', "X"))
            .filter(|label| !label.contains("uning X"))
            .collect::<Vec<_>>()
    };
    let first = read(&window);
    let speed = |window: &Window| window.workspace().sim().scene().character.as_ref().unwrap().swim.max_speed;
    let first_speed = speed(&window);
    window.press("B");
    assert_eq!(first_speed + speed(&window), 3.5 + 9.0);
    assert_eq!(read(&window), first);
    assert!(window.shows("Undo") && !window.shows("swapping") && !window.shows("modified"));
}

#[test]
fn the_console_a_drawing_and_a_draft_plan_end_with_their_scene() {
    let mut window = Window::with(&format!("{SEA}scripts.s.source = 'print(\"from the old scene\")'"));
    window.click(&["Console", "Add", "Draw Lake", "Playtest", "Plan and Pack…"]);
    let held = |window: &Window| ["from the old scene", "Ruler", "Write Pack"].map(|text| window.shows(text));
    assert_eq!(held(&window), [true; 3]);
    window.press_with_ctrl("N");
    window.wait_until(|window| window.workspace().document().path().is_none());
    window.harness.run_steps(30);
    assert_eq!(held(&window), [false; 3]);
}
