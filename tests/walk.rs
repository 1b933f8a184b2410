//! Walking, wading, falling, steps, slopes, ladders and props underfoot.

use crate::fixture::*;
use crate::scene;

/// A ladder against the face of [`deck`], up to its top.
fn ladder(top: f64) -> String {
    format!("[ladders.l]\nposition = [0, {}, 1.9]\nsize = [1, 6, 0.2]\n", top - 3.0)
}

#[test]
fn walks_sprints_and_crouches_at_their_speeds() {
    for (input, speed) in [("", 5.0), ("sprint = true", 7.5), ("crouch = true", 2.5), ("move = [1, 1]", 5.0)] {
        let trace = scene!(floor(0.0), character(0.0), forward(), at(0.0, input)).run(1.0);
        near(trace.end().speed(), speed, 1e-9);
        assert!(trace.events("state").is_empty());
    }
}

#[test]
fn wading_slows_it_and_crouching_there_is_not_swimming() {
    // Half-way to Swim Depth, half of the slowing applies.
    near(scene!(POOL, floor(-0.54), character(-0.54), forward()).run(1.0).end().speed(), 3.75, 1e-6);
    let trace = scene!(POOL, floor(-0.9), character(-0.9), at(0.0, "move = [0, 1]; crouch = true")).run(2.0);
    assert_eq!(trace.end()["state"], "walk");
    near(trace.end().number("immersion"), 0.5, 1e-6);
}

#[test]
fn a_jump_rises_the_same_at_any_tick_rate() {
    for rate in [30, 240] {
        let trace =
            scene!(format!("world.tick_rate = {rate}"), floor(0.0), character(0.0), at(0.0, "jump = true")).run(2.0);
        near(most(heights(&trace.character())), 4.5 * 4.5 / (2.0 * G), 2e-3);
        assert_eq!(trace.events("state").len(), 2, "holding Jump does not hop");
    }
}

#[test]
fn air_control_adds_no_speed_past_walking() {
    near(scene!(character(0.0), forward()).run(2.0).end().velocity(), [0.0, -2.0 * G, 5.0], 1e-9);
    near(scene!(character(0.0), "velocity = [0, 0, 9]", forward()).run(2.0).end().velocity().z, 9.0, 1e-9);
}

#[test]
fn climbs_steps_up_to_step_height() {
    for (step_height, top, climbs) in [(0.3, 0.3, true), (0.3, 0.35, false), (0.6, 0.55, true), (0.1, 0.2, false)] {
        let trace =
            scene!(floor(0.0), deck(top), character(0.0), format!("step_height = {step_height}"), forward()).run(1.5);
        near(trace.end().position().y, if climbs { top } else { 0.0 }, 1e-6);
        assert!(trace.events("state").is_empty(), "it left the ground at a {top} m step");
    }
}

#[test]
fn keeps_to_stairs_and_slopes_going_down() {
    let stairs: String = (0..8)
        .map(|n| {
            format!(
                "[solids.s{n}]\nposition = [0, {}, {}]\nsize = [9, 1, 0.6]\n",
                -0.5 - 0.25 * n as f64,
                0.6 * n as f64
            )
        })
        .collect();
    for ground in [stairs + &floor(-2.0), beach(40.0)] {
        let trace = scene!(ground, character(0.1), at(0.5, "move = [0, 1]")).run(2.5);
        assert!(trace.character()[20..].iter().all(|c| c["state"] == "walk"));
        between(trace.end().position().z, 9.0, 10.0);
    }
}

#[test]
fn stands_on_a_walkable_slope_and_slides_down_a_steep_one() {
    near(scene!(beach(45.0), character(0.2)).run(2.0).end().position().z, 0.0, 1e-9);
    let trace = scene!(beach(60.0), character(0.31)).run(1.0);
    near(trace.end().speed(), G * 60_f64.to_radians().sin(), 0.1);
}

