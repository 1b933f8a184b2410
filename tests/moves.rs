//! Modern swims and their moves, against predicted values.

use std::f64::consts::TAU;

use serde_json::Value;
use swimlab::DVec3;

use crate::fixture::*;
use crate::scene;

const DEEP: f64 = -30.0;
const RATES: [f64; 3] = [30.0, 60.0, 240.0];

/// `keys` are of `[character]`, separated by semicolons. It does not sink unless they say so.
fn swimmer(y: f64, keys: &str) -> String {
    let sink = if keys.contains("sink_speed") { "" } else { "swim.sink_speed = 0\n" };
    format!("{}{sink}{}\n", character(y), keys.replace("; ", "\n"))
}

fn play(y: f64, keys: &str, timeline: &str, seconds: f64) -> Trace {
    scene!(POOL, swimmer(y, keys), timeline).run(seconds)
}

fn taps(button: &str, times: &[f64]) -> String {
    times
        .iter()
        .map(|time| at(*time, &format!("{button} = true")) + &at(time + 0.04, &format!("{button} = false")))
        .collect()
}

fn feel(keys: &str, flags: &[&str]) -> Done {
    scene!(swimmer(0.0, keys)).call("feel", &[&["--json"], flags].concat())
}

fn measure(keys: &str, name: &str) -> f64 {
    feel(keys, &[]).json_lines()[0].number(name)
}

#[test]
fn constant_thrust_and_turn_friction_follow_their_rule() {
    let keys = "velocity = [3, 0, 1]; swim.thrust = 'constant'; swim.turn_friction = 2; swim.limit_speed = false";
    let mut velocity = DVec3::new(3.0, 0.0, 1.0);
    for body in &play(DEEP, keys, &forward(), 1.0).character()[1..] {
        velocity *= 1.0 - 2.0 * DT;
        velocity -= (velocity - DVec3::Z * velocity.length()) * 2.0 * DT;
        velocity = (velocity + DVec3::Z * 4.0 * 3.5 * DT).clamp_length_max(velocity.length().max(3.5));
        near(body.velocity(), velocity, 1e-9);
    }
}

#[test]
fn braking_shortens_the_glide_and_quadratic_drag_follows_its_law() {
    near(measure("swim.braking = 4", "time_to_90"), measure("", "time_to_90"), 0.0);
    near(measure("swim.braking = 4", "glide_distance"), 3.5 * (1.0 - 6.0 * DT) / 6.0, 1e-4);
    let trace = play(DEEP, "velocity = [0, 0, 10]; swim.friction = 0; swim.quadratic_drag = 0.5", "", 2.0);
    near(trace.end().speed(), 10.0 / (1.0 + 0.5 * 10.0 * 2.0), 1e-9);
}

#[test]
fn an_idle_swimmer_waits_and_then_rises_or_sinks() {
    let trace = play(-6.0, "swim.rise_speed = 1; swim.idle_delay = 2", "", 12.0);
    near(trace.character()[120].position().y, -6.0, 0.0);
    near(trace.character()[121].velocity().y, 4.0 * DT, 1e-9);
    near(trace.end().position().y, FLOAT_LINE, 1e-9);
    let trace = play(FLOAT_LINE, "swim.sink_speed = 0.6; swim.idle_delay = 1", "", 4.0);
    near(trace.character()[60].position().y, FLOAT_LINE, 1e-9);
    near(trace.end().velocity().y, -0.6, 1e-6);
    near(measure("swim.rise_speed = 1.5; swim.idle_delay = 9", "sink_speed"), -1.5, 1e-5);
}

#[test]
fn the_bob_is_a_damped_spring_whatever_the_friction() {
    for (rate, friction) in [(60.0, 0.0), (60.0, 4.0), (240.0, 2.0)] {
        let keys = format!(
            "velocity = [0, -0.6, 0]; swim.bob_frequency = 0.5; swim.bob_damping = 0.2; swim.friction = {friction}"
        );
        let trace = scene!(format!("world.tick_rate = {rate}"), POOL, swimmer(FLOAT_LINE, &keys)).run(5.0);
        let (natural, damped) = (TAU * 0.5, TAU * 0.5 * (1.0 - 0.2_f64 * 0.2).sqrt());
        for (tick, height) in heights(&trace.character()).into_iter().enumerate() {
            let time = tick as f64 / rate;
            near(
                height - FLOAT_LINE,
                -0.6 / damped * (-0.2 * natural * time).exp() * (damped * time).sin(),
                0.3 / rate,
            );
        }
    }
}

