//! Flying steering and its camera, against values predicted from the rates.

use serde_json::Value;
use swimlab::DVec3;

use crate::fixture::*;
use crate::scene;

const FLYER: &str =
    "swim.steering = 'fly'\nswim.collider = 'body'\nswim.sink_speed = 0\nswim.turn_rate = 90\nswim.pitch_rate = 90";
const LOOPS: &str = "swim.pitch_limit = 180";
const DEEP: f64 = -30.0;

fn degrees_between(before: &Value, after: &Value, key: &str) -> f64 {
    before.vector(key).angle_between(after.vector(key)).to_degrees()
}

fn heading(line: &Value) -> f64 {
    line["camera"]["look"][0].as_f64().unwrap()
}

#[test]
fn the_stick_turns_a_flyer_where_it_is_and_stroke_swims_ahead() {
    for (rate, world) in tick_rates() {
        let play = at(0.0, "move = [1, 0]") + &at(1.0, "move = [0, 1]") + &at(1.5, "move = [0, 0]; stroke = true");
        let trace = scene!(world, POOL, character(DEEP), FLYER, play).run(5.0);
        near(trace.character()[(1.5 * rate) as usize].position(), DVec3::Y * DEEP, 1e-9);
        near(trace.end().velocity(), DVec3::new(-1.0, -1.0, 0.0).normalize() * 3.5, 1e-3);
    }
}

#[test]
fn invert_pitch_reverses_the_pitch_but_not_a_walk() {
    let inverted = "controls.invert_pitch = true";
    near(scene!(inverted, POOL, character(DEEP), FLYER, forward()).run(0.5).end().number("pitch"), 45.0, 1e-6);
    near(
        scene!(inverted, floor(0.0), character(0.0), FLYER, forward()).run(1.0).end().velocity(),
        DVec3::Z * 5.0,
        1e-6,
    );
}

#[test]
fn a_loop_is_smooth_through_both_verticals_at_any_heading_and_the_camera_holds_its_heading() {
    for (rate, world) in tick_rates() {
        let play = at(0.0, "move = [0, -1]; stroke = true");
        let trace =
            scene!(world, POOL, character(DEEP), "look = [37, 0]", FLYER, LOOPS, play).run_with(8.0, &["--camera"]);
        for pair in trace.character().windows(2) {
            near(degrees_between(pair[0], pair[1], "up"), 90.0 / rate, 1e-3);
        }
        near(trace.character()[2 * rate as usize].vector("up"), DVec3::NEG_Y, 1e-6);
        near(degrees_between(trace.character()[0], trace.end(), "forward"), 0.0, 1e-3);
        near(most(trace.0.iter().map(|line| (heading(line) - 37.0).abs())), 0.0, 0.01);
    }
}

#[test]
fn a_flyer_stops_at_its_pitch_limit_and_still_turns() {
    for limit in [40.0, 90.0] {
        let pitch_limit = format!("swim.pitch_limit = {limit}");
        let trace = scene!(POOL, character(DEEP), FLYER, pitch_limit, at(0.0, "move = [0, -1]")).run(3.0);
        near(trace.end().number("pitch"), limit, 1e-6);
        near(trace.end().number("facing"), 0.0, 1e-6);
    }
    let trace = scene!(POOL, character(DEEP), FLYER, "swim.pitch_limit = 0", at(0.0, "move = [1, -1]")).run(1.0);
    near(trace.end().vector("forward"), DVec3::NEG_X, 1e-6);
}

#[test]
fn a_pitch_limit_past_the_vertical_stops_a_loop_on_the_back() {
    for (_, world) in tick_rates() {
        for stick in [-1.0, 1.0] {
            let play = at(0.0, &format!("move = [0, {stick}]"));
            let trace = scene!(world, POOL, character(DEEP), FLYER, "swim.pitch_limit = 120", play).run(4.0);
            near(trace.end().vector("forward"), DVec3::new(0.0, -stick * 0.75_f64.sqrt(), -0.5), 1e-6);
        }
    }
}

#[test]
fn a_flyer_who_leaves_the_water_on_its_back_rights_itself_smoothly() {
    for (rate, world) in tick_rates() {
        let play = at(0.0, "roll = 1") + &at(1.0, "roll = 0") + &at(1.1, "set = { 'water.w.enabled' = false }");
        let trace = scene!(world, POOL, character(DEEP), FLYER, "swim.level_rate = 0", play).run(2.0);
        let steps =
            trace.character().windows(2).map(|pair| degrees_between(pair[0], pair[1], "up")).collect::<Vec<_>>();
        near(most(steps), 360.0 / rate, 1e-3);
        near(trace.end().vector("up"), DVec3::Y, 1e-9);
    }
}

#[test]
fn a_roll_turns_the_stick_with_it_and_levels_at_its_rate() {
    let rolled = at(0.0, "roll = 1; stroke = true");
    // On its right side, pulling up turns it to the right.
    let banked_turn = rolled.clone() + &at(0.5, "roll = 0; move = [0, -1]");
    near(scene!(POOL, character(DEEP), FLYER, banked_turn).run(1.5).end().vector("forward"), DVec3::NEG_X, 1e-6);
    let let_go = rolled + &at(0.5, "roll = 0");
    for (level_rate, up) in [(90.0, DVec3::new(-1.0, 1.0, 0.0).normalize()), (0.0, DVec3::NEG_X)] {
        let trace = scene!(POOL, character(DEEP), FLYER, format!("swim.level_rate = {level_rate}"), let_go).run(1.0);
        near(trace.end().vector("up"), up, 1e-6);
    }
}

