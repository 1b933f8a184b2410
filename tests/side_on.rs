//! A character that keeps to a plane, and the side view.

use swimlab::DVec3;

use crate::fixture::*;
use crate::scene;

const SIDE_ON: &str = "plane = 'xy'\nswim.collider = 'body'\nswim.sink_speed = 0";

#[track_caller]
fn assert_in_plane(trace: &Trace, z: f64) {
    for body in trace.character() {
        assert_eq!((body.position().z, body.velocity().z), (z, 0.0));
        near(body["collider"].vector("head").z, z, 1e-9);
    }
}

#[test]
fn it_swims_where_the_stick_points_with_any_steering_and_ignores_the_view_and_a_cross_current() {
    for (_, world) in tick_rates() {
        for steering in ["view", "level", "body", "fly"] {
            let play = at(0.0, "move = [1, 0]") + &at(1.0, "move = [-0.6, -0.8]; look = [40, 30]");
            let steering = format!("swim.steering = '{steering}'");
            let trace =
                scene!(world, POOL, "flow = [0.5, 2]", starting([0.0, -20.0, 3.0]), SIDE_ON, steering, play).run(6.0);
            assert_in_plane(&trace, 3.0);
            near(trace.end().velocity(), DVec3::new(0.5 - 2.1, -2.8, 0.0), 0.01);
        }
    }
}

#[test]
fn a_slanting_wall_stops_it_where_the_plane_meets_that_wall() {
    // The wall's face passes through (3, 0, 0), at 30 degrees to the plane.
    let wall = "[solids.wall]\nposition = [3.25, 0, 0.4330127]\nsize = [1, 80, 40]\nrotation = [0, -60, 0]";
    for (_, world) in tick_rates() {
        for (place, y) in [(floor(0.0), 0.0), (POOL.to_owned(), -20.0)] {
            let trace = scene!(world, place, wall, character(y), "plane = 'xy'", at(0.0, "move = [1, 0]")).run(3.0);
            assert_in_plane(&trace, 0.0);
            near(trace.end().position().x, 3.0 - 0.3 / 0.5, 1e-3);
        }
    }
}

#[test]
fn it_walks_and_jumps_in_its_plane_on_ground_that_slopes_across_it() {
    let slope = "[solids.slope]\nposition = [0, -0.6, 0]\nsize = [80, 1, 20]\nrotation = [25, 0, 0]";
    let play = at(0.5, "move = [-1, 1]") + &at(1.5, "jump = true");
    let trace = scene!(slope, character(0.0), SIDE_ON, "velocity = [0, 0, 4]", play).run(3.0);
    assert_in_plane(&trace, 0.0);
    near(trace.end().velocity(), DVec3::NEG_X * 5.0, 1e-6);
    near(spread(heights(&trace.character()[60..])), 4.5 * 4.5 / (2.0 * G), 0.01);
}

#[test]
fn it_turns_round_in_a_corridor_that_is_no_wider_than_itself() {
    let walls = block("front", [-50.0, -40.0, 0.31], [50.0, 0.0, 2.0])
        + &block("back", [-50.0, -40.0, -2.0], [50.0, 0.0, -0.31]);
    let play = at(0.0, "move = [1, 0]") + &at(2.0, "move = [-1, 0]");
    let trace = scene!(POOL, walls, character(-20.0), SIDE_ON, "swim.turn_rate = 100000", play).run(3.0);
    assert_in_plane(&trace, 0.0);
    near(trace.end()["collider"].vector("head") - trace.end()["collider"].vector("tail"), DVec3::NEG_X * 1.2, 1e-6);
}

#[test]
fn up_climbs_a_ladder_over_a_wall_and_stops_at_the_top_of_one_behind_the_plane() {
    let wall = block("wall", [0.35, -1.0, -3.0], [9.0, 3.0, 3.0]);
    let on_wall = "[ladders.l]\nposition = [0.25, 1.5, 0]\nsize = [0.2, 3, 0.8]";
    let behind = "[ladders.l]\nposition = [0, 1.5, -0.35]\nsize = [0.8, 3, 0.2]";
    for (_, world) in tick_rates() {
        let over = scene!(world, floor(0.0), wall, on_wall, character(0.0), SIDE_ON, forward()).run(3.0);
        assert_eq!(over.end()["state"], "walk");
        near(over.end().position().y, 3.0, 0.05);

        let play = forward() + &at(3.0, "move = [0, -1]");
        let trace = scene!(world, floor(0.0), behind, character(0.0), SIDE_ON, play).run(5.0);
        assert_in_plane(&trace, 0.0);
        assert_eq!(trace.events("state").len(), 2, "it takes hold once, and steps off once");
        // Its capsule's lower cap, 0.25 m from the ladder, loses touch 0.02 m past its radius.
        near(most(heights(&trace.character())), 2.7 + (0.32_f64.powi(2) - 0.25 * 0.25).sqrt(), 0.015);
        near(trace.end().position().y, 0.0, 1e-3);
    }
}

