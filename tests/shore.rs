//! Waves that feel the floor, against linear wave theory.

use std::f64::consts::TAU;

use glam::DVec2;

use crate::fixture::{Fields, G, Scene, at, between, most, near, spread};
use crate::scene;

const PERIOD: f64 = 8.0;
/// The beach falls 1 m in this many.
const RUN: f64 = 25.0;

/// A straight beach through the origin, with the sea toward +Z and a swell of 8 s. More of the sea's keys may follow.
pub fn coast(direction: f64, amplitude: f64, steepness: f64) -> String {
    let (angle, wavelength) = (RUN.recip().atan(), G * PERIOD * PERIOD / TAU);
    let (sin, cos) = angle.sin_cos();
    format!(
        "[solids.bed]\nposition = [0, {}, {}]\nsize = [1200, 1, 1500]\nrotation = [{}, 0, 0]\n\
        [water.w]\nkind = 'ocean'\nshoaling = true\n\
        waves = [{{ wavelength = {wavelength}, amplitude = {amplitude}, direction = {direction}, steepness = {steepness} }}]\n",
        -0.5 * cos - 700.0 * sin,
        700.0 * cos - 0.5 * sin,
        angle.to_degrees()
    )
}

/// For each place, one field of the samples over a period.
fn over_a_period<const N: usize>(scene: &Scene, places: [[f64; 2]; N], field: &str) -> [Vec<f64>; N] {
    let mut simulation = swimlab::Simulation::new(&swimlab::Scene::open(&scene.path).unwrap()).unwrap();
    let mut series = [const { Vec::new() }; N];
    for _ in 0..32 {
        for ([x, z], series) in places.iter().zip(&mut series) {
            let sample = simulation.sample(swimlab::DVec3::new(*x, 3.0, *z), swimlab::Mode::Default);
            series.push(serde_json::to_value(sample).unwrap().number(field));
        }
        (0..15).for_each(|_| simulation.step());
    }
    series
}

/// The amplitude and phase of the first harmonic.
fn phasor(heights: &[f64]) -> DVec2 {
    heights.iter().zip(0..).map(|(height, step)| DVec2::from_angle(TAU * f64::from(step) / 32.0) * *height / 16.0).sum()
}

fn height_at<const N: usize>(scene: &Scene, places: [[f64; 2]; N]) -> [f64; N] {
    over_a_period(scene, places, "height").map(spread)
}

#[test]
fn a_swell_shortens_turns_and_grows() {
    for arrival in [0.0_f64, 30.0, -55.0] {
        let scene = scene![coast(180.0 - arrival, 0.1, 0.0)];
        for (depth, length, shoaling) in [(10.0, 70.9, 0.933), (5.0, 53.1, 1.023), (2.0, 34.7, 1.226)] {
            let z = depth * RUN;
            let [here, across, onward] =
                over_a_period(&scene, [[0.0, z - 0.5], [1.0, z - 0.5], [0.0, z + 0.5]], "height").map(|it| phasor(&it));
            let vector = DVec2::new(here.angle_to(across), here.angle_to(onward)).abs();
            let angle = (arrival.to_radians().sin().abs() * length / (G * PERIOD * PERIOD / TAU)).asin();
            near(TAU / vector.length(), length, 0.02 * length);
            near(vector.x.atan2(vector.y).to_degrees(), angle.to_degrees(), 0.7);
            near(here.length() / 0.1, shoaling * (arrival.to_radians().cos() / angle.cos()).sqrt(), 0.03);
        }
    }
}

#[test]
fn a_metre_of_swell_breaks_in_1_64_m_and_is_then_0_78_of_the_depth() {
    let scene = scene![coast(180.0, 0.5, 1.0)];
    let [before, after] = over_a_period(&scene, [[0.0, 1.8 * RUN], [0.0, 1.45 * RUN]], "breaking").map(most);
    assert!(before == 0.0 && after > 0.9, "{before}, {after}");
    for depth in [1.4, 0.8, 0.4] {
        between(height_at(&scene, [[0.0, depth * RUN]])[0] / depth, 0.72, 0.8);
    }
}

#[test]
fn deep_water_is_as_it_was() {
    let waves = "[water.w]\nkind = 'ocean'\nspectrum = { wind_speed = 6 }\n";
    let rock = "[solids.rock]\nposition = [0, -90, 0]\nsize = [50, 2, 50]\n";
    let points = || (0..20).map(|step| [f64::from(step) * 7.3 - 70.0, -1.0, f64::from(step) * 3.1]);
    let [plain, felt] =
        ["", "shoaling = true"].map(|switch| scene![rock, waves, switch].probe(points(), &["--time", "77"]));
    for (plain, felt) in plain.iter().zip(&felt) {
        near(felt.number("height"), plain.number("height"), 1e-3);
        near(felt.velocity(), plain.velocity(), 2e-3);
    }
}

