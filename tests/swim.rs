//! Swimming with the default style, against values predicted from the update rule.

use crate::fixture::*;
use crate::scene;

const TREADING: &str = "swim.tread_water = true";

#[test]
fn reaches_max_speed_then_glides() {
    let trace = scene!(POOL, character(-10.0), forward(), at(3.0, "move = [0, 0]")).run(12.0);
    let c = trace.character();
    near(c[180].speed(), 3.5, 1e-9);
    // The speed after n ticks is 7 (1 - r^n), with r the share that friction leaves.
    let r = 1.0 - 2.0 * DT;
    assert_eq!(c.iter().position(|c| c.speed() >= 3.15).unwrap(), (0.55_f64.ln() / r.ln()).ceil() as usize);
    near(trace.end().position().z - c[180].position().z, 3.5 * DT * r / (1.0 - r), 1e-4);
}

#[test]
fn sinks_straight_down_with_no_input() {
    let trace = scene!(POOL, character(-10.0)).run(5.0);
    let end = trace.end();
    near(end.velocity(), [0.0, -0.6, 0.0], 1e-9);
    assert_eq!([&end["diving"], &end["surface_swimming"], &end["touching_surface"]], [true, false, false]);
    near(end.number("eye_to_surface"), end.position().y + 0.93 * HEIGHT, 1e-9);
}

#[test]
fn swims_where_the_input_points() {
    let along = 3.5 * 30_f64.to_radians().cos();
    for (input, velocity) in [
        ("move = [0, 1]; look = [90, -30]", [along, -1.75, 0.0]),
        ("move = [1, 0]", [-3.5, 0.0, 0.0]),
        ("move = [0, 0.5]", [0.0, 0.0, 1.75]),
        ("jump = true", [0.0, 3.5, 0.0]),
        ("crouch = true", [0.0, -3.5, 0.0]),
    ] {
        near(scene!(POOL, character(-20.0), at(0.0, input)).run(3.0).end().velocity(), velocity, 1e-6);
    }
}

#[test]
fn only_input_steeper_than_the_dive_angle_dives() {
    for (pitch, dives) in [(60, false), (-15, false), (-30, true)] {
        let trace =
            scene!(POOL, character(FLOAT_LINE), at(0.0, &format!("move = [0, 1]; look = [0, {pitch}]"))).run(3.0);
        assert_eq!(trace.end()["diving"], dives);
        near(trace.end().speed(), 3.5, 1e-6);
    }
}

#[test]
fn turning_gains_speed_only_without_the_limit() {
    let circling: String =
        (0..240).map(|tick| at(tick as f64 * DT, &format!("move = [1, 1]; look = [{}, 0]", tick * 2))).collect();
    let fastest = |limit| {
        most(
            scene!(POOL, character(-40.0), format!("swim.limit_speed = {limit}"), circling)
                .run(4.0)
                .character()
                .iter()
                .map(|c| c.speed()),
        )
    };
    between(fastest(true), 3.3, 3.5 + 1e-9);
    between(fastest(false), 3.7, 7.0);
}

#[test]
fn friction_above_acceleration_is_slower_and_warned() {
    let scene = scene!(POOL, character(-10.0), "swim.friction = 5", forward());
    near(scene.run(4.0).end().speed(), 3.5 * 4.0 / 5.0, 1e-6);
    scene.assert_warned("friction");
    near(scene!(POOL, "friction = 4", character(-10.0), forward()).run(4.0).end().speed(), 3.5 * 4.0 / 8.0, 1e-6);
}

#[test]
fn the_body_turns_at_its_rate_or_follows_the_view() {
    let turning = |keys| {
        scene!(POOL, character(-10.0), keys, at(0.0, "move = [0, 1]; look = [90, 0]")).run(0.5).end().number("facing")
    };
    near(turning("swim.turn_rate = 90"), 45.0, 1e-6);
    near(turning("swim.turn_rate = 90\nbody_facing = 'view'"), 90.0, 1e-6);
}

