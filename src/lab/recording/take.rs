//! `Take`: the player's input and surroundings in each tick of the last few seconds. Ghosts replay it with other
//! settings, for comparison.

use std::collections::VecDeque;
use std::sync::Arc;

use super::memory;
use crate::property::Edit;
use crate::sim::CharacterTick;

pub const MAX_TAKE_SECONDS: f64 = 10.0;
/// Play ends this long after the last input, which leaves room for the glide.
const GLIDE_SECONDS: f64 = 1.5;

pub struct TakeTick {
    pub character: CharacterTick,
    /// When the tick ended.
    pub time: f64,
    /// How timelines and scripts had changed the character's settings, as paths within the scene.
    pub overrides: Vec<Edit>,
    /// A running total, so that the difference between two ticks is what a take holds.
    bytes_so_far: usize,
}

/// A stretch of consecutive ticks.
#[derive(Clone, Default)]
pub struct Take(VecDeque<Arc<TakeTick>>);

impl Take {
    pub fn ticks(&self) -> impl Iterator<Item = &TakeTick> {
        self.0.iter().map(AsRef::as_ref)
    }

    pub fn last_tick(&self) -> Option<&TakeTick> {
        self.0.back().map(AsRef::as_ref)
    }

    pub fn end(&self) -> Option<f64> {
        self.0.back().map(|tick| tick.time)
    }

    /// When its first tick began.
    pub fn start(&self) -> Option<f64> {
        self.0.front().map(|tick| tick.time - tick.character.around.dt)
    }

    pub fn last(mut self, seconds: f64) -> Self {
        self.keep_last(seconds);
        self
    }

    fn keep_last(&mut self, seconds: f64) {
        let from = self.end().unwrap_or_default() - seconds + 1e-9;
        self.0.drain(..self.0.partition_point(|tick| tick.time < from));
    }

    fn bytes(&self) -> usize {
        self.0.front().zip(self.0.back()).map_or(0, |(first, last)| last.bytes_so_far - first.bytes_so_far)
    }

    /// Each tick holds its own ground and water, so a take is shorter while those are being reshaped.
    fn push(&mut self, character: CharacterTick, time: f64, overrides: Vec<Edit>) {
        let added = |last: &TakeTick| memory::bytes_of_tick(&character, &last.character) + 512 * overrides.len();
        let bytes_so_far = self.0.back().map_or(0, |last| last.bytes_so_far + added(last));
        self.0.push_back(Arc::new(TakeTick { character, time, overrides, bytes_so_far }));
        self.keep_last(MAX_TAKE_SECONDS);
        while self.bytes() > memory::MAX_FOR_TAKE {
            self.0.pop_front();
        }
    }
}

/// The latest ticks, and the last stretch in which the player gave input. The game runs on while the user reaches for a
/// slider, and ghosts should replay the play before that, not the idling.
#[derive(Clone, Default)]
pub(super) struct Takes {
    recent: Take,
    /// The time of the last input, while play is still going on.
    last_input: Option<f64>,
    /// The take as it was when play last ended.
    finished: Option<Take>,
}

impl Takes {
    pub fn push(&mut self, character: CharacterTick, time: f64, overrides: Vec<Edit>) {
        if character.input.is_moving() {
            self.last_input = Some(time);
            self.finished = None;
        } else if self.last_input.take_if(|last| time - *last > GLIDE_SECONDS).is_some() {
            self.finished = Some(self.recent.clone());
        }
        self.recent.push(character, time, overrides);
    }

    pub fn bytes(&self) -> usize {
        self.recent.bytes() + self.finished.as_ref().map_or(0, Take::bytes)
    }

    /// The latest take with play in it.
    pub fn play(&self) -> &Take {
        self.finished.as_ref().unwrap_or(&self.recent)
    }

    pub fn recent(&self) -> &Take {
        &self.recent
    }
}
