//! `AudioListener`: watches each drawn frame of the game, and decides which sounds to play, with their volume and
//! stereo position.

use std::sync::Arc;

use glam::DVec3;

use super::mixer::{Cue, MixerUpdate};
use super::{ambience, synthesis};
use crate::character::MoveEvent;
use crate::character::State;
use crate::import::Waveform;
use crate::kernel::moves::breach::BREACHED;
use crate::kernel::moves::dash::DASHED;
use crate::kernel::moves::water_jump::WATER_JUMPED;
use crate::render::{Animation, Figure, Frame, Splash};
use crate::scene::{Appearance, SoundName};
use crate::sim::EventKind;
use crate::water::Mode;

/// More splashes than this in one frame are one roar, so only the nearest are played.
const MAX_SPLASHES: usize = 3;
/// A sound is half as loud this many metres further off.
const HALF_DISTANCE: f64 = 14.0;
/// A run that has stood still for this many real seconds is paused, and not between two slow ticks.
const PAUSE_SECONDS: f64 = 0.25;
/// A dive of this many seconds ends in a gasp.
const LONG_DIVE_SECONDS: f64 = 4.0;

pub struct AudioListener {
    random: fastrand::Rng,
    /// The built-in surf and river.
    loops: [Arc<Waveform>; 2],
    seconds_paused: f64,
    /// The last frame's time. It goes back at a restart.
    time: f64,
    seconds_under: f64,
    /// The character's speed in the last frame.
    speed: f64,
    /// Which half of a stroke and of a stride the character was in, in the last frame.
    halves: [bool; 2],
}

impl Default for AudioListener {
    fn default() -> Self {
        let mut random = fastrand::Rng::with_seed(1);
        let loops = [SoundName::Surf, SoundName::River].map(|name| Arc::new(synthesis::make(name, 1.0, &mut random)));
        Self { random, loops, seconds_paused: 0.0, time: 0.0, seconds_under: 0.0, speed: 0.0, halves: [false; 2] }
    }
}

/// A sound before it has been made or placed.
struct SoundEvent {
    name: SoundName,
    size: f64,
    level: f64,
    place: DVec3,
}

impl AudioListener {
    /// Call this once a frame, with the character's animation as it is drawn in that frame.
    pub fn listen(&mut self, frame: &Frame, animation: &Animation) -> MixerUpdate {
        let is_playing = frame.seconds > 0.0 && !frame.has_jumped;
        self.seconds_paused = if is_playing { 0.0 } else { self.seconds_paused + frame.real_seconds };
        if frame.has_jumped || frame.time < self.time - 0.1 {
            self.seconds_paused = PAUSE_SECONDS;
            self.seconds_under = 0.0;
        }
        self.time = frame.time;
        let mut sounds = self.splashes(frame);
        sounds.extend(frame.character.iter().flat_map(|figure| self.character_sounds(frame, figure, animation)));
        let listener = frame.camera.position;
        let recording = |name: SoundName| frame.sounds.recordings.get(name as usize).cloned().flatten();
        let cue = |SoundEvent { name, size, level, place }: SoundEvent| Cue {
            waveform: recording(name).unwrap_or_else(|| Arc::new(synthesis::make(name, size as f32, &mut self.random))),
            gain: (level / (1.0 + place.distance(listener) / HALF_DISTANCE)) as f32,
            pan: (frame.camera.axes().x_axis.dot(place - listener) / (place.distance(listener) + 2.0)) as f32,
        };
        let cues = if is_playing { sounds.into_iter().map(cue).collect() } else { Vec::new() };
        let [surf, river] =
            if self.seconds_paused < PAUSE_SECONDS { ambience::levels(&frame.water, listener) } else { [0.0; 2] };
        let swell = 0.75 + 0.25 * (0.9 * frame.water.elapsed).sin() as f32;
        let looped = |index: usize, name: SoundName, gain: f32| {
            (recording(name).unwrap_or_else(|| self.loops[index].clone()), gain)
        };
        MixerUpdate {
            cues,
            loops: [looped(0, SoundName::Surf, 0.5 * surf * swell), looped(1, SoundName::River, 0.5 * river)],
            is_paused: self.seconds_paused >= PAUSE_SECONDS,
            is_under_water: frame.water.sample_without_depth(listener, Mode::HeightOnly).inside,
            volume: frame.sounds.volume as f32,
        }
    }

    fn splashes(&self, frame: &Frame) -> Vec<SoundEvent> {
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
            SoundEvent { name: SoundName::Splash, size: splash.size, level, place: splash.position }
        };
        splashes.into_iter().take(MAX_SPLASHES).map(noise).collect()
    }

    fn character_sounds(&mut self, frame: &Frame, figure: &Figure, animation: &Animation) -> Vec<SoundEvent> {
        let halves = [animation.stroke_phase, animation.step_phase].map(|phase| phase >= 0.5);
        let [stroked, stepped] = [0, 1].map(|index| halves[index] != self.halves[index]);
        let size = figure.height / 1.8;
        let mut sounds = Vec::new();
        // At the surface each arm enters in turn, and under it both pull together.
        if figure.state == State::Swim && stroked && !(figure.diving && halves[0]) && !figure.dashing {
            sounds.push((SoundName::Stroke, size, 0.03 + 0.3 * (animation.speed() / 4.0).min(1.2)));
        }
        if figure.state == State::Walk && stepped && figure.immersion > 0.02 {
            sounds.push((SoundName::Wade, size, (0.2 + 0.5 * figure.immersion) * (animation.speed() / 3.0).min(1.0)));
        }
        if !figure.diving && std::mem::take(&mut self.seconds_under) > LONG_DIVE_SECONDS {
            sounds.push((SoundName::Gasp, size, 0.4));
        }
        self.seconds_under += if figure.diving && !frame.has_jumped {
            frame.seconds * if figure.choking { LONG_DIVE_SECONDS } else { 1.0 }
        } else {
            0.0
        };
        sounds.extend(frame.events.iter().filter_map(|event| match event.kind {
            EventKind::Move(MoveEvent { kind: DASHED, .. }) => Some((SoundName::Dash, size, 0.6)),
            EventKind::Move(MoveEvent { kind: WATER_JUMPED | BREACHED, .. }) => {
                Some((SoundName::Splash, 0.5 * size, 0.4))
            }
            EventKind::Trigger { ref trigger, entered: true } => {
                let drawn = frame.triggers.iter().find(|drawn| drawn.id == *trigger)?;
                let is_bubble = drawn.settings.appearance == Appearance::Bubble;
                Some(if is_bubble { (SoundName::Gasp, size, 0.7) } else { (SoundName::Gate, 2.0, 0.4) })
            }
            EventKind::Gate { .. } => Some((SoundName::Gate, 1.0, 0.3)),
            EventKind::Finish { .. } => Some((SoundName::Gate, 0.25, 0.3)),
            _ => None,
        }));
        self.speed = figure.velocity.length();
        self.halves = halves;
        sounds.into_iter().map(|(name, size, level)| SoundEvent { name, size, level, place: figure.feet }).collect()
    }
}
