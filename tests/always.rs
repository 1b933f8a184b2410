//! What holds for every tuning, with either collider and at every tick rate.

use serde_json::Value;
use swimlab::DVec3;

use crate::fixture::*;
use crate::scene;

/// Each tick rate with each collider: the rate, the scene's `[world]`, and the character's key.
fn variants() -> Vec<(f64, String, String)> {
    let mut variants = Vec::new();
    for (rate, world) in tick_rates() {
        for collider in ["body", "upright"] {
            variants.push((rate, world.clone(), format!("swim.collider = '{collider}'")));
        }
    }
    variants
}

fn camera_path(trace: &Trace) -> Vec<DVec3> {
    trace.0.iter().map(|line| line["camera"].position()).collect()
}

fn taps(button: &str, every: f64, held: f64, seconds: f64) -> String {
    let tap = |index: u32| {
        let time = every * f64::from(index);
        at(time, &format!("{button} = true")) + &at(time + held, &format!("{button} = false"))
    };
    (0..(seconds / every) as u32).map(tap).collect()
}

#[test]
fn a_step_in_the_surface_is_floated_over() {
    let pond = |name: &str, z: f64, level: f64| {
        let outline = format!("[[-9, {}], [9, {}], [9, {}], [-9, {}]]", z - 20.0, z - 20.0, z + 20.0, z + 20.0);
        format!("[water.{name}]\nkind = 'custom'\noutline = {outline}\ndepth = 9\nshore_fade = 0\nlevel = {level}\n")
    };
    for (rate, world, collider) in variants() {
        for step in [-0.2, 0.2] {
            let ponds = pond("near", -20.0, 0.0) + &pond("far", 20.0, step);
            let trace = scene!(world, ponds, starting([0.0, FLOAT_LINE, -3.03]), collider, forward()).run(4.0);
            between(most(trace.character().iter().map(|body| body.velocity().y.abs())), 0.0, 40.1 / rate);
            near(trace.end().position().y, FLOAT_LINE + step, 0.01);
        }
    }
}

#[test]
fn rising_water_carries_a_treading_swimmer_but_not_through_a_roof() {
    for (_, world, collider) in variants() {
        let flood: String = (1..=10)
            .map(|step| at(0.2 * f64::from(step), &format!("set = {{ 'water.w.level' = {} }}", 0.2 * f64::from(step))))
            .collect();
        let tread = |roof: &str| {
            scene!(world, POOL, roof, character(FLOAT_LINE), collider, "swim.tread_water = true", flood).run(4.0)
        };
        near(tread("").end().position().y, 2.0 + FLOAT_LINE, 1e-6);
        between(tread(&floor(2.0)).end().position().y, -9.0, 1.0 - HEIGHT + 1e-3);
    }
}

#[test]
fn a_sunken_swimmer_rests_on_a_slope_that_could_be_walked() {
    for (rate, world, collider) in variants() {
        for held in ["crouch = false", "crouch = true"] {
            let start = starting([0.0, -30.0 * 25_f64.to_radians().tan() + 0.2, 30.0]);
            let trace = scene!(world, POOL, beach(25.0), start, collider, at(0.0, held)).run(6.0);
            near(trace.end().position(), trace.character()[3 * rate as usize].position(), 1e-3);
        }
    }
}

#[test]
fn leaving_a_flooded_passage_is_one_swim() {
    let rock =
        block("sump", [-9.0, -10.0, -20.0], [9.0, -5.0, 0.0]) + &block("vault", [-9.0, -8.0, 0.0], [9.0, -5.0, 20.0]);
    let air = "[exclusions.air]\nposition = [0, -8.95, 10]\nsize = [18, 2.1, 20]";
    for (_, world, collider) in variants() {
        let (start, up) = (starting([0.0, -13.0, -6.0]), at(0.0, "move = [0, 1]; look = [0, 30]"));
        let trace = scene!(world, POOL, rock, air, start, collider, "swim.swim_height = 0.4", up).run(5.0);
        assert_eq!(trace.swim_changes(), [0; 0]);
        near(trace.end().position().y, -10.0 + FLOAT_LINE, 0.01);
    }
}

#[test]
fn a_mantle_gets_over_a_kerb() {
    let quay = deck(0.3) + &block("kerb", [-20.0, 0.3, 2.0], [20.0, 0.7, 2.15]);
    for (_, world, collider) in variants() {
        let trace =
            scene!(world, POOL, quay, character(FLOAT_LINE), collider, "swim.mantle_height = 0.8", forward()).run(3.5);
        near(trace.end().position().y, 0.3, 1e-3);
        between(trace.end().position().z, 3.0, 20.0);
    }
}

