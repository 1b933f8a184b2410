//! The rules against traps: the character is never inside anything, and some input always moves it.

use std::collections::HashSet;

use glam::{DVec2, DVec3, IVec3};

use super::played::{MEMORY, Played, depths};
use crate::character::{Input, State, autopilot};
use crate::geometry::Ray;
use crate::scene::{Command, InputChange, Timeline};
use crate::sim::Sim;

pub fn inside(Played { sim, tick, character, settings, .. }: &Played<'_>) -> Option<String> {
    let capsule = character.capsule(settings);
    let (in_ground, in_props) = depths(sim, character.position, capsule);
    let from = tick.start.capsule(settings).center(tick.start.position);
    let way = capsule.center(character.position) - from;
    let crossed =
        way.try_normalize().and_then(|along| tick.around.ground.cast_ray(&Ray::new(from, along), way.length()));
    (in_ground.max(in_props) > 0.03 * settings.size() || crossed.is_some())
        .then(|| format!("{in_ground:.3} m in the ground and {in_props:.3} m in a prop, after a move of {way:.3}"))
}

pub fn leaves_plane(Played { character, settings, .. }: &Played<'_>) -> Option<String> {
    let has_left = character.position.z != settings.position.z || character.memory.pose.axis.z.abs() > 1e-6;
    (settings.is_side_on() && has_left).then(|| format!("its collider lies along {:.3}", character.memory.pose.axis))
}

/// The places and states of holding `input` for some `seconds`. It lets go for a tick every half second, as a
/// player who is falling presses Jump again on landing.
fn try_out(sim: &Sim, input: Input, seconds: f64) -> impl Iterator<Item = (DVec3, State)> {
    let mut sim = sim.clone();
    sim.replace_timeline(Timeline::default());
    (0..(seconds / sim.dt()) as usize).map(move |tick| {
        let wanted = if tick % (0.5 / sim.dt()) as usize == 0 { Input::default() } else { input };
        let steered =
            sim.world().player().map(|it| autopilot::follow_view(wanted, &it.character, &it.settings, sim.dt()));
        let change = InputChange::between(&sim.input(), &steered.unwrap());
        sim.apply(&Command::Input(change.unwrap_or_default())).unwrap();
        sim.step();
        sim.world().character_state().map(|character| (character.position, character.state)).unwrap()
    })
}

pub fn stuck(played: &Played<'_>) -> Option<String> {
    let Played { sim, settings, past, .. } = *played;
    // Trying every way out costs much, so it is done only once in each stretch that is remembered.
    if !sim.tick().is_multiple_of((MEMORY / sim.dt()) as u64) {
        return None;
    }
    let here = past.back()?.feet;
    let is_here = |feet: DVec3| feet.distance(here) < settings.radius;
    if !past.iter().rev().take(past.len() / 3).all(|past| is_here(past.feet)) {
        return None;
    }
    let is_falling = past.back()?.is_falling;
    let hangs =
        is_falling && try_out(sim, Input::default(), 1.5).all(|(feet, state)| is_here(feet) && state == State::Fall);
    let tries = (0..32).map(|index| Input {
        movement: DVec2::Y,
        look: DVec2::X * 45.0 * f64::from(index),
        jump: index / 8 % 2 == 1,
        crouch: index / 8 >= 2,
        ..Input::default()
    });
    let moves_within =
        |seconds: f64| tries.clone().any(|input| try_out(sim, input, seconds).any(|(feet, _)| !is_here(feet)));
    // A slow swimmer needs longer against a current, and one that is faster than the swimmer can rightly pin it.
    let can_move = moves_within(1.5)
        || moves_within(6.0)
        || played.character.reading.middle.velocity.length() > settings.swim.max_speed;
    (hangs || !(can_move || is_caged(played)))
        .then(|| if hangs { "it falls for ever" } else { "no input moves it" }.to_owned())
}

/// Whether props have closed around it, so that no free path leads aside by its radius. No controller could leave.
fn is_caged(played: &Played<'_>) -> bool {
    const CELLS: i32 = 10;
    let capsule = played.character.capsule(played.settings);
    let radius = capsule.radius;
    let (mut seen, mut open, mut has_met_prop) = (HashSet::new(), vec![IVec3::ZERO], false);
    while let Some(cell) = open.pop() {
        if cell.with_y(0).length_squared() >= CELLS * CELLS {
            return false;
        }
        // Diagonal steps follow a narrow, sloping gap.
        let neighbours = (0..27).map(|index| cell + IVec3::new(index % 3, index / 3 % 3, index / 9) - 1);
        let is_allowed = |next: &IVec3| next.y.abs() <= CELLS && (next.z == 0 || !played.settings.is_side_on());
        for next in neighbours.filter(|next| is_allowed(next) && seen.insert(*next)) {
            let (in_ground, in_props) =
                depths(played.sim, played.character.position + next.as_dvec3() * radius / f64::from(CELLS), capsule);
            has_met_prop |= in_props > 0.0;
            open.extend((in_ground.max(in_props) < radius / 100.0).then_some(next));
        }
    }
    has_met_prop
}
