//! What is drawn is what is queried. Those that need a display run with `cargo test -- --ignored`.

use image::RgbImage;
use serde_json::Value;
use swimlab::DVec3;

use crate::fixture::{Fields, Scene, between, floor, most, near, sea};
use crate::scene;

const TIERS: [&str; 3] = ["low", "medium", "high"];
/// Their total steepness is 0.75.
const STEEP_WAVES: &str = "{ wavelength = 21, amplitude = 1.1, direction = 20 }, \
    { wavelength = 8, amplitude = 0.35, direction = -40, phase = 60 }, { wavelength = 3, amplitude = 0.07, direction = 75 }";
/// Its significant height is 0.0016 · 15 · sqrt(100,000 / 9.81).
const WIND_SEA: &str = "[water.w]\nkind = 'ocean'\nspectrum = { wind_speed = 15 }\n";
const SIGNIFICANT_HEIGHT: f64 = 2.423;
/// The read-back covers 29 by 29 vertices.
const VERTICES: usize = 29 * 29;

fn read_back(scene: &Scene, [x, z]: [f64; 2], quality: &str) -> Value {
    scene.call("read-back", &["--camera", &format!("{x},4,{z},0,0"), "--quality", quality]).json_lines().remove(0)
}

fn surface(scene: &Scene, place: [f64; 2], quality: &str) -> Vec<DVec3> {
    serde_json::from_value(read_back(scene, place, quality)["surface"].take()).unwrap()
}

/// Each drawn vertex, with how far it is above the surface that a query finds there.
fn errors(scene: &Scene, place: [f64; 2], quality: &str) -> Vec<(DVec3, f64)> {
    let drawn = surface(scene, place, quality);
    assert_eq!(drawn.len(), VERTICES, "the surface has holes");
    let samples = scene.probe(drawn.iter().map(|vertex| [vertex.x, 20.0, vertex.z]), &[]);
    drawn.into_iter().zip(samples).map(|(vertex, sample)| (vertex, vertex.y - sample.number("height"))).collect()
}

#[track_caller]
fn assert_agrees(scene: &Scene, place: [f64; 2], quality: &str) {
    near(most(errors(scene, place, quality).iter().map(|(_, error)| error.abs())), 0.0, 0.01);
}

fn at_time(time: f64) -> String {
    format!("[world]\nwater_time = {time}\n")
}

fn shot(scene: &Scene, flags: &[&str]) -> RgbImage {
    let done = scene.call("shot", &[&["--out", "shot.png", "--size", "320x180"], flags].concat());
    assert_eq!((done.status, done.err.contains("warning:")), (0, false), "{}", done.err);
    image::open(scene.folder.path().join("shot.png")).unwrap().into_rgb8()
}

#[test]
#[ignore = "needs a display"]
fn waves_are_drawn_where_they_are_queried_at_every_tier() {
    let scene = scene![at_time(12.3), sea(STEEP_WAVES)];
    TIERS.iter().for_each(|quality| assert_agrees(&scene, [0.0, 0.0], quality));
}

#[test]
#[ignore = "needs a display"]
fn waves_agree_100_km_out() {
    assert_agrees(&scene![at_time(1234.5), sea(STEEP_WAVES)], [100_003.3, -99_991.7], "low");
}

#[test]
#[ignore = "needs a display"]
fn waves_agree_and_do_not_jump_as_the_clock_starts_over() {
    let [before, after] = [3599.9995, 3600.0005].map(|time| {
        let scene = scene![at_time(time), sea(STEEP_WAVES), "spectrum = { wind_speed = 6 }"];
        assert_agrees(&scene![at_time(time), sea(STEEP_WAVES)], [0.0, 0.0], "low");
        surface(&scene, [0.0, 0.0], "low")
    });
    near(most(before.iter().zip(&after).map(|(a, b)| a.distance(*b))), 0.0, 0.01);
}

#[test]
#[ignore = "needs a display"]
fn moving_the_render_origin_moves_no_wave() {
    // The origin moves as the eye passes 8 m.
    let scene = scene![at_time(5.0), WIND_SEA];
    let [before, after] = [7.9999, 8.0001].map(|x| surface(&scene, [x, 0.0], "low"));
    near(most(before.iter().zip(&after).map(|(a, b)| a.distance(*b))), 0.0, 0.002);
}