#[test]
fn a_respawn_in_a_buried_gate_is_in_the_open() {
    let gates =
        "[gates.arch]\nposition = [0, -6.2, 6]\nsize = [6, 6, 1]\n[gates.far]\nposition = [0, -5, 90]\norder = 1";
    let sheet = block("bed", [-50.0, -6.02, -50.0], [50.0, -6.0, 99.0]);
    for (_, world, collider) in variants() {
        let play = forward() + &at(3.0, "respawn = true; move = [0, 0]");
        let trace = scene!(world, POOL, sheet, gates, character(-6.0), collider, play).run(4.0);
        near(trace.end().position(), [0.0, -6.0, 6.0], 0.6);
        near(trace.end().position().y, -6.0, 1e-3);
    }
}

#[test]
fn a_forced_rise_is_steered_and_crouch_overrides_it() {
    let breath = "breath = { enabled = true, seconds = 0.5, when_empty = 'rise' }";
    let velocity = |held: &str| scene!(POOL, character(-40.0), breath, at(0.0, held)).run(6.0).end().velocity();
    near(velocity("move = [0, 1]"), DVec3::new(0.0, 1.0, 1.0).normalize() * 3.5, 0.01);
    near(velocity("crouch = true"), [0.0, -3.5, 0.0], 0.01);
}

#[test]
fn steering_in_a_hop_adds_no_speed_past_the_swims_own() {
    for (_, world, collider) in variants() {
        let hops = forward() + &taps("jump", 0.2, 0.1, 6.0);
        let trace = scene!(world, POOL, character(FLOAT_LINE), collider, "swim.max_speed = 1.5", hops).run(6.0);
        assert!(trace.events("water_jump").len() >= 3);
        for pair in trace.character().windows(2).filter(|pair| pair[0]["state"] == "fall") {
            between(pair[1].velocity().z, 0.0, pair[0].velocity().z.max(1.5) + 1e-9);
        }
    }
}

#[test]
fn sprint_is_free_where_it_moves_the_swimmer_nowhere() {
    for (solid, start, held) in [(String::new(), FLOAT_LINE - 0.2, "jump = true"), (deck(5.0), -4.0, "move = [0, 1]")] {
        let keys = "stamina.enabled = true\nswim.water_jump_depth = 0\nswim.collider = 'upright'";
        let play = at(0.0, held) + &at(3.0, "sprint = true");
        near(scene!(POOL, solid, character(start - 1.0), keys, play).run(5.0).end().number("stamina"), 1.0, 0.0);
    }
}

#[test]
fn a_sprint_does_not_pay_for_the_speed_of_a_dash_before_it() {
    for (_, world) in tick_rates() {
        let moves = "dash.enabled = true\nstamina = { enabled = true, seconds = 10, refill_delay = 5 }";
        let presses = at(0.0, "sprint = true") + &at(1.0, "sprint = false\ndash = true") + &at(3.0, "sprint = true");
        let trace = scene!(world, POOL, character(-30.0), moves, forward(), presses).run(4.0);
        near(trace.end().number("stamina"), 1.0 - 2.0 / 10.0, 0.005);
    }
}

#[test]
fn tapping_sprint_gains_no_more_for_its_stamina_than_holding_it() {
    for (_, world) in tick_rates() {
        let swim = |sprint: &str| {
            let stamina = "stamina = { enabled = true, seconds = 10, refill_delay = 5 }";
            let trace =
                scene!(world, POOL, character(-30.0), "velocity = [0, 0, 3.5]", stamina, forward(), sprint).run(5.0);
            (trace.end().position().z - 3.5 * 5.0) / (1.0 - trace.end().number("stamina"))
        };
        between(swim(&taps("sprint", 0.2, 0.1, 4.0)), 0.0, 1.05 * swim(&taps("sprint", 4.0, 3.9, 4.0)));
    }
}

#[test]
fn a_dash_keeps_a_faster_swimmers_speed_and_bends() {
    for (rate, world) in tick_rates() {
        let dash = |keys: &str, more: &str| {
            scene!(world, POOL, character(-30.0), "dash.enabled = true", keys, forward(), at(3.0, "dash = true"), more)
                .run(3.3)
        };
        near(dash("swim.max_speed = 12", "").end().speed(), 12.0, 1e-3);
        let reversed = dash("", &at(3.1, "move = [0, -1]"));
        let velocities: Vec<DVec3> =
            reversed.character()[3 * rate as usize + 1..].iter().map(|body| body.velocity()).collect();
        // It keeps 8 m/s, and turns at 360 degrees a second.
        near(longest_step(velocities), 2.0 * 8.0 * (180.0 / rate).to_radians().sin(), 1e-6);
    }
}