#[test]
fn a_jump_downhill_lands_where_its_arc_meets_the_slope() {
    for (rate, slope) in [(30, 10.0_f64), (30, 40.0), (60, 20.0), (60, 40.0), (240, 40.0)] {
        let play = at(0.3, "move = [0, 1]") + &at(1.0, "jump = true");
        let trace = scene!(format!("world.tick_rate = {rate}"), beach(slope), character(0.1), play).run(4.0);
        let falling = trace.character()[rate..].iter().filter(|c| c["state"] == "fall").count();
        let flight = 2.0 * (4.5 + 5.0 * slope.to_radians().tan()) / G;
        near(falling as f64 / rate as f64, flight, 1.5 / rate as f64);
    }
}

#[test]
fn a_glide_down_a_bed_does_not_bounce() {
    for rate in [30, 240] {
        let start = "[character]\nposition = [0, -7, 20]\nvelocity = [0, -3, 3]";
        let trace = scene!(format!("world.tick_rate = {rate}"), POOL, beach(20.0), start).run(1.0);
        for character in &trace.character()[rate / 2..] {
            near(character.velocity().y, -character.velocity().z * 20_f64.to_radians().tan(), 1e-6);
        }
    }
}

#[test]
fn steering_into_a_steep_slope_only_halves_the_slide() {
    for (rate, slope) in [(30, 52.0_f64), (240, 52.0), (60, 35.0)] {
        let (rate, limit) = (format!("world.tick_rate = {rate}"), "walk.max_slope = 30");
        let start = character(0.3 / slope.to_radians().cos() - 0.3);
        let trace = scene!(rate, beach(-slope), start, limit, forward()).run(1.0);
        near(trace.end().speed(), G * slope.to_radians().sin() / 2.0, 0.05);
        assert!(trace.end().position().y < -0.5);
    }
}

#[test]
fn steering_up_a_steep_gully_only_halves_the_slide() {
    let slope = 53_f64.to_radians();
    for (_, rate) in tick_rates() {
        let start = character(0.3 * 2_f64.sqrt() / slope.cos() - 0.3);
        let trace = scene!(rate, gully(53.0), start, forward()).run(1.0);
        near(trace.end().speed(), G * slope.sin() / 2.0, 0.05);
        assert!(trace.end().position().y < -1.0);
    }
}

#[test]
fn steering_into_a_steep_slope_that_sinks_only_halves_the_slide() {
    let slope = 52_f64.to_radians();
    for (hertz, rate) in tick_rates() {
        let sinking = beach(-52.0) + "motion = { path = [[0, -100, 0]], speed = 2 }\n";
        let trace = scene!(rate, sinking, character(0.2), forward()).run(2.0);
        let gain = trace.end().velocity() - trace.character()[hertz as usize].velocity();
        near(gain.length(), G * slope.sin() / 2.0, 0.05);
    }
}

#[test]
fn walks_up_a_gully_at_full_speed() {
    for (_, rate) in tick_rates() {
        let trace = scene!(rate, gully(30.0), character(0.2), forward()).run(2.0);
        near(trace.end().velocity(), [0.0, 5.0 * 30_f64.to_radians().tan(), 5.0], 1e-6);
        between(trace.end().position().z, 9.4, 10.0);

        // The sides take away only the part of the walk that goes across the gully.
        let askew = scene!(rate, gully(30.0), character(0.2), at(0.0, "move = [0, 1]; look = [10, 0]")).run(2.0);
        near(askew.end().velocity().z, 5.0 * 10_f64.to_radians().cos(), 0.01);
        near(askew.end().velocity().x, 0.0, 1e-6);
    }
}

#[test]
fn swims_ashore_up_a_gully_at_every_tick_rate() {
    for collider in ["upright", "body"] {
        let swimmer = format!("{}\nswim.collider = '{collider}'", starting([0.0, FLOAT_LINE, -8.0]));
        let ashore = tick_rates().map(|(hertz, rate)| {
            let trace = scene!(rate, POOL, gully(25.0), swimmer, at(0.0, "move = [0, 1]; look = [3, 0]")).run(4.0);
            trace.character().iter().position(|it| it["state"] == "walk").unwrap() as f64 / hertz
        });
        // It has about 5.5 m to swim, at up to 3.5 m/s.
        ashore.into_iter().for_each(|seconds| between(seconds, 1.5, 2.3));
        between(spread(ashore), 0.0, 0.2);
    }
}

