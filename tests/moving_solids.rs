//! Moving solids: their paths, what they carry and push, and where they wait.

use swimlab::DVec3;

use crate::fixture::*;
use crate::scene;

/// A platform whose top is at height 0, with this motion.
fn platform(motion: &str) -> String {
    format!("[solids.m]\nposition = [0, -0.5, 0]\nsize = [8, 1, 8]\nmotion = {{ {motion} }}")
}

#[test]
fn it_visits_its_points_and_waits_at_each_at_any_tick_rate() {
    let legs = "path = [[3, -0.5, 0], [3, -0.5, 4]], speed = 2, wait = 0.5";
    // The legs take 1.5 s, 2 s and, straight home, 2.5 s.
    let predictions = [("once", [3.0, 4.0]), ("back_and_forth", [3.0, 1.0]), ("loop", [1.2, 1.6])];
    for (rate, world) in tick_rates() {
        for (repeat, [x, z]) in predictions {
            let trace = scene!(world, platform(&format!("{legs}, repeat = '{repeat}'"))).run(6.0);
            near(trace.solid("m")[(1.8 * rate) as usize].position(), DVec3::new(3.0, -0.5, 0.0), 1e-9);
            near(trace.last()["solids"]["m"].position(), DVec3::new(x, -0.5, z), 1e-9);
        }
    }
}

#[test]
fn a_path_of_no_length_stays_where_it_is() {
    let trace = scene!(platform("path = [[0, -0.5, 0], [0, -0.5, 0]], repeat = 'loop'")).run(1.0);
    near(trace.last()["solids"]["m"].position(), DVec3::Y * -0.5, 0.0);
}

#[test]
fn a_rider_stays_on_its_feet_and_its_spot_through_sharp_reversals() {
    for (_, world) in tick_rates() {
        for end in ["[0, 3, 0]", "[4, -0.5, 0]", "[2, -4, 2]"] {
            let trace =
                scene!(world, platform(&format!("path = [{end}], speed = 5")), starting([1.0, 0.0, 1.0])).run(4.0);
            assert!(trace.events("state").is_empty(), "{world} to {end}: {:?}", trace.events("state"));
            for (rider, solid) in trace.character().iter().zip(trace.solid("m")) {
                near(rider.position() - solid.position(), DVec3::new(1.0, 0.5, 1.0), 0.01);
            }
        }
    }
}

#[test]
fn a_rider_walks_and_jumps_on_a_lift_as_on_the_ground() {
    for (rate, world) in tick_rates() {
        for y in [40, -40] {
            let lift = platform(&format!("path = [[0, {y}, 0]], speed = 2"));
            let play = at(0.0, "move = [0, 0.2]") + &at(1.0, "jump = true");
            let trace = scene!(world, lift, character(0.0), play).run(2.5);
            let over =
                trace.character().into_iter().zip(trace.solid("m")).map(|(a, b)| a.position().y - b.position().y - 0.5);
            near(most(over), 4.5 * 4.5 / (2.0 * G), 0.08);
            near(trace.character()[rate as usize].position().z, 1.0, 0.03);
            assert_eq!(trace.end()["state"], "walk");
        }
    }
}

#[test]
fn a_rider_feels_no_jolt_from_a_change_of_speed() {
    let faster = at(1.0, "set = { 'solids.m.motion.speed' = 6 }; over = 1");
    let trace = scene!(platform("path = [[90, -0.5, 0]], speed = 3"), character(0.0), faster).run(3.0);
    near(trace.end().position().x, trace.last()["solids"]["m"].position().x, 1e-6);
}

#[test]
fn a_spinning_solid_turns_its_rider_and_its_cargo() {
    for (_, world) in tick_rates() {
        let cargo = "[props.p]\nposition = [-2, 0.5, 0]";
        let trace = scene!(world, platform("spin = [0, 30, 0]"), cargo, starting([3.0, 0.0, 0.0])).run(3.0);
        near(trace.last()["solids"]["m"].vector("rotation"), DVec3::Y * 90.0, 1e-6);
        near(trace.end().position(), DVec3::NEG_Z * 3.0, 0.01);
        near(trace.end().number("facing"), 90.0, 0.01);
        near(trace.last()["props"]["p"].position(), DVec3::new(0.0, 0.5, 2.0), 0.25);
    }
}

