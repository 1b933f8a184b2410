//! Rivers that join: segments of one river, and tributaries.

use crate::fixture::*;
use crate::scene;

fn river(name: &str, points: &[[f64; 3]], keys: &str) -> String {
    let points: Vec<String> = points.iter().map(|point| format!("{{ position = {point:?} }}")).collect();
    format!("[water.{name}]\nkind = 'river'\npoints = [{}]\n{}\n", points.join(", "), keys.replace("; ", "\n"))
}

fn largest_step(scene: &Scene, points: impl Iterator<Item = [f64; 3]>) -> f64 {
    let heights: Vec<f64> = scene.probe(points, &[]).iter().map(|sample| sample.number("height")).collect();
    most(heights.windows(2).map(|pair| (pair[1] - pair[0]).abs()))
}

#[test]
fn segments_have_no_step_whatever_their_blends_and_waves() {
    let waves = "waves = [{ wavelength = 9, amplitude = 0.2 }]";
    for (upper, lower) in
        [("", "blend_band = 9"), ("blend_band = 5", ""), ("blend_band = 2", "blend_band = 9"), (waves, ""), ("", waves)]
    {
        let upper = river("upper", &[[0.0, 3.0, -60.0], [0.0, 1.6, 0.0]], &format!("joins = 'lower'; {upper}"));
        let scene = scene![sea(""), upper, river("lower", &[[0.0, 1.6, 0.0], [0.0, 0.0, 60.0]], lower)];
        for x in [0.0, 3.0, 5.9] {
            between(largest_step(&scene, (-1200..1200).map(|z| [x, 9.0, f64::from(z) / 100.0 + 0.005])), 0.0, 0.015);
        }
    }
}

#[test]
fn the_same_waves_run_on_through_a_joint() {
    let waves = "shore_fade = 0; waves = [{ wavelength = 9, amplitude = 0.2, steepness = 0 }]";
    let upper = river("upper", &[[0.0, 0.0, -60.0], [0.0, 0.0, 0.0]], &format!("joins = 'lower'; {waves}"));
    let scene = scene![upper, river("lower", &[[0.0, 0.0, 0.0], [0.0, 0.0, 60.0]], waves)];
    near(scene.probe([[0.0, 9.0, 0.0]], &[])[0].number("height"), 0.2, 1e-9);
}

#[test]
fn a_tributary_enters_where_it_ends_at_the_main_river_s_height() {
    let main = river("main", &[[0.0, 1.0, -60.0], [0.0, -1.0, 60.0]], "");
    // It ends in the main river, at the wrong height, or just short of the bank.
    for last in [[-2.0, 0.0, 0.0], [-2.0, 0.7, 0.0], [-8.0, 0.0, 0.0]] {
        let scene = scene![main, river("side", &[[-40.0, 1.0, 0.0], last], "joins = 'main'; preset = 'stream'")];
        let samples = scene.probe([[-20.0, 9.0, 0.0], [-6.1, 9.0, 0.0], [-5.0, 9.0, 0.0], [-20.0, 9.0, -30.0]], &[]);
        assert!(samples[0]["water"] == "side" && samples[1]["water"] == "side" && samples[3]["water"].is_null());
        near(samples[1].number("height"), 0.0, 0.005);
        near(samples[2].number("height"), 0.0, 0.005);
        between(largest_step(&scene, (-390..50).map(|x| [f64::from(x) / 10.0, 9.0, 0.0])), 0.0, 0.01);
        assert_eq!(scene.call("check", &[]).err, "");
    }
}

#[test]
fn a_tributary_follows_an_edit_of_the_main_river() {
    let main = river("main", &[[0.0, 0.0, -60.0], [0.0, 0.0, 60.0]], "");
    let scene = scene![main, river("side", &[[-40.0, 1.0, 0.0], [-2.0, 0.0, 0.0]], "joins = 'main'")];
    let mut run = swimlab::Simulation::new(&swimlab::Scene::open(&scene.path).unwrap()).unwrap();
    run.set("water.main.points", "[{ position = [0, -0.4, -60] }, { position = [0, -0.4, 60] }]").unwrap();
    near(run.sample([-6.1, 9.0, 0.0].into(), swimlab::Mode::Default).height, -0.4, 0.005);
}

#[test]
fn rivers_that_are_each_other_s_tributaries_still_open() {
    let a = river("a", &[[0.0, 0.0, -60.0], [0.0, 0.0, 60.0], [40.0, 0.0, 0.0]], "joins = 'b'");
    let b = river("b", &[[40.0, 0.0, 30.0], [40.0, 0.0, -30.0], [0.0, 0.0, 0.0]], "joins = 'a'");
    assert_eq!(scene![a, b].probe([[0.0, -0.1, -59.0]], &[])[0]["water"], "a");
}

/// The largest step between wet places 5 cm apart, on lines both ways across a square of 40 m.
fn largest_step_around(scene: &Scene, [x, z]: [f64; 2]) -> f64 {
    let run = swimlab::Simulation::new(&swimlab::Scene::open(&scene.path).unwrap()).unwrap();
    let height = |x: f64, z: f64| {
        let sample = run.sample([x, 30.0, z].into(), swimlab::Mode::Default);
        sample.water.is_some().then_some(sample.height)
    };
    let mut steps = Vec::new();
    for line in (-20..20).map(|line| f64::from(line) + 0.37) {
        for along in (-400..400).map(|step| f64::from(step) * 0.05 + 0.01) {
            let pairs = [
                height(x + along, z + line).zip(height(x + along + 0.05, z + line)),
                height(x + line, z + along).zip(height(x + line, z + along + 0.05)),
            ];
            steps.extend(pairs.into_iter().flatten().map(|(a, b)| (a - b).abs()));
        }
    }
    most(steps)
}

