//! Steps the simulation (the "run") through the time of a recorded clip, and produces the frames to draw and the
//! sound's samples. It needs no window.

use anyhow::Result;

use super::ClipCamera;
use super::ghosts::ClipGhosts;
use super::split_view::SplitView;
use crate::lab::Run;
use crate::render::{Animation, Frame, Viewport};
use crate::scene::Tuning;
use crate::sim::Event;
use crate::sound::{AudioListener, Mixer, RATE};

pub struct ClipPlayer {
    run: Run,
    camera: ClipCamera,
    ghosts: ClipGhosts,
    split_view: Option<SplitView>,
    /// The run's time at the start of the clip.
    start: f64,
    /// The seconds of the clip that have been played.
    elapsed: f64,
    animation: Animation,
    listener: AudioListener,
    mixer: Mixer,
    /// The stereo samples so far.
    pub sound: Vec<[f32; 2]>,
}

impl ClipPlayer {
    /// The clip starts where the `run` stands. A run that is rewound plays what it recorded.
    pub fn new(run: Run, camera: ClipCamera) -> Self {
        Self {
            start: run.sim().time(),
            elapsed: 0.0,
            run,
            camera,
            ghosts: ClipGhosts::default(),
            split_view: None,
            animation: Animation::default(),
            listener: AudioListener::default(),
            mixer: Mixer::default(),
            sound: Vec::new(),
        }
    }

    /// Shows each tuning that the scene has pinned as a ghost, which replays the same input. Returns how many there
    /// are.
    pub fn add_ghosts(&mut self) -> usize {
        self.ghosts = ClipGhosts::of(self.run.sim().scene());
        self.ghosts.count()
    }

    /// Shows `tuning` in a picture of its own, on the right.
    pub fn add_split_view(&mut self, tuning: &Tuning) -> Result<()> {
        self.split_view = Some(SplitView::new(&self.run, tuning, self.camera.size)?);
        Ok(())
    }

    /// The size of each picture, from the left.
    pub fn sizes(&self) -> Vec<Viewport> {
        vec![self.camera.size; if self.split_view.is_some() { 2 } else { 1 }]
    }

    fn tick(&mut self) -> Vec<Event> {
        let events = self.run.step();
        if let Some(split_view) = &mut self.split_view {
            split_view.tick(&self.run);
        }
        events
    }

    /// Plays `seconds` more, which should be no longer than a frame of play. Returns a frame for each picture.
    pub fn advance(&mut self, seconds: f64) -> Vec<Frame> {
        self.elapsed += seconds;
        let now = self.start + self.elapsed;
        let mut events = Vec::new();
        while self.run.sim().time() < now - 1e-9 {
            events.append(&mut self.tick());
        }
        let sim = self.run.sim();
        let fraction = (1.0 - (sim.time() - now) / sim.dt()).clamp(0.0, 1.0);
        let mut frame = self.camera.frame(sim, fraction, events, seconds);
        frame.ghosts.extend(self.ghosts.posed(&self.run, fraction));
        self.mix_sound(&frame, seconds);

        let mut frames = vec![frame];
        if let Some(split_view) = &mut self.split_view {
            frames.push(split_view.frame(fraction, seconds));
        }
        frames
    }

    fn mix_sound(&mut self, frame: &Frame, seconds: f64) {
        if let Some(figure) = &frame.character {
            self.animation.advance(figure, frame, seconds);
        }
        // The time that has just passed is mixed first, so that nothing is heard before it happens.
        let played = self.sound.len();
        self.sound.resize((self.elapsed * f64::from(RATE)).round() as usize, [0.0; 2]);
        self.mixer.fill(&mut self.sound[played..], RATE);
        self.mixer.apply_update(self.listener.listen(frame, &self.animation));
    }
}
