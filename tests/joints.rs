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