#[test]
fn a_crate_that_has_gone_to_sleep_rides_a_solid_that_a_step_moves() {
    for (_, world) in tick_rates() {
        let slab = block("m", [-4.0, -1.0, -4.0], [4.0, 0.0, 4.0]);
        let step = at(2.0, "set = { 'solids.m.position' = [2, 2.5, 0] }; over = 3");
        let trace = scene!(world, slab, "[props.p]\nposition = [2, 0.5, 2]", character(0.0), step).run(6.0);
        near(trace.last()["solids"]["m"].position(), DVec3::new(2.0, 2.5, 0.0), 1e-9);
        near(trace.end().position(), DVec3::new(2.0, 3.0, 0.0), 0.02);
        // The sudden stop tosses the crate up at 1 m/s, and it flies on meanwhile.
        near(trace.last()["props"]["p"].position(), DVec3::new(4.0 + 2.0 / 3.0 * 2.0 / G, 3.5, 2.0), 0.06);
    }
}

#[test]
fn it_waits_under_a_roof_and_over_a_floor_until_the_character_has_gone() {
    let lift = platform("path = [[0, 9, 0]], speed = 3, repeat = 'once'")
        + "\n"
        + &block("roof", [-2.0, 3.0, -2.0], [2.0, 4.0, 2.0]);
    let press = floor(0.0)
        + "[solids.m]\nposition = [0, 4.5, 0]\nsize = [4, 1, 4]\nmotion = { path = [[0, 0.5, 0]], speed = 3, repeat = 'once' }";
    for (rate, world) in tick_rates() {
        for (level, held_at, ends_at) in [(&lift, 3.0 - HEIGHT - 0.5, 9.0), (&press, HEIGHT + 0.5, 0.5)] {
            let leaves = at(3.0, "set = { 'character.position' = [30, 0, 0] }");
            let trace = scene!(world, level, character(0.0), leaves).run(7.0);
            let before = (3.0 * rate) as usize;
            near(trace.solid("m")[before].position().y, held_at, 0.02);
            near(trace.character()[before].position().with_y(0.0), DVec3::ZERO, 0.01);
            near(spread(heights(&trace.solid("m")[before / 2..before])), 0.0, 0.01);
            near(trace.last()["solids"]["m"].position().y, ends_at, 1e-9);
        }
    }
}

#[test]
fn it_waits_under_a_pitched_roof_too() {
    let side = |pitch: i32| {
        format!("[solids.s{pitch}]\nposition = [0, 4, 0]\nsize = [6, 0.2, 8]\nrotation = [0, 0, {pitch}]\n")
    };
    let lift = platform("path = [[0, 9, 0]], speed = 1, repeat = 'once'");
    // The centre of the head, 0.3 m below its top, stops 0.4 m from the middle of each side.
    let head = 4.0 - 0.4 / 60_f64.to_radians().cos();
    for (_, world) in tick_rates() {
        let trace = scene!(world, side(60), side(120), lift, starting([0.2, 0.0, 0.0])).run(3.0);
        near(trace.end().position(), DVec3::Y * (head + 0.3 - HEIGHT), 0.02);
        near(trace.last()["solids"]["m"].position().y, trace.end().position().y - 0.5, 0.02);
    }
}

#[test]
fn a_solid_that_grows_lifts_its_rider_and_waits_under_a_roof() {
    let pillar = block("m", [-4.0, -1.0, -4.0], [4.0, 0.0, 4.0]);
    let roof = block("roof", [-2.0, 4.0, -2.0], [2.0, 5.0, 2.0]);
    let play = at(0.0, "set = { 'solids.m.size' = [8, 9, 8] }; over = 2")
        + &at(3.0, "set = { 'character.position' = [30, 0, 0] }");
    for (rate, world) in tick_rates() {
        let trace = scene!(world, pillar, roof, character(0.0), play).run(3.0);
        let rider = trace.character()[rate as usize];
        assert_eq!(rider["state"], "walk");
        near(rider.position(), DVec3::Y * 2.0, 0.01);
        near(rider.vector("velocity"), DVec3::Y * 2.0, 1e-6);
        near(trace.character()[(2.9 * rate) as usize].position(), DVec3::Y * (4.0 - HEIGHT), 0.02);
    }
}

