//! Hollow hulls, against Archimedes.

use crate::fixture::{Fields, POOL, Scene, between, near, starting, tick_rates};
use crate::scene;

/// In tonnes: 3 m by 6 m and 1 m high, of steel 1 cm thick.
const MASS: f64 = 7.8 * (3.0 * 6.0 - 2.98 * 5.98 * 0.99);

/// Its keel is at height `y`.
pub fn boat(y: f64, density: f64) -> String {
    let wall = |x: f64, z: f64, size: &str| format!("{{ position = [{x}, 0.505, {z}], size = {size} }}");
    let (side, end) = ("[0.01, 0.99, 6]", "[2.98, 0.99, 0.01]");
    let walls = [wall(1.495, 0.0, side), wall(-1.495, 0.0, side), wall(0.0, 2.995, end), wall(0.0, -2.995, end)];
    format!(
        "[props.boat]\nposition = [0, {y}, 0]\ndensity = {density}\nparts = [{{ position = [0, 0.005, 0], size = [3, 0.01, 6] }}, {}, {}]\n",
        walls.join(", "),
        wall(0.0, 0.0, "[2.98, 0.99, 5.98], hollow = true")
    )
}

fn keel(scene: &Scene, seconds: f64) -> f64 {
    scene.run(seconds).last()["props"]["boat"].position().y
}

#[test]
fn a_steel_boat_floats_in_a_body_or_a_volume_and_is_dry_inside() {
    for water in [POOL, "[volumes.w]\nwidth = 30\nlength = 30\n"] {
        let scene = scene![water, boat(-0.15, 7.8)];
        let trace = scene.run(20.0);
        near(trace.last()["props"]["boat"].position().y, -MASS / 18.0, 0.003);
        assert!(trace.events("leave").is_empty() && trace.events("enter").is_empty());
        let samples = scene.probe([[0.0, -0.05, 0.0], [1.6, -0.05, 0.0], [0.0, -0.2, 0.0]], &[]);
        assert_eq!(samples.iter().map(|sample| sample["inside"] == true).collect::<Vec<_>>(), [false, true, true]);
    }
}

#[test]
fn cargo_and_a_passenger_below_the_water_line_stay_dry_and_weigh_it_down() {
    let cargo = "[props.cargo]\nposition = [0, 0.05, 0]\nsize = [2, 0.5, 2]\ndensity = 0.9\n[character]\nposition = [0, -0.1, 2]\n";
    let trace = scene![POOL, boat(-0.25, 7.8), cargo].run(20.0);
    near(trace.last()["props"]["boat"].position().y, -(MASS + 1.8 + 0.075) / 18.0, 0.01);
    assert_eq!(trace.end().number("immersion"), 0.0);
    // It presses a millimetre or two into the floor, where there is no air.
    between(trace.last()["props"]["cargo"].number("submerged_volume"), 0.0, 2.0 * 2.0 * 0.002);
}

#[test]
fn swamped_steel_sinks_and_swamped_wood_floats_on_its_planks() {
    between(keel(&scene![POOL, boat(-3.0, 7.8)], 12.0), -60.0, -8.0);
    let wood = scene![POOL, boat(-3.0, 0.9)].run(60.0);
    near(wood.last()["props"]["boat"].number("submerged_volume"), 0.9 * MASS / 7.8, 0.01);
}

#[test]
fn a_moment_keeps_the_water_that_has_been_shipped() {
    let scene = scene![POOL, boat(-1.8, 7.8)];
    scene.run_with(6.0, &["--save", "moment.toml"]);
    let (moment, settled) = (Scene::from_text(scene.read("moment.toml")), keel(&scene, 30.0));
    between(settled, -0.95, -MASS / 18.0 - 0.02);
    near(keel(&moment, 24.0), settled, 0.003);
}

#[test]
fn a_hollow_part_is_a_box_among_solid_ones() {
    scene!["props.p.parts = [{ hollow = true }]"].assert_refused(&["props.p.parts", "solid part"]);
    scene!["props.p.parts = [{}, { shape = 'sphere', hollow = true }]"].assert_refused(&["parts.1.shape", "box"]);
}

#[test]
fn landing_in_a_dry_boat_makes_no_splash() {
    for (_, world) in tick_rates() {
        for drop in [0.3, 0.8, 1.5, 2.4] {
            let moving = "velocity = [0, 0, 3]";
            let trace = scene![world, POOL, boat(-0.15, 7.8), starting([0.0, drop, -1.5]), moving].run(2.0);
            assert_eq!(trace.end()["state"], "walk");
            assert!(trace.events("splash").is_empty() && trace.events("enter").is_empty(), "{world} from {drop} m");
        }
    }
}
