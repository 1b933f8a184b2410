//! A vortex's stream, and volumes that hold no fluid.

use swimlab::DVec3;

use crate::fixture::*;
use crate::scene;

const VORTEX: &str =
    "[volumes.v]\nposition = [0, 5, 0]\nwidth = 30\nlength = 30\ndepth = 30\nfluid = false\nstream_type = 'vortex'";

#[test]
fn a_vortex_turns_either_way_about_its_own_axis_and_always_sucks() {
    let force = |keys: &str, point: [f64; 3]| scene!(POOL, VORTEX, keys).probe([point], &[])[0].vector("stream_force");
    let sucking = "stream_inward = 0.5\nstream_down = 0.25";
    near(
        force(&format!("stream_strength = 2000\n{sucking}"), [0.0, -3.0, 4.0]),
        DVec3::new(2000.0, -500.0, -1000.0),
        1e-9,
    );
    near(
        force(&format!("stream_strength = -2000\n{sucking}"), [0.0, -3.0, 4.0]),
        DVec3::new(-2000.0, -500.0, -1000.0),
        1e-9,
    );
    near(force(&format!("stream_strength = 2000\n{sucking}"), [0.0, -3.0, 0.0]), DVec3::NEG_Y * 500.0, 1e-9);
    near(
        force("stream_strength = 2000\nrotation = [90, 0, 0]\nplace_from_center = true", [0.0, -3.0, 0.0]),
        DVec3::X * 2000.0,
        1e-6,
    );
}

#[test]
fn a_volume_with_no_fluid_is_not_swum_in_and_floats_nothing() {
    let trace = scene!(VORTEX, "stream_strength = 5000", "[props.p]\nposition = [3, 0, 0]", character(0.0)).run(1.0);
    near(trace.end().velocity(), DVec3::NEG_Y * G, 1e-6);
    near(trace.last()["props"]["p"].velocity(), DVec3::NEG_Y * G, 1e-6);
}

#[test]
fn a_whirlpool_draws_in_a_swimmer_and_a_crate_anticlockwise() {
    for (_, world) in tick_rates() {
        let keys = "stream_strength = 1500\nstream_inward = 1.5";
        let trace = scene!(
            world,
            POOL,
            VORTEX,
            keys,
            "[props.p]\nposition = [-9, 0, 0]",
            starting([9.0, -8.0, 0.0]),
            "swim.sink_speed = 0"
        )
        .run(3.0);
        for place in [trace.end().position(), -trace.last()["props"]["p"].position()] {
            assert!(place.z < -1.0 && place.with_y(0.0).length() < 8.0, "{place}");
        }
    }
}
