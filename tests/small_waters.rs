//! Water, and dry space, that is smaller than the prop over it.

use std::f64::consts::PI;

use swimlab::DVec3;

use crate::fixture::*;
use crate::scene;

const RAFT: &str = "[props.p]\nsize = [6, 0.5, 6]";
const CATAMARAN: &str = "[props.p]\nparts = [{ position = [1.5, 0, 0], size = [0.5, 0.5, 4] }, { position = [-1.5, 0, 0], size = [0.5, 0.5, 4] }]";

fn wet(scene: &Scene) -> f64 {
    scene.run(0.0).last()["props"]["p"].number("submerged_volume")
}

#[test]
fn a_column_counts_in_full_wherever_it_stands_and_however_it_is_turned() {
    for (x, z, turn) in [(0.0, 0.0, 0.0), (0.5, 0.5, 0.0), (-1.27, 2.1, 33.0), (1.0, -0.4, 45.0)] {
        for side in [0.05, 0.7] {
            let place = format!("position = [{x}, 0, {z}]\nrotation = [0, {turn}, 0]");
            let column = format!("[volumes.v]\n{place}\nwidth = {side}\nlength = {side}\nplace_from_center = true");
            near(wet(&scene![RAFT, column]), side * side * 0.5, 1e-6);
            let shaft = format!("[exclusions.e]\n{place}\nsize = [{side}, 4, {side}]");
            near(wet(&scene![RAFT, POOL, shaft]), (36.0 - side * side) * 0.25, 1e-5);
        }
    }
}

#[test]
fn balls_bowls_and_tilted_boxes_count_by_their_volume() {
    let ball = "[volumes.v]\nshape = 'sphere'\nposition = [0.4, 0, 0.3]\ndepth = 0.2";
    let volume = 4.0 / 3.0 * PI * 0.008;
    near(wet(&scene![RAFT, ball, "place_from_center = true"]) / volume, 1.0, 0.04);
    near(wet(&scene![RAFT, ball]) / volume, 0.5, 0.02);
    // The raft cuts a slice out of a larger ball.
    let large = "[volumes.v]\nshape = 'sphere'\nposition = [0.4, 0, 0.3]\ndepth = 1\nplace_from_center = true";
    near(wet(&scene![RAFT, large]) / (PI * (0.5 - 2.0 * 0.25_f64.powi(3) / 3.0)), 1.0, 0.02);
    // A leaning column crosses it with its own section over the cosine.
    let leaning = "[volumes.v]\nwidth = 0.3\nlength = 0.3\nrotation = [50, 20, 0]\nplace_from_center = true";
    near(wet(&scene![RAFT, leaning]) / (0.09 * 0.5 / 50_f64.to_radians().cos()), 1.0, 0.03);
}

#[test]
fn a_small_pool_and_a_narrow_stream_count_too() {
    let pool = "[water.w]\nkind = 'custom'\noutline = [[0.1, 0.1], [0.7, 0.1], [0.7, 0.3], [0.3, 0.3], [0.3, 0.8], [0.1, 0.8]]";
    near(wet(&scene![RAFT, pool]), (0.12 + 0.1) * 0.25, 1e-6);
    let stream = "[water.w]\nkind = 'river'\npoints = [{ position = [0.2, 0, -9], width = 0.2 }, { position = [0.2, 0, 9], width = 0.2 }]";
    near(wet(&scene![RAFT, stream]), 0.2 * 6.0 * 0.25, 1e-6);
}

fn jet(x: f64) -> String {
    format!("[volumes.jet]\nposition = [{x}, 0, 0]\nwidth = 0.3\nstream_strength = 9000")
}

#[test]
fn a_narrow_jet_pushes_and_turns_a_raft() {
    for x in [0.0, 0.5, -2.2] {
        let trace = scene![RAFT, "drag = 0\ndamping = 0\nadded_mass = 0", POOL, jet(x)].run(DT);
        let (force, mass) = (9000.0 * 0.3 * 6.0 * 0.25, 9000.0);
        let end = &trace.last()["props"]["p"];
        near(end.velocity().z, force / mass * DT, 1e-6);
        near(end.vector("angular_velocity").y, (-x * force / (mass * 6.0) * DT).to_degrees(), 1e-4);
    }
}

