//! Dynamic resolution: holds the frame rate at low quality, by drawing the scene at fewer pixels when frames run long.

use std::ops::RangeInclusive;

use crate::clock::Instant;

/// The scene is drawn at no less than half the viewport's width and height, or than this if that is less.
const MIN_PIXELS: f64 = 640.0 * 360.0;
/// Frames that take this many seconds change nothing. The slowest leaves 20 a second with time to spare.
const STEADY_FRAME_SECONDS: RangeInclusive<f64> = 0.042..=0.048;
/// The median of this many frames is acted on, so that one stall is not.
const FRAMES: usize = 7;

#[derive(Default)]
pub struct DynamicResolution {
    /// The current number of pixels. It is `None` at first, when the whole viewport is tried.
    pixels: Option<f64>,
    last_frame: Option<Instant>,
    seconds: Vec<f64>,
}

impl DynamicResolution {
    /// The pixels to draw this frame at. Call it once a frame.
    pub fn tick(&mut self, viewport_pixels: f64) -> f64 {
        let last = self.last_frame.replace(Instant::now());
        self.record_frame(last.map_or(0.0, |last| last.elapsed().as_secs_f64()), viewport_pixels)
    }

    /// Notes that the last frame took this many `seconds`, and returns the number of pixels for the next.
    pub(super) fn record_frame(&mut self, seconds: f64, viewport_pixels: f64) -> f64 {
        let mut pixels = self.pixels.unwrap_or(viewport_pixels);
        self.seconds.push(seconds);
        if self.seconds.len() == FRAMES {
            self.seconds.sort_by(f64::total_cmp);
            let median = std::mem::take(&mut self.seconds)[FRAMES / 2];
            if !STEADY_FRAME_SECONDS.contains(&median) {
                pixels *= (STEADY_FRAME_SECONDS.start().midpoint(*STEADY_FRAME_SECONDS.end()) / median).min(1.25);
            }
        }
        pixels = pixels.clamp(MIN_PIXELS.min(viewport_pixels / 4.0), viewport_pixels);
        self.pixels = Some(pixels);
        pixels
    }
}
