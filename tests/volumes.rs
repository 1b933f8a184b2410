//! Fluid volumes, streams and splashes.

use crate::fixture::*;
use crate::scene;

fn inside(keys: &str, points: &[[f64; 3]]) -> Vec<bool> {
    scene!("[volumes.v]", keys).probe(points.to_vec(), &[]).iter().map(|sample| sample["inside"] == true).collect()
}

#[test]
fn a_box_hangs_from_its_top_face_or_sits_on_its_centre() {
    let points =
        [[4.9, -0.1, 4.9], [0.0, -4.9, 0.0], [0.0, 0.1, 0.0], [0.0, 2.4, 0.0], [5.1, -1.0, 0.0], [0.0, -5.1, 0.0]];
    assert_eq!(inside("", &points), [true, true, false, false, false, false]);
    assert_eq!(inside("place_from_center = true", &points), [true, false, true, true, false, false]);
}

#[test]
fn a_tilted_box_has_a_tilted_surface() {
    let sample = &scene!("volumes.v.rotation = [30, 0, 0]").probe([[0.0, -3.0, 2.0]], &[])[0];
    near(sample.number("height"), -2.0 * 30_f64.to_radians().tan(), 1e-9);
    near(sample.vector("normal"), [0.0, 0.75_f64.sqrt(), 0.5], 1e-9);
}

#[test]
fn a_sphere_is_a_bowl_or_a_ball_and_stays_round() {
    let points = [[0.0, -1.9, 0.0], [0.0, 1.9, 0.0], [1.5, -1.5, 0.0], [0.0, -0.1, 3.9]];
    let sphere = |keys: &str| inside(&format!("shape = 'sphere'\ndepth = 2\n{keys}"), &points);
    assert_eq!(sphere(""), [true, false, false, false]);
    assert_eq!(sphere("place_from_center = true"), [true, true, false, false]);
    assert_eq!(sphere("scale = [2, 1, 1]"), [true, false, true, true]);
}

#[test]
fn a_stream_is_a_force_that_turns_with_the_volume() {
    let scene =
        scene!("volumes.v = { rotation = [0, 45, 0], stream_angle = 45, stream_strength = 300, density = 1.2 }");
    let sample = &scene.probe([[0.0, -1.0, 0.0]], &[])[0];
    near(sample.vector("stream_force"), [300.0, 0.0, 0.0], 1e-9);
    near(sample.velocity(), [0.0; 3], 0.0);
    assert_eq!(sample["density"], 1.2);
}

#[test]
fn an_outward_stream_is_finite_at_its_origin() {
    let scene = scene!("volumes.v = { place_from_center = true, stream_type = 'outward', stream_strength = -50 }");
    let samples = scene.probe([[3.0, 0.0, 4.0], [0.0; 3]], &[]);
    near(samples[0].vector("stream_force"), [-30.0, 0.0, -40.0], 1e-9);
    near(samples[1].vector("stream_force"), [0.0; 3], 0.0);
}

#[test]
fn depth_is_traced_to_the_floor() {
    let scene = scene!("volumes.v = {}", "solids.rock = { position = [3, -4, 0], size = [2, 4, 2] }");
    let samples = scene.probe([[3.0, -1.0, 0.0], [-3.0, -1.0, 0.0], [3.0, 2.0, 0.0]], &[]);
    assert_eq!(samples.iter().map(|sample| sample.number("depth")).collect::<Vec<_>>(), [2.0, 5.0, 2.0]);
}

#[test]
fn a_body_comes_before_a_volume_but_streams_still_add_up() {
    let jets = "volumes.a = { position = [0, 1, 0], stream_strength = 1000, priority = 99 }\nvolumes.b = { stream_strength = 500, stream_angle = 90 }";
    let samples = scene!(jets, POOL).probe([[0.0, -2.0, 0.0], [0.0, 0.5, 0.0]], &[]);
    assert_eq!([&samples[0]["source"], &samples[1]["source"]], ["body", "volume"]);
    near(samples[0].vector("stream_force"), [500.0, 0.0, 1000.0], 1e-9);
}

