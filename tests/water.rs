//! Bodies of water, overlap, waves and the clock.

use std::f64::consts::{PI, TAU};

use serde_json::Value;
use swimlab::{DVec2, DVec3, Mode, Simulation};

use crate::fixture::*;
use crate::scene;

/// Wavelength, amplitude, direction and phase. Their total steepness is 0.76.
const STEEP: [[f64; 4]; 3] = [[40.0, 1.5, 20.0, 0.0], [17.0, 0.7, 75.0, 40.0], [7.0, 0.3, -40.0, 200.0]];

fn steep_sea() -> String {
    sea(&STEEP
        .map(|[l, a, d, p]| format!("{{ wavelength = {l}, amplitude = {a}, direction = {d}, phase = {p} }}"))
        .join(", "))
}

/// Where the water that rests at `rest` is at `time`.
fn gerstner(rest: DVec2, time: f64) -> DVec3 {
    STEEP.iter().fold(DVec3::new(rest.x, 0.0, rest.y), |moved, &[wavelength, amplitude, direction, phase]| {
        let (k, (x, z)) = (TAU / wavelength, direction.to_radians().sin_cos());
        let frequency = ((G * k).sqrt() * 3600.0 / TAU).round() * TAU / 3600.0;
        let (sin, cos) = (k * (x * rest.x + z * rest.y) - frequency * time + phase.to_radians()).sin_cos();
        moved + amplitude * DVec3::new(-x * sin, cos, -z * sin)
    })
}

fn square(id: &str, half: f64, keys: &str) -> String {
    format!(
        "water.{id} = {{ kind = 'custom', outline = [[-{half}, -{half}], [{half}, -{half}], [{half}, {half}], [-{half}, {half}]], {keys} }}"
    )
}

fn river(id: &str, points: &[[f64; 3]], keys: &str) -> String {
    let points: Vec<String> = points.iter().map(|point| format!("{{ position = {point:?} }}")).collect();
    format!("[water.{id}]\nkind = 'river'\nshore_fade = 0\npoints = [{}]\n{keys}", points.join(", "))
}

fn field<'a>(samples: &'a [Value], key: &str) -> Vec<&'a Value> {
    samples.iter().map(|sample| &sample[key]).collect()
}

fn largest_step(values: impl IntoIterator<Item = f64>) -> f64 {
    most(values.into_iter().collect::<Vec<_>>().windows(2).map(|pair| (pair[1] - pair[0]).abs()))
}

fn simulation(scene: &Scene) -> Simulation {
    Simulation::new(&swimlab::Scene::open(&scene.path).unwrap()).unwrap()
}

#[test]
fn steep_waves_are_inverted_here_and_at_100_km() {
    for (time, far) in [(0.0, 0.0), (1234.5, 0.0), (3599.9, 100_000.0)] {
        let moved: Vec<DVec3> = (0..900)
            .map(|n| gerstner(DVec2::new(far + (n % 30) as f64 * 1.37, (n / 30) as f64 * 1.91 - far), time))
            .collect();
        let samples = scene!(steep_sea())
            .probe(moved.iter().map(|point| [point.x, -5.0, point.z]), &["--time", &time.to_string()]);
        near(
            most(samples.iter().zip(&moved).map(|(sample, point)| (sample.number("height") - point.y).abs())),
            0.0,
            1e-4,
        );
    }
}

#[test]
fn the_normal_and_the_velocity_are_the_surfaces_own() {
    let (rest, e) = (DVec2::new(3.0, 4.0), 1e-5);
    let at = gerstner(rest, 0.0);
    let sample = &scene!(steep_sea()).probe([at.to_array()], &[])[0];
    let (along_x, along_z) = (gerstner(rest + DVec2::X * e, 0.0) - at, gerstner(rest + DVec2::Y * e, 0.0) - at);
    near(sample.vector("normal"), along_z.cross(along_x).normalize(), 1e-3);
    near(sample.velocity(), (gerstner(rest, e) - at) / e, 1e-3);
}