#[test]
fn the_bob_brings_a_plunge_back_and_lets_a_diver_go() {
    near(play(5.0, "swim.bob_frequency = 1", "", 8.0).end().position().y, FLOAT_LINE, 1e-3);
    let dive = at(0.0, "crouch = true") + &at(0.4, "crouch = false");
    assert_eq!(play(FLOAT_LINE, "swim.bob_frequency = 1", &dive, 6.0).end()["diving"], true);
}

#[test]
fn a_steep_bank_does_not_throw_a_bobbing_swimmer_out() {
    let keys = "swim.bob_frequency = 0.9; dash.enabled = true; dash.speed = 6; dash.duration = 1";
    let swimmer = swimmer(FLOAT_LINE, keys).replace(", 0]", ", 3]");
    for (_, rate) in tick_rates() {
        for degrees in [60.0, 70.0, 80.0] {
            let dash = at(0.0, "move = [0, -1]; dash = true");
            let trace = scene!(rate, POOL, beach(degrees), swimmer, dash).run(2.0);
            // A slide turns the dash's speed, and adds nothing to it.
            between(most(trace.character().iter().map(|it| it.velocity().length())), 6.0, 6.0 * 1.02);
        }
    }
}

#[test]
fn a_wall_in_a_current_adds_nothing_to_a_dash() {
    let wall = block("wall", [0.3, -60.0, -9.0], [9.0, 9.0, 90.0]);
    let current = "[water.w]\nkind = 'ocean'\nflow = [1.5, 0]\nshore_fade = 0\n";
    for (_, rate) in tick_rates() {
        for depth in [DEEP, FLOAT_LINE] {
            let swimmer = swimmer(depth, "dash.enabled = true; dash.duration = 1");
            let trace = scene!(rate, current, wall, swimmer, at(0.5, "move = [0, 1]; dash = true")).run(2.0);
            near(most(trace.character().iter().map(|it| it.velocity().z)), 8.0, 0.01);
        }
    }
}

#[test]
fn a_breach_is_ballistic_from_the_float_line_at_any_tick_rate() {
    for rate in RATES {
        for (speed, scale, height) in [(7.0, 1.0, 49.0), (7.0, 1.5, 110.25), (4.9, 1.5, 0.0)] {
            let keys = format!("swim.max_speed = {speed}; swim.breach_speed = 5; swim.breach_scale = {scale}");
            let scene = scene!(format!("world.tick_rate = {rate}"), POOL, swimmer(-8.0, &keys), at(0.0, "jump = true"));
            let trace = scene.run(2.6);
            near(most(heights(&trace.character())), FLOAT_LINE + height / (2.0 * G), 2e-3);
            assert_eq!(trace.events("breach").len(), usize::from(height > 0.0));
        }
    }
    near(measure("swim.max_speed = 7; swim.breach_speed = 5", "breach_height"), FLOAT_LINE + 49.0 / (2.0 * G), 1e-5);
}

#[test]
fn riding_steep_waves_is_no_breach() {
    let water = sea("{ wavelength = 9, amplitude = 0.6 }");
    let trace = scene!(
        water,
        swimmer(-0.9, "swim.breach_speed = 0.5; swim.max_speed = 9"),
        at(0.0, "move = [0, 1]; look = [180, 0]")
    );
    assert_eq!(trace.run(10.0).events("breach").len(), 0);
}

#[test]
fn by_button_only_crouch_dives_and_a_duck_dive_goes_head_first() {
    let down = at(0.0, "move = [0, 1]; look = [0, -70]") + &at(1.0, "move = [0, 0]");
    near(
        play(FLOAT_LINE, "swim.dive_by = 'button'; swim.sink_speed = 1", &down, 3.0).end().position().y,
        FLOAT_LINE,
        1e-9,
    );
    let trace = play(FLOAT_LINE, "swim.dive_speed = 3; swim.tread_water = true", &taps("crouch", &[1.0, 3.0]), 4.0);
    near(trace.character()[61].velocity().y, -3.0, 1e-9);
    between(trace.character()[75].number("pitch"), -90.0, -70.0);
    between(-trace.character()[181].velocity().y, 0.0, 0.4);
}

#[test]
fn the_body_pitches_at_its_rate_and_only_body_steering_follows_it() {
    for (steering, angle) in [("body", 45.0_f64), ("view", 80.0)] {
        let keys = format!("swim.steering = '{steering}'; swim.pitch_rate = 30; swim.pitch_limit = 45");
        let trace = play(-5.0, &keys, &at(0.0, "move = [0, 1]; look = [0, -80]"), 10.0);
        near(trace.character()[60].number("pitch"), -30.0, 1e-9);
        near(trace.end().velocity(), DVec3::Z.rotate_x(angle.to_radians()) * 3.5, 1e-4);
    }
}

