//! What a script or a timeline leaves alone when it moves the water, the character or a solid.

use swimlab::{DVec3, Mode, Simulation};

use crate::fixture::*;
use crate::scene;

fn script(source: &str) -> String {
    format!("[scripts.s]\nsource = '''{source}'''")
}

fn start(scene: &Scene) -> Simulation {
    Simulation::new(&swimlab::Scene::open(&scene.path).unwrap()).unwrap()
}

fn run_until(run: &mut Simulation, seconds: f64) {
    while run.time() < seconds - 1e-9 {
        run.step();
    }
}

#[test]
fn a_flood_leaves_the_bottom_of_every_kind_of_water() {
    let outline = "outline = [[-9, -9], [9, -9], [9, 9], [-9, 9]]";
    for kind in ["custom", "lake", "ocean"] {
        let water = format!("[water.w]\nkind = '{kind}'\ndepth = 5\n{outline}");
        let by_steps = at(0.0, "set = { 'water.w.level' = 2 }") + &at(0.5, "set = { 'water.w.level' = 7 }");
        for flood in [script("swimlab.set('water.w.level', math.min(7, 9 * swimlab.time))"), by_steps] {
            let mut run = start(&scene![water, flood]);
            run_until(&mut run, 1.0);
            let sample = run.sample(DVec3::Y * -4.9, Mode::Default);
            assert!(sample.inside && !run.sample(DVec3::Y * -5.1, Mode::Default).inside);
            near(sample.depth, 12.0, 1e-9);
        }
    }
}

#[test]
fn a_teleport_leaves_all_of_the_respawn_point_alone() {
    let launch = "if swimlab.tick == 6 then swimlab.set('character', { position = {20, -3, 0}, velocity = {0, 0, 9}, look = {90, 0} }) end";
    let step = at(
        0.1,
        "set = { 'character.position' = [20, -3, 0], 'character.velocity' = [0, 0, 9], 'character.facing' = 90 }",
    );
    for teleport in [script(launch), step] {
        let again = at(0.3, "set = { 'character.position' = [30, -3, 0] }");
        let trace =
            scene![POOL, character(-3.0), "swim.sink_speed = 0", teleport, again, at(0.5, "respawn = true")].run(0.6);
        near(trace.character()[12].position().x, 20.0, 0.01);
        near(trace.end().position(), DVec3::Y * -3.0, 1e-9);
        near(trace.end().number("facing"), 0.0, 1e-9);
    }
}

#[test]
fn the_current_parts_round_a_solid_only_while_it_rests() {
    let river = "[water.r]\nkind = 'river'\nflow_around = true\npoints = [{ position = [0, 0, -40], speed = 1 }, { position = [0, 0, 40], speed = 1 }]";
    let rock = "[solids.rock]\nposition = [0, 0, -20]\nsize = [3, 9, 3]";
    let slide =
        script("if swimlab.time <= 2 then swimlab.set('solids.rock.position', {0, 0, 20 * swimlab.time - 20}) end");
    let mut run = start(&scene![river, rock, slide]);
    let behind =
        |run: &Simulation| [-17.5, 22.5].map(|z| run.sample(DVec3::new(0.0, -0.5, z), Mode::Default).flow.z.round());
    assert_eq!(behind(&run), [0.0, 1.0]);
    run_until(&mut run, 1.0);
    assert_eq!(behind(&run), [1.0, 1.0]);
    run_until(&mut run, 2.6);
    assert_eq!(behind(&run), [1.0, 0.0]);
    // A single move is felt at once.
    run_until(&mut run, 4.0);
    run.set("solids.rock.position", "[0, 0, -20]").unwrap();
    assert_eq!(behind(&run), [0.0, 1.0]);
}
