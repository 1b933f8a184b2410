//! The `body` collider, which lies along the swimmer.

use serde_json::Value;
use swimlab::DVec3;

use crate::fixture::*;
use crate::scene;

const BODY: &str = "swim.collider = 'body'\nswim.sink_speed = 0";
const RADIUS: f64 = 0.3;

fn ends(body: &Value) -> (DVec3, DVec3) {
    (body["collider"].vector("tail"), body["collider"].vector("head"))
}

fn axis(body: &Value) -> DVec3 {
    let (tail, head) = ends(body);
    (head - tail).normalize()
}

/// A square tunnel along +Z from 3 to 12, whose middle is at a height of -9.1.
fn tunnel(width: f64) -> String {
    let half = width / 2.0;
    block("floor", [-9.0, -15.0, 3.0], [9.0, -9.1 - half, 12.0])
        + &block("roof", [-9.0, -9.1 + half, 3.0], [9.0, -3.0, 12.0])
        + &block("left", [half, -15.0, 3.0], [9.0, -3.0, 12.0])
        + &block("right", [-9.0, -15.0, 3.0], [-half, -3.0, 12.0])
}

#[test]
fn it_swims_past_a_ladder_that_it_has_no_room_to_climb() {
    let ladder = "[ladders.l]\nposition = [0, -8, 6]\nsize = [0.8, 6, 0.3]\n";
    let trace =
        scene!(POOL, tunnel(0.8), ladder, character(-10.0), BODY, "climb.under_water = true", forward()).run(5.0);
    assert!(trace.character().iter().all(|body| body["state"] == "swim"));
    between(trace.end().position().z, 13.0, 17.5);
}

#[test]
fn its_eye_is_measured_from_the_surface_over_that_eye() {
    let waves = sea("{ wavelength = 12, amplitude = 0.5, steepness = 0 }");
    let scene = scene!(waves, character(FLOAT_LINE), BODY, at(0.0, "move = [0, 1]; look = [180, 0]"));
    let trace = scene.run(4.0);
    // The eye is lifted 0.06 heights clear of the wave's slope.
    for body in &trace.character()[120..] {
        near(body.number("eye_to_surface"), 0.06 * HEIGHT, 0.05);
    }
}

#[test]
fn it_lies_along_the_swim_about_its_centre_and_stands_at_rest() {
    let trace =
        scene!(POOL, character(-20.0), BODY, at(0.0, "move = [0, 1]; look = [90, -30]"), at(2.0, "move = [0, 0]"))
            .run(6.0);
    let swimming = trace.character()[120];
    let along = DVec3::new(30_f64.to_radians().cos(), -0.5, 0.0);
    near(axis(swimming), along, 1e-9);
    near(swimming.vector("forward"), along, 1e-9);
    near(swimming.vector("up"), [0.5, along.x, 0.0], 1e-9);
    near(swimming.vector("eye"), swimming.position() + DVec3::Y * HEIGHT / 2.0 + along * 0.43 * HEIGHT, 1e-9);
    near(axis(trace.end()), DVec3::Y, 1e-12);
}

#[test]
fn in_open_water_it_changes_no_position_and_no_breath() {
    let play = forward()
        + &at(2.0, "look = [70, -40]")
        + &at(4.0, "move = [0, 0]; jump = true")
        + &at(7.0, "move = [0, 1]; look = [0, 0]");
    for (_, world) in tick_rates() {
        let swim = |collider: &str| {
            let keys = format!("swim.collider = '{collider}'\nbreath.enabled = true");
            scene!(world, sea("{ wavelength = 14, amplitude = 0.3 }"), character(FLOAT_LINE), keys, play).run(12.0)
        };
        let (lying, upright) = (swim("body"), swim("upright"));
        for (lying, upright) in lying.character().into_iter().zip(upright.character()) {
            near(lying.position(), upright.position(), 1e-9);
            near(lying.number("breath"), upright.number("breath"), 0.05);
        }
        between(axis(lying.end()).y, 0.05, 0.45);
        between(lying.end().number("eye_to_surface"), -0.1, 0.3);
    }
}

#[test]
fn it_threads_a_tunnel_that_it_enters_off_centre() {
    for (_, world) in tick_rates() {
        let trace = scene!(world, POOL, tunnel(0.7), starting([0.15, -10.15, 0.0]), BODY, forward()).run(6.0);
        between(trace.end().position().z, 15.0, 21.0);
    }
}