#[test]
fn even_a_thin_breakwater_has_a_lee() {
    let wall = "[solids.wall]\nposition = [0, -4, 200]\nsize = [240, 14, 0.3]\nrotation = [0, 7, 0]\n";
    let [behind, clear] = height_at(&scene![wall, coast(180.0, 0.3, 1.0)], [[0.0, 170.0], [320.0, 170.0]]);
    near(clear, 0.6 * 0.972, 0.02);
    between(behind, 0.0, 0.15 * clear);
}

#[test]
fn a_wave_that_breaks_on_a_reef_stays_small_behind_it() {
    let reef = "[solids.reef]\nposition = [0, -5.6, 220]\nsize = [1200, 10, 30]\n";
    between(height_at(&scene![reef, coast(180.0, 1.0, 1.0)], [[0.0, 150.0]])[0], 0.78 * 0.6, 0.95 * 0.6);
}

#[test]
fn a_headland_gathers_the_swell_and_a_bay_spreads_it() {
    let spur =
        |x: f64| format!("[solids.s{x}]\nshape = 'sphere'\nposition = [{x}, -899, 60]\nsize = [1800, 1800, 1800]\n");
    let scene = scene![spur(0.0), spur(300.0), coast(180.0, 0.1, 1.0)];
    let [headland, bay] = height_at(&scene, [[0.0, 135.0], [150.0, 3.1 * RUN]]);
    assert!(headland > 1.1 * bay, "{headland}, {bay}");
}

#[test]
fn waves_build_up_off_a_lake_s_upwind_shore() {
    let scene = scene![
        "terrain = { low = 1, high = 2 }\n[water.w]\nkind = 'lake'\ncarve = true\nshoaling = true\ndepth = 5",
        "outline = [[-50, 0], [0, -50], [50, 0], [0, 50]]\nwaves = [{ wavelength = 6, amplitude = 0.1 }]"
    ];
    let [upwind, middle] = height_at(&scene, [[0.0, -44.0], [0.0, 0.0]]);
    assert!(upwind < 0.3 * middle, "{upwind}, {middle}");
    near(middle, 0.2, 0.04);
}

#[test]
fn white_water_carries_a_swimmer_in_and_a_duck_dive_costs_less_ground() {
    let swimmer =
        "[character]\nposition = [0, -1.3, 60]\nswim = { tread_water = true, dive_speed = 4, swim_height = 0.4 }\n";
    let lost = |timeline: String| {
        60.0 - scene![coast(180.0, 1.3, 1.0), swimmer, timeline].run(2.0 * PERIOD).end().position().z
    };
    let (floating, diving) = (lost(String::new()), lost(at(0.1, "crouch = true")));
    assert!(floating > 10.0 && diving < 0.0, "{floating}, {diving}");
}

#[test]
fn in_the_example_duck_dives_get_out_through_the_surf_and_plain_swimming_is_held_back() {
    let reached = |ducks: bool| {
        let bot = format!(
            "[scripts.bot]\nsource = '''
            local at = swimlab.character.position
            local is_white = swimlab.sample(at[1], 0, at[3]).breaking + swimlab.sample(at[1], 0, at[3] + 3).breaking > 0.1
            swimlab.drive({{ move = {{ 0, 1 }}, look = {{ 0, 0 }}, crouch = {ducks} and is_white }})'''"
        );
        Scene::from_text(format!("{}{bot}", include_str!("../assets/scenes/surf.toml"))).run(50.0).end().position().z
    };
    // In calm water, 1.5 m/s would take it from 16 m to 91 m. The far ring is at 82 m.
    between(reached(true), 82.0, 100.0);
    between(reached(false), 16.0, 60.0);
}

#[test]
fn a_tide_moves_the_breakers_and_a_moment_keeps_them() {
    let scene = scene![coast(180.0, 0.5, 1.0), at(0.1, "set = { 'water.w.level' = -1 }")];
    scene.run_with(1.0, &["--save", "moment.toml"]);
    let moment = Scene::from_text(scene.read("moment.toml"));
    assert!(scene.read("moment.toml").contains("carve_level = 0"));
    between(height_at(&moment, [[0.0, 2.0 * RUN]])[0], 0.72, 0.8);
}

#[test]
fn the_fields_are_the_same_on_any_number_of_threads() {
    for example in ["surf", "whitewater"] {
        let run = |threads: &str| {
            scene![""].call_with_input(&["run", example, "--seconds", "3", "--threads", threads], "").json_lines()
        };
        assert_eq!(run("1"), run("3"));
    }
}

#[test]
fn a_coast_past_the_limit_is_refused() {
    let coast = |side: u32| scene![coast(180.0, 0.5, 1.0).replace("[1200, 1,", &format!("[{side}, 1,"))];
    coast(21_000).assert_refused(&["water.w.shoaling", "21.0 km", "20 km"]);
    between(height_at(&coast(19_000), [[0.0, RUN]])[0], 0.72, 0.8);
}