#[test]
fn a_beach_gives_one_start_and_one_stop() {
    let trace =
        scene!(POOL, beach(10.0), character(0.1), at(0.0, "move = [0, 0.3]"), at(14.0, "look = [180, 0]")).run(34.0);
    let changes = trace.swim_changes();
    assert_eq!(changes.len(), 2);
    near(trace.character()[changes[0]].number("immersion"), 0.6, 0.005);
    near(trace.character()[changes[1]].number("immersion"), 0.45, 0.005);
    let reason = |tick| trace.events("state").iter().find(|event| event["tick"] == tick).unwrap()["reason"].to_string();
    assert!(reason(changes[0]).contains("Swim Depth 0.6") && reason(changes[1]).contains("Leave Depth 0.45"));
}

#[test]
fn ripples_across_swim_depth_do_not_flicker() {
    let trace =
        scene!(POOL, "waves = [{ wavelength = 4, amplitude = 0.12 }]", floor(-1.05), character(-1.04)).run(20.0);
    assert!(trace.swim_changes().len() <= 1);
    assert_eq!(trace.end()["state"], "swim");
}

#[test]
fn holding_jump_rests_at_the_float_line() {
    for rate in [30, 60, 240] {
        let trace = scene!(format!("world.tick_rate = {rate}"), POOL, character(-4.0), at(0.0, "jump = true")).run(5.0);
        assert!(trace.swim_changes().is_empty());
        near(most(heights(&trace.character())), FLOAT_LINE, 1e-9);
        near(trace.end().position().y, FLOAT_LINE, 1e-9);
        assert_eq!([&trace.end()["surface_swimming"], &trace.end()["touching_surface"]], [true, true]);
    }
}

#[test]
fn a_surface_swimmer_rides_the_swell() {
    let swell = sea("{ wavelength = 30, amplitude = 1, direction = 180 }");
    let trace = scene!(swell, character(-5.0), at(0.0, "move = [0, 1]; jump = true")).run(25.0);
    let riding = &trace.character()[300..];
    assert!(trace.swim_changes().is_empty());
    between(most(riding.iter().map(|c| (c.number("immersion") - 0.75).abs())), 0.0, 1e-3);
    near(spread(heights(riding)), 2.0, 0.01);
}

#[test]
fn treading_water_stays_up() {
    near(scene!(POOL, character(FLOAT_LINE), TREADING).run(10.0).end().position().y, FLOAT_LINE, 1e-9);
}

#[test]
fn a_water_jump_rises_by_its_speed() {
    let trace = scene!(POOL, character(FLOAT_LINE), TREADING, at(1.0, "jump = true")).run(6.0);
    assert_eq!(trace.events("water_jump").len(), 1);
    near(most(heights(&trace.character())) - FLOAT_LINE, 36.0 / (2.0 * G), 1e-3);
}

#[test]
fn a_water_jump_gets_onto_a_low_ledge_only() {
    for heading in [0, 40] {
        for (top, lands) in [(0.3, true), (1.2, false)] {
            let approach = at(0.0, &format!("move = [0, 1]; look = [{heading}, 0]"));
            let trace = scene!(
                POOL,
                deck(top),
                character(FLOAT_LINE),
                TREADING,
                approach,
                at(2.0, "jump = true"),
                at(2.1, "jump = false")
            )
            .run(4.0);
            assert_eq!(trace.end()["state"] == "walk" && trace.end().position().y > top - 1e-3, lands);
        }
    }
}

#[test]
fn only_friction_slows_a_plunge() {
    let deepest_after = |input: String| {
        let trace = scene!(POOL, character(10.0), input).run(2.0);
        near(most(trace.character().iter().map(|c| -c.velocity().y)), (2.0 * G * (10.0 + 0.6 * HEIGHT)).sqrt(), 0.2);
        trace.end().position().y
    };
    let remaining = 2.0 - (2.0 * 11.08 / G).sqrt();
    let predicted = -1.08 - 14.74 / 2.0 * (1.0 - (-2.0 * remaining).exp());
    near(deepest_after(String::new()), predicted, 0.25);
    near(deepest_after(forward()), predicted, 0.25);
}

