//! A current that parts round what stands in it, against potential flow.

use swimlab::DVec3;

use crate::fixture::{Fields, Scene, between, near};
use crate::scene;

const PILLAR: &str = "[solids.rock]\nshape = 'cylinder'\nsize = [3, 9, 3]\n";

/// 20 m wide and 3 m deep, along Z.
fn river(speed: f64) -> String {
    let point = |z: i32| format!("{{ position = [0, 0, {z}], width = 20, depth = 3, speed = {speed} }}");
    format!("[water.r]\nkind = 'river'\nflow_around = true\npoints = [{}]\n", [-80, 0, 80].map(point).join(", "))
}

fn flows(scene: &Scene, places: impl IntoIterator<Item = [f64; 2]>) -> Vec<DVec3> {
    scene.probe(places.into_iter().map(|[x, z]| [x, -0.1, z]), &[]).iter().map(|sample| sample.vector("flow")).collect()
}

#[test]
fn with_nothing_in_it_a_winding_river_runs_as_it_did() {
    let points = "points = [{ position = [0, 3, 0], width = 6 }, { position = [20, 2, 30], speed = 3 }, { position = [0, 0, 70] }]";
    let [plain, parted] = ["", "flow_around = true"].map(|switch| {
        scene!["[water.r]\nkind = 'river'", points, switch]
            .probe([[1.0, 3.0, 2.0], [23.0, 3.0, 30.0], [3.0, 3.0, 63.0]], &[])
    });
    for (plain, parted) in plain.iter().zip(&parted) {
        assert!(plain.vector("flow").length() > 1.0);
        near(parted.vector("flow"), plain.vector("flow"), 1e-4);
    }
}

#[test]
fn half_the_width_or_half_the_depth_gives_twice_the_speed() {
    let narrows = "[solids.a]\nposition = [6, 0, 0]\nsize = [12, 9, 50]\n";
    let sill = "[solids.a]\nposition = [0, -3, 0]\nsize = [30, 3, 50]\n";
    for solid in [narrows, sill] {
        let flows = flows(&scene![river(1.0), solid], [[-5.0, -70.0], [-5.0, 0.0]]);
        near(flows[0], DVec3::Z, 0.01);
        near(flows[1], 2.0 * DVec3::Z, 0.03);
    }
}

#[test]
fn the_same_water_passes_every_section_beside_a_rock_and_its_wake() {
    let scene = scene![river(1.0), PILLAR];
    for z in [-5.0, -1.0, 0.0, 3.0, 8.0] {
        let across = flows(&scene, (0..200).map(|step| [f64::from(step) / 10.0 - 9.95, z]));
        near(across.iter().map(|flow| flow.z / 200.0).sum::<f64>(), 1.0, 0.03);
    }
}

#[test]
fn the_wake_lies_downstream_whichever_way_the_river_runs() {
    for way in [1.0, -1.0] {
        let flows = flows(&scene![river(way), PILLAR], [[0.0, -3.0 * way], [3.0, 0.0], [0.0, 3.0 * way], [0.0, 0.0]]);
        near(flows[0].z * way, 0.75, 0.1);
        near(flows[1].z * way, 1.25, 0.1);
        between(flows[2].length(), 0.0, 0.1);
        assert_eq!(flows[3], DVec3::ZERO);
    }
}

#[test]
fn a_swimmer_rests_behind_a_rock_and_is_swept_on_beside_it() {
    let drift = |x: f64| {
        let swimmer = format!("[character]\nposition = [{x}, -1.35, 2.5]\nswim.tread_water = true");
        scene![river(2.0), PILLAR, swimmer].run(5.0).end().position().z - 2.5
    };
    between(drift(0.0), 0.0, 0.7);
    between(drift(5.0), 9.0, 12.0);
}

#[test]
fn the_current_passes_under_a_beam_that_lies_in_the_surface() {
    let scene = scene![river(1.0), "[solids.beam]\nsize = [30, 1, 2]"];
    let samples = scene.probe([[0.0, -1.5, 0.0], [0.0, -1.5, 6.0]], &[]);
    near(samples[0].vector("flow").z, 3.0 / 2.5, 0.02);
    near(samples[1].vector("flow").z, 1.0, 0.02);
}

