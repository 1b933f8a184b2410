//! Systems treat every character alike.

use std::sync::Arc;

use glam::{DVec2, DVec3};

use super::parse;
use crate::character::Input;
use crate::scene::{Collection, Command, CourseProgress, InputChange, ObjectId};
use crate::sim::components::{CharacterName, Controls, Pawn, PropLoads, Wetness};
use crate::sim::{EventKind, Sim};

/// A diver at `x` who drowns after four seconds, before a course of three wide gates.
fn diver(x: f64, input: &Input) -> Sim {
    let file = parse(&format!(
        "format = 1
        water.sea.kind = 'ocean'
        character.position = [{x}, -5, 0]
        character.breath = {{ enabled = true, seconds = 4, when_empty = 'respawn' }}
        gates.a = {{ position = [0, -4, 2], size = [60, 9, 0.5], order = 1 }}
        gates.b = {{ position = [0, -4, 9], size = [60, 9, 0.5], order = 2 }}
        gates.c = {{ position = [0, -4, 90], size = [60, 9, 0.5], order = 3 }}"
    ))
    .unwrap();
    let mut sim = Sim::new(file.scene.clone(), file.assets());
    sim.apply(&Command::Input(InputChange::between(&Input::default(), input).unwrap())).unwrap();
    sim
}

#[test]
fn each_character_swims_races_and_drowns_as_it_would_alone() {
    let fast = Input { movement: DVec2::Y, ..Input::default() };
    let slow = Input { movement: DVec2::Y * 0.4, ..Input::default() };
    let mut player_alone = diver(0.0, &fast);
    let mut rival_alone = diver(10.0, &slow);

    let mut both = player_alone.clone();
    let rival = ObjectId::new(Collection::Character, "rival");
    let controls = Controls { input: slow, ..Controls::default() };
    let name = CharacterName(Arc::from("rival"));
    both.world.entities.put(&rival, (name, controls, PropLoads::default(), CourseProgress::default()));
    both.world.entities.put(&rival, (Pawn::clone(&rival_alone.world.player().unwrap()), Wetness::default()));

    for _ in 0..250 {
        // A copy is what a rewind goes on from.
        both = both.clone();
        for sim in [&mut both, &mut player_alone, &mut rival_alone] {
            sim.step();
        }
        let feet = |pawn: &Pawn| -> DVec3 { pawn.character.position };
        assert_eq!(feet(&both.world.player().unwrap()), feet(&player_alone.world.player().unwrap()));
        assert_eq!(feet(&both.world.entities.get(&rival).unwrap()), feet(&rival_alone.world.player().unwrap()));
    }
    let progress = both.world.entities.cloned::<CourseProgress>(&rival).unwrap();
    assert_eq!(progress, *rival_alone.world.course());
    assert_eq!((both.world.course().splits.len(), progress.splits.len()), (2, 1));
    let gates = |sim: &mut Sim, is_rival: bool| {
        let mut events = sim.take_events();
        events.retain(|event| {
            matches!(event.kind, EventKind::Gate { .. }) && event.is_about_another_character() == is_rival
        });
        events.into_iter().map(|event| (event.tick, event.kind)).collect::<Vec<_>>()
    };
    assert_eq!(gates(&mut both, true), gates(&mut rival_alone, false));
    // Each has drowned, and is back in its own last gate.
    assert!((both.world.player().unwrap().character.position.z - 9.0).abs() < 0.5);
    assert!((both.world.entities.get::<Pawn>(&rival).unwrap().character.position.z - 2.0).abs() < 0.5);
}