#[test]
fn a_solid_that_grows_pushes_a_prop_up_to_a_wall_and_no_further() {
    let wall = block("wall", [-9.0, -20.0, 3.0], [9.0, -1.0, 3.2]);
    let slab = "[solids.m]\nposition = [0, -10, 0]\nsize = [9, 9, 1]";
    let prop = "[props.p]\nposition = [0, -10, 1.5]\ndensity = 1";
    let grows = at(0.0, "set = { 'solids.m.size' = [9, 9, 9] }; over = 4");
    for (rate, world) in tick_rates() {
        let trace = scene!(world, POOL, wall, slab, prop, grows).run(8.0);
        near(trace.prop("p")[rate as usize].position().z, 2.0, 0.05);
        near(trace.last()["props"]["p"].position().z, 2.5, 0.06);
    }
}

#[test]
fn a_squeezed_character_can_walk_out() {
    let press = floor(0.0)
        + "[solids.m]\nposition = [0, 4.5, 0]\nsize = [4, 1, 4]\nmotion = { path = [[0, 0.5, 0]], speed = 3, repeat = 'once' }";
    for (_, world) in tick_rates() {
        let trace = scene!(world, press, character(0.0), at(2.0, "move = [0, 1]")).run(5.0);
        between(trace.end().position().z, 10.0, 15.1);
        between(most(trace.character().iter().map(|body| body.speed())), 4.9, 5.5);
    }
}

#[test]
fn it_backs_off_from_a_character_who_struggles_against_it_and_then_comes_on_again() {
    let wall = block("wall", [-9.0, -20.0, 6.0], [9.0, -1.0, 6.2]);
    let piston = "[solids.m]\nposition = [0, -10, -3]\nsize = [9, 9, 1]\n";
    let by_motion = format!("{piston}motion = {{ path = [[0, -10, 3], [0, -10, 9]], speed = 3, repeat = 'once' }}");
    let by_step = format!("{piston}{}", at(0.0, "set = { 'solids.m.position' = [0, -10, 9] }; over = 4"));
    for (rate, world) in tick_rates() {
        for piston in [&by_motion, &by_step] {
            let swimmer = starting([0.0, -10.9, 5.7]) + "\nswim.sink_speed = 0";
            let trace = scene!(world, POOL, wall, swimmer, piston, at(6.0, "move = [0, 1]")).run(13.0);
            let place_at = |time: f64| trace.solid("m")[(time * rate) as usize].position().z;
            near(place_at(7.9), 4.9, 0.02);
            near(place_at(10.1), -0.6, 0.3);
            near(place_at(12.9), 4.9, 0.02);
        }
    }
}

#[test]
fn a_piston_pushes_a_prop_at_its_own_pace_and_waits_when_that_is_jammed() {
    let wall = block("wall", [-9.0, -20.0, 6.0], [9.0, -1.0, 6.2]);
    let piston = "[solids.m]\nposition = [0, -10, -3]\nsize = [9, 9, 1]\nmotion = { path = [[0, -10, 9]], speed = 3, repeat = 'once' }";
    for (rate, world) in tick_rates() {
        for shape in ["box", "sphere", "cylinder"] {
            let prop = format!("[props.p]\nposition = [0, -10, 0]\ndensity = 1\nshape = '{shape}'");
            let trace = scene!(world, POOL, wall, piston, prop).run(6.0);
            near(trace.solid("m")[(2.0 * rate) as usize].position().z, 3.0, 1e-6);
            near(trace.last()["solids"]["m"].position().z, 4.5, 0.12);
            near(trace.last()["props"]["p"].position().z, 5.5, 0.06);
            between(most(trace.prop("p").iter().map(|prop| prop.speed())), 2.9, 4.0);
        }
    }
}