#[test]
fn wave_motion_dies_away_with_depth() {
    let samples = scene!(sea("{ wavelength = 20, amplitude = 0.1 }")).probe([[0.0, 0.1, 0.0], [0.0, -4.9, 0.0]], &[]);
    near(samples[1].speed() / samples[0].speed(), (-TAU / 20.0 * 5.0).exp(), 1e-9);
}

#[test]
fn modes_leave_out_what_they_say() {
    let scene = scene!(steep_sea(), "level = 2\nflow = [1, -2]");
    let sample = |flags: &[&str]| scene.probe([[3.0, -5.0, 4.0]], flags).remove(0);
    near(sample(&[]).vector("flow"), [1.0, 0.0, -2.0], 0.0);
    assert_eq!(sample(&["--mode", "still-water"])["height"], 2.0);
    assert_eq!(sample(&["--mode", "Height-Only"])["height"], sample(&[])["height"]);
    near(sample(&["--ignore-flow"]).velocity(), sample(&[]).velocity() - DVec3::new(1.0, 0.0, -2.0), 1e-12);
}

#[test]
fn the_clock_wraps_without_a_jump() {
    let trace =
        scene!("world.water_time = 3599", sea("{ wavelength = 20, amplitude = 0.5, steepness = 0 }"), character(-20.0))
            .run(2.0);
    near(trace.last().number("water_time"), 1.0, 1e-9);
    let depths: Vec<f64> = trace.character().iter().map(|c| c.number("fluid_height")).collect();
    between(largest_step(depths.windows(2).map(|pair| pair[1] - pair[0])), 0.0, 1.01 * 0.5 * G * TAU / 20.0 * DT * DT);
}

#[test]
fn the_clock_is_set_pinned_and_overridden_by_a_source() {
    let mut run = simulation(&scene!(steep_sea()));
    let after_a_second = |run: &mut Simulation| {
        (0..60).for_each(|_| run.step());
        run.water_time()
    };
    run.set("world.water_time", "100").unwrap();
    near(after_a_second(&mut run), 101.0, 1e-9);
    run.set("world.water_pinned", "true").unwrap();
    near(after_a_second(&mut run), 101.0, 1e-9);
    near(run.sample(DVec3::ZERO, Mode::Default).velocity, [0.0; 3], 0.0);
    run.set_time_source(|elapsed| 7200.0 + 2.0 * elapsed);
    run.set("world.water_time", "50").unwrap();
    near(after_a_second(&mut run), 6.0, 1e-9);
    run.clear_time_source();
    near(run.water_time(), 50.0, 1e-9);
}

#[test]
fn dragging_a_wavelength_far_out_never_jumps_the_surface() {
    let wave =
        |length: f64| scene!("world.water_time = 3000", sea(&format!("{{ wavelength = {length}, amplitude = 0.5 }}")));
    let (mut edited, mut target) = (simulation(&wave(20.0)), simulation(&wave(32.0)));
    let height = |run: &Simulation| run.sample(DVec3::new(1e5, 0.0, 1e5), Mode::HeightOnly).height;
    let heights = (1..=200).map(|tick| {
        edited.set("water.w.waves.0.wavelength", &(20.0 + 0.1 * f64::from(tick.min(120))).to_string()).unwrap();
        edited.step();
        target.step();
        height(&edited)
    });
    between(largest_step(heights), 0.0, 0.05);
    near(height(&edited), height(&target), 1e-9);
}

#[test]
fn waves_that_would_fold_are_scaled_down_and_warned() {
    let scene = scene!(sea("{ wavelength = 5, amplitude = 2 }"));
    scene.assert_warned("water.w.waves");
    let samples = scene.probe((0..500).map(|n| [0.0, -9.0, f64::from(n) / 100.0]), &[]);
    near(spread(samples.iter().map(|sample| sample.number("height"))), 4.0, 0.01);
    between(largest_step(samples.iter().map(|sample| sample.number("height"))), 0.0, 0.2);
}