#[test]
fn a_dammed_river_has_an_answer_and_one_past_the_limit_is_refused() {
    near(flows(&scene![river(1.0), "[solids.dam]\nsize = [30, 9, 2]"], [[0.0, -40.0]])[0], DVec3::Z, 0.01);
    scene![river(1.0).replace("0, 80]", "0, 11000]")].assert_refused(&["water.r.flow_around", "11.1 km", "10 km"]);
}

fn great_river(width: f64) -> String {
    let point = |z: i32| format!("{{ position = [0, 0, {z}], width = {width}, depth = 3, speed = 1 }}");
    format!("[water.r]\nkind = 'river'\nflow_around = true\npoints = [{}]\n", [-100, 100].map(point).join(", "))
}

#[test]
fn a_small_rock_parts_a_river_of_any_width() {
    for (width, x) in [(80.0, 0.0), (80.0, 17.3), (400.0, -51.1)] {
        let rock = format!("[solids.rock]\nshape = 'cylinder'\nposition = [{x}, 0, 0]\nsize = [1, 9, 1]");
        let flows = flows(&scene![great_river(width), rock], [[x, -1.0], [x + 1.0, 0.0], [x, 0.9], [x + 15.0, 0.0]]);
        near(flows[0].z, 0.75, 0.12);
        near(flows[1].z, 1.25, 0.12);
        between(flows[2].length(), 0.0, 0.3);
        near(flows[3].z, 1.0, 0.03);
    }
}

#[test]
fn each_of_many_small_rocks_has_slack_water() {
    let place = |n: i32| [f64::from(n * 37 % 60) * 1.25 - 37.0, f64::from(n) * 3.0 - 90.0];
    let rock =
        |n: i32| format!("solids.r{n} = {{ position = [{}, 0, {}], size = [1, 9, 1] }}", place(n)[0], place(n)[1]);
    let scene = scene![(0..60).map(rock).collect::<Vec<_>>().join("\n"), great_river(80.0)];
    for flow in flows(&scene, (0..60).map(|n| [place(n)[0], place(n)[1] + 0.9])) {
        between(flow.length(), 0.0, 0.5);
    }
}

#[test]
fn a_thin_wall_across_a_wide_river_turns_the_current() {
    let wall = "[solids.wall]\nposition = [20, 0, 0.3]\nsize = [42, 9, 0.1]";
    let across = flows(&scene![great_river(80.0), wall], (0..39).map(|x| [f64::from(x) - 39.5, 0.3]));
    near(across.iter().map(|flow| flow.z).sum::<f64>() / 80.0, 1.0, 0.08);
}

#[test]
fn a_beam_under_water_takes_only_its_own_share_of_the_depth() {
    let beam = "[solids.beam]\nposition = [0, -1, 0]\nsize = [30, 0.6, 4]";
    near(flows(&scene![river(1.0), beam], [[0.0, 0.0]])[0].z, 3.0 / 2.4, 0.02);
}

#[test]
fn a_tide_in_a_river_keeps_its_bottom_even_after_it_has_run_dry() {
    let by_point = "swimlab.set('water.r.points.0.position', { 0, y, -50 }) swimlab.set('water.r.points.1.position', { 0, y, 50 })";
    let by_list = "swimlab.set('water.r.points', { { position = { 0, y, -50 } }, { position = { 0, y, 50 } } })";
    for edit in [by_point, by_list] {
        let scene = scene![
            "[water.r]\nkind = 'river'\ncarve = true\npoints = [{ position = [0, 0, -50] }, { position = [0, 0, 50] }]\n",
            "[terrain]\nsize = [40, 40]\nresolution = 41\nlow = 1\nhigh = 1\n",
            format!(
                "[scripts.tide]\nsource = \"if swimlab.tick > 2 then local y = swimlab.tick < 6 and -4 or 2 {edit} end\"\n"
            )
        ];
        scene.run_with(0.2, &["--save", "moment.toml"]);
        let sample = &Scene::from_text(scene.read("moment.toml")).probe([[0.0, -2.9, 0.0]], &[])[0];
        assert_eq!(sample["inside"], true);
        near(sample.number("height"), 2.0, 1e-9);
        near(sample.number("depth"), 5.0, 1e-6);
    }
}
