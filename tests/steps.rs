//! Steps that take time, refills, and pushes at a point.

use serde_json::Value;
use swimlab::DVec3;

use crate::fixture::*;
use crate::scene;

const STILL: &str = "swim.sink_speed = 0";

fn level(line: &Value) -> f64 {
    line["character"].vector("eye").y - line["character"].number("eye_to_surface")
}

#[test]
fn a_level_moves_at_a_steady_rate_and_a_later_set_takes_over() {
    for (rate, world) in tick_rates() {
        let rising = at(1.0, "set = { 'water.w.level' = 4 }; over = 2");
        let levels = |more: &str| scene!(world, POOL, character(-20.0), STILL, rising, more).run(4.0);
        let at_time = |trace: &Trace, seconds: f64| level(&trace.0[(seconds * rate) as usize]);
        let whole = levels("");
        for (seconds, predicted) in [(1.0, 0.0), (1.5, 1.0), (3.0, 4.0), (4.0, 4.0)] {
            near(at_time(&whole, seconds), predicted, 1e-9);
        }
        near(at_time(&levels(&at(2.0, "set = { water.w.level = -1 }")), 4.0), -1.0, 1e-9);
        near(at_time(&levels(&at(2.0, "set = { 'water.w' = { level = 0 } }; over = 4")), 4.0), 1.0, 1e-9);
    }
}

#[test]
fn a_prop_is_eased_from_where_it_is_and_what_is_no_number_is_set_at_once() {
    let prop = "world.gravity = 0\n[props.p]\nvelocity = [2, 0, 0]";
    let step = at(
        1.0,
        "set = { 'props.p.position' = [2, 8, 0], 'props.p.velocity' = [0, 0, 0], 'props.p.shape' = 'sphere' }; over = 2",
    );
    let trace = scene!(prop, step).run(4.0);
    near(trace.prop("p")[120].position(), DVec3::new(2.0, 4.0, 0.0), 0.02);
    near(trace.last()["props"]["p"].position(), DVec3::new(2.0, 8.0, 0.0), 1e-9);
}

#[test]
fn a_moment_finishes_what_was_under_way_and_what_was_waiting() {
    let lever = "[triggers.t]\nposition = [0, -19, 0]\nonce = true\nenter = [{ set = { 'water.w.level' = 4, 'solids.door.position' = [9, 4, 0] }, over = 4 }, { at = 2, spawn = { 'props.p' = { position = [0, 50, 9] } } }]";
    let scene = scene!(POOL, lever, "[solids.door]\nposition = [9, 0, 0]", character(-20.0), STILL);
    let whole = scene.run(3.0);
    let resumed = scene.resumed(1.0, 2.0);
    near(level(&resumed), level(whole.last()), 1e-9);
    for (table, id) in [("solids", "door"), ("props", "p")] {
        near(resumed[table][id].position(), whole.last()[table][id].position(), 1e-9);
    }
}

#[test]
fn a_renamed_object_goes_on_changing_and_a_deleted_one_stops_quietly() {
    let rising = at(0.0, "set = { 'water.w.level' = 4 }; over = 2");
    let renamed = scene!(POOL, character(-20.0), STILL, rising, at(1.0, "rename = { 'water.w' = 'lake' }")).run(3.0);
    near(level(renamed.last()), 4.0, 1e-9);
    assert!(scene!(POOL, rising, at(1.0, "delete = ['water.w']")).run(3.0).events("refused").is_empty());
}

#[test]
fn a_refill_fills_only_the_meters_that_it_names() {
    let meters = "breath = { enabled = true, seconds = 10 }\nstamina.enabled = true";
    let play = at(0.0, "move = [0, 1]; sprint = true") + &at(1.0, "refill = ['stamina']");
    let trace = scene!(POOL, character(-20.0), meters, play).run(1.0 + DT);
    near(trace.end().number("breath"), 0.9, 0.01);
    between(trace.end().number("stamina"), 0.99, 1.0);
}

#[test]
fn a_push_at_a_point_spins_a_prop() {
    // A cube of 500 kg and 1 m has a moment of inertia of 500 / 6.
    let cube = "world.gravity = 0\n[props.p]\ndensity = 0.5";
    let script = "[scripts.s]\nsource = 'if swimlab.tick == 1 then swimlab.push(\"p\", 0, 0, 100, { -0.5, 0, 0 }) end'";
    for push in [at(0.0, "push = { p = [0, 0, 100] }; push_at = [-0.5, 0, 0]"), script.to_owned()] {
        let trace = scene!(cube, push).run(0.1);
        near(trace.last()["props"]["p"].velocity(), DVec3::Z * 0.2, 1e-9);
        near(trace.last()["props"]["p"].vector("angular_velocity"), DVec3::Y * 0.6_f64.to_degrees(), 1e-6);
    }
}

#[test]
fn a_bad_step_is_refused() {
    scene!(at(0.0, "over = 2")).assert_refused(&["over", "set"]);
    scene!(POOL, at(0.0, "set = { 'water.w.level' = 1 }; over = -1")).assert_refused(&["over", "0"]);
    scene!(at(0.0, "refill = ['air']")).assert_refused(&["refill", "breath, stamina"]);
    scene!(at(0.0, "swimmer = 'shark'; jump = true")).assert_refused(&["swimmer"]);
}
