//! Ropes, against a pendulum's period and their own lengths.

use std::f64::consts::TAU;

use swimlab::DVec3;

use crate::fixture::*;
use crate::scene;

const BOB: &str = "shape = 'sphere'\nsize = [0.2, 0.2, 0.2]";

#[test]
fn a_pendulum_has_its_period_and_gains_no_height() {
    for (rate, world) in tick_rates() {
        let start = DVec3::new(0.1_f64.sin(), -0.1_f64.cos(), 0.0) * 4.0;
        let trace = scene!(world, format!("[props.p]\nposition = {start}"), BOB, "[ropes.r]\nprop = 'p'").run(9.0);
        let places: Vec<DVec3> = trace.prop("p").iter().map(|prop| prop.position()).collect();
        let crossings: Vec<usize> =
            (1..places.len()).filter(|tick| places[tick - 1].x > 0.0 && places[*tick].x <= 0.0).collect();
        near((crossings[1] - crossings[0]) as f64 / rate, TAU * (4.0 / G).sqrt(), 0.04);
        near(most(places.iter().map(|place| (place.length() - 4.0).abs())), 0.0, 0.002);
        assert!(most(places.iter().map(|place| place.y)) <= start.y + 1e-3);
    }
}

#[test]
fn a_slack_rope_does_nothing_and_then_stops_a_fall_without_a_bounce() {
    for (rate, world) in tick_rates() {
        let trace = scene!(world, "[props.p]", BOB, "[ropes.r]\nprop = 'p'\nlength = 20").run(4.0);
        near(trace.prop("p")[rate as usize].velocity().y, -G, 1e-6);
        near(-most(heights(&trace.prop("p")).iter().map(|y| -y)), -20.0, 0.002);
        near(spread(heights(&trace.prop("p")[(2.2 * rate) as usize..])), 0.0, 0.002);
    }
}

#[test]
fn a_chain_of_corks_that_holds_a_lead_weight_stretches_by_under_two_per_cent() {
    let mut chain = String::new();
    for link in 1..=6 {
        let density = if link == 6 { 11.0 } else { 0.25 };
        let size = if link == 6 { 0.5 } else { 0.2 };
        let anchor = if link == 1 { String::new() } else { format!("p{}", link - 1) };
        chain += &format!(
            "[props.p{link}]\nshape = 'sphere'\nsize = [{size}, {size}, {size}]\ndensity = {density}\nposition = [{link}, 0, 0]\n"
        );
        chain += &format!("[ropes.r{link}]\nprop = 'p{link}'\nanchor_prop = '{anchor}'\n");
    }
    for (_, world) in tick_rates() {
        let trace = scene!(world, chain).run(5.0);
        between(most(trace.prop("p6").iter().map(|prop| prop.position().length())), 5.99, 6.12);
        assert!(most(heights(&trace.prop("p6"))) <= 0.01);
    }
}

#[test]
fn a_tow_shares_its_momentum() {
    let pair = "world.gravity = 0\n[props.a]\nvelocity = [4, 0, 0]\ndensity = 0.25\n[props.b]\nposition = [-3, 0, 0]\ndensity = 0.75";
    let trace = scene!(pair, "[ropes.r]\nprop = 'a'\nanchor_prop = 'b'\nlength = 5").run(2.0);
    for id in ["a", "b"] {
        near(trace.last()["props"][id].velocity(), DVec3::X, 1e-6);
    }
}

#[test]
fn a_rope_that_is_too_short_reels_in_gently_and_not_through_a_wall() {
    let wall = block("wall", [-9.0, -9.0, 3.0], [9.0, 9.0, 3.1]);
    for (_, world) in tick_rates() {
        let trace =
            scene!(world, "gravity = 0", wall, "[props.p]\nposition = [0, 0, 9]\n[ropes.r]\nprop = 'p'\nlength = 1")
                .run(5.0);
        between(most(trace.prop("p").iter().map(|prop| prop.speed())), 2.99, 3.01);
        near(trace.last()["props"]["p"].position().z, 3.6, 0.03);
    }
}

#[test]
fn a_boat_on_two_ropes_rides_out_a_storm_with_a_passenger() {
    let waves = sea("{ wavelength = 14, amplitude = 0.6, direction = 70 }") + "flow = [1.5, 0]";
    let boat = "[props.p]\nsize = [2, 0.8, 5]\ndensity = 0.3";
    let rope =
        |id: &str, z: f64| format!("[ropes.{id}]\nprop = 'p'\nattach = [0, 0, {z}]\nanchor = [-3, 0, {z}]\nlength = 4");
    for (_, world) in tick_rates() {
        let trace = scene!(world, waves, boat, rope("bow", 2.5), rope("stern", -2.5), character(0.5)).run(20.0);
        between(most(trace.prop("p").iter().map(|prop| prop.position().x)), 0.9, 1.08);
        between(most(trace.prop("p").iter().map(|prop| prop.speed())), 0.5, 4.0);
    }
}