#[test]
#[ignore = "needs a display"]
fn an_estuary_agrees_through_its_blend_band_and_its_fades() {
    let scene = scene![
        at_time(7.0),
        "[water.sea]\nkind = 'ocean'\nshore_fade = 3\nwaves = [{ wavelength = 12, amplitude = 0.5, direction = 170 }]",
        "[water.river]\nkind = 'river'\nblend_band = 4\nmouth_fade_length = 9",
        "waves = [{ wavelength = 4, amplitude = 0.1 }]",
        "points = [{ position = [-6, 1.5, -60] }, { position = [2, 0.7, -15] }, { position = [0.2, 0.3, 6.2], width = 17 }]",
        "[solids.bar]\nposition = [9, -2, 0]\nsize = [16, 1, 60]\nrotation = [0, 0, 14]"
    ];
    TIERS.iter().for_each(|quality| assert_agrees(&scene, [0.0, 0.0], quality));
}

#[test]
#[ignore = "needs a display"]
fn only_the_winning_body_is_drawn() {
    // The pool lies below the sea, which would cover it.
    let pool =
        "[water.pool]\nkind = 'custom'\nlevel = -1\noutline = [[-5.2, -5.2], [6.2, -4.1], [0.1, 0.2], [-4.1, 7.2]]";
    assert_agrees(&scene![sea("{ wavelength = 9, amplitude = 0.3 }"), pool], [0.0, 0.0], "low");
}

#[test]
#[ignore = "needs a display"]
fn a_marked_ocean_is_drawn_everywhere_but_in_an_exclusion() {
    let scene = scene![
        "[water.w]\nkind = 'ocean'\nmarked_only = true\nwarm_up = 5\n[volumes.marker]\nocean = 'w'",
        "[exclusions.dock]\nposition = [4, 0, 0]\nsize = [4.5, 4, 2.5]"
    ];
    let drawn = surface(&scene, [0.0, 0.0], "low");
    assert_eq!(drawn.len(), VERTICES - 5 * 3);
    assert!(drawn.iter().all(|vertex| (vertex.x - 4.0).abs() > 2.25 || vertex.z.abs() > 1.25));
}

#[test]
#[ignore = "needs a display"]
fn a_wind_sea_agrees_to_a_tenth_of_its_height_and_closely_around_the_swimmer() {
    for quality in TIERS {
        let errors =
            errors(&scene![at_time(40.0), WIND_SEA, "[character]\nposition = [9, -1, 9]"], [0.0, 0.0], quality);
        let root_mean_square = (errors.iter().map(|(_, error)| error * error).sum::<f64>() / VERTICES as f64).sqrt();
        // The lower bound shows that the FFT's waves are there.
        between(root_mean_square / SIGNIFICANT_HEIGHT, 0.02, 0.1);
        let around = errors.iter().filter(|(vertex, _)| (vertex.x - 9.0).hypot(vertex.z - 9.0) < 2.5);
        near(most(around.map(|(_, error)| error.abs())), 0.0, 0.05);
    }
}

#[test]
#[ignore = "needs a display"]
fn the_fft_equals_a_direct_sum() {
    for quality in TIERS {
        let pairs = read_back(&scene![at_time(3456.7), WIND_SEA], [0.0, 0.0], quality)["fft"].take();
        let pairs: Vec<[[f64; 4]; 2]> = serde_json::from_value(pairs).unwrap();
        assert!(most(pairs.iter().map(|[_, sum]| sum[0])) > 0.02 * SIGNIFICANT_HEIGHT);
        near(most(pairs.iter().flat_map(|[fft, sum]| (0..4).map(|field| (fft[field] - sum[field]).abs()))), 0.0, 1e-4);
    }
}

#[test]
#[ignore = "needs a display"]
fn at_the_water_line_only_what_is_under_is_tinted() {
    let wall = "[solids.wall]\nposition = [0, 0, 6]\nsize = [40, 40, 1]\ncolor = '#ffffff'";
    let picture = |water: &str| shot(&scene![wall, water], &["--camera", "0,0,0,0,0"]);
    let (dry, wet) = (picture(""), picture("[water.w]\nkind = 'ocean'"));
    let red_lost = |rows: std::ops::Range<u32>| {
        let (dry, wet) = (&dry, &wet);
        rows.flat_map(move |y| (0..320).map(move |x| f64::from(dry[(x, y)][0]) - f64::from(wet[(x, y)][0])))
    };
    assert_eq!(most(red_lost(0..85).map(f64::abs)), 0.0);
    assert!(red_lost(95..180).all(|lost| lost > 30.0));
}