#[test]
fn a_jet_pushes_a_catamaran_only_where_it_meets_a_hull() {
    let pushed = |x: f64| {
        let trace = scene![CATAMARAN, "drag = 0\ndamping = 0\nadded_mass = 0", POOL, jet(x)].run(DT);
        trace.last()["props"]["p"].velocity()
    };
    near(pushed(0.0), DVec3::ZERO, 1e-6);
    near(pushed(1.5).z, 9000.0 * 0.3 * 4.0 * 0.25 / 1000.0 * DT, 1e-5);
}

const DISC: &str = "[props.p]\nshape = 'cylinder'\nsize = [4, 1, 4]";

fn column(x: f64, z: f64, side: f64) -> String {
    format!("[volumes.v]\nposition = [{x}, 0, {z}]\nwidth = {side}\nlength = {side}\nplace_from_center = true")
}

#[test]
fn a_jet_pushes_a_disc_out_to_its_rim_and_no_further() {
    let pushed = |x: f64, z: f64| {
        let jet = column(x, z, 0.2) + "\nstream_strength = 100000";
        let trace = scene![DISC, "drag = 0\ndamping = 0\nadded_mass = 0", POOL, jet].run(DT);
        trace.last()["props"]["p"].clone()
    };
    // The jet is fluid itself, so it acts on the whole metre of the disc, over the pool too.
    let (force, mass) = (100_000.0 * 0.04, 500.0 * 4.0 * PI);
    let at_rim = pushed(1.86, 0.0);
    near(at_rim.velocity().z, force / mass * DT, 1e-6);
    near(at_rim.vector("angular_velocity").y, (-1.86 * force / (mass * 2.0) * DT).to_degrees(), 1e-4);
    near(pushed(1.65, 1.65).velocity().with_y(0.0), DVec3::ZERO, 1e-6);
}

#[test]
fn a_tilted_plank_is_wet_only_where_it_passes_through_a_volume() {
    let plank = "[props.p]\nsize = [4, 0.2, 1]\nrotation = [0, 0, 30]";
    let volume = |y: f64| {
        format!(
            "[volumes.v]\nposition = [1.3, {y}, 0]\nplace_from_center = true\nwidth = 0.5\nlength = 0.5\ndepth = 0.8"
        )
    };
    near(wet(&scene![plank, volume(0.75)]), 0.25 * 0.2 / 30_f64.to_radians().cos(), 1e-6);
    near(wet(&scene![plank, volume(-0.6)]), 0.0, 1e-9);
}

#[test]
fn round_props_count_by_their_true_shape_across_an_edge() {
    let ball = "[props.p]\nshape = 'sphere'\nsize = [2, 2, 2]\nrotation = [10, 20, 30]";
    near(wet(&scene![ball, column(0.8, 0.8, 0.1)]), 0.0, 1e-9);
    near(wet(&scene![ball, column(0.3, 0.4, 0.1)]) / (0.01 * 2.0 * 0.75_f64.sqrt()), 1.0, 0.01);
    // The water begins half a radius from the middle, so it holds a cap of a ball and a segment of a disc.
    let cap = PI * 0.25 * 2.5 / 3.0;
    let segment = PI / 3.0 - 0.75_f64.sqrt() / 2.0;
    let beside = column(5.5, 0.0, 10.0) + "\ndepth = 10";
    near(wet(&scene![ball, beside]) / cap, 1.0, 0.005);
    let log = "[props.p]\nshape = 'cylinder'\nsize = [2, 3, 2]\nrotation = [70, 0, 0]";
    near(wet(&scene![log, beside]) / (3.0 * segment), 1.0, 0.002);
    let capsule = "[props.p]\nshape = 'capsule'\nsize = [2, 5, 2]\nrotation = [70, 0, 0]";
    near(wet(&scene![capsule, beside]) / (3.0 * segment + cap), 1.0, 0.005);
}