#[test]
fn the_camera_leads_a_turn_and_comes_round_after_half_a_loop() {
    let turning =
        scene!(POOL, character(DEEP), FLYER, at(0.0, "move = [-1, 0]; stroke = true")).run_with(1.5, &["--camera"]);
    // It aims 0.35 s ahead, and lags by 0.25 s less half a tick.
    near(heading(turning.last()) - turning.end().number("facing"), 90.0 * (0.1 + DT / 2.0), 0.2);
    let half_loop = at(0.0, "move = [0, -1]; stroke = true") + &at(2.0, "move = [0, 0]");
    let trace = scene!(POOL, character(DEEP), FLYER, LOOPS, half_loop).run_with(6.0, &["--camera"]);
    near(heading(trace.last()).abs(), 180.0, 0.1);
    near(trace.end().vector("up"), DVec3::Y, 1e-6);
}

#[test]
fn a_flyer_levels_out_at_the_surface_and_dives_by_pitching_down() {
    for (rate, world) in tick_rates() {
        let play = at(0.0, "move = [0, -1]; stroke = true") + &at(4.0, "move = [0, 1]") + &at(4.5, "move = [0, 0]");
        let trace = scene!(world, POOL, character(-2.5), FLYER, LOOPS, play).run(7.0);
        let afloat = trace.character()[4 * rate as usize];
        near(afloat.position().y, FLOAT_LINE, 1e-3);
        near(afloat.velocity(), DVec3::Z * 3.5, 1e-3);
        near(trace.end().velocity(), DVec3::new(0.0, -1.0, 1.0).normalize() * 3.5, 0.05);
    }
}

#[test]
fn pulling_up_through_a_breach_does_not_steer_a_flyer_backward() {
    let play = at(0.0, "move = [0, -1]; stroke = true");
    let trace = scene!(POOL, character(-4.0), FLYER, "swim.pitch_limit = 60\nswim.breach_speed = 2", play).run(2.5);
    assert_eq!(trace.events("breach").len(), 1);
    assert!(trace.character().iter().all(|body| body.number("facing") == 0.0 && body.velocity().z >= 0.0));
}

#[test]
fn stroke_takes_a_flyer_up_a_beach_and_over_a_ledge() {
    let stroke = at(0.0, "stroke = true");
    let ashore =
        scene!(POOL, beach(10.0), starting([0.0, FLOAT_LINE, 12.0]), "look = [180, 0]", FLYER, stroke).run(5.0);
    assert_eq!(ashore.swim_changes().len(), 1);
    near(ashore.end().velocity().z, -5.0, 0.01);
    let climbed = scene!(POOL, deck(0.6), character(FLOAT_LINE), FLYER, "swim.mantle_height = 1", stroke).run(2.0);
    near(climbed.end().position().y, 0.6, 1e-3);
}

#[test]
fn a_dash_follows_the_stick_without_a_stroke() {
    let play = at(0.0, "dash = true; move = [1, 0]");
    let trace = scene!(POOL, character(DEEP), FLYER, "dash = { enabled = true, duration = 2 }", play).run(1.0);
    near(trace.end().velocity(), DVec3::NEG_X * 8.0, 1e-3);
}

#[test]
fn a_flyer_who_is_left_alone_comes_upright() {
    let trace = scene!(POOL, character(DEEP), FLYER, forward(), at(0.8, "move = [0, 0]")).run(5.0);
    near(trace.character()[120].number("pitch"), -72.0, 1e-6);
    near(trace.end().number("pitch"), 0.0, 1e-9);
    near(trace.end()["collider"].vector("head") - trace.end()["collider"].vector("tail"), DVec3::Y * 1.2, 1e-9);
}

#[test]
fn the_measures_mean_the_same_with_every_steering() {
    for keys in ["swim.steering = 'body'", "swim.steering = 'fly'", "swim.steering = 'fly'\nplane = 'xy'"] {
        let grippy = "swim.turn_rate = 90\nswim.turn_friction = 60\nswim.turn_acceleration = 900";
        let measures = scene!("[character]", keys, grippy).call("feel", &["--json"]).json_lines().remove(0);
        near(measures.number("top_speed"), 3.5, 1e-6);
        near(measures.number("glide_distance"), 3.5 * (1.0 - 2.0 * DT) / 2.0, 1e-4);
        // Building the turn up and stopping it again add 90 / 900 s.
        near(measures.number("turn_time"), 2.1, 1.5 * DT);
        near(measures.number("turning_circle"), 2.0 * 3.5 / 90_f64.to_radians(), 0.01);
        near(measures.number("ledge_reach"), FLOAT_LINE + 36.0 / (2.0 * G) + 0.3, 0.02);
        near(measures.number("swim_ends_at"), 0.45 * HEIGHT, 0.01);
    }
}

#[test]
fn a_roll_out_of_range_is_refused() {
    scene!(character(0.0), at(0.0, "roll = 2")).assert_refused(&["roll", "1"]);
}
