//! The camera, without a window.

use serde_json::Value;
use swimlab::DVec3;

use crate::fixture::*;
use crate::scene;

/// A swimmer that holds its depth. `keys` are of `[camera]`, separated by semicolons.
fn filmed(y: f64, keys: &str) -> String {
    format!("{}swim.sink_speed = 0\n[camera]\n{}\n", character(y), keys.replace("; ", "\n"))
}

fn shots(scene: Scene, seconds: f64) -> Vec<Value> {
    scene.run_with(seconds, &["--camera"]).0.into_iter().map(|mut line| line["camera"].take()).collect()
}

#[test]
fn it_orbits_a_point_over_the_head_plus_its_offset() {
    let shot = shots(scene!(POOL, filmed(FLOAT_LINE, "offset = [0.7, 0.4]")), 0.0).remove(0);
    near(shot.position(), [-0.7, FLOAT_LINE + 1.12 * HEIGHT + 0.4, -4.5], 1e-9);
    assert_eq!(shot["under_water"], false);
    assert_eq!(shots(scene!(POOL), 0.0), [Value::Null]);
    assert!(scene!(POOL, character(0.0)).run(0.0).last().get("camera").is_none());
}

#[test]
fn it_passes_to_its_values_under_water_in_the_blend_time() {
    let scene = scene!(
        POOL,
        filmed(FLOAT_LINE, "blend_time = 0.5; under_water = { distance = 2, field_of_view = 80 }"),
        at(0.0, "crouch = true")
    );
    let dives = scene.run(1.0).character().iter().position(|body| body["diving"] == true).unwrap();
    let shots = shots(scene, 2.0);
    for (tick, field_of_view, distance) in [(dives - 1, 60.0, 4.5), (dives + 14, 70.0, 3.25), (dives + 29, 80.0, 2.0)] {
        near(shots[tick].number("field_of_view"), field_of_view, 1e-6);
        near(shots[tick].position().z, -distance, 1e-6);
    }
}

#[test]
fn it_widens_with_speed_through_the_water() {
    let scene =
        scene!(POOL, "flow = [0, 9]", filmed(-30.0, "speed_field_of_view = 20"), forward(), at(4.0, "sprint = true"));
    let shots = shots(scene, 8.0);
    near(shots[240].number("field_of_view"), 60.0, 1e-3);
    near(shots[480].number("field_of_view"), 70.0, 1e-3);
}

#[test]
fn it_swings_behind_once_the_player_leaves_it_alone() {
    let input = at(0.0, "move = [-1, 0]") + &at(2.0, "look = [5, 0]");
    let shots = shots(scene!(POOL, filmed(-30.0, "follow_rate = 20; follow_delay = 1"), input), 4.0);
    for (tick, heading) in [(60, 0.0), (120, 20.0), (180, 5.0), (240, 25.0)] {
        near(shots[tick]["look"][0].as_f64().unwrap(), heading, 1e-6);
    }
}

#[test]
fn its_pitch_limits_hold_the_swim_too() {
    let trace =
        scene!(POOL, filmed(-30.0, "pitch_limits = [-30, 10]"), at(0.0, "move = [0, 1]; look = [0, -80]")).run(3.0);
    near(trace.end().velocity().y, -3.5 / 2.0, 1e-6);
    scene!("camera.pitch_limits = [10, -30]").assert_refused(&["camera.pitch_limits", "lowest"]);
}

#[test]
fn it_keeps_off_the_water_line_on_the_side_of_the_eye() {
    let input = at(0.0, "look = [0, 30]") + &at(1.0, "look = [0, -60]; crouch = true") + &at(1.4, "crouch = false");
    let scene = scene!(POOL, filmed(FLOAT_LINE, "water_line = 'avoid'; blend_time = 0.3"), input);
    let under = scene.run(2.0).character().iter().position(|body| body.number("eye_to_surface") < 0.0).unwrap();
    let shots = shots(scene, 3.0);
    near(shots[59].position().y, 0.25, 1e-9);
    assert!(shots[..under].iter().all(|shot| shot.position().y >= 0.25 - 1e-9));
    shots[under + 17..].iter().for_each(|shot| near(shot.position().y, -0.25, 1e-9));
}

