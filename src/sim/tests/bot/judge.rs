//! Plays a level, and holds every tick to the rules.

use std::collections::VecDeque;
use std::fmt;

use super::played::{MEMORY, Past, Played};
use super::{motion, traps, view};
use crate::sim::{EventKind, Sim};

/// A rule returns what is wrong with a tick, if anything is.
type Rule = fn(&Played<'_>) -> Option<String>;

const RULES: [(&str, Rule); 13] = [
    ("inside", traps::inside),
    ("leaves its plane", traps::leaves_plane),
    ("attitude snaps", motion::attitude_snaps),
    ("too fast", motion::too_fast),
    ("speed from nowhere", motion::speed_from_nowhere),
    ("dash penalty", motion::dash_penalty),
    ("idle sprint", motion::idle_sprint),
    ("flicker", motion::flicker),
    ("restless", motion::restless),
    ("sees through", view::sees_through),
    ("view jumps", view::jumps),
    ("view shakes", view::shakes),
    ("stuck", traps::stuck),
];

pub struct Fault {
    pub rule: &'static str,
    pub time: f64,
    detail: String,
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} at {:.3} s: {}", self.rule, self.time, self.detail)
    }
}

/// Plays the scene's timeline to its end, or to the first fault.
pub fn judge(mut sim: Sim) -> Option<Fault> {
    sim.record_player(0.0);
    let mut past: VecDeque<Past> = VecDeque::new();
    let remembered = (MEMORY / sim.dt()) as usize;
    while sim.is_playing_timeline() {
        sim.step();
        let tick = sim.take_player_tick().unwrap();
        // A respawn is the one exception to the rules.
        if sim.take_events().iter().any(|event| event.kind == EventKind::Respawn) {
            past.clear();
            continue;
        }
        let (character, settings) = sim.world().character().unwrap();
        past.push_back(Past::of(&sim, &tick, &character, settings));
        past.drain(..past.len().saturating_sub(remembered));

        let played = Played { sim: &sim, tick: &tick, character: &character, settings, past: &past };
        for (rule, check) in RULES {
            if let Some(detail) = check(&played) {
                let detail = format!("{detail}, in {:?} at {:.3}", character.state, character.position);
                return Some(Fault { rule, time: sim.time(), detail });
            }
        }
    }
    None
}
