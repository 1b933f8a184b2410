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
        let (pose, forces) = (&prop.motion.pose, prop.hydrostatics());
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

#[test]
fn a_prop_on_its_own_moves_as_rapier_would_move_it() {
    // The solid is never touched, but it is near enough to keep the prop in Rapier's hands.
    let flown = |solid: &str| {
        let plank =
            "size = [40, 0.1, 0.1], center_of_mass = [3, 0, 0], velocity = [1, 6, 0], angular_velocity = [500, 0, 20]";
        let mut sim = Sim::new(scene(&format!("props.p = {{ {plank} }}\n{solid}")), Assets::default());
        run_until(&mut sim, 1.0);
        (
            sim.world().prop("p").unwrap().motion,
            sim.world().physics.world.bodies.iter().any(|(_, body)| body.is_enabled()),
        )
    };
    let ((alone, is_in_rapier), (with_neighbors, has_neighbors)) = (flown(""), flown("solids.s.position = [0, 0, 12]"));
    assert_eq!((is_in_rapier, has_neighbors), (false, true));
    assert!(alone.pose.translation.distance(with_neighbors.pose.translation) < 1e-10);
    assert!(alone.pose.rotation.abs_diff_eq(with_neighbors.pose.rotation, 1e-10));
}

#[test]
fn a_prop_that_rests_on_its_own_is_met_by_whatever_comes() {
    let still = "water.sea.kind = 'ocean'\nprops.still = {}\n";
    let thrown = "props.thrown = { position = [-6, 0.3, 0], velocity = [25, 0, 0], density = 0.9 }";
    let wall = "timeline = [{ at = 0.5, spawn = { 'solids.wall' = { position = [-0.9, 0, 0] } } }]";
    for comes in [thrown, wall] {
        let mut sim = Sim::new(scene(&format!("{still}{comes}")), Assets::default());
        run_until(&mut sim, 2.0);
        assert!(sim.world().prop("still").unwrap().motion.pose.translation.x > 0.09, "{comes}");
    }
}

#[test]
fn a_floating_crowd_keeps_its_boxes_apart_and_leaves_a_stack_as_firm_as_ever() {
    let settled = |side: usize| {
        let floater = |n: usize| {
            format!("props.f{n}.position = [{}, 0, {}]\n", (n % side) as f64 * 1.01, (n / side) as f64 * 1.01)
        };
        let mut text = String::from(
            "water.sea = { kind = 'ocean', shore_fade = 0, waves = [{ wavelength = 12, amplitude = 0.3 }] }
            solids.dock = { position = [-20, 0, 0], size = [4, 4, 4] }\n",
        );
        text.extend((0..side * side).map(floater));
        text.extend((0..6).map(|n| format!("props.s{n}.position = [-20, {}.5, 0]\n", n + 2)));
        let mut sim = Sim::new(scene(&text), Assets::default());
        run_until(&mut sim, 1.5);
        sim
    };
    let (few, crowd) = (settled(2), settled(25));
    let substeps = |sim: &Sim| sim.world().physics.world.integration_parameters.num_solver_iterations;
    assert_eq!((substeps(&few), substeps(&crowd)), (4, 1));
    let place = |sim: &Sim, id: &str| sim.world().prop(id).unwrap().motion.pose.translation;
    assert!(place(&few, "s5").distance(place(&crowd, "s5")) < 1e-4);
    for n in 1..625 {
        assert!(place(&crowd, &format!("f{n}")).distance(place(&crowd, &format!("f{}", n - 1))) > 0.98, "f{n}");
    }
}
