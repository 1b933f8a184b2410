//! Build mode: selecting, moving, resizing, measuring and pasting.

use egui::vec2;
use glam::DVec3;

use super::*;

/// The three boxes are 2 m wide, 4 m apart.
const YARD: &str = "character.position = [0, 0, -9]
solids.floor = { position = [0, -0.5, 0], size = [900, 1, 900] }
solids.a = { position = [-4, 1, 0], size = [2, 2, 2] }
solids.b = { position = [0, 1, 0], size = [2, 2, 2] }
solids.c = { position = [4, 1, 0], size = [2, 2, 2] }
";

/// A window whose orthographic view has `b` in its middle.
struct Plan {
    window: Window,
    middle: Pos2,
    points_per_metre: f32,
}

impl Plan {
    fn from(view: &str) -> Self {
        let mut window = Window::with(YARD);
        window.click(&["Build", view, "b"]);
        window.press("F");
        window.press("Escape");
        let area = window.harness.ctx.read_response(egui::Id::new("view")).unwrap().rect;
        Self { window, middle: area.center(), points_per_metre: area.height() / (1.5 * (0.8 * 12_f32.sqrt() + 4.0)) }
    }

    /// The point of the screen that is this many metres to the right of the middle, and up.
    fn at(&self, [right, up]: [f32; 2]) -> Pos2 {
        self.middle + vec2(right, -up) * self.points_per_metre
    }

    fn click(&mut self, place: [f32; 2]) {
        self.window.click_at(self.at(place));
    }

    fn drag(&mut self, from: [f32; 2], to: [f32; 2]) {
        self.window.drag(self.at(from), self.at(to));
    }
}

impl Window {
    fn selected(&self) -> String {
        self.workspace().selection().iter().map(|id| &*id.name).collect::<Vec<_>>().join(" ")
    }

    fn position(&self, solid: &str) -> DVec3 {
        self.workspace().scene().solids.find(solid).unwrap().position
    }

    fn drag(&mut self, from: Pos2, to: Pos2) {
        self.button(from, true);
        self.button(to, false);
    }

    fn holding(&mut self, modifiers: Modifiers) {
        self.harness.input_mut().modifiers = modifiers;
    }
}

#[test]
fn the_list_selects_with_ctrl_and_shift_and_the_inspector_moves_them_together() {
    let mut window = Window::with(YARD);
    for (modifiers, row, selected) in
        [(Modifiers::NONE, "a", "a"), (Modifiers::SHIFT, "c", "a b c"), (Modifiers::COMMAND, "b", "a c")]
    {
        window.holding(modifiers);
        window.click(&[row]);
        assert_eq!(window.selected(), selected);
    }
    window.holding(Modifiers::NONE);
    window.click_at(window.place_beside("Position (m)", Role::SpinButton));
    window.enter("10");
    assert_eq!([window.position("a").x, window.position("b").x, window.position("c").x], [6.0, 0.0, 14.0]);
    window.press("Delete");
    assert_eq!(window.workspace().scene().solids.len(), 2);
    for _ in 0..2 {
        window.press_with_ctrl("Z");
    }
    assert!(!window.shows("modified"));
}

#[test]
fn a_box_selects_and_a_drag_beside_the_gizmo_s_arrow_moves_them_as_one_step() {
    let mut plan = Plan::from("Top");
    plan.drag([-5.5, -2.0], [-0.5, 0.0]);
    assert_eq!(plan.window.selected(), "a b");
    plan.window.click(&["Snap"]);
    let grip = plan.at([-2.0, 0.0]) + vec2(60.0, 8.0);
    plan.window.drag(grip, grip + vec2(1.55 * plan.points_per_metre, 30.0));
    assert_eq!(
        ["a", "b", "c"].map(|name| plan.window.position(name)),
        [-2.5, 1.5, 4.0].map(|x| DVec3::new(x, 1.0, 0.0))
    );
    plan.window.press_with_ctrl("Z");
    assert!(!plan.window.shows("modified"));
}

#[test]
fn a_click_takes_a_whole_group_and_the_next_one_its_member() {
    let mut plan = Plan::from("Front");
    plan.click([-4.0, 0.0]);
    plan.window.holding(Modifiers::SHIFT);
    plan.click([4.0, 0.0]);
    plan.window.holding(Modifiers::NONE);
    plan.window.press_with_ctrl("G");
    assert!(plan.window.shows("group (2)"));
    for (place, selected) in [([0.0, -3.0], ""), ([4.0, 0.0], "a c"), ([4.0, 0.0], "c"), ([-4.0, 0.0], "a")] {
        plan.click(place);
        assert_eq!(plan.window.selected(), selected);
    }
}

#[test]
fn dragging_a_side_of_a_box_leaves_the_opposite_side_where_it_is() {
    let mut plan = Plan::from("Side");
    plan.window.click(&["b", "Scale", "Snap"]);
    plan.drag([0.5, 1.0], [0.8, 2.05]);
    // From the side, +Z is to the left.
    plan.drag([-1.0, 0.0], [-2.95, 0.3]);
    let solid = plan.window.workspace().scene().solids.find("b").unwrap();
    assert_eq!((solid.position, solid.size), (DVec3::new(0.0, 1.5, 1.0), DVec3::new(2.0, 3.0, 4.0)));
}

#[test]
fn the_ruler_measures_in_a_flat_view() {
    let mut plan = Plan::from("Side");
    plan.window.click(&["Ruler"]);
    plan.drag([-2.0, -1.0], [2.0, 2.0]);
    assert!(plan.window.shows("5.00 m: 4.00 m along and 3.00 m up, a slope of 37°"));
}

#[test]
fn what_is_cut_in_one_window_is_pasted_in_another() {
    let mut window = Window::with(YARD);
    window.click(&["c"]);
    window.harness.state_mut().devices.presses.push(Press { name: "X".into(), command: true, ..Press::default() });
    window.harness.step();
    let [egui::OutputCommand::CopyText(text)] = &window.harness.output().platform_output.commands[..] else { panic!() };
    assert_eq!(text, "format = 2\n\n[solids.c]\nposition = [4, 1, 0]\nsize = [2, 2, 2]\n");
    assert!(window.workspace().scene().solids.find("c").is_none());

    let mut other = Window::with(SEA);
    other.harness.state_mut().devices.presses.push(Press { name: "V".into(), command: true, ..Press::default() });
    other.send(Event::Paste(text.clone()));
    assert_eq!((other.selected(), other.position("c")), ("c".to_owned(), DVec3::new(4.0, 1.0, 0.0)));
    other.click(&["Edit", "Paste"]);
    assert!(other.shows("The clipboard holds no objects"));
}

#[test]
fn a_quick_ctrl_d_duplicates_and_leaves_the_camera_where_it_is() {
    let mut window = Window::with(YARD);
    window.click(&["Build", "b"]);
    let middle = |window: &Window| window.harness.state().interface.spawn_point();
    let before = middle(&window);
    // Ctrl is up again by the end of the frame, and D is not.
    let devices = &mut window.harness.state_mut().devices;
    devices.presses = [("LeftControl", false), ("D", true)]
        .map(|(name, command)| Press { name: name.into(), command, ..Press::default() })
        .into();
    window.hold_for_frames("D", 10);
    window.frames();
    assert_eq!((window.selected(), middle(&window)), ("b_2".to_owned(), before));
    window.hold_for_frames("D", 10);
    assert!(middle(&window).distance(before) > 1.0);
}
