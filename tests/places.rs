//! The character in real levels: edges, steps, boats, wedges and moving water, at every tick rate.

use serde_json::Value;
use swimlab::DVec3;

use crate::fixture::*;
use crate::gltf_fixture::triangles;
use crate::scene;

const RATES: [f64; 3] = [30.0, 60.0, 240.0];

fn rate(rate: f64) -> String {
    format!("world.tick_rate = {rate}")
}

/// A box, from its least and greatest coordinate on each axis.
/// The character's place in the axes of the prop `p`.
fn on_deck(line: &Value) -> DVec3 {
    let deck = &line["props"]["p"];
    (line["character"].position() - deck.position()).rotate_y(-deck.vector("rotation").y.to_radians()).with_y(0.0)
}

/// A mesh solid of strips 20 m wide, between these heights and places along Z.
fn with_strip(scene: Scene, profile: &[[f64; 2]]) -> Scene {
    let strip = |pair: &[[f64; 2]]| {
        let corner = |x: f64, end: usize| [x, pair[end][0], pair[end][1]];
        [corner(-10.0, 0), corner(-10.0, 1), corner(10.0, 1), corner(-10.0, 0), corner(10.0, 1), corner(10.0, 0)]
    };
    scene.beside("strip.glb", triangles(profile.windows(2).flat_map(strip)));
    scene
}

const STRIP: &str = "[solids.strip]\nshape = 'mesh'\nfile = 'strip.glb'";

#[test]
fn walking_off_an_edge_falls_from_rest() {
    let drum = "[solids.drum]\nshape = 'cylinder'\nposition = [0, -1, -5]\nsize = [10, 2, 10]";
    for hertz in RATES {
        for ground in [&block("deck", [-5.0, -1.0, -5.0], [5.0, 0.0, 0.0]), drum, STRIP] {
            for input in ["move = [0, 0.05]", "move = [0, 1]", "move = [0, 1]; sprint = true"] {
                let scene = scene!(rate(hertz), ground, starting([0.0, 0.0, -0.5]), at(0.0, input));
                let trace = with_strip(scene, &[[0.0, -5.0], [0.0, 0.0], [-9.0, 0.0]]).run(4.0);
                for body in trace.character() {
                    between(-body.velocity().y, -1e-6, (2.0 * G * -body.position().y.min(0.0)).sqrt() + 1e-3);
                }
                assert_eq!(trace.events("state").len(), 1, "{hertz} Hz, {ground}, {input}");
            }
        }
    }
}

#[test]
fn a_swimmer_climbs_any_steps_that_a_walker_can() {
    for hertz in RATES {
        for (rise, tread) in [(0.2, 0.3), (0.3, 0.3), (0.3, 0.12), (0.1, 1.0)] {
            let top = |step: usize| -2.1 + rise * step as f64;
            let count = (2.4 / rise) as usize + 1;
            let step = |n: usize| block(&format!("s{n}"), [-5.0, -9.0, tread * n as f64], [5.0, top(n), 99.0]);
            let profile = (0..count).flat_map(|n| [n, n + 1].map(|end| [top(n), tread * end as f64]));
            let profile: Vec<_> = profile.chain([[top(count - 1), 99.0]]).collect();
            for stairs in [(0..count).map(step).collect(), STRIP.to_owned()] {
                let scene = scene!(rate(hertz), POOL, stairs, starting([0.0, FLOAT_LINE, -1.0]), forward());
                // Wading is the slowest that it goes, and it starts from rest.
                let trace = with_strip(scene, &profile).run(0.6 + (1.0 + tread * count as f64) / 2.5);
                near(trace.end().position().y, top(count - 1), 1e-6);
                assert_eq!(trace.swim_changes().len(), 1);
            }
        }
    }
}

#[test]
fn a_mantle_needs_a_clear_path_and_gets_round_a_lip() {
    let climb = |over: String| {
        scene!(POOL, deck(1.0), over, character(FLOAT_LINE), "swim.mantle_height = 1.2", forward()).run(3.0)
    };
    near(most(heights(&climb(block("jetty", [-9.0, 0.6, -9.0], [9.0, 0.62, 2.0])).character())), FLOAT_LINE, 0.04);
    near(climb(block("lip", [-9.0, 0.9, 1.92], [9.0, 1.0, 3.0])).end().position().y, 1.0, 1e-6);
}

