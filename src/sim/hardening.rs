//! Whatever a scene holds or a player does, the run stays finite and inside the level.

use glam::{DVec2, DVec3};
use proptest::prelude::*;

use super::{EventKind, Sim};
use crate::geometry::Ray;
use crate::property::{Edit, Field, Kind, Path, Value};
use crate::scene::{Assets, Command, InputChange, Scene, SceneFile, Text, example, example_names};
use crate::seeded::seeded;

const EVERY_TABLE: &str = include_str!("../../tests/format_1/scene.toml");

fn parse(text: &str) -> anyhow::Result<SceneFile> {
    SceneFile::parse(Text::new("test", text))
}

fn assert_finite(sim: &Sim, context: &dyn std::fmt::Debug) {
    let character = sim
        .character_state()
        .map(|state| [state.position, state.velocity, DVec3::new(state.facing, state.immersion, 0.0)]);
    let props = sim
        .props()
        .map(|prop| sim.body_of(&prop))
        .map(|body| [body.translation() + body.rotation().xyz(), body.linvel(), body.angvel()]);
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

/// The scene of every table, with a character that wades off the terrain into waves and props.
fn busy_scene() -> SceneFile {
    let file = parse(EVERY_TABLE).unwrap();
    let mut scene = file.scene.clone();
    let waves = scene.value(&"water.lake.waves".into()).unwrap();
    let edits = [
        Edit::set("water.sea.waves", waves),
        Edit::set("terrain", Value::table([("position", DVec3::new(0.0, 3.0, -49.0).into())])),
        Edit::set("character.position", DVec3::new(0.0, -1.0, 0.8)),
        Edit::set("props.slab.position", DVec3::new(0.5, 0.0, 2.2)),
        Edit::set("volumes.jet.position", DVec3::ZERO),
    ];
    scene.apply(&edits).unwrap();
    file.holding(&scene)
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
                sim.apply(&Command::Input(InputChange { jump: Some(tick == 12), ..InputChange::default() })).unwrap();
                sim.step();
                assert_finite(&sim, &edit);
            }
            let moment = sim.moment();
            assert!(
                parse(&file.holding(&moment).text.content).unwrap_or_else(|error| panic!("{edit:?}: {error}")).scene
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
        let written_afresh = parse("format = 1").unwrap().holding(&scene);
        assert!(parse(&written_afresh.text.content).unwrap().scene == scene, "{name} changed");
    }
}

/// Plays for 20 simulated seconds, or for `SWIMLAB_BOT_SECONDS`. Then memory is checked too, so run it alone.
#[test]
fn a_bot_with_random_input_goes_through_nothing_in_any_example() {
    let chosen = std::env::var("SWIMLAB_BOT_SECONDS").ok().map(|seconds| seconds.parse::<f64>().unwrap());
    let seconds = chosen.unwrap_or(20.0);
    let memory = || memory_stats::memory_stats().map_or(0, |stats| stats.physical_mem);
    for name in example_names() {
        let mut sim = Sim::new(example(name).unwrap().scene, Assets::default());
        let mut random = fastrand::Rng::with_seed(1);
        let mut settled_memory = None;
        // With no sea around it, a pool's deck can be walked off.
        let has_edges = !sim.scene().water.iter().any(|(_, body)| body.is_unbounded());
        while !sim.has_lasted(seconds) {
            if sim.tick().is_multiple_of(20) {
                let mut chance = |of: f64| Some(random.f64() < of);
                let buttons = InputChange {
                    jump: chance(0.4),
                    crouch: chance(0.15),
                    sprint: chance(0.3),
                    action: chance(0.3),
                    ..InputChange::default()
                };
                let mut signed = || 2.0 * random.f64() - 1.0;
                let look = DVec2::new(sim.input().look.x + 50.0 * signed(), 60.0 * signed());
                let change =
                    InputChange { movement: Some(DVec2::new(signed(), signed().abs())), look: Some(look), ..buttons };
                sim.apply(&Command::Input(change)).unwrap();
            }
            // Otherwise it would spend the hour far out at sea.
            if sim.tick().is_multiple_of(3600) {
                sim.apply(&Command::Respawn).unwrap();
            }
            let beat = sim.step_recording(0.0).unwrap();
            let has_respawned = sim.take_events().iter().any(|event| event.kind == EventKind::Respawn);
            assert_finite(&sim, &name);

            let knee = DVec3::Y * sim.scene().character.as_ref().unwrap().capsule_radius();
            let (from, to) = (beat.start.position + knee, sim.character_state().unwrap().position + knee);
            let crossed = (to - from)
                .try_normalize()
                .and_then(|direction| sim.water().ground.cast_ray(&Ray::new(from, direction), from.distance(to)));
            let has_stayed = if has_respawned { has_edges } else { crossed.is_none() };
            assert!(has_stayed, "it left {name} between {from} and {to}");
            if sim.has_lasted(seconds / 4.0) {
                settled_memory.get_or_insert_with(memory);
            }
        }
        let growth = memory().saturating_sub(settled_memory.unwrap());
        println!("{name}: {} ticks, memory grew by {growth} bytes", sim.tick());
        assert!(chosen.is_none() || growth < 4 << 20, "{name} grew by {growth} bytes");
    }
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
                prop_assert!(parse(&file.holding(&sim.moment()).text.content).unwrap().scene == sim.moment());
            }
        }
    }
}