#[test]
fn it_backs_out_of_a_dead_end_and_then_turns() {
    let end = block("end", [-9.0, -15.0, 9.0], [9.0, -3.0, 12.0]);
    for (rate, world) in tick_rates() {
        let play = forward() + &at(4.0, "move = [0, 0]") + &at(6.0, "move = [0, -1]");
        let trace = scene!(world, POOL, tunnel(0.7), end, character(-10.0), BODY, play).run(11.0);
        near(ends(trace.character()[4 * rate as usize]).1.z, 9.0 - RADIUS, 0.01);
        between(axis(trace.character()[7 * rate as usize]).z, 0.99, 1.0);
        near(axis(trace.end()), DVec3::NEG_Z, 1e-6);
    }
}

#[test]
fn it_crawls_out_of_a_tunnel_that_has_drained() {
    let bed = block("bed", [-9.0, -15.0, -30.0], [9.0, -9.5, 3.0]);
    let play = at(2.0, "set = { 'water.w.level' = -12 }") + &at(4.0, "move = [0, -1]");
    let trace = scene!(POOL, tunnel(0.8), bed, starting([0.0, -10.0, 7.0]), BODY, play).run(9.0);
    let crawling = trace.character()[270];
    assert_eq!(crawling["state"], "walk");
    near(crawling.speed(), 5.0 * 0.5, 0.05);
    near(trace.end().position().y, -9.5, 1e-3);
    near(axis(trace.end()), DVec3::Y, 1e-12);
}

#[test]
fn it_lies_along_a_floor_a_roof_and_a_wall() {
    let against = |solid: String, look: &str| {
        scene!(POOL, solid, character(-10.0), BODY, at(0.0, &format!("move = [0, 1]; look = {look}"))).run(4.0)
    };
    let on_floor = against(floor(-12.0), "[0, -50]");
    near(axis(on_floor.end()), DVec3::Z, 1e-6);
    near(ends(on_floor.end()).1.y, -12.0 + RADIUS, 1e-3);
    near(on_floor.end().number("immersion"), 1.0, 0.0);
    near(on_floor.end().number("fluid_height"), 12.0, 1e-6);
    near(axis(against(floor(-5.0), "[0, 50]").end()), DVec3::Z, 1e-6);
    let wall = || block("wall", [-40.0, -20.0, 3.0], [40.0, 0.0, 4.0]);
    near(axis(against(wall(), "[45, 0]").end()), DVec3::X, 1e-6);
    near(axis(against(wall(), "[0, 0]").end()), DVec3::Y, 1e-6);
}

#[test]
fn it_swims_ashore_and_up_steps_without_falling() {
    let steps: String = (0..12)
        .map(f64::from)
        .map(|step| block(&format!("step{step}"), [-5.0, -4.0, -40.0], [5.0, -2.0 + 0.2 * step, 4.0 - 0.3 * step]))
        .collect();
    for shore in [beach(12.0), beach(30.0), steps] {
        for (_, world) in tick_rates() {
            let ashore = at(0.0, "move = [0, 1]; look = [180, 0]");
            let trace = scene!(world, POOL, shore, starting([0.0, FLOAT_LINE, 12.0]), BODY, ashore).run(6.0);
            let states: Vec<&Value> = trace.events("state").iter().map(|event| &event["to"]).collect();
            assert_eq!(states, ["walk"], "{world} {shore:.40}");
            between(trace.end().position().y, 0.15, 20.0);
        }
    }
}

#[test]
fn it_mantles_onto_a_wall_and_onto_a_jetty_that_has_none() {
    for ledge in [deck(0.6), block("jetty", [-9.0, 0.2, 2.0], [9.0, 0.6, 40.0])] {
        let start = starting([0.0, FLOAT_LINE, -4.0]);
        let trace = scene!(POOL, ledge, start, BODY, "swim.mantle_height = 0.8", forward()).run(4.0);
        assert_eq!(trace.end()["state"], "walk");
        near(trace.end().position().y, 0.6, 1e-3);
    }
}

#[test]
fn a_scene_that_starts_in_a_tunnel_starts_lying() {
    let trace = scene!(POOL, tunnel(0.7), starting([0.0, -10.0, 6.0]), BODY).run(1.0);
    near(axis(trace.character()[0]), DVec3::Z, 1e-9);
    near(trace.end().position(), [0.0, -10.0, 6.0], 1e-9);
}