#[test]
fn priority_then_height_then_name_decide() {
    let bodies = [
        square("low", 10.0, "level = -1, priority = 5"),
        square("high", 20.0, "level = 1, priority = 3"),
        square("z", 30.0, "priority = 3"),
        square("a", 30.0, "priority = 3"),
    ];
    let samples = scene!(bodies.join("\n")).probe([0.0, 15.0, 25.0, 35.0].map(|x| [x, -3.0, 0.0]), &[]);
    assert_eq!(
        field(&samples, "water").iter().map(|id| id.as_str()).collect::<Vec<_>>(),
        [Some("low"), Some("high"), Some("a"), None]
    );
}

#[test]
fn a_pool_over_a_river_holds_its_water() {
    let scene =
        scene!(square("raised", 5.0, "level = 12, depth = 2"), river("r", &[[0.0, 0.0, -50.0], [0.0, 0.0, 50.0]], ""));
    assert_eq!(
        field(&scene.probe([13.0, 11.0, 5.0, -1.0].map(|y| [0.0, y, 0.0]), &[]), "water"),
        ["raised", "raised", "r", "r"]
    );
}

#[test]
fn a_blend_band_is_a_smoothstep() {
    let scene = scene!(
        "water.sea = { kind = 'ocean', depth = 30 }",
        square("pond", 20.0, "level = 1, depth = 9, flow = [2, 0], blend_band = 8")
    );
    for (distance, weight) in [(0.0, 0.0), (2.0, 0.15625), (4.0, 0.5), (12.0, 1.0)] {
        let sample = &scene.probe([[20.0 - distance, -2.0, 0.0]], &[])[0];
        let got = DVec3::new(sample.number("height"), sample.number("depth"), sample.vector("flow").x);
        near(got, [weight, 30.0 - 21.0 * weight, 2.0 * weight], 1e-9);
    }
}

#[test]
fn outlines_are_concave_in_either_winding_and_a_lakes_is_round() {
    for outline in [
        "[0, 0], [10, 0], [10, 4], [4, 4], [4, 10], [0, 10]",
        "[0, 10], [4, 10], [4, 4], [10, 4], [10, 0], [0, 0], [0, 10]",
    ] {
        let samples = scene!(format!("water.w = {{ kind = 'ocean', outline = [{outline}] }}"))
            .probe([[2.0, -1.0, 4.0], [8.0, -1.0, 2.0], [8.0, -1.0, 8.0]], &[]);
        assert_eq!(field(&samples, "inside"), [true, true, false]);
    }
    let lake = scene!("water.w = { kind = 'lake', outline = [[10, 0], [0, 10], [-10, 0], [0, -10]] }");
    assert_eq!(
        field(&lake.probe([9.95, 10.05].map(|radius| [radius * 0.6, -1.0, radius * 0.8]), &[]), "inside"),
        [true, false]
    );
}

#[test]
fn a_river_runs_downhill_along_its_curve() {
    let on_arc = |radius: f64, angle: f64, y: f64| [radius * angle.sin(), y, radius * angle.cos()];
    let arc: Vec<[f64; 3]> =
        (0..9).map(|n| f64::from(n) * PI / 16.0).map(|angle| on_arc(50.0, angle, 5.0 - 2.0 * angle)).collect();
    let points = [on_arc(50.0, 0.7, 3.0), on_arc(55.9, 0.7, 3.0), on_arc(56.1, 0.7, 3.0), on_arc(50.0, -0.001, 3.0)];
    let samples = scene!(river("r", &arc, "")).probe(points, &[]);
    near(samples[0].number("height"), 3.6, 1e-3);
    near(samples[0].vector("flow"), 1.5 * DVec3::new(0.7_f64.cos(), -2.0 / 50.0, -(0.7_f64.sin())).normalize(), 2e-3);
    assert_eq!(field(&samples, "inside"), [true, true, false, false]);
}