#[test]
fn a_mantle_ends_on_the_same_spot_of_a_drifting_raft() {
    let landing = |hertz: f64, flow: f64| {
        let raft = format!("[props.p]\nsize = [4, 0.8, 4]\nvelocity = [{flow}, 0, 0]");
        let swimmer = format!("velocity = [{flow}, 0, 0]\nswim = {{ mantle_height = 1, mantle_time = 1 }}");
        let (water, start) = (format!("{POOL}flow = [{flow}, 0]"), starting([0.0, FLOAT_LINE, -2.5]));
        let trace = scene!(rate(hertz), water, raft, start, swimmer, forward(), at(1.0, "move = [0, 0]")).run(3.0);
        assert_eq!(trace.end()["state"], "walk");
        on_deck(trace.last())
    };
    RATES.into_iter().for_each(|hertz| near(landing(hertz, 3.0), [0.0, 0.0, -1.7], 0.03));
}

#[test]
fn nothing_done_on_board_drives_a_boat() {
    let boat = "[props.p]\nposition = [0, 0.2, 0]\ndensity = 0.3\nparts = [{ size = [4, 1, 8] }, { position = [0, 2, 0], size = [3, 3, 1], density = 0.02 }]";
    let cargo = "[props.cargo]\nposition = [0, 1.2, -1.1]\ndensity = 0.02";
    let hops: String = (4..40).map(|n| at(f64::from(n) / 2.0, &format!("jump = {}", n % 2 == 0))).collect();
    for more in ["", cargo, &hops] {
        let trace = scene!(POOL, boat, starting([0.0, 0.8, -2.5]), at(2.0, "move = [0, 1]"), more).run(20.0);
        near(trace.last()["props"]["p"].position().z, 0.0, 0.3);
    }
}

#[test]
fn a_rider_keeps_its_place_and_heading_on_a_spinning_deck_even_in_a_jump() {
    let deck = "[props.p]\nshape = 'cylinder'\nsize = [20, 2, 20]\nangular_velocity = [0, 60, 0]\ndrag = 0";
    for hertz in RATES {
        for body_facing in ["states", "view"] {
            let facing = format!("body_facing = '{body_facing}'");
            let trace =
                scene!(rate(hertz), POOL, deck, starting([0.0, 1.0, 4.0]), facing, at(3.0, "jump = true")).run(8.0);
            let heading = |line: &Value| line["character"].number("facing") - line["props"]["p"].vector("rotation").y;
            let settled = &trace.0[hertz as usize];
            near(on_deck(trace.last()), on_deck(settled), 0.02);
            near((heading(trace.last()) - heading(settled) + 180.0).rem_euclid(360.0), 180.0, 0.1);
        }
    }
}

#[test]
fn a_jump_is_steered_alike_on_a_moving_deck() {
    let landing = |hertz: f64, flow: f64| {
        let velocity = format!("velocity = [0, 0, {flow}]");
        let barge = format!("{POOL}flow = [0, {flow}]\n[props.p]\nsize = [8, 1, 16]\n{velocity}");
        let hop = [at(2.0, "jump = true"), at(2.1, "move = [0, 1]"), at(2.8, "move = [0, 0]")].concat();
        on_deck(scene!(rate(hertz), barge, character(0.5), velocity, hop).run(5.0).last())
    };
    RATES.into_iter().for_each(|hertz| near(landing(hertz, 12.0), landing(hertz, 0.0), 0.02));
}