#[test]
fn a_bump_does_not_launch_a_jump() {
    let (height, jump) = (0.25, 4.5 * 4.5 / (2.0 * G));
    let bump = format!(
        "[solids.bump]\nposition = [0, 0, 5]\nsize = [9, {0}, {0}]\nrotation = [45, 0, 0]",
        height * 2_f64.sqrt()
    );
    for (_, rate) in tick_rates() {
        for tick in 36..50 {
            let play = at(0.0, "move = [0, 1]; sprint = true") + &at(f64::from(tick) / 60.0, "jump = true");
            let trace = scene!(rate, floor(0.0), bump, character(0.0), play).run(2.0);
            between(most(heights(&trace.character())), height - 0.01, jump + height + 0.05);
        }
    }
}

#[test]
fn a_rock_does_not_end_a_jump_that_starts_at_its_foot() {
    let rock = "[solids.rock]\nshape = 'sphere'\nposition = [0, -0.1, 5]\nsize = [0.7, 0.7, 0.7]";
    let jump = 4.5 * 4.5 / (2.0 * G);
    for (_, rate) in tick_rates() {
        for tick in 36..46 {
            let play = at(0.0, "move = [0, 1]; sprint = true") + &at(f64::from(tick) / 60.0, "jump = true");
            let trace = scene!(rate, floor(0.0), rock, character(0.0), play).run(2.0);
            between(most(heights(&trace.character())), jump - 0.02, jump + 0.3);
        }
    }
}

#[test]
fn a_jump_up_stairs_does_not_stop_the_run() {
    let step = |index: i32| {
        let count = f64::from(index);
        block(&format!("s{index}"), [-5.0, 0.0, 5.0 + 0.28 * count], [5.0, 0.18 * (count + 1.0), 20.0])
    };
    let stairs: String = (0..40).map(step).collect();
    for (_, rate) in tick_rates() {
        for time in [0.6, 0.7, 0.8, 0.9] {
            let play = at(0.0, "move = [0, 1]; sprint = true") + &at(time, "jump = true");
            let trace = scene!(rate, floor(0.0), stairs, character(0.0), play).run(1.8);
            // The run alone covers 12.8 m. One knock against a step costs up to a metre and a half.
            between(trace.end().position().z, 11.3, 13.0);
        }
    }
}

#[test]
fn a_jump_leaves_a_slope_that_it_runs_up_faster_than_it_jumps() {
    for (hertz, rate) in tick_rates() {
        let trace = scene!(rate, beach(-43.0), character(0.2), forward(), at(1.0, "jump = true")).run(2.0);
        let falling = trace.character()[hertz as usize..].iter().filter(|c| c["state"] == "fall").count();
        // It leaves the slope at half of Jump Speed, and has landed once it is within 2 cm again.
        near(falling as f64 / hertz, 4.5 / G - 0.02 / 2.25, 1.5 / hertz);
    }
}

#[test]
fn slides_along_walls_and_ceilings() {
    let trace = scene!(floor(0.0), deck(5.0), character(0.0), at(0.0, "move = [0, 1]; look = [45, 0]")).run(2.0);
    near(trace.end().position().z, 1.7, 1e-6);
    between(trace.end().velocity().x, 0.5_f64.sqrt() * 5.0 - 1e-6, 5.0);

    let roof = "[solids.roof]\nposition = [0, -4.5, 0]\nsize = [99, 1, 99]";
    let trace = scene!(POOL, roof, character(-7.0), at(0.0, "move = [0, 1]; look = [0, 30]")).run(4.0);
    near(trace.end().position().y, -5.0 - HEIGHT, 1e-6);
    between(trace.end().velocity().z, 3.0, 3.5);
}

