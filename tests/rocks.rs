//! The rock and coral shapes of a solid.

use crate::fixture::*;
use crate::scene;

/// A solid 6 m wide whose box spans from 5 m to 1 m under the surface.
fn sunken(shape: &str) -> String {
    format!("[solids.it]\nshape = '{shape}'\nposition = [0, -3, 0]\nsize = [6, 4, 6]\n")
}

#[test]
fn each_reaches_the_top_of_its_size_and_leaves_the_corners_free() {
    for shape in ["rock", "coral"] {
        let points =
            (0..61 * 61).map(|cell| [f64::from(cell % 61 - 30) / 10.0, -0.1, f64::from(cell / 61 - 30) / 10.0]);
        let depths: Vec<f64> =
            scene!(POOL, sunken(shape)).probe(points, &[]).iter().map(|it| it.number("depth")).collect();
        between(-most(depths.iter().map(|depth| -depth)), 1.0 - 1e-9, 1.1);
        assert!(depths[0] > 5.0 && depths[depths.len() / 2] < 1.6, "{shape}");
    }
}

#[test]
fn a_character_stands_still_on_a_rock_at_any_tick_rate() {
    for (_, rate) in tick_rates() {
        let rock = "[solids.it]\nshape = 'rock'\nposition = [0, -1, 0]\nsize = [8, 2, 8]\n";
        let trace = scene!(rate, rock, character(0.2)).run(2.0);
        assert_eq!(trace.end()["state"], "walk");
        near(trace.end().position(), [0.0, -0.15, 0.0], 0.15);
        near(trace.end().speed(), 0.0, 1e-9);
    }
}

#[test]
fn a_prop_cannot_be_one() {
    scene!("props.p.shape = 'rock'").assert_refused(&["props.p.shape", "box, sphere, cylinder, capsule, mesh, not"]);
    scene!("props.p.parts = [{ shape = 'mesh' }]").assert_refused(&["parts.0.shape", "cylinder, capsule, not"]);
}