#[test]
fn a_deleted_prop_takes_its_ropes_and_a_moment_keeps_a_measured_length() {
    let hanging = "[props.p]\nposition = [0, -5, 0]\nvelocity = [0, 6, 0]\n[ropes.r]\nprop = 'p'";
    near(scene!(hanging).resumed(0.5, 2.0)["props"]["p"].position().y, -5.0, 1e-3);
    let replaced = at(0.5, "delete = ['props.p']") + &at(1.0, "spawn = { 'props.p' = {} }");
    near(scene!(hanging, replaced).resumed(1.5, 1.5)["props"]["p"].velocity().y, -2.0 * G, 1e-6);
}

#[test]
fn a_rope_to_nothing_is_refused() {
    scene!("[ropes.r]\nlength = 2").assert_refused(&["ropes.r.prop", "missing"]);
    scene!("[props.boat]\n[ropes.r]\nprop = 'baot'").assert_refused(&["ropes.r.prop", "boat"]);
    scene!("[props.p]\n[ropes.r]\nprop = 'p'\nanchor_prop = 'p'").assert_refused(&["itself"]);
}

#[test]
fn a_light_prop_that_is_snagged_holds_a_heavy_one() {
    let wall = block("wall", [-10.0, 0.0, 1.0], [10.0, 6.0, 1.1]);
    let cork = "[props.a]\nposition = [0, 0.15, 0]\nsize = [0.3, 0.3, 0.3]\ndensity = 0.2";
    let sledge = "[props.b]\nposition = [0, 0.5, 6]\nsize = [2, 1, 2]\ndensity = 8\nvelocity = [0, 0, 8]";
    let ledge = block("ledge", [-5.0, -3.1, -5.0], [5.0, -2.9, 5.0]);
    let crate_under = "[props.a]\nposition = [0, -3.5, 0]\nsize = [0.8, 0.8, 0.8]\ndensity = 0.1";
    let raft = "[props.b]\nposition = [0, 0.3, 0]\nsize = [4, 1, 4]\ndensity = 0.2";
    let flood = at(0.0, "over = 4\nset = { 'water.w.level' = 4 }");
    let rope = "[ropes.r]\nprop = 'a'\nanchor_prop = 'b'";
    for (_, world) in tick_rates() {
        for trace in [
            scene!(world, floor(0.0), wall, cork, sledge, rope).run(6.0),
            scene!(world, POOL, ledge, crate_under, raft, rope, flood).run(6.0),
        ] {
            let apart: Vec<f64> =
                trace.prop("a").iter().zip(trace.prop("b")).map(|(a, b)| a.position().distance(b.position())).collect();
            assert!(*apart.last().unwrap() < 1.02 * apart[0], "{world}: {:?}", apart.last());
            assert!(most(apart.clone()) < apart[0] + 0.3, "{world}: {}", most(apart));
        }
    }
}

#[test]
fn a_heavy_prop_drags_a_light_one_over_the_floor_as_if_it_were_alone() {
    let sledge = "[props.b]\nposition = [0, 0.5, 6]\nsize = [2, 1, 2]\ndensity = 8\nvelocity = [0, 0, 8]";
    let cork = "[props.a]\nposition = [0, 0.15, 0]\nsize = [0.3, 0.3, 0.3]\ndensity = 0.2";
    let end = |rope: &str| scene!(floor(0.0), sledge, cork, rope).run(3.0).last()["props"]["b"].position();
    near(end("[ropes.r]\nprop = 'a'\nanchor_prop = 'b'"), end(""), 0.02);
}

#[test]
fn an_anchor_that_rises_over_time_lifts_its_prop() {
    let winch = at(0.5, "over = 3\nset = { 'ropes.r.anchor' = [0, 8, 0] }");
    let scene =
        scene!(floor(0.0), "[props.p]\nposition = [0, 0.5, 0]\n[ropes.r]\nprop = 'p'\nanchor = [0, 4, 0]", winch);
    near(scene.run(5.0).last()["props"]["p"].position().y, 4.5, 0.01);
    near(scene.resumed(2.0, 3.0)["props"]["p"].position().y, 4.5, 0.01);
}
