//! Synthesises the built-in sounds from filtered noise and ringing bubbles.

use std::f32::consts::TAU;

use fastrand::Rng;

use super::filter::Filter;
use crate::import::Waveform;
use crate::scene::SoundName;

/// The sample rate of the built-in sounds and of clips.
pub const RATE: u32 = 48_000;

const SAMPLES_PER_SECOND: f32 = RATE as f32;

struct Synthesizer<'a> {
    samples: Vec<f32>,
    random: &'a mut Rng,
}

/// An envelope that rises to about 1 in `attack` seconds, and dies away in `decay`.
fn envelope(time: f32, attack: f32, decay: f32) -> f32 {
    (1.0 - (-(time / attack).powi(2)).exp()) * (-time / decay).exp()
}

impl Synthesizer<'_> {
    /// Adds a band of noise. `shape` gives its level and its pitch at each time.
    fn add_noise(&mut self, resonance: f32, shape: impl Fn(f32) -> (f32, f32)) {
        let mut filter = Filter::default();
        for (index, sample) in self.samples.iter_mut().enumerate() {
            let (level, pitch) = shape(index as f32 / SAMPLES_PER_SECOND);
            // A band holds more of white noise the higher it is.
            *sample += level
                * (2000.0 / pitch).sqrt()
                * filter.process(2.0 * self.random.f32() - 1.0, pitch / SAMPLES_PER_SECOND, resonance).1;
        }
    }

    /// Adds a tone that dies away, while its pitch gains the share `rise` in each `decay`.
    fn add_tone(&mut self, start: f32, pitch: f32, rise: f32, decay: f32, level: f32) {
        let samples = self
            .samples
            .iter_mut()
            .skip((start * SAMPLES_PER_SECOND) as usize)
            .take((8.0 * decay * SAMPLES_PER_SECOND) as usize);
        for (index, sample) in samples.enumerate() {
            let time = index as f32 / SAMPLES_PER_SECOND;
            *sample +=
                level * envelope(time, 0.002, decay) * (TAU * pitch * time * (1.0 + rise * time / decay / 2.0)).sin();
        }
    }

    /// Adds `count` bubbles at random times between `from` and `to`. Each is a short tone of rising pitch, from
    /// `lowest` Hz up.
    fn add_bubbles(&mut self, count: usize, (from, to): (f32, f32), lowest: f32, level: f32) {
        for _ in 0..count {
            let start = from + (to - from) * self.random.f32();
            let pitch = lowest * 5_f32.powf(self.random.f32());
            let level = level * self.random.f32().powi(2);
            self.add_tone(start, pitch, 0.1, 14.0 / pitch, level);
        }
    }
}

/// Synthesises a sound whose peak is 1. A larger `size`, which is about 1 for a person, is lower and longer.
pub fn make(name: SoundName, size: f32, random: &mut Rng) -> Waveform {
    let size = size.clamp(0.1, 4.0).sqrt();
    let varied = 0.85 + 0.3 * random.f32();
    let seconds = match name {
        SoundName::Splash => 0.4 + 0.8 * size,
        SoundName::Stroke | SoundName::Wade | SoundName::Gasp => 0.55,
        SoundName::Dash | SoundName::Gate => 0.9,
        SoundName::Surf | SoundName::River => 6.0,
    };
    let mut synth = Synthesizer { samples: vec![0.0; (seconds * SAMPLES_PER_SECOND) as usize], random };
    match name {
        SoundName::Splash => {
            synth.add_noise(0.6, |time| {
                (envelope(time, 0.004, 0.16 * size), varied / size * (900.0 + 2200.0 * (-6.0 * time).exp()))
            });
            synth.add_noise(0.8, |time| (0.3 * envelope(time, 0.25 * size, 0.25 * size), 4500.0));
            synth.add_tone(0.01, 110.0 * varied / size, 0.15, 0.06 * size, 0.3);
            synth.add_bubbles(40, (0.05, 0.6 * seconds), 380.0 / size, 0.12);
        }
        SoundName::Stroke => {
            synth.add_noise(0.9, |time| (envelope(time, 0.07, 0.1), varied * (1500.0 - 1500.0 * time)));
            synth.add_bubbles(9, (0.05, 0.35), 450.0, 0.08);
        }
        SoundName::Wade => {
            synth.add_noise(1.2, |time| (envelope(time, 0.03, 0.09), varied * (600.0 + 2400.0 * time)));
            synth.add_bubbles(7, (0.08, 0.35), 600.0, 0.08);
        }
        SoundName::Dash => {
            synth.add_noise(1.5, |time| (envelope(time, 0.04, 0.2), 250.0 + 1400.0 * envelope(time, 0.12, 0.25)));
            synth.add_bubbles(30, (0.03, 0.55), 300.0, 0.1);
        }
        SoundName::Gasp => {
            for (formant, level) in [(750.0, 1.0), (1250.0, 0.8), (2700.0, 0.5)] {
                synth.add_noise(6.0, |time| (level * envelope(time, 0.2, 0.14), formant * varied * (1.0 + 0.5 * time)));
            }
        }
        SoundName::Gate => {
            synth.add_tone(0.0, 880.0 / size, 0.0, 0.1, 1.0);
            synth.add_tone(0.07, 1320.0 / size, 0.0, 0.16, 0.8);
        }
        SoundName::Surf => {
            synth.add_noise(0.5, |_| (1.0, 350.0));
            synth.add_noise(0.5, |time| (0.3 + 0.15 * (TAU * time / 3.0).sin(), 2200.0));
        }
        SoundName::River => {
            synth.add_noise(0.5, |_| (1.0, 1100.0));
            synth.add_bubbles(900, (0.0, seconds), 400.0, 0.3);
        }
    }
    let mut samples = synth.samples;
    let peak = samples.iter().fold(1e-9, |peak: f32, sample| peak.max(sample.abs()));
    let count = samples.len() as f32;
    let is_loop = matches!(name, SoundName::Surf | SoundName::River);
    for (index, sample) in samples.iter_mut().enumerate() {
        *sample *= if is_loop { 1.0 } else { (4.0 * (1.0 - index as f32 / count)).min(1.0) } / peak;
    }
    Waveform { samples, rate: RATE }
}