#[test]
fn a_main_river_keeps_its_height_and_current_and_its_bank_has_no_step() {
    let gentle = [[60.0, 3.0, 0.0], [30.0, 2.5, 0.0], [0.0, 2.0, 0.0]];
    let steep = [[40.0, 8.0, 0.0], [20.0, 5.0, 0.0], [0.0, 2.0, 0.0]];
    let slanted = [[30.0, 5.0, -50.0], [15.0, 3.5, -25.0], [0.0, 2.0, 0.0]];
    for (grade, course, keys) in [
        (0.02, gentle, ""),
        (0.1, gentle, ""),
        (0.02, gentle, "preset = 'great_river'"),
        (0.02, steep, "preset = 'stream'"),
        (0.02, slanted, ""),
    ] {
        let main = river("main", &[[0.0, 2.0 + 100.0 * grade, -100.0], [0.0, 2.0 - 100.0 * grade, 100.0]], "");
        let scene = scene![main, river("side", &course, &format!("joins = 'main'; {keys}"))];
        let points = [[3.0, 9.0, 5.9], [5.9, 9.0, -1.0], [1.0, 9.0, 1.0], [5.0, 9.0, -5.0]];
        for (sample, [_, _, z]) in scene.probe(points, &[]).iter().zip(points) {
            assert_eq!(sample["water"], "main");
            near(sample.number("height"), 2.0 - grade * z, 1e-6);
            near(sample.vector("flow"), swimlab::DVec3::new(0.0, -grade, 1.0).normalize() * 1.5, 1e-6);
        }
        between(largest_step_around(&scene, [0.0, 0.0]), 0.0, 0.02);
    }
}

#[test]
fn a_confluence_has_no_step_whatever_its_waves() {
    let waves = "waves = [{ wavelength = 9, amplitude = 0.2 }]";
    for (main, side) in [(waves, ""), ("", waves), (waves, waves)] {
        let main = river("main", &[[0.0, 4.0, -100.0], [0.0, 0.0, 100.0]], main);
        let side = river("side", &[[60.0, 3.0, 0.0], [0.0, 2.0, 0.0]], &format!("joins = 'main'; {side}"));
        between(largest_step_around(&scene![main, side], [0.0, 0.0]), 0.0, 0.015);
    }
}

#[test]
fn a_blend_into_the_sea_leaves_no_step_across_a_mouth() {
    let main = river("main", &[[0.0, 1.0, -100.0], [0.0, 1.0, 100.0]], "blend_band = 3");
    let scene = scene![sea(""), main, river("side", &[[60.0, 1.0, 0.0], [0.0, 1.0, 0.0]], "joins = 'main'")];
    for sample in scene.probe([[5.9, 9.0, 0.0], [6.1, 9.0, 0.0]], &[]) {
        near(sample.number("height"), 1.0, 1e-6);
    }
}

#[test]
fn segments_that_join_one_source_have_no_step_between_them() {
    let left = river("left", &[[-40.0, 4.0, -50.0], [-20.0, 3.0, -25.0], [0.0, 2.0, 0.0]], "joins = 'lower'");
    let right = river("right", &[[40.0, 7.0, -50.0], [20.0, 5.0, -25.0], [0.0, 2.0, 0.0]], "joins = 'lower'");
    let middle = river("middle", &[[0.0, 5.0, -60.0], [0.0, 2.0, 0.0]], "joins = 'lower'");
    let lower = river("lower", &[[0.0, 2.0, 0.0], [0.0, 0.0, 60.0]], "");
    between(largest_step_around(&scene![left, right, lower], [0.0, -10.0]), 0.0, 0.025);
    between(largest_step_around(&scene![left, middle, right, lower], [0.0, -10.0]), 0.0, 0.025);
}

#[test]
fn a_tributary_carries_a_prop_into_the_main_river() {
    let main = river("main", &[[0.0, 0.0, -100.0], [0.0, 0.0, 100.0]], "");
    let side = river("side", &[[60.0, 0.0, 0.0], [0.0, 0.0, 0.0]], "joins = 'main'");
    let trace = scene![main, side, "[props.p]\nposition = [12, 0, 0]\n"].run(20.0);
    let prop = *trace.prop("p").last().unwrap();
    between(prop.position().x, -6.0, 6.0);
    near(prop.velocity().z, 1.5, 0.2);
}

#[test]
fn a_waterfall_into_a_main_river_keeps_its_height() {
    let main = river("main", &[[0.0, 0.0, -60.0], [0.0, 0.0, 60.0]], "");
    let side = river("side", &[[40.0, 8.0, 0.0], [7.0, 8.0, 0.0], [4.0, 0.0, 0.0]], "joins = 'main'");
    near(scene![main, side].probe([[7.5, 9.0, 0.0]], &[])[0].number("height"), 8.0, 1e-6);
}

#[test]
fn an_end_goes_to_the_side_only_if_that_is_clearly_nearer_than_the_source() {
    let main = river("main", &[[0.0, 0.0, -100.0], [0.0, 0.0, 100.0]], "preset = 'stream'");
    for (x, z, is_tributary) in [(4.6, 0.0, true), (20.0, 0.0, true), (20.0, -90.0, false)] {
        let side = river("side", &[[60.0, 1.0, z], [x, 0.0, z]], "joins = 'main'; preset = 'stream'");
        assert_eq!(scene![main, side].probe([[2.0, 9.0, z]], &[])[0]["water"] == "side", is_tributary, "{x}, {z}");
    }
}
