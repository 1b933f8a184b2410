//! Whatever a scene holds or a player does, the run stays finite and inside the level.

use glam::{DVec2, DVec3};
use proptest::prelude::*;

use super::{EVERY_TABLE, busy_scene, parse};
use crate::character::Button;
use crate::geometry::Ray;
use crate::property::{Edit, Field, Kind, Path, Value};
use crate::scene::{Assets, Command, InputChange, Scene, example, example_names};
use crate::sim::{EventKind, Moment, Sim};
use crate::testing::{bytes_kept_by, seeded};

fn assert_finite(sim: &Sim, context: &dyn std::fmt::Debug) {
    let character = sim
        .world()
        .character_state()
        .map(|state| [state.position, state.velocity, DVec3::new(state.facing, state.immersion, 0.0)]);
    let props = sim
        .world()
        .props()
        .map(|prop| prop.motion)
        .map(|motion| [motion.pose.translation + motion.pose.rotation.xyz(), motion.velocity, motion.spin]);
    assert!(props.chain(character).flatten().all(DVec3::is_finite), "{context:?} at tick {}", sim.tick());
}

/// An edit to the least and to the most of each number under `path`.
fn extremes(path: &Path, value: &Value, edits: &mut Vec<Edit>) {
    let declared = Scene::KIND.descend(path).map(|(kind, property)| (kind.present(), property.rule));
    match (declared, value) {
        (Some((Kind::Number | Kind::Integer, rule)), _) => {
            edits.extend([rule.min, rule.max].map(|number| Edit::set(path.clone(), number)))
        }
        (Some((Kind::Vector, rule)), Value::List(items)) => edits.extend(
            [rule.min, rule.max].map(|number| Edit::set(path.clone(), Value::numbers(vec![number; items.len()]))),
        ),
        (Some((Kind::Data, _)), _) => {}
        (_, Value::Table(table)) => table.iter().for_each(|(key, value)| extremes(&path.join(key), value, edits)),
        (_, Value::List(items)) => items.iter().take(1).for_each(|item| extremes(&path.join(0), item, edits)),
        _ => {}
    }
}

#[test]
fn every_property_at_its_extremes_stays_finite_and_saves() {
    let file = busy_scene();
    let mut edits = Vec::new();
    extremes(&Path::default(), &file.scene.to_value(), &mut edits);
    // The finest terrain takes seconds to build, and tunings do not run.
    edits.retain(|edit| *edit != Edit::set("terrain.resolution", 4097.0) && edit.path[0] != "tunings");
    assert!(edits.len() > 300);
    let mut running = Sim::new(file.scene.clone(), Assets::default());
    running.step();
    for edit in edits {
        let mut sim = running.clone();
        if sim.apply(&Command::Edit(vec![edit.clone()])).is_ok() {
            for tick in 0..24 {
                sim.apply(&Command::Input(InputChange::default().with(Button::Jump, tick == 12))).unwrap();
                sim.step();
                assert_finite(&sim, &edit);
            }
            let moment = Moment::of(&sim).scene;
            assert!(
                parse(&file.patched_to(&moment).text.content).unwrap_or_else(|error| panic!("{edit:?}: {error}")).scene
                    == moment,
                "{edit:?}"
            );
        }
    }
}

#[test]
fn every_example_is_clean_and_survives_save_and_load() {
    for name in example_names() {
        let scene = example(name).unwrap().scene;
        assert_eq!(scene.warnings(), [], "in {name}");
        let written_afresh = parse("format = 2").unwrap().patched_to(&scene);
        assert!(parse(&written_afresh.text.content).unwrap().scene == scene, "{name} changed");
    }
}

