//! Moves the characters: hands each its input and surroundings, and passes on its events and its loads on props.

use std::collections::HashMap;
use std::sync::Arc;

use super::Scenery;
use super::crowd::{self, Crowd};
use crate::character::{self, Load, Mover, Obstacle, Outcome, State, Surroundings};
use crate::scene::ControlSettings;
use crate::sim::components::{
    CharacterName, CharacterTick, Controls, ExternalMotion, PLAYER_NAME, Pawn, PropLoads, TickRecorder, TickStart,
};
use crate::sim::entities::{Query, sorted, sorted_where};
use crate::sim::resources::Events;

type Characters<'a> = Query<
    'a,
    (
        &'static CharacterName,
        (&'static mut Pawn, &'static mut Controls, &'static mut PropLoads, Option<&'static mut TickRecorder>),
    ),
>;

/// Makes every character sense again before it moves, because its world has changed between ticks.
pub fn disturb_characters(mut pawns: Query<'_, &mut Pawn>) {
    for pawn in &mut pawns {
        pawn.is_disturbed = true;
    }
}

/// Notes where each character starts the tick, and lets an edit since the last tick change its state.
pub fn prepare_characters(mut characters: Characters<'_>, mut scenery: Scenery<'_>, events: &mut Events) {
    for (_, (pawn, ..)) in &mut characters {
        pawn.previous = pawn.pose();
    }
    let mut neighbors = neighbors_of_disturbed_walkers(&mut characters, &scenery);
    for (name, (pawn, controls, loads, recorder)) in
        sorted_where(&mut characters, |(pawn, .., recorder)| pawn.is_disturbed || recorder.is_some())
    {
        let mut resensed = None;
        if pawn.is_disturbed {
            pawn.is_disturbed = false;
            let mut around = surroundings(&mut scenery, pawn, controls, recorder.as_deref());
            around.props.extend(neighbors.remove(&name.0).unwrap_or_default());
            resensed = Some(around);
        }
        if let Some(recorder) = recorder {
            recorder.start =
                Some(Box::new(TickStart { character: pawn.character.clone(), resensed: resensed.clone() }));
        }
        if let Some(around) = &resensed {
            let mut outcome = Outcome::default();
            character::reconsider(&mut pawn.character, &pawn.settings, around, &controls.input, &mut outcome);
            report(name, &mut outcome, loads, events);
        }
    }
}

/// The other characters near each walker who is about to sense again, by name. It may be standing on one of them, and
/// would otherwise lose its footing at every bump.
fn neighbors_of_disturbed_walkers(
    characters: &mut Characters<'_>,
    scenery: &Scenery<'_>,
) -> HashMap<Arc<str>, Vec<Obstacle>> {
    let is_disturbed_walker = |pawn: &Pawn| pawn.is_disturbed && pawn.character.state == State::Walk;
    let mut found = HashMap::new();
    if !characters.iter().any(|(_, (pawn, ..))| is_disturbed_walker(pawn)) {
        return found;
    }
    let pawns: Vec<_> = sorted(characters).into_iter().map(|(name, (pawn, ..))| (name, &*pawn)).collect();
    let crowd = Crowd::of(pawns.iter().map(|(_, pawn)| *pawn), scenery.dt);
    for (index, (name, pawn)) in pawns.iter().enumerate() {
        if is_disturbed_walker(pawn) {
            let reach = scenery.reach(pawn.character.velocity, &pawn.settings);
            let near = crowd.near(pawn.character.position, reach, index).into_iter().map(|other| pawns[other]);
            found.insert(name.0.clone(), near.map(|(name, pawn)| crowd::as_obstacle(name, pawn)).collect());
        }
    }
    found
}

pub fn move_characters(
    mut characters: Characters<'_>,
    mut scenery: Scenery<'_>,
    settings: &ControlSettings,
    events: &mut Events,
) {
    let mut characters = sorted(&mut characters);
    let crowd = Crowd::of(characters.iter().map(|(_, (pawn, ..))| &**pawn), scenery.dt);
    // The characters share all of their surroundings that does not depend on where they are.
    let mut around = scenery.without_props();
    for index in 0..characters.len() {
        let (name, (pawn, controls, _, recorder)) = &characters[index];
        let reach =
            scenery.reach(pawn.character.velocity, &pawn.settings) + recorder.as_ref().map_or(0.0, |it| it.reach);
        around.props = scenery.obstacles_within(pawn.previous.feet, reach);
        around.speed_scale = controls.speed_scale;
        around.inverts_pitch = settings.invert_pitch && &*name.0 == PLAYER_NAME;
        let neighbors = crowd.near(pawn.character.position, reach, index);
        for (name, (pawn, ..)) in neighbors.iter().map(|other| &characters[*other]) {
            around.props.push(crowd::as_obstacle(name, pawn));
        }

        let (name, (pawn, controls, loads, recorder)) = &mut characters[index];
        let region = Mover::region(pawn.character.position, pawn.character.velocity, &pawn.settings, around.dt);
        pawn.nearby_shapes.cover(&around.ground, &region, pawn.settings.height);
        around.nearby_shapes.clone_from(&pawn.nearby_shapes);
        let input = controls.input;
        let mut outcome = Outcome::default();
        character::step(&mut pawn.character, &pawn.settings, &around, &input, &mut outcome);
        let is_character = |id: &str| around.props.iter().any(|other| other.is_character && *other.id == *id);
        let bumps: Vec<Load> = outcome.loads.extract_if(.., |load| is_character(&load.prop)).collect();
        pawn.bumped = bumps.iter().map(|bump| bump.prop.clone()).collect();
        report(name, &mut outcome, loads, events);
        pawn.squeeze = outcome.squeeze;
        controls.turn_view(outcome.view_turn);

        let ExternalMotion { teleported, velocity: kick } = std::mem::take(&mut pawn.external_motion);
        if let Some(recorder) = recorder
            && let Some(first_part) = recorder.start.take()
        {
            let TickStart { character: start, resensed } = *first_part;
            let around = around.clone();
            recorder.finished = Some(Box::new(CharacterTick { start, teleported, kick, resensed, around, input }));
        }
        for bump in bumps {
            let other = characters.binary_search_by(|(name, _)| name.0.cmp(&bump.prop)).expect("it is a neighbour");
            let (_, (pawn, ..)) = &mut characters[other];
            pawn.add_velocity(character::bump_velocity(&pawn.character, &pawn.settings, bump.impulse));
        }
    }
}

/// A speed scale lasts for one tick, so that a script must give it again to keep it.
pub fn reset_speed_scales(mut controls: Query<'_, &mut Controls>) {
    for controls in &mut controls {
        controls.speed_scale = 1.0;
    }
}

fn surroundings(
    scenery: &mut Scenery<'_>,
    pawn: &Pawn,
    controls: &Controls,
    recorder: Option<&TickRecorder>,
) -> Surroundings {
    let margin = recorder.map_or(0.0, |recorder| recorder.reach);
    let around = scenery.around(pawn.previous.feet, pawn.character.velocity, &pawn.settings, margin);
    Surroundings { speed_scale: controls.speed_scale, ..around }
}

fn report(name: &CharacterName, outcome: &mut Outcome, loads: &mut PropLoads, events: &mut Events) {
    loads.0.append(&mut outcome.loads);
    for event in outcome.events.drain(..) {
        events.emit_about(name, event.into());
    }
}