#[test]
fn a_turn_builds_banks_and_ends_on_its_heading_without_overshoot() {
    for rate in RATES {
        let keys = "swim.turn_rate = 90; swim.turn_acceleration = 180; swim.bank = 30";
        let turn = forward() + &at(1.0, "look = [170, 0]");
        let trace = scene!(format!("world.tick_rate = {rate}"), POOL, swimmer(DEEP, keys), turn).run(3.5);
        let at_time = |time: f64| trace.character()[(time * rate) as usize];
        near(at_time(1.5).number("facing"), 22.5 * (1.0 + 2.0 / rate), 1e-6);
        near(at_time(2.0).number("bank"), -30.0, 1e-6);
        near(most(trace.character().iter().map(|body| body.number("facing"))), 170.0, 1e-6);
        near(trace.end().number("bank"), 0.0, 1e-6);
    }
}

#[test]
fn a_diver_fits_a_low_tunnel_and_stands_again_at_the_surface() {
    let roof = "[solids.roof]\nposition = [0, -2.05, 5]\nsize = [18, 14.1, 6]";
    let through = at(0.0, "move = [0, 1]; look = [0, -15]") + &at(4.0, "look = [0, 60]");
    let end = |height: f64| {
        scene!(POOL, floor(-10.0), roof, swimmer(-10.0, &format!("swim.swim_height = {height}")), through)
            .run(9.0)
            .end()
            .clone()
    };
    between(end(0.55).position().z, 0.0, 2.0);
    between(end(0.45).position().z, 8.0, 40.0);
    near(end(0.45).number("eye_to_surface"), FLOAT_LINE + 0.93 * HEIGHT, 1e-6);
}

#[test]
fn the_surface_has_its_own_values() {
    let keys = "swim.surface = { max_speed = 1.5, steering = 'level' }";
    near(measure(keys, "surface_speed"), 1.5, 1e-6);
    near(measure(keys, "top_speed"), 3.5, 1e-6);
    near(
        play(FLOAT_LINE, keys, &at(0.0, "move = [0, 1]; look = [0, -60]"), 3.0).end().velocity(),
        [0.0, 0.0, 1.5],
        1e-6,
    );
}

fn dash_speeds(trace: &Trace) -> Vec<f64> {
    trace.events("dash").iter().map(|event| (event.number("speed") * 1e6).round() / 1e6).collect()
}

#[test]
fn a_dash_holds_its_speed_through_the_water_cools_down_and_chains() {
    let trace =
        scene!(POOL, "flow = [1, 0]", swimmer(DEEP, "dash.enabled = true"), taps("dash", &[0.5, 1.0, 1.5])).run(3.0);
    assert_eq!(dash_speeds(&trace), [8.0, 8.0]);
    trace.character()[31..=48].iter().for_each(|body| near(body.velocity(), [1.0, 0.0, 8.0], 1e-9));
    near(trace.character()[49].velocity().z, 8.0 * (1.0 - 2.0 * DT), 1e-9);
    near(measure("dash.enabled = true", "dash_distance"), 8.0 * 0.3 + 8.0 * (1.0 - 2.0 * DT) / 2.0, 1e-4);

    let keys = "dash = { enabled = true, chain_window = 0.2, chain_limit = 2 }";
    assert_eq!(
        dash_speeds(&play(DEEP, keys, &taps("dash", &[0.0, 1.1, 2.3, 3.3, 4.55]), 5.0)),
        [8.0, 9.6, 11.2, 11.2, 8.0]
    );
}

#[test]
fn a_dash_needs_its_cost_and_water() {
    let keys = "dash = { enabled = true, cost = 0.4, cooldown = 0.5 }; stamina.enabled = true";
    let trace = play(DEEP, keys, &taps("dash", &[0.0, 0.5, 1.0, 2.5]), 2.6);
    assert_eq!(
        trace.events("dash").iter().map(|event| event["tick"].as_u64().unwrap()).collect::<Vec<_>>(),
        [1, 31, 151]
    );
    assert_eq!(dash_speeds(&scene!(floor(0.0), swimmer(0.0, keys), taps("dash", &[0.5])).run(1.0)), [0.0; 0]);
}