#[test]
fn a_barge_stops_at_a_swimmer_against_the_quay_and_so_does_the_crate_that_it_pushes() {
    let between_them = "[props.q]\nposition = [0, 0, -1.3]\nsize = [3, 2, 1]";
    for hertz in RATES {
        for (speed, cargo, stop) in [(2.0, "", -8.6), (12.0, "", -8.6), (2.0, between_them, -9.6)] {
            let barge = format!("[props.p]\nsize = [8, 3, 16]\nposition = [0, 0, -11]\nvelocity = [0, 0, {speed}]");
            let quay = block("quay", [-20.0, -9.0, 0.0], [20.0, 3.0, 9.0]);
            let swimmer = starting([0.0, FLOAT_LINE, -0.31]) + "\nswim.tread_water = true";
            let trace = scene!(rate(hertz), POOL, quay, barge, cargo, swimmer).run(4.0);
            near(
                most(trace.prop("p").iter().map(|barge| barge.position().z)),
                stop,
                if cargo.is_empty() { 0.1 } else { 0.25 },
            );
            between(most(trace.character().iter().map(|body| body.speed())), 0.0, speed);
            near(trace.end().position().z, -0.3, 0.02);
        }
    }
}

#[test]
fn a_sinking_slab_rests_on_a_diver_who_can_swim_out_from_under_it() {
    for hertz in RATES {
        let slab = "[props.p]\nsize = [4, 0.3, 4]\nposition = [0, -2, 0]\ndensity = 7.85";
        let trace = scene!(rate(hertz), POOL, floor(-8.0), slab, character(-6.0), at(3.0, "move = [0, 1]")).run(8.0);
        near(trace.prop("p")[3 * hertz as usize].position().y, -8.0 + HEIGHT + 0.15, 0.02);
        between(most(trace.character().iter().map(|body| body.speed())), 0.0, 6.0);
        between(trace.end().position().z, 10.0, 20.0);
    }
}

#[test]
fn clefts_and_pits_are_ground() {
    let face = |(index, heading): (usize, f64)| {
        let center = DVec3::NEG_X.rotate_y(heading.to_radians());
        format!("[solids.f{index}]\nposition = {center}\nsize = [1, 8, 40]\nrotation = [0, {heading}, 25]\n")
    };
    let faces = |headings: &[f64]| headings.iter().copied().enumerate().map(face).collect::<String>();
    for hertz in RATES {
        for cleft in [faces(&[0.0, 180.0]), STRIP.to_owned() + "\nrotation = [0, 90, 0]"] {
            let scene = scene!(rate(hertz), cleft, starting([0.2, 2.0, 0.0]), at(2.0, "move = [0, 1]"));
            let trace = with_strip(scene, &[[4.0, -2.0], [-1.0, 0.0], [4.0, 0.5]]).run(3.5);
            assert_eq!(trace.events("state").len(), 1);
            near(trace.end().velocity(), [0.0, 0.0, 5.0], 1e-3);
        }
        let trace = scene!(rate(hertz), faces(&[0.0, 120.0, 240.0]), character(2.0), at(2.0, "jump = true")).run(3.0);
        let rest = trace.character()[2 * hertz as usize];
        assert_eq!(rest["state"], "walk");
        near(most(heights(&trace.character()[2 * hertz as usize..])) - rest.position().y, 4.5 * 4.5 / (2.0 * G), 0.01);
    }
}

#[test]
fn a_swimmer_slides_along_the_crease_of_a_wedge() {
    let wall = |id: &str, side: f64| {
        format!(
            "[solids.{id}]\nposition = [{side}, -30, 0]\nsize = [0.2, 50, 20]\nrotation = [0, {}, 0]\n",
            -8.0 * side
        )
    };
    let trace =
        scene!(POOL, wall("a", 1.0), wall("b", -1.0), character(-45.0), at(0.0, "move = [0, 1]; look = [0, 30]"));
    let velocity = trace.run(4.0).end().velocity();
    near(velocity.with_y(0.0), [0.0; 3], 1e-6);
    between(velocity.y, 3.5 * 0.5, 3.5);
}