#[test]
fn a_dash_from_rest_goes_where_the_view_steers() {
    let dash = |steering: &str| {
        let keys = format!("dash.enabled = true\nswim.steering = '{steering}'");
        scene!(POOL, character(-30.0), keys, at(1.0, "look = [90, 30]; dash = true")).run(1.2).end().velocity()
    };
    near(dash("view"), DVec3::new(30_f64.to_radians().cos(), 0.5, 0.0) * 8.0, 1e-6);
    near(dash("level"), [8.0, 0.0, 0.0], 1e-6);
    near(dash("body"), [0.0, 0.0, 8.0], 1e-6);
}

#[test]
fn pulling_back_stops_no_later_than_letting_go() {
    let reach = |stick: f64| {
        let play = forward() + &at(2.0, &format!("move = [0, {stick}]"));
        let trace = scene!(POOL, character(-30.0), "swim = { braking = 6, sink_speed = 0 }", play).run(5.0);
        most(trace.character().iter().map(|body| body.position().z))
    };
    for stick in [-0.05, -0.3, -1.0] {
        between(reach(stick), 0.0, reach(0.0) + 1e-9);
    }
}

#[test]
fn an_idle_diver_levels_out() {
    let trace = scene!(POOL, character(-30.0), at(0.0, "crouch = true"), at(1.0, "crouch = false")).run(3.0);
    near(trace.character()[120].number("pitch"), -90.0 + 60.0, 1e-6);
    near(trace.end().number("pitch"), 0.0, 0.0);
}

#[test]
fn holding_back_under_a_following_camera_swims_straight() {
    let keys = "swim = { steering = 'body', sink_speed = 0 }";
    let trace = scene!(POOL, "[camera]\nfollow_rate = 120", character(-30.0), keys, at(0.0, "move = [0, -1]"))
        .run_with(5.0, &["--camera"]);
    near(trace.end().velocity(), [0.0, 0.0, -3.5], 0.01);
    assert_eq!(trace.last()["camera"]["look"][0], 0.0);
}

#[test]
fn the_eye_and_the_camera_move_smoothly_into_a_dive() {
    for (rate, world, collider) in variants() {
        for camera in ["view = 'first_person'", "water_line = 'avoid'"] {
            let dive = at(0.0, "move = [0, 1]; look = [0, -40]");
            let scene = scene!(
                world,
                POOL,
                "[camera]",
                camera,
                character(FLOAT_LINE),
                collider,
                "swim.swim_height = 0.4",
                dive
            );
            let trace = scene.run_with(2.0, &["--camera"]);
            between(longest_step(trace.character().iter().map(|body| body.vector("eye"))) * rate, 0.0, 10.0);
            between(longest_step(camera_path(&trace)[1..].to_vec()) * rate, 0.0, 20.0);
        }
    }
}

#[test]
fn thin_things_pass_in_front_of_the_camera_and_a_thin_wall_does_not() {
    let nearest = |solid: String| {
        let trace = scene!(POOL, solid, character(-10.0), "swim.sink_speed = 0", at(0.0, "move = [1, 0]"))
            .run_with(4.0, &["--camera"]);
        most(camera_path(&trace).iter().map(|position| position.z))
    };
    near(nearest(block("post", [-6.1, -20.0, -1.3], [-5.9, 0.0, -1.1])), -4.5, 1e-6);
    let row: String = (1..9)
        .map(|x| block(&format!("p{x}"), [-f64::from(x), -20.0, -2.2], [0.25 - f64::from(x), 0.0, -2.0]))
        .collect();
    near(nearest(row), -4.5, 1e-6);
    near(nearest(block("bar", [-30.0, -8.6, -2.1], [30.0, -8.5, -2.0])), -4.5, 1e-6);
    near(nearest(block("wall", [-9.0, -20.0, -1.22], [-5.0, 0.0, -1.2])), -1.2 + 0.2, 0.2);
}

