use glam::DVec3;

use crate::buoyancy::{Material, PropKind, PropSettings};
use crate::scene::{Assets, Scene, SceneFile, Text};
use crate::sim::Sim;

fn scene(text: &str) -> Scene {
    SceneFile::parse(Text::new("scene", &format!("format = 1\n{text}"))).unwrap().scene
}

fn run_until(sim: &mut Sim, seconds: f64) {
    while !sim.has_lasted(seconds) {
        sim.step();
    }
}

#[test]
fn a_copy_goes_on_bit_for_bit_through_contacts_sleep_and_edits() {
    let mut scene = scene(
        "water.sea = { kind = 'ocean', waves = [{ wavelength = 9, amplitude = 0.2 }] }
        solids.shelf = { position = [6, 0, 0], size = [8, 1, 30] }
        solids.floor = { position = [0, -4, 0], size = [60, 1, 60] }
        props = { p1 = {}, p3 = {}, p40 = {} }
        timeline = [
            { at = 0.5, delete = ['props.p3', 'props.p40'] },
            { at = 0.7, set = { 'props.p1.density' = 0.3 } },
            { at = 3.5, set = { 'water.sea.level' = 1 } },
        ]",
    );
    for index in 0..90 {
        let position = DVec3::new(
            (index % 5) as f64 * 2.0 - 4.0,
            1.6 + (index / 30) as f64 * 1.7,
            (index / 5 % 6) as f64 * 3.5 - 9.0,
        );
        let settings = PropKind::ALL[index % 7].settings(&Material::ALL[index % 6]);
        scene.props.insert(&format!("p{index}"), PropSettings { position, ..settings });
    }
    let mut sim = Sim::new(scene, Assets::default());
    let mut copies = [1.0, 3.0].map(|seconds| {
        run_until(&mut sim, seconds);
        sim.clone()
    });
    run_until(&mut sim, 4.5);
    let end = sim.take_state();
    for copy in &mut copies {
        run_until(copy, 4.5);
        assert!(copy.take_state() == end);
    }
}

#[test]
fn the_readouts_of_each_palette_prop_at_rest_balance() {
    for kind in PropKind::ALL {
        let mut scene = scene("water.sea.kind = 'ocean'");
        scene.props.insert(
            "p",
            PropSettings { rotation: DVec3::new(5.0, 0.0, 10.0), ..kind.settings(Material::nearest(0.5)) },
        );
        let mut sim = Sim::new(scene, Assets::default());
        run_until(&mut sim, 60.0);
        let prop = sim.world().prop("p").unwrap();
        let (pose, forces) = (prop.body.position(), prop.hydrostatics());
        assert!((forces.lift + forces.weight).length() < 1e-3 * forces.weight.length(), "{kind:?}");
        assert!((forces.center_of_buoyancy.unwrap() - forces.center_of_mass).with_y(0.0).length() < 2e-3, "{kind:?}");
        assert!((forces.submerged_fraction * prop.hull.volume * 1000.0 / forces.mass - 1.0).abs() < 1e-3, "{kind:?}");
        let down = pose.rotation.inverse() * DVec3::NEG_Y;
        if let Some(shape) = prop.hull.collider.as_support_map() {
            let lowest = pose * shape.local_support_point(down);
            assert!((prop.hull.draft(pose.rotation, 1.0).unwrap() + lowest.y).abs() < 1e-3, "{kind:?}");
        }
        assert!(!matches!(kind, PropKind::Boat | PropKind::Raft) || down.y < -0.99, "the {kind:?} has capsized");
    }
}