#[test]
#[ignore = "needs a display"]
fn the_third_person_camera_stays_on_the_character_s_side_of_a_wall() {
    let wall = "[solids.wall]\nposition = [0, 0, -2]\nsize = [40, 40, 1]\ncolor = '#000000'";
    let picture = shot(&scene![floor(0.0), wall, "[character]"], &[]);
    assert!(picture[(20, 10)][2] > 200, "the sky is hidden");
}

#[test]
#[ignore = "needs a display"]
fn every_example_is_drawn_at_every_tier() {
    let scene = scene![];
    for example in ["lagoon", "estuary", "rapids", "storm", "fluid_gallery"] {
        for quality in TIERS {
            let done = scene
                .call_with_input(&["shot", example, "--out", "a.png", "--size", "64x36", "--quality", quality], "");
            assert_eq!((done.status, done.err.contains("warning:")), (0, false), "{example}: {}", done.err);
            let picture = image::open(scene.folder.path().join("a.png")).unwrap().into_rgb8();
            assert_eq!(picture.dimensions(), (64, 36));
            assert_ne!(picture[(32, 2)], picture[(32, 33)]);
        }
    }
}

#[test]
fn shot_names_a_bad_size_or_camera() {
    for (flag, value) in [("--size", "0x10"), ("--size", "wide"), ("--camera", "1,2,3"), ("--camera", "0,nan,0,0,0")] {
        let done = scene![].call("shot", &["--out", "shot.png", flag, value]);
        assert_eq!(done.status, 2);
        assert!(done.err.contains(flag), "{}", done.err);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn shot_says_when_there_is_no_display() {
    let scene = scene![];
    let output = scene.program().args(["shot", "scene.toml", "--out", "a.png"]).env_remove("DISPLAY").output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("no display"));
}

fn run_lagoon(timeline: &[String], seconds: f64) -> crate::fixture::Trace {
    Scene::from_text([include_str!("../assets/scenes/lagoon.toml"), &timeline.concat()].concat()).run(seconds)
}

#[test]
fn the_lagoon_s_stream_carries_a_swimmer_into_the_ball() {
    let start =
        crate::fixture::at(0.0, "move = [0, 1]; look = [-22, 0]; set = { 'character.position' = [13.4, -1.35, 12] }");
    let trace = run_lagoon(&[start, crate::fixture::at(0.8, "look = [-22, 27]")], 6.0);
    assert!(trace.character().iter().any(|state| state["water"] == "ball" && state["diving"] == true));
}

#[test]
fn the_lagoon_s_diving_board_can_be_walked_to() {
    let leg = |time: f64, heading: f64| crate::fixture::at(time, &format!("move = [0, 1]; look = [{heading}, 0]"));
    let trace = run_lagoon(&[leg(0.0, -95.0), leg(1.85, 0.0), leg(5.95, -90.0)], 8.5);
    assert!(trace.character().iter().any(|state| state["state"] == "walk" && state.position().y > 3.35));
}

#[test]
#[ignore = "needs a display"]
fn surf_is_drawn_where_it_is_queried_from_the_swell_to_the_swash() {
    let coast = at_time(12.3) + &crate::shore::coast(160.0, 0.7, 1.0);
    for z in [8.0, 45.0, 300.0] {
        ["low", "high"].iter().for_each(|quality| assert_agrees(&scene![coast], [0.0, z], quality));

        // A spectrum's finest waves are only drawn, and lie flat around the swimmer.
        let windy = scene![
            coast,
            "spectrum = { wind_speed = 4, direction = 180 }",
            format!("[character]\nposition = [0, 0, {z}]")
        ];
        let errors = errors(&windy, [0.0, z], "low");
        let around = errors.iter().filter(|(vertex, _)| vertex.x.hypot(vertex.z - z) < 2.5);
        near(most(around.map(|(_, error)| error.abs())), 0.0, 0.01);
    }
}

#[test]
#[ignore = "needs a display"]
fn no_surface_is_drawn_in_a_hollow_hull() {
    let drawn = surface(&scene![sea(""), crate::hulls::boat(-0.15, 7.8)], [0.0, 0.0], "low");
    let is_inside = |vertex: &&DVec3| vertex.x.abs() < 1.4 && vertex.z.abs() < 2.9;
    assert_eq!(drawn.iter().filter(is_inside).filter(|vertex| vertex.y > -0.14).count(), 0);
    assert_eq!(drawn.iter().filter(|vertex| !is_inside(vertex)).count(), VERTICES - 3 * 5);
}

#[test]
#[ignore = "needs a display"]
fn more_waves_than_uniforms_can_hold_are_drawn_where_they_are_queried() {
    let waves = |turn: i32| {
        let wave = |n: i32| format!("{{ wavelength = {}, amplitude = 0.01, direction = {} }}", 5 + n, turn * n % 360);
        (0..64).map(wave).collect::<Vec<_>>().join(", ")
    };
    let pool = |name: &str, side: f64, priority: i32| {
        let outline = [[-side, -side], [side, -side], [side, side], [-side, side]];
        format!(
            "[water.{name}]\nkind = 'custom'\noutline = {outline:?}\npriority = {priority}\nblend_band = 9\nwaves = [{}]\n",
            waves(priority)
        )
    };
    assert_agrees(&scene![at_time(3.0), sea(&waves(7)), pool("a", 13.3, 11), pool("b", 8.3, 23)], [0.0, 0.0], "low");
}

#[test]
#[ignore = "needs a display"]
fn where_bodies_of_equal_priority_overlap_the_higher_wave_is_drawn() {
    let pool = |name: &str, left: f64, keys: &str| {
        format!(
            "[water.{name}]\nkind = 'custom'\noutline = [[{left}, -30], [30, -30], [30, 30], [{left}, 30]]\n{keys}\n"
        )
    };
    let swell = pool("a", -30.0, "waves = [{ wavelength = 9, amplitude = 0.3 }]");
    for other in ["", "level = 0.1", "level = -0.2\nwaves = [{ wavelength = 7, amplitude = 0.2, direction = 80 }]"] {
        assert_agrees(&scene![at_time(2.0), swell, pool("b", -5.3, other)], [0.0, 0.0], "low");
    }
}

#[test]
#[ignore = "needs a display"]
fn a_boat_in_a_fluid_volume_is_drawn_dry_inside() {
    let volume = "[volumes.v]\nposition = [0, 0, 0]\nwidth = 20\nlength = 20\ncolor = '#00ff00'\nvisibility = 0.5\n";
    for camera in ["0,6,0,0,-89", "0,-0.1,0,0,-89"] {
        let picture = |fluid: &str| shot(&scene![fluid, crate::hulls::boat(-0.6, 7.8)], &["--camera", camera]);
        let (wet, dry) = (picture(volume), picture(""));
        assert_eq!(wet[(160, 90)], dry[(160, 90)], "from {camera}");
        assert_eq!(wet[(20, 90)] == dry[(20, 90)], camera.contains("-0.1"), "from {camera}");
    }
}

#[test]
#[ignore = "needs a display"]
fn the_side_view_cuts_away_what_is_in_front_and_shows_water_and_ground_in_section() {
    let slab = |id: &str, y: f64, z: f64, size: &str, color: &str| {
        format!("[solids.{id}]\nposition = [0, {y}, {z}]\nsize = {size}\ncolor = '{color}'\n")
    };
    let side_on = "camera = { view = 'side', distance = 10, offset = [0, -0.45] }\ncharacter = { position = [0, -1.35, 0], plane = 'xy' }";
    let solids = slab("front", 0.0, 3.0, "[60, 60, 1]", "#000000")
        + &slab("back", 0.0, -2.0, "[60, 60, 1]", "#ffffff")
        + &slab("bed", -8.0, 0.0, "[60, 8, 20]", "#ff0000");
    let picture = shot(&scene![side_on, sea(""), solids], &[]);
    // The picture is 11.1 m high at the cut, so the surface is at row 90 and the bed at row 155.
    let [air, water, bed] = [80, 100, 165].map(|row| picture[(40, row)].0);
    assert!(air[0] > 150 && water[0] < air[0] - 30 && water[2] > water[0] + 30, "{air:?} {water:?}");
    assert!(bed[0] > 100 && bed[1] < 10, "{bed:?}");
}
