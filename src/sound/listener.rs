//! From a run's frames to the sounds that they call for.

use std::sync::Arc;

use glam::DVec3;

use super::mixer::{Cue, Heard};
use super::{ambience, synthesis};
use crate::character::MoveEvent;
use crate::character::State;
use crate::kernel::moves::breach::BREACHED;
use crate::kernel::moves::dash::DASHED;
use crate::kernel::moves::water_jump::WATER_JUMPED;
use crate::render::{Animation, Figure, Frame, Splash};
use crate::scene::{SoundName, Waveform};
use crate::sim::EventKind;
use crate::water::Mode;

/// More splashes than this in one frame are one roar, so only the nearest are played.
const MAX_SPLASHES: usize = 3;
/// A sound is half as loud this many metres further off.
const HALF_DISTANCE: f64 = 14.0;
/// In real seconds. A run that has stood still for this long is paused, and not between two slow ticks.
const PAUSE: f64 = 0.25;
/// A dive of this many seconds ends in a gasp.
const LONG_DIVE: f64 = 4.0;

pub struct AudioListener {
    random: fastrand::Rng,
    /// The built-in surf and river.
    loops: [Arc<Waveform>; 2],
    stillness: f64,
    /// Of the last frame. It goes back at a restart.
    time: f64,
    seconds_under: f64,
    /// In the last frame: the character's speed, and which half of a stroke and of a stride it was in.
    speed: f64,
    halves: [bool; 2],
}

impl Default for AudioListener {
    fn default() -> Self {
        let mut random = fastrand::Rng::with_seed(1);
        let loops = [SoundName::Surf, SoundName::River].map(|name| Arc::new(synthesis::make(name, 1.0, &mut random)));
        Self { random, loops, stillness: 0.0, time: 0.0, seconds_under: 0.0, speed: 0.0, halves: [false; 2] }
    }
}

/// A sound before it has been made or placed.
struct Noise {
    name: SoundName,
    size: f64,
    level: f64,
    place: DVec3,
}

impl AudioListener {
    /// Once a frame, with the character's `limbs` as they are drawn in it.
    pub fn listen(&mut self, frame: &Frame, limbs: &Animation) -> Heard {
        let is_playing = frame.seconds > 0.0 && !frame.has_jumped;
        self.stillness = if is_playing { 0.0 } else { self.stillness + frame.real_seconds };
        if frame.has_jumped || frame.time < self.time - 0.1 {
            (self.stillness, self.seconds_under) = (PAUSE, 0.0);
        }
        self.time = frame.time;
        let mut noises = self.splashes(frame);
        noises.extend(frame.character.iter().flat_map(|figure| self.of_character(frame, figure, limbs)));
        let (listener, recording) =
            (frame.camera.position, |name: SoundName| frame.sounds.recordings.get(name as usize).cloned().flatten());
        let cue = |Noise { name, size, level, place }: Noise| Cue {
            waveform: recording(name).unwrap_or_else(|| Arc::new(synthesis::make(name, size as f32, &mut self.random))),
            gain: (level / (1.0 + place.distance(listener) / HALF_DISTANCE)) as f32,
            pan: (frame.camera.axes().x_axis.dot(place - listener) / (place.distance(listener) + 2.0)) as f32,
        };
        let cues = noises.into_iter().filter(|_| is_playing).map(cue).collect();
        let [surf, river] = if self.stillness < PAUSE { ambience::levels(&frame.water, listener) } else { [0.0; 2] };
        let swell = 0.75 + 0.25 * (0.9 * frame.water.elapsed).sin() as f32;
        let looped = |index: usize, name: SoundName, gain: f32| {
            (recording(name).unwrap_or_else(|| self.loops[index].clone()), gain)
        };
        Heard {
            cues,
            loops: [looped(0, SoundName::Surf, 0.5 * surf * swell), looped(1, SoundName::River, 0.5 * river)],
            is_still: self.stillness >= PAUSE,
            is_under_water: frame.water.sample_without_depth(listener, Mode::HeightOnly).inside,
            volume: frame.sounds.volume as f32,
        }
    }

    fn splashes(&self, frame: &Frame) -> Vec<Noise> {
        let mut splashes: Vec<Splash> = frame.events.iter().filter_map(Splash::of).collect();
        splashes.sort_by(|a, b| {
            a.position.distance(frame.camera.position).total_cmp(&b.position.distance(frame.camera.position))
        });
        let noise = |splash: Splash| {
            let prop = frame.props.iter().find(|prop| prop.id == splash.object).map(|prop| prop.velocity.length());
            // The water may have slowed the character already.
            let speed = prop.unwrap_or_else(|| {
                frame.character.as_ref().map_or(0.0, |figure| figure.velocity.length()).max(self.speed)
            });
            let level = (0.08 + speed / 10.0).min(1.0) * splash.size.sqrt().clamp(0.3, 1.2);
            Noise { name: SoundName::Splash, size: splash.size, level, place: splash.position }
        };
        splashes.into_iter().take(MAX_SPLASHES).map(noise).collect()
    }

    fn of_character(&mut self, frame: &Frame, figure: &Figure, limbs: &Animation) -> Vec<Noise> {
        let halves = [limbs.stroke_phase, limbs.step_phase].map(|phase| phase >= 0.5);
        let ([stroked, stepped], size) = ([0, 1].map(|index| halves[index] != self.halves[index]), figure.height / 1.8);
        let mut sounds = Vec::new();
        // At the surface each arm enters in turn, and under it both pull together.
        if figure.state == State::Swim && stroked && !(figure.diving && halves[0]) && !figure.dashing {
            sounds.push((SoundName::Stroke, size, 0.03 + 0.3 * (limbs.speed() / 4.0).min(1.2)));
        }
        if figure.state == State::Walk && stepped && figure.immersion > 0.02 {
            sounds.push((SoundName::Wade, size, (0.2 + 0.5 * figure.immersion) * (limbs.speed() / 3.0).min(1.0)));
        }
        if !figure.diving && std::mem::take(&mut self.seconds_under) > LONG_DIVE {
            sounds.push((SoundName::Gasp, size, 0.4));
        }
        self.seconds_under += if figure.diving && !frame.has_jumped {
            frame.seconds * if figure.choking { LONG_DIVE } else { 1.0 }
        } else {
            0.0
        };
        sounds.extend(frame.events.iter().filter_map(|event| match event.kind {
            EventKind::Move(MoveEvent { kind: DASHED, .. }) => Some((SoundName::Dash, size, 0.6)),
            EventKind::Move(MoveEvent { kind: WATER_JUMPED | BREACHED, .. }) => {
                Some((SoundName::Splash, 0.5 * size, 0.4))
            }
            EventKind::Gate { .. } => Some((SoundName::Gate, 1.0, 0.3)),
            EventKind::Finish { .. } => Some((SoundName::Gate, 0.25, 0.3)),
            _ => None,
        }));
        (self.speed, self.halves) = (figure.velocity.length(), halves);
        sounds.into_iter().map(|(name, size, level)| Noise { name, size, level, place: figure.feet }).collect()
    }
}