#[test]
fn keeping_off_the_water_line_keeps_the_head_in_the_picture() {
    let shot =
        shots(scene!(POOL, filmed(FLOAT_LINE, "water_line = 'avoid'"), at(0.0, "look = [0, 28]")), 0.1).remove(6);
    let to_head = DVec3::Y * (FLOAT_LINE + HEIGHT - 0.3) - shot.position();
    let under_the_middle = shot["look"][1].as_f64().unwrap() - to_head.y.atan2(to_head.z).to_degrees();
    between(under_the_middle, 15.0, 22.0);
}

#[test]
fn it_comes_in_at_once_for_a_wall_or_a_boat_and_eases_out() {
    for table in ["solids", "props"] {
        let density = if table == "props" { "density = 1" } else { "" };
        let wall = format!("[{table}.wall]\nposition = [0, -30, -2]\nsize = [9, 9, 2]\n{density}");
        let turns = at(0.0, "look = [180, 0]") + &at(1.0, "look = [0, 0]") + &at(2.0, "look = [180, 0]");
        let shots = shots(scene!(POOL, wall, filmed(-30.0, ""), turns), 4.0);
        near(shots[61].position().z, -0.8, 1e-3);
        near(shots[138].position().z, 4.5 - 3.7 / 2_f64.exp(), 1e-3);
    }
}

#[test]
fn it_stays_on_the_characters_side_of_falling_water() {
    let curtain =
        "[volumes.curtain]\nplace_from_center = true\nposition = [0, 0, -2.5]\nwidth = 9\nlength = 0.5\ndepth = 20";
    near(shots(scene!(curtain, floor(0.0), filmed(0.0, "")), 0.5)[30].position().z, -2.25 + 0.2, 0.01);

    let point = |(y, z): (f64, f64)| format!("{{ position = [0, {y}, {z}], width = 6, depth = 6, speed = 0 }}");
    let course =
        [(12.0, -30.0), (12.0, -12.0), (12.0, -6.0), (0.0, -2.0), (0.0, 4.0), (0.0, 60.0)].map(point).join(", ");
    let fall = format!("[water.r]\nkind = 'river'\npoints = [{course}]");
    let shot = shots(scene!(fall, filmed(FLOAT_LINE, "")), 0.0).remove(0);
    assert_eq!(shot["under_water"], false);
    between(shot.position().distance(DVec3::ZERO), 1.0, 3.0);
}

#[test]
fn it_comes_in_once_and_gently_as_a_crawler_leaves_a_tunnel() {
    let tunnel = block("roof", [-5.0, 1.2, -9.0], [5.0, 3.0, 4.0])
        + &block("left", [0.6, 0.0, -9.0], [5.0, 3.0, 4.0])
        + &block("right", [-5.0, 0.0, -9.0], [-0.6, 3.0, 4.0]);
    let crawler = character(-0.55) + "swim.collider = 'body'";
    let arms = arms(scene!(floor(0.0), tunnel, crawler, at(0.5, "move = [0, 1]; look = [0, -10]")), 4.0);
    // It eases from one height away to 0.3 heights, and covers a ninth of what is left in each tick.
    between(most(arms[60..].windows(2).map(|pair| pair[0] - pair[1])), 0.05, 0.7 * HEIGHT / 9.0);
    between(arms[240], 4.4, 5.0);
}

#[test]
fn it_slips_out_of_a_solid_that_runs_over_it() {
    for speed in [3, 5, 7] {
        let slab = format!(
            "[solids.m]\nposition = [0, -20, -5]\nsize = [9, 1, 6]\nmotion = {{ path = [[0, -40, -5]], speed = {speed}, repeat = 'once' }}"
        );
        let shots = shots(scene!(POOL, slab, filmed(-30.0, "")), 3.5);
        let steps = shots.windows(2).map(|pair| pair[0].position().distance(pair[1].position()));
        // It flies the length of its arm in 0.3 s.
        near(most(steps), 4.5 / 0.3 / 60.0, 0.01);
    }
}

