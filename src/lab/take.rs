//! The last seconds of play, as the character lived them, for ghosts to live again.

use std::collections::VecDeque;
use std::sync::Arc;

use glam::DVec2;

use crate::property::Edit;
use crate::sim::Beat;

pub const LONGEST_TAKE: f64 = 10.0;
/// Play ends this long after the last input, which leaves room for the glide.
const FOLLOW_THROUGH: f64 = 1.5;

pub struct Lived {
    pub beat: Beat,
    /// When the tick ended.
    pub time: f64,
    /// How timelines and scripts had changed the character's settings, as paths within the scene.
    pub overrides: Vec<Edit>,
}

/// Ticks that follow one another.
#[derive(Clone, Default)]
pub struct Take(VecDeque<Arc<Lived>>);

impl Take {
    pub fn ticks(&self) -> impl Iterator<Item = &Lived> {
        self.0.iter().map(AsRef::as_ref)
    }

    pub fn end(&self) -> Option<f64> {
        self.0.back().map(|lived| lived.time)
    }

    /// When its first tick began.
    pub fn start(&self) -> Option<f64> {
        self.0.front().map(|lived| lived.time - lived.beat.around.dt)
    }

    pub fn last(mut self, seconds: f64) -> Self {
        self.keep_last(seconds);
        self
    }

    fn keep_last(&mut self, seconds: f64) {
        let from = self.end().unwrap_or_default() - seconds + 1e-9;
        self.0.drain(..self.0.partition_point(|lived| lived.time < from));
    }

    pub(super) fn push(&mut self, lived: Lived) {
        self.0.push_back(Arc::new(lived));
        self.keep_last(LONGEST_TAKE);
    }
}

/// Tells play from idling. The game runs on while a slider is reached for, and nobody wants a
/// ghost of that.
#[derive(Clone, Default)]
pub(super) struct Takes {
    recent: Take,
    last_input: Option<f64>,
    finished: Option<Take>,
}

impl Takes {
    pub fn push(&mut self, lived: Lived) {
        let input = lived.beat.input;
        if input.movement != DVec2::ZERO || input.jump || input.crouch {
            (self.last_input, self.finished) = (Some(lived.time), None);
        } else if self.last_input.take_if(|time| lived.time - *time > FOLLOW_THROUGH).is_some() {
            self.finished = Some(self.recent.clone());
        }
        self.recent.push(lived);
    }

    pub fn play(&self) -> &Take {
        self.finished.as_ref().unwrap_or(&self.recent)
    }

    pub fn recent(&self) -> &Take {
        &self.recent
    }
}