#[test]
fn streams_push_in_every_state() {
    let jet = |strength: f64| {
        format!(
            "[volumes.jet]\nplace_from_center = true\nwidth = 400\nlength = 400\ndepth = 400\nstream_strength = {strength}"
        )
    };
    let dry = "swim.enabled = false";
    near(
        scene!(jet(50_000.0), floor(0.0), character(0.0), dry).run(1.0).end().velocity(),
        [0.0, 0.0, 50.0 - 40.0],
        1e-6,
    );
    near(scene!(jet(39_000.0), floor(0.0), character(0.0), dry).run(1.0).end().position(), [0.0; 3], 1e-6);
    near(scene!(jet(5000.0), character(0.0), dry).run(1.0).end().velocity(), [0.0, -G, 5.0], 1e-6);
    let lifted = scene!(jet(10_810.0), "rotation = [-90, 0, 0]", floor(0.0), character(0.0), dry).run(1.0);
    near(lifted.end().velocity(), [0.0, 1.0, 0.0], 1e-6);
    for (strength, state) in [(30_000.0, "climb"), (50_000.0, "fall")] {
        let ladder = "[ladders.l]\nposition = [0.4, 0, 0]\nsize = [0.2, 20, 1]";
        let scene = scene!(jet(strength), ladder, character(0.0), dry, at(0.0, "move = [0, 1]; look = [90, 0]"));
        assert_eq!(scene.run(1.0).end()["state"], state);
    }
}

#[test]
fn a_torrent_drags_a_wader_by_current_scale() {
    for scale in [0.0, 1.5] {
        let trace =
            scene!(POOL, "flow = [4, 0]", floor(-0.9), character(-0.9), format!("walk.current_scale = {scale}"));
        near(trace.run(1.0).end().velocity(), [scale * 0.5 * 4.0, 0.0, 0.0], 1e-6);
    }
}

#[test]
fn a_waterfall_is_fallen_down_and_not_swum_up() {
    let point = |(y, z): (f64, f64)| format!("{{ position = [0, {y}, {z}], width = 6, depth = 6, speed = 1 }}");
    let course = [(12.0, -30.0), (12.0, -6.0), (12.0, 0.0), (0.0, 4.0), (0.0, 10.0), (0.0, 60.0)].map(point).join(", ");
    let river = format!("[water.r]\nkind = 'river'\npoints = [{course}]\n{}", floor(-6.0));
    let over_the_lip = (3.5 + 1.0) / 60_f64.to_radians().cos();
    for hertz in RATES {
        let down = scene!(rate(hertz), river, starting([0.0, 12.0 + FLOAT_LINE, -8.0]), forward()).run(6.0);
        between(
            most(down.character().iter().map(|body| body.speed())),
            13.0,
            (2.0 * G * 12.0 + over_the_lip.powi(2)).sqrt() + 0.3,
        );
        let up =
            scene!(rate(hertz), river, starting([0.0, FLOAT_LINE, 11.0]), at(0.0, "move = [0, 1]; look = [180, 60]"));
        between(most(heights(&up.run(10.0).character())), FLOAT_LINE, 0.0);
    }
}

#[test]
fn a_ladder_goes_down_under_water_only_if_asked() {
    for (under_water, state) in [(true, "climb"), (false, "swim")] {
        let ladder = "[ladders.l]\nposition = [0, -10, 0.4]\nsize = [1, 30, 0.2]";
        let climber = format!("{}climb.under_water = {under_water}", character(-6.0));
        let trace = scene!(POOL, ladder, climber, forward(), at(1.0, "move = [0, -1]")).run(3.0);
        assert_eq!(trace.end()["state"], state);
        assert_eq!((trace.end().velocity().y + 2.5).abs() < 1e-9, under_water);
    }
}

