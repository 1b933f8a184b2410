//! The rules that the bot's play is held to. They measure with Parry's own queries, not the character's.

use std::collections::{HashSet, VecDeque};
use std::fmt;

use glam::{DVec2, DVec3, IVec3};

use crate::character::{Character, CharacterSettings, Input, State, Surroundings};
use crate::geometry::{Aabb, Pose, Ray, SharedShape, horizontal};
use crate::scene::{Command, InputChange, Timeline};
use crate::sim::{CharacterTick, Sim};

/// How long a push, a fall or a standstill is remembered, in seconds.
const MEMORY: f64 = 3.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Rule {
    Inside,
    TooFast,
    Stuck,
}

pub struct Fault {
    pub rule: Rule,
    pub time: f64,
    detail: String,
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?} at {:.3} s: {}", self.rule, self.time, self.detail)
    }
}

/// What is remembered of a tick.
struct Past {
    feet: DVec3,
    is_falling: bool,
    /// The speed of the water, and of the fastest prop in reach.
    carried: f64,
}

/// Plays the scene's timeline to its end, or to the first fault.
pub fn judge(mut sim: Sim) -> Option<Fault> {
    sim.record_player(0.0);
    let mut past: VecDeque<Past> = VecDeque::new();
    let remembered = (MEMORY / sim.dt()) as usize;
    while sim.is_playing_timeline() {
        sim.step();
        let tick = sim.take_player_tick().unwrap();
        sim.take_events();
        let (character, settings) = sim.world().character().unwrap();
        let carried = character.reading.middle.velocity.length() + fastest_prop(&tick.around, &character, settings);
        past.push_back(Past { feet: character.position, is_falling: character.state == State::Fall, carried });
        past.drain(..past.len().saturating_sub(remembered));

        let is_due = sim.tick().is_multiple_of(remembered as u64);
        let broken = (inside(&sim, &tick, &character, settings).map(|detail| (Rule::Inside, detail)))
            .or_else(|| too_fast(&tick, &character, settings, &past).map(|detail| (Rule::TooFast, detail)))
            .or_else(|| is_due.then(|| stuck(&sim, settings, &past))?.map(|detail| (Rule::Stuck, detail)));
        if let Some((rule, detail)) = broken {
            let detail = format!("{detail}, in {:?} at {:.3}", character.state, character.position);
            return Some(Fault { rule, time: sim.time(), detail });
        }
    }
    None
}

fn fastest_prop(around: &Surroundings, character: &Character, settings: &CharacterSettings) -> f64 {
    let center = character.position + DVec3::Y * settings.height / 2.0;
    let speeds = around.props.iter().filter_map(|prop| {
        let nearest = prop.shape.project_point(&prop.pose, center, true).point;
        let speed = prop.velocity_at(nearest).length().max(prop.carry(nearest).distance(nearest) / around.dt);
        (nearest.distance(center) < 0.7 * settings.height).then_some(speed + prop.spin.length() * settings.radius)
    });
    speeds.fold(0.0, f64::max)
}

/// How deep a capsule with its feet at `feet` is in the ground, and in the props.
fn depths(sim: &Sim, feet: DVec3, height: f64, radius: f64) -> (f64, f64) {
    let (low, high) = (feet + DVec3::Y * radius, feet + DVec3::Y * (height - radius));
    let depth_in = |pose: &Pose, shape: &SharedShape| {
        let depth_at = |point: DVec3| {
            let nearest = shape.project_point_with_max_dist(pose, point, true, radius);
            nearest.map_or(0.0, |nearest| radius - nearest.point.distance(point))
        };
        (0..=8).map(|index| depth_at(low.lerp(high, f64::from(index) / 8.0))).fold(0.0, f64::max)
    };
    let (ground, region) = (&sim.world().environment.ground, Aabb::new(low - radius, high + radius));
    (
        ground.shapes_near(&region).map(|(pose, shape)| depth_in(pose, shape)).fold(0.0, f64::max),
        sim.world().props().map(|prop| depth_in(&prop.motion.pose, &prop.hull.collider)).fold(0.0, f64::max),
    )
}

fn inside(sim: &Sim, tick: &CharacterTick, character: &Character, settings: &CharacterSettings) -> Option<String> {
    let (radius, allowed) = (settings.capsule_radius(), 0.03 * settings.size());
    let (in_ground, in_props) =
        depths(sim, character.position, character.head(settings) - character.position.y, radius);
    let (ground, low) = (&tick.around.ground, character.position + DVec3::Y * radius);
    let way = character.position - tick.start.position;
    let crossed = way.try_normalize().and_then(|along| ground.cast_ray(&Ray::new(low - way, along), way.length()));
    let stepped_up = way.y > radius / 2.0;
    (in_ground.max(in_props) > allowed || (crossed.is_some() && !stepped_up))
        .then(|| format!("{in_ground:.3} m in the ground and {in_props:.3} m in a prop, after a move of {way:.3}"))
}