#[test]
fn it_walks_past_a_ladder_that_stands_free_in_its_plane_and_climbs_it_with_up() {
    let free = "[ladders.l]\nposition = [2, 1.5, 0]\nsize = [0.2, 3, 0.8]";
    let past = scene!(floor(0.0), free, character(0.0), SIDE_ON, at(0.0, "move = [1, 0]")).run(2.0);
    assert!(past.events("state").is_empty());
    let up = scene!(floor(0.0), free, starting([1.7, 0.0, 0.0]), SIDE_ON, forward()).run(3.0);
    assert_eq!(up.end()["state"], "climb");
    between(up.end().position().y, 2.9, 3.0);
}

#[test]
fn it_mantles_onto_a_slanting_ledge_in_its_plane() {
    let ledge = "[solids.ledge]\nposition = [12, -4.4, 0]\nsize = [20, 10, 40]\nrotation = [0, 20, 0]";
    let trace = scene!(POOL, ledge, character(FLOAT_LINE), SIDE_ON, "swim.mantle_height = 1", at(0.0, "move = [1, 0]"))
        .run(2.5);
    assert_in_plane(&trace, 0.0);
    near(trace.end().position().y, 0.6, 1e-3);
}

#[test]
fn a_dash_that_is_pulled_back_keeps_its_speed_and_its_plane() {
    let play = at(0.0, "move = [1, 0]") + &at(1.0, "dash = true") + &at(1.1, "move = [-1, 0]");
    let trace = scene!(POOL, character(-20.0), SIDE_ON, "dash = { enabled = true, duration = 1 }", play).run(1.9);
    assert_in_plane(&trace, 0.0);
    assert!(trace.character()[61..].iter().all(|body| body.speed() > 8.0 - 1e-6));
    near(trace.end().velocity(), DVec3::NEG_X * 8.0, 1e-6);
}

#[test]
fn down_dives_and_up_breaches() {
    let keys = "swim.dive_by = 'button'\nswim.breach_speed = 3";
    let play = at(0.0, "move = [0, -1]") + &at(1.5, "move = [0, 1]");
    let trace = scene!(POOL, character(FLOAT_LINE), SIDE_ON, keys, play).run(4.0);
    assert_in_plane(&trace, 0.0);
    near(most(heights(&trace.character())), FLOAT_LINE + 3.5 * 3.5 / (2.0 * G), 0.01);
}

#[test]
fn a_raft_that_drifts_across_the_plane_slides_out_from_under_it() {
    let raft = "[props.raft]\nposition = [0, 0, 0]\nsize = [4, 0.6, 4]\ndensity = 0.3";
    let trace = scene!(POOL, "flow = [0, 1]", raft, character(0.4), SIDE_ON).run(10.0);
    assert_in_plane(&trace, 0.0);
    assert_eq!(trace.end()["state"], "swim");
}

#[test]
fn a_respawn_at_a_gate_beside_the_plane_is_in_the_plane() {
    let gate = |order: u32| {
        format!("[gates.g{order}]\norder = {order}\nposition = [{}, -19, 0.8]\nrotation = [0, 90, 0]\n", 3 * order)
    };
    let play = at(0.0, "move = [1, 0]") + &at(1.4, "move = [0, 0]; respawn = true");
    let trace = scene!(POOL, gate(1), gate(9), character(-20.0), SIDE_ON, play).run(1.5);
    near(trace.end().position(), DVec3::new(3.0, -19.9, 0.0), 1e-6);
}

#[test]
fn the_side_view_looks_along_z_from_its_distance_whatever_is_in_the_way() {
    let wall = block("wall", [-50.0, -40.0, 4.0], [50.0, 0.0, 30.0]);
    let camera = "camera = { view = 'side', distance = 12, lag = 0, offset = [1, 0.5] }";
    let play = at(0.0, "move = [1, 0]; look = [40, 30]");
    let trace = scene!(camera, POOL, wall, starting([0.0, -20.0, 2.0]), SIDE_ON, play).run_with(1.0, &["--camera"]);
    near(trace.last()["camera"].position() - trace.end().position(), DVec3::new(1.0, HEIGHT + 0.5, 12.0), 1e-9);
    assert_eq!(trace.last()["camera"]["look"], serde_json::json!([180.0, 0.0]));
}
