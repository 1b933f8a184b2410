//! An audio filter: two-pole and state-variable, so that its cutoff can be swept without clicks.

use std::f32::consts::{PI, SQRT_2};

#[derive(Clone, Copy, Default)]
pub struct Filter {
    band: f32,
    low: f32,
}

impl Filter {
    /// The low-pass and the band-pass output. `cutoff` is a share of the sample rate, and `resonance` is the filter's
    /// Q.
    pub fn process(&mut self, sample: f32, cutoff: f32, resonance: f32) -> (f32, f32) {
        let gain = (PI * cutoff.min(0.49)).tan();
        let band = (self.band + gain * (sample - self.low)) / (1.0 + gain * (gain + 1.0 / resonance));
        let low = self.low + gain * band;
        self.band = 2.0 * band - self.band;
        self.low = 2.0 * low - self.low;
        (low, band / resonance)
    }

    pub fn low_pass(&mut self, sample: f32, cutoff: f32) -> f32 {
        self.process(sample, cutoff, 1.0 / SQRT_2).0
    }
}
