//! `Mixer`: mixes one-shot sounds and loops into stereo samples that neither click nor clip.

use std::sync::Arc;

use super::filter::Filter;
use crate::import::Waveform;

const MAX_VOICES: usize = 16;
/// Every sound fades in and out for this many seconds, since a user's file may start or end at any level.
const EDGE_FADE_SECONDS: f64 = 0.002;
/// A sound that is cut short fades for this many seconds.
const CUT_FADE_SECONDS: f64 = 0.1;
/// The end of a loop cross-fades into its start for this many seconds.
const LOOP_CROSSFADE_SECONDS: f64 = 0.2;
/// The cutoff under water, in Hz.
const UNDERWATER_CUTOFF: f32 = 450.0;
const CEILING: f32 = 0.9;

/// A one-shot sound to play.
pub struct Cue {
    pub waveform: Arc<Waveform>,
    pub gain: f32,
    /// The stereo position, from the left at -1 to the right at 1.
    pub pan: f32,
}

/// What the listener asks of the mixer in one frame.
pub struct MixerUpdate {
    pub cues: Vec<Cue>,
    /// The surf and the river, each with its gain.
    pub loops: [(Arc<Waveform>, f32); 2],
    /// Whether the run is paused or has jumped, so that what is playing dies away.
    pub is_paused: bool,
    pub is_under_water: bool,
    pub volume: f32,
}

/// A sound that is playing. Its times are in seconds from the start of its waveform.
struct Voice {
    cue: Cue,
    time: f64,
    end: f64,
    /// How long before the end the voice starts to fade.
    fade: f64,
}

#[derive(Default)]
pub struct Mixer {
    wanted: Option<MixerUpdate>,
    voices: Vec<Voice>,
    clock: f64,
    /// These gains ease toward what is wanted.
    loop_gains: [f32; 2],
    muffling: f32,
    volume: f32,
    /// A gain that falls as more voices play, so that a crowd does not clip.
    headroom: f32,
    filters: [Filter; 2],
}

fn seconds_of(waveform: &Waveform) -> f64 {
    (waveform.samples.len() - 1) as f64 / f64::from(waveform.rate)
}

fn sample_at(waveform: &Waveform, time: f64) -> f32 {
    let place = time * f64::from(waveform.rate);
    let [before, after] = [0, 1].map(|next| waveform.samples.get(place as usize + next).copied().unwrap_or(0.0));
    before + (after - before) * place.fract() as f32
}

fn looped_sample(waveform: &Waveform, clock: f64) -> f32 {
    let overlap = LOOP_CROSSFADE_SECONDS.min(seconds_of(waveform) / 2.0);
    let period = seconds_of(waveform) - overlap;
    let time = clock % period;
    let share = (clock % period / overlap).min(1.0) as f32;
    let (start, end) = (share * std::f32::consts::FRAC_PI_2).sin_cos();
    sample_at(waveform, time) * start + sample_at(waveform, time + period) * end
}

impl Mixer {
    /// Starts a frame's new sounds, and takes its targets for the loops and the volume.
    pub fn apply_update(&mut self, mut update: MixerUpdate) {
        let added = update.cues.len().min((2 * MAX_VOICES).saturating_sub(self.voices.len())).min(MAX_VOICES);
        // The oldest voices make way.
        let cut = if update.is_paused { usize::MAX } else { (self.voices.len() + added).saturating_sub(MAX_VOICES) };
        for voice in self.voices.iter_mut().take(cut).filter(|voice| voice.end > voice.time + CUT_FADE_SECONDS) {
            voice.end = voice.time + CUT_FADE_SECONDS;
            voice.fade = CUT_FADE_SECONDS;
        }
        self.voices.extend(update.cues.drain(..added).map(|cue| Voice {
            end: seconds_of(&cue.waveform),
            cue,
            time: 0.0,
            fade: EDGE_FADE_SECONDS,
        }));
        if self.wanted.is_none() {
            self.volume = update.volume;
            self.muffling = update.is_under_water.into();
            self.headroom = 1.0;
        }
        self.wanted = Some(update);
    }

    /// Fills `frames` with the next stereo samples, at `rate` of them a second.
    pub fn fill(&mut self, frames: &mut [[f32; 2]], rate: u32) {
        let Some(wanted) = &self.wanted else { return frames.fill([0.0; 2]) };
        let step = 1.0 / f64::from(rate);
        let ease = |value: &mut f32, wanted: f32, seconds: f32| *value += (wanted - *value) * step as f32 / seconds;
        for frame in frames {
            let mut mix = [0.0; 2];
            let mut power = 0.0;
            for Voice { cue: Cue { waveform, gain, pan }, time, end, fade } in &mut self.voices {
                let left = *end - *time;
                let sample = *gain
                    * sample_at(waveform, *time)
                    * (*time / EDGE_FADE_SECONDS).min(left / *fade).clamp(0.0, 1.0) as f32;
                mix = [mix[0] + sample * (1.0 - 0.7 * pan.max(0.0)), mix[1] + sample * (1.0 + 0.7 * pan.min(0.0))];
                power += if left > 0.0 { gain.powi(2) } else { 0.0 };
                *time += step;
            }
            self.clock += step;
            for ((waveform, wanted), gain) in wanted.loops.iter().zip(&mut self.loop_gains) {
                ease(gain, *wanted, 0.25);
                // Each ear is at another place in the loop, which makes it wide.
                let side =
                    |ahead: f64| if *gain > 1e-5 { *gain * looped_sample(waveform, self.clock + ahead) } else { 0.0 };
                mix = [mix[0] + side(0.0), mix[1] + side(1.7)];
            }
            let headroom = 1.0 / f32::max(power, 1.0).sqrt();
            let settling = if headroom < self.headroom { 0.001 } else { 0.3 };
            ease(&mut self.headroom, headroom, settling);
            ease(&mut self.muffling, wanted.is_under_water.into(), 0.05);
            ease(&mut self.volume, wanted.volume, 0.02);
            let cutoff = 20_000.0 * (UNDERWATER_CUTOFF / 20_000.0).powf(self.muffling) * step as f32;
            let gain = self.volume * self.headroom;
            *frame =
                [0, 1].map(|side| CEILING * (gain * self.filters[side].low_pass(mix[side], cutoff) / CEILING).tanh());
        }
        self.voices.retain(|voice| voice.time < voice.end);
    }
}
