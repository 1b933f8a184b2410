//! Props that meet each other fast, or start inside one another.

use std::collections::BTreeMap;

use swimlab::DVec3;

use crate::fixture::*;
use crate::scene;

const SHAPES: [&str; 4] = ["box", "sphere", "cylinder", "capsule"];
/// A steel floor 1 cm thick, with air over it.
const TUB: &str = "[props.below]\ndensity = 7.85\nparts = [{ position = [0, 0.005, 0], size = [2, 0.01, 4] }, { position = [0, 0.41, 0], size = [2, 0.8, 4], hollow = true }]";

fn positions(scene: &Scene, seconds: f64) -> BTreeMap<String, DVec3> {
    let trace = scene.run_with(seconds, &["--every", "0"]);
    trace.last()["props"].as_object().unwrap().iter().map(|(id, prop)| (id.clone(), prop.position())).collect()
}

fn stone(name: &str, shape: &str, height: f64, speed: f64) -> String {
    format!(
        "[props.{name}]\nshape = '{shape}'\nsize = [0.1, 0.1, 0.1]\ndensity = 2.4\nposition = [0, {height}, 0]\nvelocity = [0, -{speed}, 0]"
    )
}

#[test]
fn a_stone_of_any_shape_stays_on_a_boat_s_floor() {
    for rate in [30, 240] {
        for shape in SHAPES {
            for (height, speed) in [(1.09, 0.0), (4.3, 0.0), (2.0, 20.0)] {
                let scene = scene![format!("world.tick_rate = {rate}"), POOL, TUB, stone("p", shape, height, speed)];
                let end = positions(&scene, 3.0);
                near(end["p"].y - end["below"].y, 0.06, 0.012);
            }
        }
    }
}

#[test]
fn a_column_of_falling_stones_lands_whole() {
    let stones: Vec<String> = (0..6).map(|n| stone(&format!("p{n}"), "box", 3.0 + 0.1 * f64::from(n), 10.0)).collect();
    let end = positions(&scene![POOL, TUB, stones.join("\n")], 0.4);
    for n in 0..6 {
        between(end[&format!("p{n}")].y - end["below"].y, 0.05, 1.0);
    }
}

#[test]
fn two_fast_props_that_meet_head_on_share_their_momentum() {
    let plate = |name: &str, x: f64, speed: f64| {
        format!("[props.{name}]\nsize = [0.02, 1, 1]\nposition = [{x}, 0, 0]\nvelocity = [{speed}, 0, 0]")
    };
    let trace = scene!["world.gravity = 0", plate("a", -3.0, 100.0), plate("b", 3.1, -60.0)].run(0.2);
    let [a, b] = ["a", "b"].map(|id| &trace.last()["props"][id]);
    assert!(a.position().x < b.position().x);
    near((a.velocity().x + b.velocity().x) / 2.0, 20.0, 1e-6);
    between(b.velocity().x - a.velocity().x, 0.0, 0.1 * 160.0);
}

#[test]
fn a_swinging_plank_hits_what_is_in_its_way() {
    let plank = "[props.plank]\nsize = [4, 0.3, 0.02]\ndensity = 20\nangular_velocity = [0, 1200, 0]";
    let ball = "[props.p]\nshape = 'sphere'\nsize = [0.05, 0.05, 0.05]\nposition = [1.3, 0, -0.75]";
    let trace = scene!["world.gravity = 0", plank, ball].run(0.1);
    // It leaves at least as fast as the plank moves, 1.5 m from its axis.
    between(trace.last()["props"]["p"].speed(), 0.95 * 1.5 * 1200_f64.to_radians(), 60.0);
}

#[test]
fn a_fast_prop_that_only_passes_another_is_not_slowed() {
    let passing =
        "[props.p]\nshape = 'sphere'\nsize = [0.1, 0.1, 0.1]\nposition = [-5, 0.58, 0]\nvelocity = [50, 0, 0]";
    near(positions(&scene!["world.gravity = 0", "[props.block]", passing], 0.2)["p"], DVec3::new(5.0, 0.58, 0.0), 1e-9);
}

#[test]
fn a_heap_is_spread_out_however_it_was_made() {
    let size = |n: usize| 1.0 + n as f64 / 200.0;
    let each = |line: &dyn Fn(usize) -> String| (0..200).map(line).collect::<Vec<_>>().join("\n");
    let table = |n: usize| format!("{{ size = [{0}, {0}, {0}] }}", size(n));
    let apart = each(&|n| format!("props.p{n} = {{ position = [{}, 0, 0], size = [{1}, {1}, {1}] }}", 4 * n, size(n)));
    for heap in [
        each(&|n| format!("props.p{n} = {}", table(n))),
        each(&|n| format!("[[timeline]]\nat = 0.05\nspawn = {{ 'props.p{n}' = {} }}", table(n))),
        apart + "\n" + &each(&|n| format!("[[timeline]]\nat = 0.05\nset = {{ 'props.p{n}.position' = [0, 0, 0] }}")),
    ] {
        let trace = scene!["world.gravity = 0", heap].run_with(0.1, &["--every", "0"]);
        assert_eq!(trace.events("spread").iter().map(|event| event.number("props")).sum::<f64>(), 200.0);
        let place = |n: usize| trace.last()["props"][format!("p{n}")].position();
        for n in 0..200 {
            between(place(n).length(), 0.0, 45.0);
            for other in 0..n {
                assert!((place(n) - place(other)).abs().max_element() > size(n).midpoint(size(other)));
            }
        }
    }
}

#[test]
fn a_heap_on_land_is_spread_over_the_ground() {
    let heap: Vec<String> = (0..60).map(|n| format!("props.p{n}.position = [0, 0.5, 0]")).collect();
    let step = "[solids.step]\nposition = [53, 1.5, 0]\nsize = [100, 3, 100]";
    for position in positions(&scene![heap.join("\n"), floor(0.0), step], 0.02).values() {
        between(position.y, if position.x > 3.0 { 3.5 } else { 0.5 }, 4.0);
    }
}

#[test]
fn cargo_and_close_stacks_are_no_heap() {
    let sheets =
        (0..40).map(|n| format!("props.s{n} = {{ size = [2, 0.02, 2], position = [9, {}, 0] }}", 0.02 * f64::from(n)));
    let cargo = (0..40).map(|n| {
        format!("props.c{n} = {{ size = [0.1, 0.1, 0.1], position = [{}, 0.5, 0] }}", 0.11 * f64::from(n - 20))
    });
    let props: Vec<String> = sheets.chain(cargo).collect();
    assert!(scene!["props.raft.size = [5, 1, 5]", props.join("\n")].run(0.05).events("spread").is_empty());
}