#[test]
fn a_river_preset_only_fills_gaps() {
    let scene = scene!(
        "water.r = { kind = 'river', preset = 'stream', points = [{ position = [0, 0, 0], speed = 2.5 }, { position = [0, 0, 50], speed = 2.5 }] }"
    );
    let samples = scene.probe([[1.4, -0.2, 20.0], [1.6, -0.2, 20.0]], &[]);
    near(DVec3::new(samples[0].number("depth"), 0.0, samples[0].vector("flow").z), [0.6, 0.0, 2.5], 1e-9);
    assert_eq!(samples[1]["inside"], false);
}

#[test]
fn joined_rivers_have_no_gap_and_no_blend_at_the_joint() {
    let upper = river("upper", &[[0.0, 2.0, 0.0], [0.5, 1.3, 48.0]], "joins = 'lower'\nblend_band = 3");
    let lower = river("lower", &[[0.0, 1.0, 50.0], [20.0, 0.0, 100.0]], "preset = 'great_river'\nblend_band = 3");
    let samples = scene!("water.sea.kind = 'ocean'", upper, lower)
        .probe((0..200).map(|n| [0.0, 0.5, 45.0 + f64::from(n) / 20.0]), &[]);
    assert!(samples.iter().all(|sample| sample["inside"] == true));
    between(largest_step(samples.iter().map(|sample| sample.number("height"))), 0.0, 0.003);
}

#[test]
fn an_estuary_is_calm_and_seamless() {
    let river = river(
        "r",
        &[[0.0, 0.5, -100.0], [0.0, 0.2, 0.0]],
        "waves = [{ wavelength = 3, amplitude = 0.1 }]\nmouth_fade_length = 20\nblend_band = 5",
    );
    let scene = scene!(sea("{ wavelength = 25, amplitude = 0.8, direction = 180 }"), river);
    let line = scene.probe((0..1000).map(|n| [0.0, -1.0, f64::from(n) / 50.0 - 10.0]), &[]);
    between(largest_step(line.iter().map(|sample| sample.number("height"))), 0.0, 0.005);
    near(largest_step(line.iter().map(|sample| sample.vector("flow").z)), 1.5 * 1.5 / 5.0 / 50.0, 1e-4);
    let mut run = simulation(&scene);
    let mut heave = |z: f64| spread((0..300).map(|_| (run.step(), run.sample(DVec3::Z * z, Mode::Default).height).1));
    near(DVec3::new(heave(0.01), heave(10.0), heave(40.0)), [0.0, 0.8, 1.6], 0.01);
}

#[test]
fn waves_fade_toward_the_shore() {
    let scene = scene!(
        "water.w = { kind = 'ocean', waves = [{ wavelength = 10, amplitude = 0.4, direction = 90 }] }",
        beach(10.0)
    );
    for (depth, share) in [(0.5, 0.15625), (1.0, 0.5), (5.0, 1.0)] {
        let crest = &scene.probe([[0.0, 1.0, depth / 10_f64.to_radians().tan()]], &[])[0];
        near(crest.number("height"), 0.4 * share, 1e-6);
    }
}

#[test]
fn an_exclusion_keeps_bodies_out_but_not_volumes() {
    let tables = "water.w.kind = 'ocean'\nexclusions.cabin = { position = [0, -8, 0], size = [4, 5, 4] }\nvolumes.sink = { position = [1.5, -8, 0], width = 1 }";
    let samples = scene!(tables).probe([[0.0, -8.0, 0.0], [3.0, -8.0, 0.0], [0.0, -4.0, 0.0], [1.5, -9.0, 0.0]], &[]);
    assert_eq!(field(&samples, "inside"), [false, true, true, true]);
    assert_eq!(scene!(tables, floor(-10.0), character(-10.0)).run(1.0).end()["immersion"], 0.0);
}

#[test]
fn a_marked_ocean_answers_only_in_its_marker_once_warm() {
    let tables = "volumes.m = { ocean = 'sea', position = [0, 20, 0], depth = 60 }\n[water.sea]\nkind = 'ocean'\nmarked_only = true\nlevel = 1";
    let samples = scene!(tables).probe([[0.0, -1.0, 0.0], [8.0, -1.0, 0.0]], &[]);
    assert_eq!(
        (&samples[0]["source"], &samples[0]["height"], &samples[1]["source"]),
        (&"ocean_marker".into(), &1.0.into(), &Value::Null)
    );
    assert_eq!(scene!(tables, "warm_up = 0.5", character(-4.0)).run(1.0).swim_changes(), [30]);
}

