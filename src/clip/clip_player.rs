//! What a clip shows and sounds like, a slice of time after another. It needs no window.

use anyhow::Result;

use super::Angle;
use crate::lab::Run;
use crate::render::{Animation, Figure, Frame, Ghost, PIN_COLORS, Viewport};
use crate::scene::{Command, InputChange, Tuning};
use crate::sim::{Event, Sim};
use crate::sound::{AudioListener, Mixer, RATE};

/// A longer stride in one tick, in metres, is a respawn.
const LONGEST_STRIDE: f64 = 2.0;

/// The same input, given to another tuning in a world of its own.
struct Rival {
    sim: Sim,
    events: Vec<Event>,
    /// With none it is a ghost in the run's own picture.
    angle: Option<Angle>,
}

pub struct ClipPlayer {
    run: Run,
    angle: Angle,
    rivals: Vec<Rival>,
    /// The run's time at the start, and the seconds since.
    start: f64,
    elapsed: f64,
    limbs: Animation,
    listener: AudioListener,
    mixer: Mixer,
    pub sound: Vec<[f32; 2]>,
}

impl ClipPlayer {
    /// From where the `run` stands. One that is rewound plays what it recorded.
    pub fn new(run: Run, angle: Angle) -> Self {
        let (limbs, listener, mixer, sound, rivals) = Default::default();
        Self { start: run.sim().time(), elapsed: 0.0, run, angle, rivals, limbs, listener, mixer, sound }
    }

    /// Each of the scene's kept tunings that races as a ghost. Returns how many.
    pub fn add_ghosts(&mut self) -> Result<usize> {
        let tunings = self.run.sim().scene().tunings.clone();
        tunings.iter().filter(|(_, tuning)| tuning.ghost).try_for_each(|(_, tuning)| self.add_rival(tuning, None))?;
        Ok(self.rivals.len())
    }

    /// Shows `tuning` in a picture of its own, on the right.
    pub fn add_beside(&mut self, tuning: &Tuning) -> Result<()> {
        self.add_rival(tuning, Some(Angle::new(self.angle.size, None)))
    }

    fn add_rival(&mut self, tuning: &Tuning, angle: Option<Angle>) -> Result<()> {
        let mut sim = self.run.sim().clone();
        sim.apply(&Command::Edit(tuning.edits_for(sim.scene())))?;
        if self.run.planned_end().is_none() {
            sim.playhead.stop();
        }
        self.rivals.push(Rival { sim, events: Vec::new(), angle });
        Ok(())
    }

    /// Of each picture, from the left.
    pub fn sizes(&self) -> Vec<Viewport> {
        [&self.angle]
            .into_iter()
            .chain(self.rivals.iter().flat_map(|rival| &rival.angle))
            .map(|angle| angle.size)
            .collect()
    }

    fn tick(&mut self) -> Vec<Event> {
        let feet = |run: &Run| run.sim().world().player().map(|player| player.character.position).unwrap_or_default();
        let (before, events) = (feet(&self.run), self.run.step());
        let (sim, has_respawned) = (self.run.sim(), feet(&self.run).distance(before) > LONGEST_STRIDE);
        for rival in self.rivals.iter_mut() {
            if self.run.planned_end().is_none() {
                let input = InputChange::between(&rival.sim.input(), &sim.input()).map(Command::Input);
                // A run with no character refuses both, and has nothing to follow.
                has_respawned
                    .then_some(Command::Respawn)
                    .into_iter()
                    .chain(input)
                    .for_each(|it| drop(rival.sim.apply(&it)));
            }
            rival.sim.step();
            rival.events.append(&mut rival.sim.take_events());
        }
        events
    }

    /// Goes on by `seconds`, which should be no longer than a frame of play. Returns a frame for each picture.
    pub fn advance(&mut self, seconds: f64) -> Vec<Frame> {
        self.elapsed += seconds;
        let (now, mut events) = (self.start + self.elapsed, Vec::new());
        while self.run.sim().time() < now - 1e-9 {
            events.append(&mut self.tick());
        }
        let sim = self.run.sim();
        let fraction = (1.0 - (sim.time() - now) / sim.dt()).clamp(0.0, 1.0);
        let mut frames = vec![self.angle.frame(sim, fraction, events, seconds)];
        for (Rival { sim, events, angle }, color) in self.rivals.iter_mut().zip(PIN_COLORS.into_iter().cycle()) {
            let (events, [red, green, blue]) =
                (std::mem::take(events), color.map(|channel| f32::from(channel) / 255.0));
            match angle {
                Some(angle) => frames.push(angle.frame(sim, fraction, events, seconds)),
                None => frames[0].ghosts.extend(
                    Figure::in_run(sim, fraction).map(|figure| Ghost { figure, color: [red, green, blue, 0.55] }),
                ),
            }
        }

        frames[0].character.iter().for_each(|figure| self.limbs.advance(figure, &frames[0], seconds));
        // The slice that has just passed sounds first, so that nothing is heard before it happens.
        let played = self.sound.len();
        self.sound.resize((self.elapsed * f64::from(RATE)).round() as usize, [0.0; 2]);
        self.mixer.fill(&mut self.sound[played..], RATE);
        self.mixer.hear(self.listener.listen(&frames[0], &self.limbs));
        frames
    }
}