#[test]
fn it_follows_a_diver_through_a_low_tunnel_at_its_distance() {
    let roof = "[solids.roof]\nposition = [0, -8, 0]\nsize = [40, 2, 40]";
    let diver = format!("{}swim.swim_height = 0.4\nlook = [0, -20]\nmemory.lying = true", character(-10.0));
    let shot = shots(scene!(POOL, floor(-10.0), roof, diver), 1.0).remove(60);
    near(shot.position().z, -4.5 * 20_f64.to_radians().cos(), 1e-6);
    between(shot.position().y, -9.3, -9.2);
}

/// How far the camera is behind the character in each tick, while it looks along +Z.
fn arms(scene: Scene, seconds: f64) -> Vec<f64> {
    let trace = scene.run_with(seconds, &["--camera"]);
    trace.0.iter().map(|line| line["character"].position().z - line["camera"].position().z).collect()
}

#[test]
fn it_keeps_its_distance_while_a_diver_presses_up_against_a_roof() {
    let roof = block("roof", [-30.0, -1.5, -30.0], [30.0, -1.0, 30.0]);
    for (_, rate) in tick_rates() {
        for stick in ["move = [0, 1]", "move = [0, -1]"] {
            let diver = filmed(-4.5, "lag = 0").replace("swim.", "swim.collider = 'body'\nswim.");
            let scene = scene!(rate, POOL, roof, diver, at(0.0, "jump = true"), at(2.0, stick));
            arms(scene, 4.0).into_iter().for_each(|arm| near(arm, 4.5, 0.01));
        }
    }
}

#[test]
fn it_keeps_its_distance_through_a_jump_that_nothing_hides() {
    // The head would be hidden only by falling through the floor, or by rising for longer than a jump does.
    let gunwale = block("gunwale", [-5.0, 0.0, -0.9], [5.0, 0.6, -0.8]);
    let ceiling = block("ceiling", [-9.0, 3.6, -9.0], [9.0, 4.0, 9.0]);
    for (_, rate) in tick_rates() {
        let scene = scene!(rate, floor(0.0), gunwale, ceiling, filmed(0.0, ""), at(0.5, "jump = true"));
        arms(scene, 2.0).into_iter().for_each(|arm| near(arm, 4.5, 1e-6));
    }
}

#[test]
fn it_holds_its_distance_while_a_diver_weaves_in_a_straight_tunnel() {
    let diver = filmed(-30.0, "lag = 0").replace("swim.", "swim.collider = 'body'\nswim.");
    let sides = block("left", [0.6, -35.0, -9.0], [0.8, -25.0, 40.0])
        + &block("right", [-0.8, -35.0, -9.0], [-0.6, -25.0, 40.0]);
    let turn = |index: i32| at(2.0 + 0.4 * f64::from(index), &format!("move = [{}, 1]", f64::from(index % 2) - 0.5));
    let weave: String = (0..8).map(turn).collect();
    let arms = arms(scene!(POOL, sides, diver, forward(), weave), 5.0);
    arms[120..].iter().for_each(|arm| near(*arm, HEIGHT, 0.15));
}

#[test]
fn it_comes_in_gradually_for_a_narrow_tunnel_and_not_at_all_for_two_posts() {
    let diver = filmed(-30.0, "lag = 0").replace("swim.", "swim.collider = 'body'\nswim.");
    let pair = |length: f64| {
        let sides = block("left", [0.5, -35.0, 8.0], [0.7, -25.0, 8.0 + length])
            + &block("right", [-0.7, -35.0, 8.0], [-0.5, -25.0, 8.0 + length]);
        arms(scene!(POOL, sides, diver, forward()), 5.0)
    };
    pair(0.2).into_iter().for_each(|arm| near(arm, 4.5, 1e-6));
    let arms = pair(30.0);
    near(arms[300], HEIGHT, 0.05);
    // It has half a second to cover the 2.7 m.
    between(60.0 * most(arms.windows(2).map(|pair| pair[0] - pair[1])), 5.0, 8.0);
}

#[test]
fn it_sees_a_lintel_coming() {
    let lintel = block("lintel", [-9.0, 2.1, 7.0], [9.0, 6.0, 7.5]);
    let arms = arms(scene!(floor(0.0), lintel, filmed(0.0, ""), forward()), 4.0);
    // It eases in by under a metre to pass below, where flying round would take 15 m/s.
    between(60.0 * most(arms.windows(2).map(|pair| pair[0] - pair[1])), 1.0, 9.0);
}