#[test]
fn a_spectrum_has_its_significant_height() {
    for (wind, fetch) in [(5.0, 10.0), (10.0, 100.0), (10.0, 1000.0), (20.0, 100.0)] {
        let significant = (0.0016 * wind * (fetch * 1000.0 / G).sqrt()).min(0.243 * wind * wind / G);
        let scene =
            scene!(format!("water.w = {{ kind = 'ocean', spectrum = {{ wind_speed = {wind}, fetch = {fetch} }} }}"));
        let samples = scene.probe((0..3600).map(|n| [f64::from(n % 60) * 97.3, -20.0, f64::from(n / 60) * 89.1]), &[]);
        let variance = samples.iter().map(|sample| sample.number("height").powi(2)).sum::<f64>() / 3600.0;
        // Queries carry nine tenths of the variance, and the picture adds the rest.
        near(4.0 * variance.sqrt() / significant, 0.9_f64.sqrt(), 0.04);
    }
}

#[test]
fn swimming_is_the_same_100_km_out() {
    let travel = |x: f64| {
        let trace = scene!(
            sea(""),
            format!("[character]\nposition = [{x}, -9, {x}]"),
            at(0.0, "move = [0, 0.03]; look = [30, 0]")
        )
        .run(5.0);
        trace.end().position() - trace.character()[0].position()
    };
    near(travel(100_000.0), travel(0.0), 1e-8);
}

#[test]
fn bad_water_is_named() {
    let straight = [[0.0, 0.0, 0.0], [0.0, 0.0, 9.0]];
    scene!("water.bow = { kind = 'lake', outline = [[0, 0], [9, 9], [9, 0], [0, 9]] }")
        .assert_refused(&["water.bow.outline", "crosses itself"]);
    scene!("water.thin = { kind = 'custom', outline = [[0, 0], [1, 1]] }")
        .assert_refused(&["water.thin.outline", "at least 3"]);
    scene!("water.flat = { kind = 'custom', outline = [[0, 0], [1, 1], [2, 2]] }")
        .assert_refused(&["water.flat.outline", "one line"]);
    scene!(river("r", &[straight[0], straight[1], straight[1]], "")).assert_refused(&["water.r.points.2", "repeats"]);
    scene!(river("r", &straight, "joins = 'r'")).assert_refused(&["water.r.joins", "itself"]);
    scene!(river("r", &straight, "joins = 'lowr'"), river("lower", &straight, ""))
        .assert_refused(&["water.r.joins", "`lower`"]);
    scene!("volumes.m.ocean = 'sea'").assert_refused(&["volumes.m.ocean", "sea"]);
    scene!("water = { north.kind = 'ocean', south.kind = 'ocean' }").assert_refused(&["north", "south"]);
    scene!(river("r", &[straight[0], [0.0, 1.0, 9.0]], "")).assert_warned("uphill");
}

#[test]
fn a_markers_top_is_not_the_surface() {
    let tables = "volumes.m = { ocean = 'sea', position = [0, -0.2, 0], width = 99 }\nwater.sea = { kind = 'ocean', marked_only = true }";
    let trace = scene!(
        tables,
        "props.p = { position = [9, -1, 0], size = [2, 1, 2] }",
        character(-4.0),
        at(0.0, "jump = true")
    )
    .run(20.0);
    near(trace.end().position().y, FLOAT_LINE, 1e-9);
    near(trace.last()["props"]["p"].position().y, 0.0, 1e-3);
}

#[test]
fn a_river_that_crosses_itself_is_warned() {
    let course = [[0.0, 9.0, -30.0], [0.0, 8.0, 30.0], [30.0, 3.0, 0.0], [-30.0, 0.0, 0.0]];
    scene!(river("r", &course, "")).assert_warned("crosses itself");
}
