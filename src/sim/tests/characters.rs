//! Systems treat every character alike.

use super::parse;
use crate::sim::{EventKind, Sim};

/// A diver drowns after four seconds, before a course of three wide gates.
const LEVEL: &str = "format = 2
    water.sea.kind = 'ocean'
    gates.a = { position = [0, -4, 2], size = [60, 9, 0.5], order = 1 }
    gates.b = { position = [0, -4, 9], size = [60, 9, 0.5], order = 2 }
    gates.c = { position = [0, -4, 90], size = [60, 9, 0.5], order = 3 }";
const DROWNING: &str = "breath = { enabled = true, seconds = 4, when_empty = 'respawn' }";

#[test]
fn a_swimmer_swims_races_and_drowns_as_the_character_does() {
    let text = format!(
        "{LEVEL}
        character = {{ position = [0, -5, 0], {DROWNING} }}
        tunings.diver.character = {{ {DROWNING} }}
        swimmers.rival = {{ position = [10, -5, 0], tuning = 'diver' }}
        timeline = [{{ move = [0, 1] }}, {{ swimmer = 'rival', move = [0, 1] }}]"
    );
    let file = parse(&text).unwrap();
    let mut sim = Sim::new(file.scene.clone(), file.assets());
    for _ in 0..240 {
        // A copy is what a rewind goes on from.
        sim = sim.clone();
        sim.step();
        let world = sim.world();
        let rival = world.swimmer("rival").unwrap().pawn.character.position;
        assert_eq!(rival.z, world.player().unwrap().character.position.z);
    }
    let mut splits = [Vec::new(), Vec::new()];
    for event in sim.take_events() {
        if let EventKind::Gate { split, .. } = event.kind {
            splits[usize::from(event.is_about_another_character())].push((event.tick, split));
        }
    }
    assert_eq!((splits[0].len(), &splits[0]), (2, &splits[1]));
    // It has drowned, and is back in its own last gate.
    assert!((sim.world().swimmer("rival").unwrap().pawn.character.position.z - 9.0).abs() < 0.5);
}
