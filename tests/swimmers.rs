//! Other swimmers: their behaviours, their tunings, and their bumping into one another.

use serde_json::Value;
use swimlab::DVec3;

use crate::fixture::*;
use crate::scene;

const STILL: &str = "swim.sink_speed = 0";

/// A swimmer at `position` who follows this `path`. More of its keys may follow.
fn following(id: &str, position: [f64; 3], path: &str) -> String {
    format!("[swimmers.{id}]\nposition = {position:?}\nbehavior = 'path'\npath = {path}")
}

/// The gap between two capsules, from points along their axes.
fn gap(first: &Value, second: &Value) -> f64 {
    let points = |body: &Value| {
        let collider = &body["collider"];
        (0..=20)
            .map(|step| collider.vector("tail").lerp(collider.vector("head"), f64::from(step) / 20.0))
            .collect::<Vec<_>>()
    };
    let others = points(second);
    -most(points(first).iter().flat_map(|point| others.iter().map(|other| -point.distance(*other)))) - 0.6
}

#[test]
fn every_built_in_preset_goes_round_its_path() {
    let corners = [[0.0, -9.0, 12.0], [12.0, -3.0, 12.0], [12.0, -9.0, 0.0], [0.0, -9.0, 0.0]];
    let listing = scene!("").call_with_input(&["check", "scene.toml", "--preset", "?"], "").err;
    let names = listing.split_once("ones are ").unwrap().1.trim().split(", ").filter(|name| *name != "side_scroller");
    let mut count = 0;
    for name in names {
        let keys = format!("loop = true\ntuning = '{name}'");
        let trace =
            scene!("world.tick_rate = 30", POOL, following("s", corners[3], &format!("{corners:?}")), keys).run(80.0);
        let mut visits = 0;
        for body in trace.swimmer("s") {
            visits += usize::from(body.position().distance(corners[visits % 4].into()) < 4.0);
        }
        assert!(visits > 4, "{name} visited {visits}");
        count += 1;
    }
    assert!(count > 8);
}

#[test]
fn a_point_on_the_surface_or_on_land_is_reached_and_the_last_is_where_it_stops() {
    let path = "[[0, 0, 20], [0, 3, -10]]";
    let trace = scene!(POOL, beach(10.0), following("s", [0.0, FLOAT_LINE, 30.0], path)).run(15.0);
    let end = &trace.last()["swimmers"]["s"];
    assert_eq!((end["state"].as_str(), end.speed()), (Some("walk"), 0.0));
    near(end.position().z, -9.3, 0.3);
    assert!(trace.events("state").is_empty(), "a swimmer's states are not the character's events");
}

#[test]
fn it_flees_until_the_character_is_out_of_sight() {
    let shy = "[swimmers.s]\nposition = [0, -20, 3]\nbehavior = 'flee'\nsight = 10";
    let trace = scene!(POOL, shy, character(-20.0), STILL).run(6.0);
    // It then glides for its speed over its friction.
    near(trace.last()["swimmers"]["s"].position().z, 10.0 + 3.5 / 2.0, 0.25);
}

#[test]
fn a_stored_tuning_wins_over_a_preset_and_is_live() {
    let stored = "[tunings.dolphin.character.swim]\nmax_speed = 2";
    let faster = at(3.0, "set = { 'tunings.dolphin.character.swim.max_speed' = 5 }");
    let trace = scene!(POOL, stored, following("s", [0.0, -20.0, 0.0], "[[0, -20, 99]]"), "tuning = 'dolphin'", faster)
        .run(6.0);
    near(trace.swimmer("s")[180].speed(), 2.0, 1e-3);
    near(trace.last()["swimmers"]["s"].speed(), 5.0, 1e-3);
}

#[test]
fn a_bump_shares_momentum_by_mass_at_any_tick_rate() {
    let gliders = "[tunings.light.character]\nmass = 25\nswim = { friction = 0, sink_speed = 0, collider = 'upright' }\n[swimmers.s]\nposition = [0, -20, 3]\ntuning = 'light'";
    for (_, world) in tick_rates() {
        let thrown = "velocity = [0, 0, 20]\nswim = { friction = 0, sink_speed = 0 }";
        let trace = scene!(world, POOL, gliders, character(-20.0), thrown).run(1.0);
        near(trace.end().velocity(), DVec3::Z * 15.0, 1e-3);
        near(trace.last()["swimmers"]["s"].velocity(), DVec3::Z * 15.0, 1e-3);
        assert_eq!(trace.events("touch").len(), 1);
    }
}