#[test]
fn no_speed_passes_through_a_thin_wall() {
    let wall = "[solids.wall]\nposition = [0, -10, 20]\nsize = [99, 99, 0.01]";
    near(
        scene!(POOL, wall, character(-10.0), "swim.max_speed = 900", forward()).run(1.0).end().position().z,
        19.695,
        1e-6,
    );
}

#[test]
fn crouches_under_a_low_roof_and_stays_low_there() {
    let roof = "[solids.roof]\nposition = [0, 1.8, 52]\nsize = [9, 1, 100]";
    near(scene!(floor(0.0), roof, character(0.0), forward()).run(2.0).end().position().z, 1.7, 1e-6);
    let trace =
        scene!(floor(0.0), roof, character(0.0), at(0.0, "move = [0, 1]; crouch = true"), at(2.0, "crouch = false"))
            .run(3.0);
    near(trace.end().velocity(), [0.0, 0.0, 2.5], 1e-9);
}

#[test]
fn a_ladder_gets_out_of_a_pool_unless_swim_outranks_it() {
    let pool = |keys: &str| scene!(POOL, deck(2.0), ladder(2.0), character(FLOAT_LINE), keys, forward()).run(3.5);
    let trace = pool("");
    let climbing: Vec<_> = trace.character().into_iter().filter(|c| c["state"] == "climb").collect();
    near(climbing[30].velocity(), [0.0, 2.5, 0.0], 1e-9);
    assert_eq!(trace.end()["state"], "walk");
    near(trace.end().position().y, 2.0, 1e-6);
    assert!(pool("swim.priority = 41").character().iter().all(|c| c["state"] == "swim"));
}

#[test]
fn holds_a_ladder_until_it_lets_go() {
    let trace = scene!(
        floor(0.0),
        deck(5.0),
        ladder(5.0),
        character(0.0),
        forward(),
        at(1.5, "move = [0, 0]"),
        at(2.5, "jump = true")
    )
    .run(5.0);
    let c = trace.character();
    assert_eq!((&c[150]["state"], c[150].position()), (&"climb".into(), c[90].position()));
    assert_eq!([&c[151]["state"], &trace.end()["state"]], ["fall", "walk"]);
}

#[test]
fn rides_a_drifting_raft_and_pushes_a_crate() {
    let raft = "[props.p]\nsize = [3, 0.4, 3]\ndensity = 0.3\nposition = [0, 0.08, 0]";
    let trace = scene!(POOL, "flow = [0, 1]", raft, character(0.3)).run(20.0);
    let carried = trace.last()["props"]["p"].position();
    assert!(carried.z > 8.0 && trace.end()["state"] == "walk");
    near(trace.end().position().z, carried.z, 0.05);

    let trace = scene!(
        floor(0.0),
        "[props.p]\ndensity = 0.02\nposition = [0, 0.5, 2]",
        character(0.0),
        at(0.0, "move = [0, 0.3]")
    )
    .run(4.0);
    near(trace.last()["props"]["p"].position().z - trace.end().position().z, 0.8, 0.1);
    between(trace.end().position().z, 5.0, 6.0);
}

#[test]
fn a_character_that_falls_out_of_the_world_respawns() {
    let trace = scene!(floor(0.0), character(-5.0)).run(15.0);
    assert_eq!(trace.events("respawn")[0]["tick"], ((2.0 * 1000.0 / G).sqrt() / DT).ceil());
}

#[test]
fn a_crouch_lasts_through_a_drop() {
    let step = block("step", [-2.0, 0.0, -2.0], [2.0, 1.0, 1.0]);
    let trace = scene!(floor(0.0), step, character(1.0), at(0.0, "move = [0, 1]\ncrouch = true")).run(2.0);
    assert!(trace.character().iter().any(|body| body["state"] == "fall"));
    for body in &trace.character()[20..] {
        near(body["collider"].vector("head").y - body.position().y, 0.6 * HEIGHT - 0.3, 1e-9);
    }
}
