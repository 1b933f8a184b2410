//! A burst of speed in the water, with its cooldown and its timed chain.

use glam::DVec2;

use super::stamina;
use crate::character::settings::{Dash, DashSettings};
use crate::character::states::swim::Swim;
use crate::character::step::Step;
use crate::character::{Character, CharacterSettings, Happening, State};
use crate::geometry::{heading_vector, horizontal, look_vector};

/// Keeps rounding from deciding which tick a time falls in.
const HAIR: f64 = 1e-9;

/// What a player needs to time the next one.
pub struct Readiness {
    /// How much of the cooldown has passed, from 0 to 1.
    pub charge: f64,
    /// A dash now would add to the chain.
    pub would_chain: bool,
    pub links: i64,
}

/// `None` while the move is off.
pub fn readiness(character: &Character, settings: &CharacterSettings) -> Option<Readiness> {
    let (settings, last) = (&settings.dash, character.memory.dash.as_ref());
    let cooling = last.filter(|last| last.age < settings.cooldown - HAIR);
    let is_in_window = |last: &Dash| last.age <= settings.cooldown + settings.chain_window + HAIR;
    settings.enabled.then(|| Readiness {
        charge: cooling.map_or(1.0, |last| last.age / settings.cooldown),
        would_chain: cooling.is_none() && settings.chain_window > 0.0 && last.is_some_and(is_in_window),
        links: last.map_or(0, |last| last.links),
    })
}

pub fn is_under_way(character: &Character) -> bool {
    character.memory.dash.as_ref().is_some_and(|dash| dash.time_left > HAIR)
}

fn speed(settings: &DashSettings, links: i64) -> f64 {
    settings.speed * (1.0 + settings.chain_bonus * links as f64)
}

pub(in crate::character) fn begin(character: &mut Character, step: &mut Step<'_>) {
    let settings = &step.settings.dash;
    if step.pressed.dash
        && !character.memory.gasping
        && let Some(ready) = readiness(character, step.settings).filter(|ready| ready.charge >= 1.0)
        && stamina::pay(character, step, settings.cost)
    {
        let links = if ready.would_chain { (ready.links + 1).min(settings.chain_limit) } else { 0 };
        // Even the shortest gives its speed.
        character.memory.dash = Some(Dash { age: 0.0, time_left: settings.duration.max(2.0 * HAIR), links });
        step.happenings.push(Happening::Dash { speed: speed(settings, links) });
    }
}

/// Takes the place of drag and thrust while it lasts.
pub(in crate::character) fn hold(swim: &mut Swim, character: &Character, step: &Step<'_>) {
    let Some(dash) = character.memory.dash.as_ref().filter(|_| is_under_way(character)) else { return };
    let direction = if swim.gliding.is_some() {
        swim.along_surface(horizontal(swim.wished_velocity).normalize_or(heading_vector(character.facing))).normalize()
    } else {
        let wished = swim.wished_velocity.try_normalize().filter(|_| swim.has_input());
        wished.unwrap_or_else(|| look_vector(DVec2::new(character.facing, character.memory.pitch)))
    };
    swim.motions().for_each(|motion| motion.velocity = direction * speed(&step.settings.dash, dash.links));
}

/// The cooldown runs in every state.
pub(in crate::character) fn age(character: &mut Character, step: &Step<'_>) {
    let (settings, dt) = (&step.settings.dash, step.around.dt);
    let goes_on = character.state == State::Swim && !character.memory.gasping;
    character.memory.dash.take_if(|dash| {
        dash.age += dt;
        dash.time_left = if goes_on { (dash.time_left - dt).max(0.0) } else { 0.0 };
        !settings.enabled || (dash.time_left == 0.0 && dash.age > settings.cooldown + settings.chain_window + HAIR)
    });
}