#[test]
fn a_character_of_any_size_plays_alike_in_a_world_of_its_size() {
    let play = |size: f64| {
        let lengths = |table: &str, lengths: &[(&str, f64)]| {
            lengths
                .iter()
                .fold(format!("[{table}]\n"), |text, (key, length)| text + &format!("{key} = {}\n", length * size))
        };
        let scaled = |id: &str, low: [f64; 3], high: [f64; 3]| block(id, low.map(|x| x * size), high.map(|x| x * size));
        let step = |n: i32| {
            scaled(&format!("s{n}"), [-9.0, -9.0, 6.0 + 0.3 * f64::from(n)], [9.0, 0.2 * f64::from(n) - 2.0, 14.0])
        };
        let trace = scene!(
            lengths("world", &[("gravity", G)]),
            "[water.w]\nkind = 'ocean'\ndepth = 900",
            (0..15).map(step).collect::<String>(),
            scaled("ledge", [-9.0, -9.0, 22.0], [9.0, 1.0, 99.0]),
            lengths("character", &[("height", 1.8), ("radius", 0.3), ("step_height", 0.3)]),
            format!("position = [0, {}, 0]", -1.87 * size),
            lengths(
                "character.swim",
                &[("max_speed", 3.5), ("sink_speed", 0.0), ("water_jump_speed", 3.0), ("mantle_height", 1.1)]
            ),
            lengths("character.walk", &[("max_speed", 5.0), ("acceleration", 40.0)]),
            lengths("character.fall", &[("air_acceleration", 14.0)]),
            at(0.0, "jump = true; move = [0, 1]"),
        )
        .run(10.0);
        assert_eq!(trace.events("water_jump").len(), 1);
        trace.character().iter().map(|body| body.position() / size).collect::<Vec<_>>()
    };
    let usual = play(1.0);
    near(usual.last().unwrap().y, 1.0, 1e-6);
    // These round alike, where others would decide ties at the edges of steps differently.
    for size in [0.125, 8.0] {
        play(size).into_iter().zip(&usual).for_each(|(feet, usual)| near(feet, *usual, 0.05));
    }
}

#[test]
fn a_crate_slides_over_the_seams_of_a_floor() {
    let tile = |z: i32| block(&format!("t{}", z + 4), [-9.0, -4.0, z.into()], [9.0, -3.0, f64::from(z + 1)]);
    let profile: Vec<_> = (-4..60).map(|z| [-3.0, z.into()]).collect();
    let upside_down: Vec<_> = profile.iter().rev().copied().collect();
    for (ground, profile) in
        [(STRIP, &profile), (STRIP, &upside_down), (&(-4..60).map(tile).collect::<String>(), &profile)]
    {
        let scene = scene!(POOL, "flow = [0, 3]", ground, "[props.p]\nposition = [0.3, -2.5, 0]\ndensity = 1.3");
        let trace = with_strip(scene, profile).run(10.0);
        between(spread(heights(&trace.prop("p"))), 0.0, 0.01);
        between(trace.last()["props"]["p"].position().z, 5.0, 30.0);
    }
}

/// A floor of this many squares a side, 3 m under water, with bumps of this height.
fn fine_floor(squares: u32, side: f64, bump: f64) -> Vec<u8> {
    let corner = |x: u32, z: u32| {
        let [x, z] = [x, z].map(|index| (f64::from(index) / f64::from(squares) - 0.5) * side);
        [x, bump * (3.0 * x).sin() * (4.0 * z).sin() - 3.0, z]
    };
    let square = |index: u32| {
        let (x, z) = (index % squares, index / squares);
        [corner(x, z), corner(x, z + 1), corner(x + 1, z + 1), corner(x, z), corner(x + 1, z + 1), corner(x + 1, z)]
    };
    triangles((0..squares * squares).flat_map(square))
}

#[test]
fn props_slide_and_roll_over_a_mesh_as_they_do_over_a_box() {
    for shape in ["box", "sphere", "cylinder"] {
        let prop = format!("[props.p]\nshape = '{shape}'\nposition = [0.3, -2.5, -7]\ndensity = 1.3");
        let on = |ground: &str| {
            let scene = scene!(POOL, "flow = [0.5, 3]", ground, prop);
            scene.beside("strip.glb", fine_floor(50, 20.0, 0.0));
            scene.run(4.0)
        };
        let (mesh, slab) = (on(STRIP), on(&block("slab", [-10.0, -4.0, -10.0], [10.0, -3.0, 10.0])));
        between(spread(heights(&mesh.prop("p"))), 0.0, spread(heights(&slab.prop("p"))) + 0.01);
        near(mesh.last()["props"]["p"].position().z, slab.last()["props"]["p"].position().z, 0.4);
    }
}

