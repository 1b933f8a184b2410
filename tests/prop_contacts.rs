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
        near(position.y, 0.5, 0.01);
        assert!(position.x < 2.51);
    }
}

#[test]
fn a_heap_stays_in_its_room_or_its_boat_while_there_is_space() {
    let walls = |table: &str| {
        let wall = |(name, place, size)| format!("{table}{name} = {{ position = {place}, size = {size} }}");
        [
            ("floor", "[0, -0.1, 0]", "[6, 0.2, 6]"),
            ("roof", "[0, 3.1, 0]", "[6, 0.2, 6]"),
            ("east", "[3, 1.5, 0]", "[0.2, 3, 6]"),
            ("west", "[-3, 1.5, 0]", "[0.2, 3, 6]"),
            ("north", "[0, 1.5, 3]", "[6, 3, 0.2]"),
            ("south", "[0, 1.5, -3]", "[6, 3, 0.2]"),
        ]
        .map(wall)
    };
    let boat = format!(
        "props.boat.parts = [{}]",
        walls("").map(|wall| wall.split_once(" = ").unwrap().1.to_owned()).join(", ")
    );
    let heap = |count: usize| {
        (0..count)
            .map(|n| format!("props.p{n} = {{ position = [0, 1, 0], size = [0.5, 0.5, 0.5] }}\n"))
            .collect::<String>()
    };
    let outside = |scene: Scene| {
        let is_outside = |place: &&DVec3| place.x.abs().max(place.z.abs()) > 2.9 || !(-0.01..3.0).contains(&place.y);
        positions(&scene, 0.02).values().filter(is_outside).count()
    };
    for room in [walls("solids.").join("\n"), boat] {
        assert_eq!(outside(scene!["world.gravity = 0", room, heap(120)]), 0);
        // No more than 726 can fit.
        between(outside(scene!["world.gravity = 0", room, heap(800)]) as f64, 74.0, 680.0);
    }
}

#[test]
fn a_few_props_in_one_place_and_a_stream_of_spawns_are_not_thrown() {
    let few: String = (0..8).map(|n| format!("props.p{n}.size = [1.0{n}, 1, 1]\n")).collect();
    let stream: String =
        (0..60).map(|n| at(f64::from(n) / 60.0, &format!("spawn = {{ 'props.p{n}' = {{}} }}"))).collect();
    for props in [few, stream] {
        let trace = scene![props, POOL].run(2.0);
        let heights = trace.0.iter().flat_map(|line| line["props"].as_object().unwrap().values());
        between(most(heights.map(|prop| prop.position().y)), -0.1, 2.5);
        between(
            most(trace.last()["props"].as_object().unwrap().values().map(|prop| prop.position().length())),
            1.0,
            12.0,
        );
    }
}

#[test]
fn a_heavy_block_does_not_press_a_small_prop_through_a_thin_floor() {
    for rate in [30, 60, 240] {
        for (shape, size, thickness) in SHAPES.into_iter().flat_map(|shape| [(shape, 0.05, 0.02), (shape, 0.2, 0.1)]) {
            let floor =
                format!("solids.f = {{ position = [0, {}, 0], size = [200, {thickness}, 200] }}", -thickness / 2.0);
            let small = format!(
                "props.s = {{ shape = '{shape}', size = [{size}, {size}, {size}], position = [0.03, {size}, 0.02] }}"
            );
            let block = "props.h = { size = [0.5, 0.5, 0.5], density = 2.4, position = [0, 4, 0] }";
            let end = positions(&scene![format!("world.tick_rate = {rate}"), floor, small, block], 2.0);
            assert!(end["s"].y > 0.0 && end["h"].y > 0.2, "{shape} of {size} m at {rate} Hz: {end:?}");
        }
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

#[test]
fn the_last_props_go_on_after_the_first_is_deleted() {
    for count in 1..=2 {
        let others: String =
            (0..count).map(|index| format!("[props.p{index}]\nposition = [{}, 0, 0]\n", 9 + 9 * index)).collect();
        let trace = scene!["[props.a]", others, "[[timeline]]\nat = 0.1\ndelete = ['props.a']"].run(5.0);
        near(trace.last()["props"]["p0"].velocity().y, -5.0 * 9.81, 1e-6);
    }
}