#[test]
fn a_piston_does_not_push_a_swimmer_into_a_moving_solid_that_has_stopped() {
    let door = "[solids.door]\nposition = [0, -10, 7]\nsize = [9, 9, 1]\nmotion = { path = [[0, -10, 6.5]], speed = 3, repeat = 'once' }";
    for (_, world) in tick_rates() {
        for speed in [2.3, 3.0, 4.1, 5.0] {
            let piston = format!(
                "[solids.m]\nposition = [0, -10, 2]\nsize = [9, 9, 1]\nmotion = {{ path = [[0, -10, 9]], speed = {speed}, repeat = 'once' }}"
            );
            let trace = scene!(world, POOL, door, piston, starting([0.0, -10.9, 4.0]), "swim.sink_speed = 0").run(3.0);
            near(most(trace.character().iter().map(|body| body.position().z)), 5.7, 0.01);
            near(trace.last()["solids"]["m"].position().z, 4.9, 0.02);
        }
    }
}

#[test]
fn a_piston_waits_for_a_crate_that_presses_on_a_swimmer() {
    let wall = block("wall", [-9.0, -20.0, 6.0], [9.0, -1.0, 6.2]);
    let piston = "[solids.m]\nposition = [0, -10, -3]\nsize = [9, 9, 1]\nmotion = { path = [[0, -10, 9]], speed = 2, repeat = 'once' }";
    let prop = "[props.p]\nposition = [0, -10, 0]\nsize = [3, 3, 1]\ndensity = 1";
    for (_, world) in tick_rates() {
        let trace =
            scene!(world, POOL, wall, piston, prop, starting([0.0, -10.9, 4.0]), "swim.sink_speed = 0").run(6.0);
        near(trace.end().position().z, 5.7, 0.03);
        near(trace.last()["solids"]["m"].position().z, 6.0 - 0.6 - 1.0 - 0.5, 0.12);
    }
}

#[test]
fn a_swimmer_mantles_onto_a_ferry_and_goes_with_it() {
    let ferry = "[solids.m]\nposition = [0, 0, 6]\nsize = [40, 1, 6]\nmotion = { path = [[40, 0, 6]], speed = 1 }";
    let play = forward() + &at(1.9, "move = [0, 0]");
    for (_, world) in tick_rates() {
        let trace = scene!(world, POOL, ferry, character(FLOAT_LINE), "swim.mantle_height = 1", play).run(4.0);
        near(trace.end().position().y, 0.5, 1e-3);
        near(trace.end().velocity(), DVec3::X, 1e-3);
    }
}

#[test]
fn a_step_starts_a_waiting_solid_and_a_moment_goes_on_with_its_trip() {
    let parked = platform("path = [[9, -0.5, 0]], speed = 0, spin = [0, 100, 0]");
    let scene = scene!(parked, starting([1.0, 0.0, 0.0]), at(1.0, "set = { 'solids.m.motion.speed' = 2 }"));
    let whole = scene.run(7.0);
    near(whole.last()["solids"]["m"].position().x, 6.0, 1e-9);
    let resumed = scene.resumed(3.0, 4.0);
    near(resumed["solids"]["m"].vector("rotation"), whole.last()["solids"]["m"].vector("rotation"), 1e-6);
    near(resumed["character"].position(), whole.end().position(), 1e-6);
}

#[test]
fn a_prop_that_lands_on_a_sloping_face_does_not_hold_it_up() {
    for shape in ["rock", "coral", "sphere", "cylinder"] {
        let solid = format!("[solids.m]\nshape = '{shape}'\nposition = [0, -5, 0]\nsize = [10, 10, 10]");
        let motion = "motion = { path = [[20, 0, 0]], speed = 2 }";
        for (_, world) in tick_rates() {
            let end = |props: &str| scene!(world, solid, motion, props).run(2.0).last()["solids"]["m"].position();
            near(end("[props.p]\nposition = [2, 2, 0]\nsize = [0.4, 0.4, 0.4]"), end(""), 0.01);
        }
    }
}
