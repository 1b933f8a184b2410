//! Tests of the mixer and the listener: no clicks, no clipping, and silence while the run is paused.

use std::sync::Arc;

use super::mixer::{Cue, MixerUpdate};
use super::*;
use crate::character::Input;
use crate::import::Waveform;
use crate::render::{Animation, Frame};
use crate::scene::{Assets, example};
use crate::sim::Sim;
use crate::workspace::{FrameEvents, PlayRequest, PlayerInput, Workspace};

fn tone(pitch: f32) -> Arc<Waveform> {
    let sample = |index: u32| (std::f64::consts::TAU * f64::from(pitch) * f64::from(index) / 44_100.0).cos() as f32;
    Arc::new(Waveform { samples: (0..22_050).map(sample).collect(), rate: 44_100 })
}

fn play(mixer: &mut Mixer, heard: MixerUpdate, seconds: f64) -> Vec<f32> {
    let mut frames = vec![[0.0; 2]; (seconds * f64::from(RATE)) as usize];
    mixer.apply_update(heard);
    mixer.fill(&mut frames, RATE);
    frames.iter().map(|frame| frame[0]).collect()
}

fn heard(cues: usize, pitch: f32, gain: f32, is_under_water: bool) -> MixerUpdate {
    let cues = (0..cues).map(|_| Cue { waveform: tone(pitch), gain, pan: 0.0 }).collect();
    MixerUpdate { cues, loops: [(tone(100.0), 0.0), (tone(100.0), 0.0)], is_paused: false, is_under_water, volume: 1.0 }
}

fn peak(samples: impl IntoIterator<Item = f32>) -> f32 {
    samples.into_iter().map(f32::abs).fold(0.0, f32::max)
}

#[test]
fn a_file_that_starts_and_ends_at_full_level_neither_clicks_once_nor_in_a_loop() {
    let mut looping = heard(1, 100.0, 0.3, false);
    looping.loops[0] = (tone(103.0), 0.3);
    let samples = play(&mut Mixer::default(), looping, 2.0);
    // The two tones themselves change by 0.3 * 2π * 100 / 48,000 each.
    assert!(peak(samples.windows(2).map(|pair| pair[1] - pair[0])) < 0.012);
}

#[test]
fn a_pause_ends_a_long_sound_gently() {
    let mut mixer = Mixer::default();
    play(&mut mixer, heard(1, 100.0, 0.3, false), 0.1);
    let samples = play(&mut mixer, MixerUpdate { is_paused: true, ..heard(0, 100.0, 0.0, false) }, 0.2);
    assert!(peak(samples.windows(2).map(|pair| pair[1] - pair[0])) < 0.005 && peak(samples[5000..].to_vec()) < 1e-5);
}

#[test]
fn scrubbing_is_silent() {
    let home = tempfile::tempdir().unwrap();
    let mut workspace = Workspace::new(example("lagoon").unwrap(), home.path().to_owned());
    let (mut listener, mut limbs) = (AudioListener::default(), Animation::default());
    let mut cues = |workspace: &mut Workspace, forward: f64| {
        let held = Input { movement: glam::DVec2::Y * forward, ..Input::default() };
        let FrameEvents { events, simulated: seconds, has_jumped, .. } =
            workspace.advance(0.05, PlayerInput { held, ..PlayerInput::default() });
        let frame = Frame { events, seconds, has_jumped, real_seconds: 0.05, ..Frame::of(workspace.sim(), 1.0) };
        limbs.advance(frame.character.as_ref().unwrap(), &frame, seconds);
        listener.listen(&frame, &limbs).cues.len()
    };
    assert!((0..200).map(|_| cues(&mut workspace, 1.0)).sum::<usize>() > 5);
    for time in (1..40).rev().chain(2..39).map(|step| f64::from(step) / 4.0) {
        workspace.send(PlayRequest::Seek(time));
        assert_eq!(cues(&mut workspace, 0.0), 0, "at {time} s");
    }
}

#[test]
fn a_crowd_does_not_clip() {
    assert!((0.5..=0.9).contains(&peak(play(&mut Mixer::default(), heard(1000, 300.0, 1.0, false), 1.0))));
}

#[test]
fn under_water_it_falls_off_by_two_poles_from_450_hz() {
    let level = |pitch: f32, is_under: bool| {
        peak(play(&mut Mixer::default(), heard(1, pitch, 0.05, is_under), 0.4).split_off(4800))
    };
    assert!((level(450.0, true) / level(450.0, false) - 0.707).abs() < 0.01);
    assert!((level(1800.0, true) / level(1800.0, false) - 1.0 / 16.0).abs() < 0.002);
}

#[test]
fn a_river_is_heard_by_its_distance_and_not_in_a_pause() {
    let file = example("rapids").unwrap();
    let sim = Sim::new(file.scene, Assets::default());
    let mut listener = AudioListener::default();
    let river = sim.water().registry.bodies.iter().find_map(|body| body.footprint.river()).unwrap();
    let middle = &river.sections()[river.sections().len() / 2];
    let mut level = |height: f64, seconds: f64| {
        let mut frame = Frame { seconds, real_seconds: 0.1, ..Frame::of(&sim, 1.0) };
        frame.camera.position = middle.bank(0.0) + glam::DVec3::Y * height;
        listener.listen(&frame, &Animation::default()).loops[1].1
    };
    let (near, far) = (level(1.0, 0.1), level(100.0, 0.1));
    assert!(near > 0.05 && far < near / 5.0, "{near} {far}");
    assert_eq!([0.0; 3].map(|seconds| level(1.0, seconds)), [near, near, 0.0]);
}
