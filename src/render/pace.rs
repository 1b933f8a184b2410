//! Holding the frame rate at low quality, by drawing the scene at fewer pixels when frames run long.

use std::ops::RangeInclusive;
use std::time::Instant;

/// From 640×360 to 1280×720.
const PIXELS: RangeInclusive<f64> = 230_400.0..=921_600.0;
/// Frames that take this many seconds change nothing. The slowest leaves 20 a second with time to spare.
const STEADY: RangeInclusive<f64> = 0.040..=0.047;
/// The median of this many frames is acted on, so that one stall is not.
const FRAMES: usize = 7;

pub struct Pace {
    pub pixels: f64,
    last_frame: Option<Instant>,
    seconds: Vec<f64>,
}

impl Default for Pace {
    /// It starts sharp, so that a single frame is drawn in full.
    fn default() -> Self {
        Self { pixels: f64::MAX, last_frame: None, seconds: Vec::new() }
    }
}

impl Pace {
    /// Call once a frame.
    pub fn tick(&mut self, viewport_pixels: f64) {
        if let Some(last) = self.last_frame.replace(Instant::now()) {
            self.note(last.elapsed().as_secs_f64(), viewport_pixels);
        }
    }

    pub(super) fn note(&mut self, seconds: f64, viewport_pixels: f64) {
        self.pixels = self.pixels.min(viewport_pixels).clamp(*PIXELS.start(), *PIXELS.end());
        self.seconds.push(seconds);
        if self.seconds.len() == FRAMES {
            self.seconds.sort_by(f64::total_cmp);
            let median = std::mem::take(&mut self.seconds)[FRAMES / 2];
            if !STEADY.contains(&median) {
                let change = (STEADY.start().midpoint(*STEADY.end()) / median).min(1.25);
                self.pixels = (self.pixels * change).clamp(*PIXELS.start(), *PIXELS.end());
            }
        }
    }
}
