//! Chooses the quality tier automatically: it starts from a guess, and steps down while frames are slow.

use super::Quality;

/// A frame of more seconds than this is slow. It is a little longer than a frame of a 30 Hz display.
const SLOW_FRAME: f64 = 0.036;
/// The median is taken over this many seconds and frames at least, so that compiling shaders does not count.
const SECONDS: f64 = 2.0;
const FRAMES: usize = 9;

pub struct AutomaticQuality {
    pub tier: Quality,
    frames: Vec<f64>,
}

impl AutomaticQuality {
    pub fn new(tier: Quality) -> Self {
        Self { tier, frames: Vec::new() }
    }

    /// Records a frame whose drawing took this many `seconds`.
    pub fn note(&mut self, seconds: f64) {
        self.frames.push(seconds);
        if self.frames.len() >= FRAMES && self.frames.iter().sum::<f64>() >= SECONDS {
            self.frames.sort_by(f64::total_cmp);
            if self.frames[self.frames.len() / 2] > SLOW_FRAME {
                self.tier = self.tier.lower().unwrap_or(self.tier);
            }
            self.frames.clear();
        }
    }
}
