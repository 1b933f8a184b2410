//! Chooses the quality tier automatically: it starts from a guess, and steps down while frames are slow.

use super::Quality;

/// A frame of more seconds than this is slow. It is a little longer than a frame of a 30 Hz display.
const SLOW_FRAME_SECONDS: f64 = 0.036;
/// The median is taken over this many seconds and frames at least, so that compiling shaders does not count.
const MIN_SECONDS: f64 = 2.0;
const MIN_FRAMES: usize = 9;

pub struct AutomaticQuality {
    pub tier: Quality,
    frame_times: Vec<f64>,
}

impl AutomaticQuality {
    pub fn new(tier: Quality) -> Self {
        Self { tier, frame_times: Vec::new() }
    }

    /// Records a frame whose drawing took this many `seconds`.
    pub fn record_frame(&mut self, seconds: f64) {
        self.frame_times.push(seconds);
        if self.frame_times.len() >= MIN_FRAMES && self.frame_times.iter().sum::<f64>() >= MIN_SECONDS {
            self.frame_times.sort_by(f64::total_cmp);
            if self.frame_times[self.frame_times.len() / 2] > SLOW_FRAME_SECONDS {
                self.tier = self.tier.lower().unwrap_or(self.tier);
            }
            self.frame_times.clear();
        }
    }
}
