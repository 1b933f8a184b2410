//! The running world: hecs entities, the resources beside them, and the tick as one list of systems.
//!
//! A tick is a function of the state and that tick's commands. It reads no wall clock, global or
//! hash order, so a run repeats bit for bit, and a copy of a [`Sim`] is a point to rewind to.

mod commands;
mod components;
mod entities;
mod environment_sync;
mod moment;
mod objects;
mod readouts;
mod resources;
mod script_benchmark;
mod start;
mod systems;
#[cfg(test)]
mod tests;
mod tick;
mod world;

pub use components::{Costume, SoundBank};
pub use moment::Moment;
pub use objects::{Addition, KINDS, ObjectKind, additions};
pub use readouts::{CharacterState, PropState, PropView, TickState};
pub use resources::{Environment, Event, EventKind, FileRead, Files, Playhead};
pub use script_benchmark::benchmark_script;
pub use systems::CharacterTick;
pub use tick::Stage;
pub use world::World;

use self::resources::Events;
use self::start::Start;
use crate::character::Input;
use crate::scene::{Assets, Changes, Relocation, Scene, Timeline};
use crate::water::{TimeSource, Water};

/// A run. Commands and the tick change its [`World`], and all else reads it.
#[derive(Clone)]
pub struct Sim {
    world: World,
    pub files: Files,
    pub playhead: Playhead,
    events: Events,
    start: Start,
}

impl Sim {
    /// The run at tick 0: sensed and in its chosen state, not yet moved.
    pub fn new(scene: Scene, assets: Assets) -> Self {
        Self::reading(scene, Files::new(assets))
    }

    pub fn reading(scene: Scene, files: Files) -> Self {
        let changes = Changes::building(&scene);
        let (playhead, events) = (Playhead::default(), Events::default());
        let mut sim = Self { world: World::empty(scene), files, playhead, events, start: Start::Fresh };
        objects::follow(&mut sim, &changes);
        sim.sync_and_bake();
        if sim.water().hull_air.is_some() {
            // Cargo was built before the air around it.
            start::refresh(&mut sim.world, &mut Start::Edited);
        }
        start::look_at_wetness(&sim.world);
        sim
    }

    pub fn world(&self) -> &World {
        &self.world
    }

    /// The scene with the overlay that timelines and scripts have written.
    pub fn scene(&self) -> &Scene {
        &self.world.scene
    }

    pub fn water(&self) -> &Water {
        &self.world.environment.water
    }

    pub fn input(&self) -> &Input {
        &self.world.controls.input
    }

    /// The number of ticks that have run.
    pub fn tick(&self) -> u64 {
        self.world.time.tick
    }

    /// Seconds since the run began.
    pub fn time(&self) -> f64 {
        self.world.time.elapsed()
    }

    pub fn dt(&self) -> f64 {
        self.world.time.dt()
    }

    /// Whether a run of `seconds`, rounded to whole ticks, is over.
    pub fn has_lasted(&self, seconds: f64) -> bool {
        self.time() + self.dt() / 2.0 > seconds
    }

    pub fn is_playing_timeline(&self) -> bool {
        !self.playhead.remaining(&self.scene().timeline).is_empty()
    }

    /// Plays `timeline` from the present time on.
    pub fn replace_timeline(&mut self, timeline: Timeline) {
        self.world.scene.timeline = timeline;
    }

    /// Goes on as it is, for a scene that was saved in another folder.
    pub fn relocate(&mut self, relocation: &Relocation) {
        relocation.scene(&mut self.world.scene);
        self.files.assets = relocation.assets(&self.files.assets);
    }

    /// A source overrides the scene's water time until it is cleared with `None`.
    pub fn set_time_source(&mut self, source: Option<TimeSource>) {
        self.world.time.water_clock.install(source);
        systems::read_water_clock(&self.world.time, &mut self.world.environment.water);
        systems::disturb_character(self.world.entities.query());
    }

    /// The events since this was last called.
    pub fn take_events(&mut self) -> Vec<Event> {
        self.events.take()
    }

    /// One line of the trace, with the events since the last.
    pub fn take_state(&mut self) -> TickState {
        TickState::of(&self.world, self.events.take())
    }
}