#[test]
fn a_pack_pins_the_character_to_a_thin_wall_but_not_through_it() {
    let wall = block("wall", [-30.0, -40.0, -0.4], [30.0, -1.0, -0.35]);
    let shark = |index: i32| format!("[swimmers.s{index}]\nposition = [{}, -20, 6]\nbehavior = 'chase'\n", index - 2);
    for (_, world) in tick_rates() {
        let trace = scene!(world, POOL, wall, (0..5).map(shark).collect::<String>(), character(-20.0), STILL).run(5.0);
        for line in trace.0.iter().step_by(5) {
            assert!(line["character"].position().z > -0.06 && line["character"].speed() < 5.0, "{}", line["character"]);
            for swimmer in line["swimmers"].as_object().unwrap().values() {
                assert!(gap(swimmer, &line["character"]) > -0.05, "{world} at {}", line["time"]);
            }
        }
    }
}

#[test]
fn swimmers_who_start_in_one_place_or_meet_head_on_get_on_their_way() {
    for (_, world) in tick_rates() {
        let together: String =
            ["a", "b", "c"].map(|id| following(id, [0.0, -20.0, 0.0], "[[0, -20, 99]]") + "\n").concat();
        let trace = scene!(
            world,
            POOL,
            together,
            following("d", [9.0, -20.0, -6.0], "[[9, -20, 99]]"),
            following("e", [9.0, -20.0, 6.0], "[[9, -20, -99]]"),
            "facing = 180"
        )
        .run(8.0);
        let end = &trace.last()["swimmers"];
        for (first, second) in [("a", "b"), ("b", "c"), ("a", "c")] {
            assert!(gap(&end[first], &end[second]) > -0.02 && end[first].position().z > 20.0, "{end}");
        }
        assert!(end["d"].position().z > 10.0 && end["e"].position().z < -10.0, "{world}: {}", end["d"].position());
    }
}

#[test]
fn a_touch_respawns_the_character_once_for_each_contact() {
    let shark = "[swimmers.s]\nposition = [0, -20, 30]\ntuning = 'dolphin'\ntouch = { respawn = true }";
    let trace = scene!(POOL, shark, character(-20.0), STILL, forward()).run(10.0);
    assert_eq!(trace.events("touch").len(), 1);
    near(trace.character()[trace.ticks_of("touch")[0] as usize + 1].position().z, 0.0, 0.01);
}

#[test]
fn a_swimmer_races_on_the_course_and_its_events_name_it() {
    let gate = |order: u32| format!("[gates.g{order}]\norder = {order}\nposition = [0, -19, {}]\n", 7 * order);
    let trace = scene!(POOL, gate(1), gate(2), following("s", [0.0, -20.0, 0.0], "[[0, -20, 99]]")).run(6.0);
    let finish = trace.events("finish")[0];
    assert_eq!(finish["object"], "swimmers.s");
    near(finish.number("time"), 2.0, 0.01);
}

#[test]
fn a_script_reads_and_steers_a_swimmer() {
    let script = "[scripts.s]\nsource = 'swimlab.drive { swimmer = \"s\", move = { 0, if swimlab.swimmer(\"s\").position[3] < 10 then 1 else 0 } }'";
    let trace = scene!(POOL, "[swimmers.s]\nposition = [0, -20, 0]", script).run(8.0);
    near(trace.last()["swimmers"]["s"].position().z, 10.0 + 3.5 / 2.0, 0.25);
}

#[test]
fn a_moment_goes_on_along_the_path() {
    let scene = scene!(
        POOL,
        following("s", [0.0, -20.0, 0.0], "[[0, -20, 8], [8, -15, 8], [0, -20, 0]]"),
        "tuning = 'dolphin'"
    );
    near(scene.resumed(2.5, 2.5)["swimmers"]["s"].position(), scene.run(5.0).last()["swimmers"]["s"].position(), 1e-9);
}

#[test]
fn an_unknown_tuning_and_too_many_swimmers_are_refused() {
    scene!("[swimmers.s]\ntuning = 'dolfin'").assert_refused(&["swimmers.s.tuning", "dolphin"]);
    scene!((0..2001).map(|index| format!("[swimmers.s{index}]\n")).collect::<String>()).assert_refused(&["2,000"]);
}

#[test]
fn swimmers_who_start_in_one_place_are_spread_out_on_their_side_of_a_wall() {
    let pile: String = (0..60).map(|index| format!("[swimmers.s{index}]\nposition = [0, -9, 0]\n")).collect();
    let trace = scene!(POOL, block("wall", [1.0, -30.0, -30.0], [1.1, 0.0, 30.0]), pile).run(0.2);
    let bodies: Vec<&Value> = trace.last()["swimmers"].as_object().unwrap().values().collect();
    for (index, body) in bodies.iter().enumerate() {
        assert!(body.position().x < 0.71 && body.position().distance(DVec3::Y * -9.0) < 6.0, "{}", body.position());
        assert!(bodies[..index].iter().all(|other| gap(body, other) > -0.01));
    }
}