#[test]
fn stamina_ends_a_sprint_until_it_is_pressed_afresh() {
    let input = at(0.0, "move = [0, 1]; sprint = true") + &at(8.0, "sprint = false") + &at(8.5, "sprint = true");
    let trace = play(DEEP, "stamina = { enabled = true, seconds = 3 }", &input, 10.0);
    for (tick, stamina) in [(90, 0.5), (180, 0.0), (240, 0.0), (360, 0.5), (510, 1.0), (600, 0.5)] {
        near(trace.character()[tick].number("stamina"), stamina, 1e-9);
    }
    for (tick, speed) in [(180, 5.25), (480, 3.5), (600, 5.25)] {
        near(trace.character()[tick].speed(), speed, 1e-6);
    }
}

#[test]
fn breath_ends_as_it_is_told_to() {
    let dive = |when_empty: &str| {
        let keys = format!("breath = {{ enabled = true, seconds = 2, when_empty = '{when_empty}' }}");
        let trace = play(-8.0, &keys, &at(0.0, "move = [0, 1]; look = [0, -10]"), 3.9);
        near(trace.character()[60].number("breath"), 0.5, 1e-9);
        assert_eq!(trace.events("out_of_breath").iter().map(|event| &event["tick"]).collect::<Vec<_>>(), [120]);
        trace
    };
    near(dive("respawn").character()[120].position(), [0.0, -8.0, 0.0], 0.0);
    near(dive("rise").end().velocity(), [0.0, 3.5 / 2_f64.sqrt(), 3.5 / 2_f64.sqrt()], 0.08);
    near(dive("nothing").end().number("breath"), 0.0, 0.0);
    near(
        measure("breath = { enabled = true, seconds = 10 }", "breath_range"),
        35.0 - 3.5 * (1.0 - 2_f64.ln()) / 2.0 + 1.75 * DT,
        0.01,
    );
}

#[test]
fn a_forced_rise_can_be_steered_out_from_under_a_roof() {
    let roof = "[solids.roof]\nposition = [0, -5.6, 0]\nsize = [8, 1, 8]";
    let keys = "breath = { enabled = true, seconds = 1, when_empty = 'rise' }";
    let trace = scene!(POOL, roof, swimmer(-8.0, keys), at(2.0, "move = [0, 1]"), at(5.0, "move = [0, 0]")).run(7.0);
    near(trace.character()[120].position(), [0.0, -6.1 - HEIGHT, 0.0], 0.01);
    assert!(most(heights(&trace.character())) > FLOAT_LINE - 0.03);
}

#[test]
fn a_pocket_of_air_gives_breath() {
    let pocket = "[exclusions.pocket]\nposition = [0, -9, 0]\nsize = [6, 2, 6]";
    let keys = "breath = { enabled = true, seconds = 1, when_empty = 'rise' }";
    let end = scene!(POOL, pocket, swimmer(-16.0, keys)).run(7.0).end().clone();
    near(end.position().y, -10.0 + FLOAT_LINE, 0.03);
    near(end.number("breath"), 1.0, 0.0);
}

#[test]
fn a_moment_goes_on_in_the_middle_of_any_move() {
    let input =
        [at(0.0, "move = [0, 1]; look = [70, -50]; sprint = true"), taps("crouch", &[0.1]), taps("dash", &[0.5])]
            .concat();
    let released = |time: f64| at(time, "move = [0, 0]; sprint = false");
    for preset in ["dolphin", "survival_diver", "timed_stroke", "stamina_swimmer"] {
        let flags = ["--camera", "--preset", preset];
        let scene = scene!(POOL, character(FLOAT_LINE), input, released(0.6));
        let moment = scene.folder.path().join("moment.toml");
        scene.run_with(0.6, &[&flags[..], &["--save", moment.to_str().unwrap()]].concat());
        let (whole, resumed) =
            (scene.run_with(3.6, &flags), Scene::from_text(scene.read("moment.toml")).run_with(3.0, &["--camera"]));
        assert_eq!([whole.end(), &whole.last()["camera"]], [resumed.end(), &resumed.last()["camera"]], "{preset}");
    }
}

#[test]
fn what_is_off_is_null() {
    let measures = feel("", &[]).json_lines().remove(0);
    let end = play(DEEP, "", "", 0.1).end().clone();
    let values = [
        &measures["dash_distance"],
        &measures["breach_height"],
        &measures["breath_range"],
        &end["breath"],
        &end["stamina"],
    ];
    assert_eq!(values, [&Value::Null; 5]);
    feel("", &["--solve", "dash_distance=5", "--vary", "character.dash.speed"])
        .assert_failed(&["dash_distance", "off"]);
}