fn too_fast(
    tick: &CharacterTick,
    character: &Character,
    settings: &CharacterSettings,
    past: &VecDeque<Past>,
) -> Option<String> {
    let (walk, swim, dt) = (&settings.walk, &settings.swim, tick.around.dt);
    let carried = past.iter().map(|past| past.carried).fold(0.0, f64::max);
    let dropped = past.iter().map(|past| past.feet.y - character.position.y).fold(0.0, f64::max);
    let own = (walk.max_speed * walk.sprint_scale).max(swim.max_speed * swim.sprint_scale);
    // A walker's speed is level, and a mantle takes the time that it is given.
    let is_mantling = character.memory.moves.mantle.climb.is_some() || tick.start.memory.moves.mantle.climb.is_some();
    let velocity = if character.state == State::Walk { character.velocity.with_y(0.0) } else { character.velocity };
    let jump = if character.state == State::Walk { 0.0 } else { swim.water_jump.speed.max(walk.jump_speed) };
    let most = 1.02 * ((own * own + jump * jump + 2.0 * tick.around.gravity * dropped).sqrt() + 2.0 * carried);
    let way = character.position - tick.start.position;
    let leap = 1.5 * most * dt + settings.step_height + settings.radius;
    // Stepping down into a cleft is also a step to the side.
    let has_leapt = horizontal(way).length()
        > 1.5 * most * dt + 0.1 * settings.radius + (-way.y).clamp(0.0, settings.step_height)
        || way.y.abs() > leap;
    (!is_mantling && (velocity.length() > most || has_leapt))
        .then(|| format!("{:.2} m/s and a move of {way:.3}, where {most:.2} m/s is allowed", velocity.length()))
}

/// The places and states of a second and a half of holding `input`. It lets go for a tick every half second, as a
/// player who is falling presses Jump again on landing.
fn try_out(sim: &Sim, input: Input) -> impl Iterator<Item = (DVec3, State)> {
    let mut sim = sim.clone();
    sim.replace_timeline(Timeline::default());
    (0..(1.5 / sim.dt()) as usize).map(move |tick| {
        let change = InputChange::between(
            &sim.input(),
            &if tick % (0.5 / sim.dt()) as usize == 0 { Input::default() } else { input },
        );
        sim.apply(&Command::Input(change.unwrap_or_default())).unwrap();
        sim.step();
        sim.world().character_state().map(|character| (character.position, character.state)).unwrap()
    })
}

fn stuck(sim: &Sim, settings: &CharacterSettings, past: &VecDeque<Past>) -> Option<String> {
    let here = past.back()?.feet;
    let is_here = |feet: DVec3| feet.distance(here) < settings.radius;
    if !past.iter().rev().take(past.len() / 3).all(|past| is_here(past.feet)) {
        return None;
    }
    let hangs = past.back()?.is_falling
        && try_out(sim, Input::default()).all(|(feet, state)| is_here(feet) && state == State::Fall);
    let mut tries = (0..24).map(|index| Input {
        movement: DVec2::Y,
        look: DVec2::X * 45.0 * f64::from(index),
        jump: index / 8 == 1,
        crouch: index / 8 == 2,
        ..Input::default()
    });
    let can_move = tries.any(|input| try_out(sim, input).any(|(feet, _)| !is_here(feet)));
    (hangs || !(can_move || is_caged(sim, here, settings)))
        .then(|| if hangs { "it falls for ever" } else { "no input moves it" }.to_owned())
}

/// Whether props have closed around it, so that no free path leads aside by its radius. No controller could leave.
fn is_caged(sim: &Sim, here: DVec3, settings: &CharacterSettings) -> bool {
    const CELLS: i32 = 10;
    let (radius, height) = (settings.capsule_radius(), settings.height);
    let (mut seen, mut open, mut has_met_prop) = (HashSet::new(), vec![IVec3::ZERO], false);
    while let Some(cell) = open.pop() {
        if cell.with_y(0).length_squared() >= CELLS * CELLS {
            return false;
        }
        let neighbours = IVec3::AXES.into_iter().flat_map(|axis| [cell + axis, cell - axis]);
        for next in neighbours.filter(|next| next.y.abs() <= CELLS && seen.insert(*next)) {
            let (in_ground, in_props) = depths(sim, here + next.as_dvec3() * radius / f64::from(CELLS), height, radius);
            has_met_prop |= in_props > 0.0;
            open.extend((in_ground.max(in_props) < radius / 100.0).then_some(next));
        }
    }
    has_met_prop
}