/// Plays for 20 simulated seconds, or for `SWIMLAB_BOT_SECONDS`.
#[test]
fn a_bot_with_random_input_goes_through_nothing_in_any_example_and_memory_stays_level() {
    let seconds = std::env::var("SWIMLAB_BOT_SECONDS").map_or(20.0, |seconds| seconds.parse().unwrap());
    for name in example_names() {
        let (mut sim, mut random) =
            (Sim::new(example(name).unwrap().scene, Assets::default()), fastrand::Rng::with_seed(1));
        let mut play_until = |seconds: f64| {
            while !sim.has_lasted(seconds) {
                bot_tick(&mut sim, &mut random, name);
            }
        };
        play_until(seconds / 4.0);
        let growth = bytes_kept_by(|| play_until(seconds));
        // Contacts come and go as props drift together, and Luau's heap rises and falls between collections.
        let allowed = if sim.scene().scripts.len() == 0 { 256 << 10 } else { 4 << 20 };
        assert!(growth < allowed + 256 * sim.scene().props.len() as i64, "{name} grew by {growth} bytes");
    }
}

fn bot_tick(sim: &mut Sim, random: &mut fastrand::Rng, name: &str) {
    if sim.tick().is_multiple_of(20) {
        let mut buttons = InputChange::default();
        for (button, chance) in
            [(Button::Jump, 0.4), (Button::Crouch, 0.15), (Button::Sprint, 0.3), (Button::Action, 0.3)]
        {
            buttons = buttons.with(button, random.f64() < chance);
        }
        let mut signed = || 2.0 * random.f64() - 1.0;
        let look = DVec2::new(sim.input().look.x + 50.0 * signed(), 60.0 * signed());
        let change = InputChange { movement: Some(DVec2::new(signed(), signed().abs())), look: Some(look), ..buttons };
        sim.apply(&Command::Input(change)).unwrap();
    }
    // Otherwise it would spend the hour far out at sea.
    if sim.tick().is_multiple_of(3600) {
        sim.apply(&Command::Respawn).unwrap();
    }
    // A lying swimmer's feet can be under the ground, so the collider's centre is followed.
    let center = |sim: &Sim| {
        let collider = sim.world().character_state().unwrap().collider;
        collider.tail.midpoint(collider.head)
    };
    let from = center(sim);
    sim.record_player(0.0);
    sim.step();
    let tick = sim.take_player_tick().unwrap();
    let has_respawned = sim.take_events().iter().any(|event| event.kind == EventKind::Respawn);
    assert_finite(sim, &name);

    let to = center(sim);
    let crossed = (to - from)
        .try_normalize()
        .and_then(|direction| tick.around.ground.cast_ray(&Ray::new(from, direction), from.distance(to)));
    // With no sea around it, a pool's deck can be walked off.
    let has_edges = !sim.scene().water.iter().any(|(_, body)| body.is_unbounded());
    assert!(if has_respawned { has_edges } else { crossed.is_none() }, "it left {name} between {from} and {to}");
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn a_mutated_or_truncated_scene_runs_or_names_its_file(
        changes in prop::collection::vec((0..EVERY_TABLE.len(), 0..4_usize, "[-0-9.,=\\[\\]{}\"\n#e]|0|-1|1e-9|1e300|nan|true|\\[\\]|ocean|river"), 1..3),
        length in prop::option::weighted(0.3, 0..EVERY_TABLE.len()),
    ) {
        let mut text = EVERY_TABLE[..length.unwrap_or(EVERY_TABLE.len())].to_owned();
        for (at, removed, inserted) in changes {
            text.replace_range(at.min(text.len())..(at + removed).min(text.len()), &inserted);
        }
        match parse(&text) {
            Err(error) => prop_assert!(error.to_string().starts_with("test"), "{error}"),
            Ok(file) => {
                let mut sim = Sim::new(file.scene.clone(), Assets::default());
                sim.step();
                assert_finite(&sim, &text);
                prop_assert!(parse(&file.patched_to(&Moment::of(&sim).scene).text.content).unwrap().scene == Moment::of(&sim).scene);
            }
        }
    }
}
