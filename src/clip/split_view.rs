//! The right half of a side-by-side clip: a second simulation that gets the same input as the left, with other swim
//! settings.

use anyhow::Result;
use glam::DVec3;

use super::ClipCamera;
use crate::lab::Run;
use crate::render::{Frame, Viewport};
use crate::scene::{Command, InputChange, Tuning};
use crate::sim::{Event, Sim};

/// A character that moves further than this in one tick, in metres, has respawned.
const MAX_STEP_DISTANCE: f64 = 2.0;

pub struct SplitView {
    sim: Sim,
    camera: ClipCamera,
    /// The events since the last frame.
    events: Vec<Event>,
    /// Where the left half's character was after the last tick.
    last_feet: DVec3,
}

fn feet(run: &Run) -> DVec3 {
    run.sim().world().player().map_or(DVec3::ZERO, |player| player.character.position)
}

impl SplitView {
    pub fn new(run: &Run, tuning: &Tuning, size: Viewport) -> Result<Self> {
        let mut sim = run.sim().clone();
        sim.apply(&Command::Edit(tuning.edits_for(sim.scene())))?;
        if run.planned_end().is_none() {
            sim.playhead.stop();
        }
        Ok(Self { sim, camera: ClipCamera::new(size, None), events: Vec::new(), last_feet: feet(run) })
    }

    /// Runs the tick that `run` has just run. Unless a timeline drives both, it copies that run's input and respawns.
    pub fn tick(&mut self, run: &Run) {
        let has_respawned = feet(run).distance(self.last_feet) > MAX_STEP_DISTANCE;
        self.last_feet = feet(run);
        if run.planned_end().is_none() {
            let input = InputChange::between(&self.sim.input(), &run.sim().input());
            // Only a run with no character refuses these, and it has nothing to follow.
            if has_respawned {
                let _ = self.sim.apply(&Command::Respawn);
            }
            if let Some(input) = input {
                let _ = self.sim.apply(&Command::Input(input));
            }
        }
        self.sim.step();
        self.events.append(&mut self.sim.take_events());
    }

    pub fn frame(&mut self, fraction: f64, seconds: f64) -> Frame {
        self.camera.frame(&self.sim, fraction, std::mem::take(&mut self.events), seconds)
    }
}