#[test]
fn the_camera_flies_round_a_corner_that_it_has_not_foreseen() {
    // The diver starts to swim just beside the wall's end, so the wall hides it almost at once.
    let wall = block("wall", [-30.0, -20.0, -2.0], [-0.25, 0.0, -1.0]);
    for (rate, world, collider) in variants() {
        let keys = format!("{collider}\nswim.sink_speed = 0");
        let path = camera_path(
            &scene!(world, POOL, wall, character(-10.0), keys, at(0.0, "move = [1, 0]")).run_with(2.0, &["--camera"]),
        );
        // It flies its 4.6 m arm in 0.3 s, and the diver and the arm's end each add up to 3.5 m/s.
        between(longest_step(path.iter().copied()) * rate, 10.0, 4.6 / 0.3 + 2.0 * 3.5);
        assert!(path.iter().all(|place| place.x > -0.15 || !(-2.0..=-1.0).contains(&place.z)));
        near(path[path.len() - 1].z, -0.8, 0.01);
    }
}

#[test]
fn the_eye_comes_to_rest_against_a_pontoon_and_a_steep_bank() {
    let pontoon = block("pontoon", [-30.0, -0.3, 2.0], [30.0, 1.0, 3.0]);
    let bank = "[solids.bank]\nposition = [0, 0, 3]\nsize = [40, 8, 2]\nrotation = [30, 0, 0]".to_owned();
    for solid in [pontoon, bank] {
        for (rate, world, collider) in variants() {
            let trace = scene!(world, POOL, solid, character(FLOAT_LINE), collider, forward()).run(4.0);
            let eyes = trace.character().into_iter().skip(3 * rate as usize).map(|body| body.vector("eye"));
            between(longest_step(eyes), 0.0, 0.01);
        }
    }
}

#[test]
fn a_diver_on_a_bed_at_just_its_own_depth_does_not_flicker() {
    for (_, world, collider) in variants() {
        let play = at(0.0, "move = [0, 1]; look = [0, -30]");
        let trace = scene!(world, POOL, floor(-1.2), character(-1.1), collider, play).run(3.0);
        assert!(trace.character().iter().all(|body| body["diving"] == false));
    }
}

#[test]
fn a_swim_up_a_steep_beach_takes_as_long_at_every_tick_rate() {
    for (rate, world, collider) in variants() {
        let ashore = at(0.0, "move = [0, 1]; look = [180, 0]");
        let trace = scene!(world, POOL, beach(30.0), starting([0.0, FLOAT_LINE, 6.0]), collider, ashore).run(3.0);
        // It swims 3.6 m from rest in 1.2 s, and then slides 0.9 m up the bed at three quarters of 3.5 m/s.
        // A lying body also stands up, which moves its centre 0.3 m back down the slope.
        let slide = if collider.contains("body") { 0.9 + 0.3 } else { 0.9 };
        near(trace.events("state")[0].number("tick") / rate, 1.2 + slide / (0.75 * 3.5), 0.05);
    }
}

#[test]
fn the_camera_starts_afresh_after_a_respawn() {
    let play = at(0.0, "crouch = true") + &at(2.0, "crouch = false; respawn = true");
    let trace = scene!(POOL, "[camera]\nwater_line = 'avoid'", character(FLOAT_LINE), "swim.tread_water = true", play)
        .run_with(2.1, &["--camera"]);
    near(camera_path(&trace)[121], camera_path(&trace)[0], 1e-6);
}

#[test]
fn looking_up_from_the_surface_never_turns_the_view_over() {
    let sweep: String = (0..=90).map(|pitch| at(f64::from(pitch) / 60.0, &format!("look = [0, {pitch}]"))).collect();
    let trace = scene!(POOL, "[camera]\nwater_line = 'avoid'", character(FLOAT_LINE), "swim.tread_water = true", sweep)
        .run_with(2.0, &["--camera"]);
    let pitch = |line: &Value| line["camera"]["look"][1].as_f64().unwrap();
    near(pitch(trace.last()), 90.0 - 60.0 / 4.0, 1e-9);
    between(most(trace.0.windows(2).map(|lines| pitch(&lines[0]) - pitch(&lines[1]))), -1.0, 0.1);
}

#[test]
fn the_quake_presets_swim_as_their_games_do() {
    // These positions came from running the games' own water movement at 60 Hz.
    let games = [("quake", [-10.112, -8.245, 12.431]), ("quake3", [-6.471, -7.383, 8.738])];
    let play = forward()
        + &at(2.0, "look = [90, 0]")
        + &at(4.0, "look = [-90, -30]")
        + &at(6.0, "move = [0, 0]")
        + &at(8.0, "move = [1, 0]; look = [0, 0]");
    for (preset, travel) in games {
        let trace = scene!(POOL, character(-20.0), play).run_with(10.0, &["--preset", preset]);
        near(trace.end().position() + DVec3::Y * 20.0, travel, 0.002);
    }
}
