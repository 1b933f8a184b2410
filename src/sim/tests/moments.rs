//! A saved moment goes on as the run does.

use glam::{DVec2, DVec3};

use super::parse;
use crate::character::Button;
use crate::character::Input;
use crate::property::Edit;
use crate::scene::{Assets, Command, InputChange, SceneFile, example, example_names};
use crate::sim::{Moment, Sim};
use crate::water::Mode;

/// Through its file. The run is left as a moment starts: with no timeline, and no key held.
fn reopened(file: &SceneFile, sim: &mut Sim) -> Sim {
    sim.playhead.stop();
    let let_go = InputChange::between(&sim.input(), &Input { look: sim.input().look, ..Input::default() });
    let_go.into_iter().for_each(|change| sim.apply(&Command::Input(change)).unwrap());
    Sim::new(parse(&file.patched_to(&Moment::of(sim).scene).text.content).unwrap().scene, file.assets())
}

fn run_for(sim: &mut Sim, ticks: u32) {
    (0..ticks).for_each(|_| sim.step());
}

#[test]
fn in_every_example_and_at_random_ticks() {
    let mut random = fastrand::Rng::with_seed(13);
    for name in example_names() {
        let file = example(name).unwrap();
        let mut played = Sim::new(file.scene.clone(), file.assets());
        for _ in 0..4 {
            let swim = InputChange { movement: Some(DVec2::new(random.f64() - 0.5, 1.0)), ..InputChange::default() }
                .with(Button::Jump, random.bool());
            played.apply(&Command::Input(swim)).unwrap();
            run_for(&mut played, random.u32(1..200));
            let mut run = played.clone();
            let mut moment = reopened(&file, &mut run);
            let [run, moment] = [&mut run, &mut moment].map(|sim| {
                run_for(sim, 30);
                sim.take_state()
            });
            let context = format!("{name} from tick {}", played.tick());
            let (swimmer, saved) = (run.character.unwrap(), moment.character.unwrap());
            assert!((run.water_time - moment.water_time).abs() < 1e-9 && swimmer.state == saved.state, "{context}");
            let meets_prop = run.props.values().any(|prop| prop.position.distance(swimmer.position) < 3.0);
            assert!(
                swimmer.position.distance(saved.position) < if meets_prop { 0.05 } else { 1e-4 },
                "{context}: {}",
                swimmer.position - saved.position
            );
            // A file holds no contacts and no estimate of the submersion, so both solvers start cold.
            for (id, prop) in &run.props {
                let gap = prop.position.distance(moment.props[id].position);
                assert!(gap < 0.02, "{context}: {id} is {gap} m off");
            }
        }
    }
}

#[test]
fn it_keeps_what_is_left_of_a_warm_up_and_of_a_fade_between_waves() {
    let file =
        parse("format = 1\nwater.sea = { kind = 'ocean', warm_up = 1, waves = [{ wavelength = 9, amplitude = 0.3 }] }")
            .unwrap();
    let mut run = Sim::new(file.scene.clone(), Assets::default());
    run_for(&mut run, 30);
    run.apply(&Command::Edit(vec![Edit::set("water.sea.waves.0.wavelength", 5.0)])).unwrap();
    run_for(&mut run, 15);
    let mut moment = reopened(&file, &mut run);
    assert_eq!(moment.scene().water.find("sea").unwrap().warm_up, 0.25);
    for _ in 0..60 {
        let [a, b] = [&mut run, &mut moment].map(|sim| {
            sim.step();
            sim.water().sample(DVec3::new(3.0, -2.0, 4.0), Mode::Default)
        });
        assert!(a.inside == b.inside && (a.height - b.height).abs() < 1e-9, "{a:?} {b:?}");
    }
}

#[test]
fn it_says_how_much_of_a_timeline_it_leaves_out() {
    let file = parse("format = 1\ntimeline = [{ at = 1, jump = true }, { at = 2, jump = false }, { at = 9 }]").unwrap();
    let mut sim = Sim::new(file.scene, Assets::default());
    for left in [Some("2 steps"), Some("1 step still"), None] {
        let warning = Moment::of(&sim).warning();
        assert!(warning.as_deref().map(|warning| warning.contains(left.unwrap())) == left.map(|_| true), "{warning:?}");
        run_for(&mut sim, 70);
    }
}