#[test]
fn a_stream_drifts_the_swimmer_until_friction_balances_it() {
    let trace = scene!("volumes.v = { length = 100, depth = 30, stream_strength = 1000 }", character(-5.0)).run(6.0);
    near(trace.end().velocity().z, 1.0 / 2.0, 1e-4);
}

#[test]
fn stacked_volumes_are_one_column() {
    let trace =
        scene!("volumes = { low.position = [0, -5, 0], top = {} }", character(-9.5), at(0.0, "jump = true")).run(5.0);
    assert!(trace.swim_changes().is_empty() && trace.events("splash").is_empty());
    assert_eq!([&trace.events("leave")[0]["water"], &trace.events("enter")[0]["water"]], ["low", "top"]);
    near(trace.end().position().y, FLOAT_LINE, 1e-9);
    assert_eq!(trace.end()["fluid_height"], 10.0);
}

#[test]
fn swims_out_of_the_side_of_water_in_the_air() {
    let trace = scene!("volumes.v.position = [0, 30, 0]", character(26.0), forward()).run(2.5);
    let leaving = trace.character()[trace.swim_changes()[0]];
    between(leaving.position().z, 5.0, 5.0 + 3.5 * DT);
    near(trace.end().velocity().z, 5.0, 1e-9);
}

#[test]
fn immersion_counts_a_wet_head_over_dry_feet() {
    let trace = scene!("volumes.v.position = [0, 6, 0]", floor(0.0), character(0.0)).run(0.0);
    near(trace.end().number("immersion"), 0.8 / HEIGHT, 1e-9);
    assert_eq!(trace.end()["water"], "v");
}

#[test]
fn nobody_swims_under_a_raised_pool() {
    let trace = scene!(POOL, "level = 80", floor(0.0), character(0.0)).run(1.0);
    assert_eq!((&trace.end()["state"], trace.end().number("immersion")), (&"walk".into(), 0.0));
}

#[test]
fn one_splash_for_one_entry() {
    let trace =
        scene!("volumes.v.depth = 20", "props = { p.position = [0, 1, 0], afloat.position = [3, 0, 0] }").run(10.0);
    let splashes = trace.events("splash");
    assert_eq!(splashes.iter().map(|splash| [&splash["water"], &splash["object"]]).collect::<Vec<_>>(), [["v", "p"]]);
    near(splashes[0].number("size"), 0.75_f64.sqrt(), 1e-6);
}

#[test]
fn crossing_thin_water_within_a_tick_still_splashes() {
    let things = "props.p = { position = [3, 3, 0], velocity = [0, -300, 0], size = [0.1, 0.1, 0.1] }";
    let trace = scene!("volumes.v.depth = 0.05", things, character(1.0), "velocity = [0, -300, 0]").run(0.1);
    assert_eq!(trace.events("splash").iter().map(|splash| &splash["object"]).collect::<Vec<_>>(), ["character", "p"]);
}

#[test]
fn a_prop_that_lands_on_the_edge_of_water_splashes() {
    let trace =
        scene!("volumes.v = { width = 4, length = 4 }", "props.p = { size = [4, 1, 4], position = [2.5, 1, 0] }")
            .run(0.6);
    assert_eq!(trace.events("splash").len(), 1);
}

#[test]
fn a_teleport_leaves_and_enters_without_a_splash() {
    let moves = at(0.1, "set = { 'character.position' = [0, 50, 0] }")
        + &at(0.2, "respawn = true")
        + &at(0.3, "set = { 'character.position' = [0, -3, 0] }");
    let trace = scene!("volumes.v = {}", character(-3.0), moves).run(0.5);
    assert_eq!(["leave", "enter", "splash"].map(|kind| trace.events(kind).len()), [1, 1, 0]);
}