#[test]
fn a_moment_in_a_turn_goes_on_the_same() {
    let turning =
        scene!(POOL, character(FLOAT_LINE), BODY, forward(), at(1.0, "look = [120, 0]"), at(1.1, "move = [0, 0]"));
    turning.run_with(1.15, &["--save", "moment.toml"]);
    let resumed = Scene::from_text(turning.read("moment.toml")).run(0.5);
    near(ends(resumed.end()).1, ends(turning.run(1.65).end()).1, 1e-6);
}

#[test]
fn an_unknown_collider_is_refused_with_the_choices() {
    scene!(character(0.0), "swim.collider = 'flat'").assert_refused(&["character.swim.collider", "body", "upright"]);
}

#[test]
fn it_gets_up_once_on_a_reef_that_is_too_shallow_to_swim_over() {
    let reef = block("reef", [-9.0, -9.0, 4.0], [9.0, -0.7, 40.0]);
    for (_, world) in tick_rates() {
        for stick in [0.4, 1.0] {
            let trace =
                scene!(world, POOL, reef, character(FLOAT_LINE), BODY, at(0.0, &format!("move = [0, {stick}]")))
                    .run(5.0);
            let states: Vec<&Value> = trace.events("state").iter().map(|event| &event["to"]).collect();
            assert_eq!(states, ["walk"], "{world} {stick}");
            near(trace.end().position().y, -0.7, 1e-3);
        }
    }
}

#[test]
fn a_dive_straight_down_bends_forward_and_not_to_the_side() {
    for (_, rate) in tick_rates() {
        for (heading, ahead) in [(0, DVec3::Z), (90, DVec3::X)] {
            let diver = format!("{}swim.collider = 'body'\nlook = [{heading}, 0]", character(-10.0));
            let trace = scene!(rate, POOL, diver, at(0.0, "crouch = true")).run(1.0);
            let axes =
                trace.character().into_iter().map(|it| it["collider"].vector("head") - it["collider"].vector("tail"));
            let axes: Vec<DVec3> = axes.map(DVec3::normalize).collect();
            near(most(axes.iter().map(|axis| axis.dot(ahead))), 1.0, 0.01);
            near(most(axes.iter().map(|axis| axis.dot(ahead.cross(DVec3::Y)).abs())), 0.0, 1e-6);
            near(axes[axes.len() - 1], DVec3::NEG_Y, 1e-6);
        }
    }
}

#[test]
fn neither_it_nor_the_camera_lurches_at_a_bend() {
    // The walls of a tunnel that is 0.8 m wide turn by 35 degrees at z = 5.
    let wall = |id: &str, corner: DVec3, heading: f64, length: f64| {
        let along = swimlab::DVec3::Z.rotate_y(heading.to_radians());
        let center = (corner + along * (length / 2.0)).to_array();
        format!("[solids.{id}]\nposition = {center:?}\nsize = [0.2, 3, {length}]\nrotation = [0, {heading}, 0]\n")
    };
    let mitre = 0.5 * 17.5_f64.to_radians().tan();
    let (inner, outer) = (DVec3::new(0.5, -9.0, 5.0 - mitre), DVec3::new(-0.5, -9.0, 5.0 + mitre));
    let walls = wall("a", inner, 180.0, 3.0) + &wall("b", inner, 35.0, 9.0);
    let walls = walls + &wall("c", outer, 180.0, 3.0) + &wall("d", outer, 35.0, 9.0);
    for (rate, world) in tick_rates() {
        let trace =
            scene!(world, POOL, walls, starting([0.0, -10.0, -1.0]), BODY, forward()).run_with(3.5, &["--camera"]);
        let places = |of: &str| trace.0.iter().map(|line| line[of].position()).collect::<Vec<_>>();
        between(trace.end().position().z, 7.5, 11.0);
        // Turning may add 0.8 heights a second to its 3.5 m/s.
        between(
            most(places("character").windows(2).map(|pair| pair[1].z - pair[0].z)) * rate,
            3.49,
            3.5 + 0.8 * HEIGHT,
        );
        // The camera has closed in to half a height before the bend hides the swimmer, so it has little way left to fly.
        let arms: Vec<f64> =
            places("character").iter().zip(places("camera")).map(|(body, camera)| body.z - camera.z).collect();
        let rushed: f64 = arms.windows(2).map(|pair| pair[0] - pair[1]).filter(|pull| pull * rate > 9.0).sum();
        between(rushed, 0.0, 0.3 * HEIGHT);
    }
}