fn solving(pairs: &[(&str, &str)]) -> Done {
    let flags: Vec<String> = pairs
        .iter()
        .flat_map(|(target, key)| [format!("--solve={target}"), format!("--vary=character.{key}")])
        .collect();
    feel("dash.enabled = true", &flags.iter().map(String::as_str).collect::<Vec<_>>())
}

#[test]
fn several_targets_are_met_together() {
    let pairs = [
        ("glide_distance=3", "swim.friction"),
        ("top_speed=5", "swim.max_speed"),
        ("dash_distance=12", "dash.speed"),
        ("surface_speed=2", "swim.surface.max_speed"),
    ];
    let solved = solving(&pairs).json_lines()[0]["solved"].clone();
    let predicted = [1.0 / (3.0 / 5.0 + DT), 5.0, 12.0 / (0.3 + 3.0 / 5.0), 2.0];
    pairs
        .iter()
        .zip(predicted)
        .for_each(|((_, key), value)| near(solved.number(&format!("character.{key}")), value, 0.01));
}

#[test]
fn the_targets_that_cannot_be_met_are_named() {
    solving(&[("glide_distance=3", "swim.friction"), ("top_speed=5", "swim.friction")])
        .assert_failed(&["top_speed cannot be 5: the nearest is 3.5 m/s"]);
    solving(&[("glide_distance=3", "swim.friction"), ("stop_time=1", "swim.friction")])
        .assert_failed(&["stop_time cannot be 1 together with glide_distance = 3"]);
}

#[test]
fn combinations_that_cannot_work_are_warned_of() {
    for (keys, words) in [
        ("swim.swim_depth = 1; swim.leave_depth = 0.97", "never surface"),
        ("swim.float_depth = 0.95; breath.enabled = true", "cannot breathe"),
        ("swim.sink_speed = 0.6; swim.braking = 6", "from 0.6 to 0.30 m/s"),
        ("swim.friction = 0; swim.quadratic_drag = 3.5", "only 2.00 of its 3.5"),
        ("swim.surface.friction = 8", "only 1.75 of its 3.5"),
        ("swim.breach_speed = 6", "never breaches"),
        ("swim.swim_height = 0.2", "0.60 m high"),
        ("swim.steering = 'body'; swim.pitch_limit = 0", "neither dive"),
        ("dash = { enabled = true, cost = 0.5 }", "costs nothing"),
    ] {
        scene!(swimmer(0.0, keys)).assert_warned(words);
    }
    scene!(swimmer(0.0, "dash.cost = 2")).assert_refused(&["character.dash.cost", "from 0 to 1"]);
}

#[test]
fn exports_scale_what_is_per_metre() {
    let scene = scene!(swimmer(0.0, "swim.quadratic_drag = 0.5; dash.enabled = true"), "[camera]\noffset = [0.5, 0]");
    let exported = scene.call("export", &["--units", "centimetres"]).out;
    let tuning: Value = serde_json::from_str(&exported).unwrap();
    assert_eq!([&tuning["character"]["swim"]["quadratic_drag"], &tuning["camera"]["offset"][0]], [0.005, 50.0]);
    let file = scene.beside("tuning.json", exported);
    let again = scene!(character(0.0)).call("export", &["--preset", file.to_str().unwrap()]);
    assert_eq!(again.out, scene.call("export", &[]).out);
}

#[test]
fn the_reef_can_be_swum_from_end_to_end() {
    let course = [
        at(0.0, "move = [0, 1]; look = [0, 0]"),
        at(1.8, "look = [0, -35]"),
        at(2.9, "look = [0, 0]"),
        at(3.5, "look = [0, 55]; dash = true"),
        at(5.2, "look = [0, -40]; dash = false"),
    ];
    let trace = Scene::from_text(include_str!("../assets/scenes/reef.toml").to_owned() + &course.concat()).run(6.0);
    let over_the_boom = trace.character().into_iter().find(|body| body.position().z > 16.0).unwrap();
    assert_eq!(trace.events("breach").len(), 1);
    between(over_the_boom.position().y, 0.6, 3.0);

    let start = ["--set", "character.position=[0, -6.2, 25]", "--set", "character.look=[0, 0]"];
    let course = at(0.0, "move = [0, 1]") + &at(3.9, "move = [0, 0]") + &at(6.0, "move = [0, 0.5]; look = [0, 89]");
    let end = Scene::from_text(include_str!("../assets/scenes/reef.toml").to_owned() + &course)
        .run_with(12.0, &start)
        .end()
        .clone();
    near(end.position().y, -3.8 + FLOAT_LINE, 0.01);
    between(end.position().z, 41.0, 47.0);
    near(end.number("breath"), 1.0, 0.0);
}