#[test]
fn props_that_tumble_onto_tiny_triangles_stay_on_them() {
    let prop = |n: usize| {
        let shape = ["box", "sphere", "cylinder", "capsule"][n % 4];
        let position = [(n % 3) as f64 * 1.5 - 1.5, n as f64 * 0.3, (n / 3) as f64 * 1.2 - 1.8];
        let size = if shape == "sphere" { [0.4; 3] } else { [0.4, 0.6, 0.4] };
        format!(
            "props.p{n} = {{ shape = '{shape}', size = {size:?}, position = {position:?}, rotation = [{}, 0, {}] }}\n",
            n * 37 % 180,
            n * 53 % 180
        )
    };
    for (hertz, bump) in [(30.0, 0.0), (60.0, 0.1), (240.0, 0.1)] {
        let scene = scene!(rate(hertz), (0..12).map(prop).collect::<String>(), STRIP);
        scene.beside("strip.glb", fine_floor(160, 12.0, bump));
        let trace = scene.run(2.0);
        for n in 0..12 {
            // The centre of each is at least 0.2 m from its surface.
            let prop = trace.last()["props"][format!("p{n}")].position();
            assert!(prop.y > -2.83 - bump || prop.with_y(0.0).abs().max_element() > 6.0, "{hertz} Hz, p{n}: {prop}");
        }
    }
}

#[test]
fn dropped_cylinders_stay_on_the_ground() {
    let cylinder = |n: usize| {
        let size = [[1.0, 0.1, 1.0], [0.3, 3.0, 0.3], [0.1, 0.2, 0.1]][n % 3];
        let shape = format!("shape = 'cylinder', size = {size:?}");
        let shape =
            if n.is_multiple_of(2) { shape } else { format!("parts = [{{ {shape}, position = [0.1, 0, 0] }}]") };
        let position = [(n % 4) as f64 * 3.1 - 5.0, 8.0 + n as f64, (n / 4) as f64 * 4.3];
        format!(
            "props.p{n} = {{ {shape}, position = {position:?}, rotation = [{}, 0, {}] }}\n",
            n * 37 % 180,
            n * 53 % 180
        )
    };
    for hertz in [30.0, 60.0] {
        for ground in ["terrain.high = 0.01", STRIP] {
            let scene = scene!(rate(hertz), (0..48).map(cylinder).collect::<String>(), ground);
            let trace = with_strip(scene, &[[0.0, -50.0], [0.0, 99.0]]).run(4.5);
            for (id, prop) in trace.last()["props"].as_object().unwrap() {
                assert!(prop.position().y > -0.1 || prop.position().x.abs() > 10.0, "{id} at {hertz} Hz, {ground}");
            }
        }
    }
}

#[test]
fn a_marked_ocean_yields_to_any_body() {
    let ocean = "[water.a]\nkind = 'ocean'\nmarked_only = true\npriority = 40\n[volumes.m]\nposition = [200, 5, 0]\ndepth = 20\nwidth = 20\nocean = 'a'";
    let samples = scene!(POOL, ocean).probe([[199.0, -1.0, 0.0], [201.0, -1.0, 0.0]], &[]);
    assert_eq!([&samples[0]["source"], &samples[1]["source"]], ["body", "ocean_marker"]);
}

#[test]
fn a_swimmer_climbs_onto_a_stair_from_its_side() {
    let step = |index: i32| {
        let (x, top) = (0.35 * f64::from(index), 0.2 * f64::from(index) + 0.4);
        block(&format!("s{}", index + 9), [x - 0.1, -9.0, 2.0], [x + 0.25, top, 5.0])
    };
    let swimmer = character(FLOAT_LINE) + "swim.mantle_height = 0.9";
    let trace = scene!(POOL, (-8..6).map(step).collect::<String>(), swimmer, forward()).run(1.7);
    assert_eq!(trace.end()["state"], "walk");
    between(trace.end().position().y, 0.2, 0.65);
}

#[test]
fn walking_slowly_over_the_top_of_a_ladder_does_not_take_hold_of_it() {
    let ladder = "[ladders.l]\nposition = [0, -2, 1.9]\nsize = [0.8, 6.2, 0.3]";
    let trace = scene!(POOL, deck(1.1), ladder, starting([0.0, 1.1, 2.9]), at(0.0, "move = [0, -0.2]")).run(0.8);
    assert!(trace.character().iter().all(|body| body["state"] == "walk"));
    between(trace.end().position().z, 2.0, 2.2);
}