#[test]
fn leaves_the_bottom_at_once() {
    let trace = scene!(POOL, floor(-5.0), character(-4.0), at(4.0, "jump = true")).run(4.5);
    let resting = trace.character()[240];
    assert_eq!(resting["state"], "swim");
    near(resting.number("fluid_height"), 5.0, 1e-9);
    near(trace.end().position().y + 5.0, 1.26, 0.05);
}

#[test]
fn a_current_carries_the_swimmer() {
    for (input, speed) in [("", 1.0), ("move = [0, 1]", 4.5), ("move = [0, 1]; look = [180, 0]", -2.5)] {
        near(scene!(POOL, "flow = [0, 1]", character(-10.0), at(0.0, input)).run(6.0).end().velocity().z, speed, 1e-4);
    }
}

#[test]
fn a_dense_fluid_lifts_the_swimmer_to_the_float_line() {
    let trace = scene!(POOL, "density = 1.2", character(-10.0), "swim = { buoyancy = 1, sink_speed = 0 }").run(15.0);
    near(trace.character()[300].velocity().y, G * 0.2 / 2.0, 1e-3);
    near(trace.end().position().y, FLOAT_LINE, 1e-6);
    assert!(trace.swim_changes().is_empty());
}

#[test]
fn the_sensor_gates_swimming() {
    let state = |depth: f64, sensor| {
        scene!(POOL, floor(-depth), character(0.01 - depth), sensor).run(1.0).end()["state"].clone()
    };
    let deep_only = "sensor = { enter_fluid_height = 1, leave_fluid_height = 0.9 }";
    assert_eq!([state(1.5, ""), state(1.5, deep_only), state(2.0, deep_only)], ["swim", "walk", "swim"]);
    // The capsule's centre is 0.6 m under the surface in water 1.5 m deep.
    assert_eq!(
        [state(1.5, "sensor.activation_distance = -0.7"), state(1.5, "sensor.activation_distance = -0.5")],
        ["walk", "swim"]
    );
}

#[test]
fn no_sensor_no_swimming() {
    let scene = scene!(POOL, character(-10.0), "sensor.enabled = false");
    assert_eq!(scene.run(0.5).end()["state"], "fall");
    scene.assert_warned("sensor");
}

#[test]
fn priorities_swap_live() {
    let trace =
        scene!(POOL, floor(-5.0), character(-4.9), at(2.0, "set = { 'character.walk.priority' = 31 }")).run(3.0);
    let c = trace.character();
    assert_eq!([&c[120]["state"], &c[121]["state"]], ["swim", "walk"]);
    assert_eq!(c[121]["can_swim"], true);
    assert!(trace.events("state")[0]["reason"].to_string().contains("priority 31 beats Swim at 30"));
}

#[test]
fn tuning_is_live_and_keeps_the_motion() {
    let edits = at(2.0, "set = { 'character.swim.max_speed' = 5 }") + &at(4.0, "set.character.speed_scale = 0.5");
    let trace = scene!(POOL, character(-10.0), forward(), edits).run(7.0);
    let c = trace.character();
    near(c[121].speed(), 3.5 * (1.0 - 2.0 * DT) + 4.0 * 5.0 * DT, 1e-9);
    near(c[240].speed(), 5.0, 1e-9);
    near(c[420].speed(), 2.5, 1e-9);
}

#[test]
fn water_that_goes_away_drops_the_swimmer() {
    let trace = scene!(POOL, character(-10.0), at(1.0, "set = { 'water.w.enabled' = false }")).run(1.5);
    let c = trace.character();
    assert_eq!([&c[60]["state"], &c[61]["state"]], ["swim", "fall"]);
    assert!(c[61]["water"].is_null() && c[61]["fluid_height"].is_null());
}

#[test]
fn only_a_stream_stronger_than_its_thrust_drags_a_swimmer_under() {
    for (strength, dives) in [(10_000, false), (30_000, true)] {
        let jet = format!(
            "volumes.jet = {{ position = [0, -1, 0], rotation = [90, 0, 0], place_from_center = true, stream_strength = {strength}, length = 2 }}"
        );
        assert_eq!(scene!(jet, POOL, character(FLOAT_LINE), TREADING).run(0.5).end()["diving"], dives);
    }
}
