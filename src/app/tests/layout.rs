//! Tests that no two parts of the interface overlap in a window of 1280 by 720.

use egui::{Id, Order, Rect};

use super::*;
use crate::workspace::{Request, Workspace};

/// A level with every card that a scene can ask for: meters, a course, a script's panel and long notes.
const BUSY: &str = "
notes = 'Swim through the gates against the clock, and then restart to race your best run. The Playtest menu packs this course.'
character.dash.enabled = true
character.stamina.enabled = true
character.breath.enabled = true
gates.first.position = [0, -19, 8]
scripts.rules.source = 'swimlab.meter(\"Charge\", 0.5) print(\"ready\")'
";

/// The cards and windows that are open, after they have settled.
fn floating(window: &mut Window) -> Vec<Rect> {
    window.harness.run_steps(30);
    window.harness.ctx.memory(|memory| {
        let layers = memory.areas().visible_layer_ids().into_iter();
        let floating = layers.filter(|layer| matches!(layer.order, Order::Middle | Order::Tooltip));
        floating.filter_map(|layer| memory.area_rect(layer.id)).collect()
    })
}

fn assert_no_overlap(window: &mut Window, least: usize, mode: &str) {
    // The pointer must rest where it shows no tooltip.
    window.send(Event::PointerMoved(pos2(900.0, 2.0)));
    let rects = floating(window);
    let view = window.harness.ctx.read_response(Id::new("view")).unwrap().rect;
    assert!(rects.len() >= least, "{mode}: only {} cards", rects.len());
    for (index, rect) in rects.iter().enumerate() {
        assert!(view.contains_rect(*rect), "{mode}: {rect} leaves the view, {view}");
        assert!(!rects[..index].iter().any(|other| other.intersects(*rect)), "{mode}: {rect} is among {rects:?}");
    }
}

fn open_panels(workspace: &Workspace, names: &'static [&str]) {
    workspace.send(Request::prefer(|preferences| {
        preferences.panels.extend(names.iter().map(|name| ((*name).to_owned(), true)));
    }));
    workspace.send(Request::warn("Something has gone wrong, and this says what it is and how to mend it."));
}

#[test]
fn no_card_covers_another_or_a_panel_in_any_mode() {
    let mut window = Window::with(&format!("{SEA}{BUSY}"));
    assert_no_overlap(&mut window, 4, "at the start");
    let middle = window.harness.ctx.read_response(Id::new("view")).unwrap().rect.center();
    let swimmer = Rect::from_min_max(middle - egui::vec2(70.0, 40.0), middle + egui::vec2(70.0, 230.0));
    assert!(!floating(&mut window).iter().any(|card| card.intersects(swimmer)));

    open_panels(window.workspace(), &["help", "measures", "audit", "flow"]);
    window.press("P");
    window.wait_until(|window| window.shows("Click one or more"));
    assert_no_overlap(&mut window, 8, "with every card");
    window.press("F2");
    assert_no_overlap(&mut window, 6, "building");
    window.click(&["rules", "Plots"]);
    assert_no_overlap(&mut window, 3, "building beside a script and over the plots");
    window.press("F2");
    assert_no_overlap(&mut window, 3, "beside a script and over the plots");
}

#[test]
fn a_window_opens_within_the_view_and_the_cards_make_way() {
    for menu in [
        ["Help", "Manual"],
        ["Help", "All Keys and Buttons…"],
        ["Add", "Props from the Palette…"],
        ["Playtest", "Plan and Pack…"],
        ["Playtest", "Report…"],
    ] {
        for dock in [&[][..], &["Plots"]] {
            let mut window = Window::with(&format!("{SEA}character.breath.enabled = true"));
            window.click(dock);
            window.click(&menu);
            open_panels(window.workspace(), &[]);
            assert_no_overlap(&mut window, 2, menu[1]);
        }
    }
}

#[test]
fn a_blind_trial_ends_with_its_report_and_its_notice_within_the_view() {
    let mut window = Window::with(SEA);
    window.click(&["Compare", "Choose ⏷", "Quake", "Make it B", "Blind trial"]);
    for key in ["B", "Enter"] {
        window.hold_for_frames("W", 65);
        window.press(key);
    }
    window.click(&["End the trial and reveal"]);
    window.wait_until(|window| window.shows("too few to tell"));
    assert_no_overlap(&mut window, 2, "after a blind trial");
}
