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
