//! A run as a whole: building one from a scene, and reading it.

use super::environment_sync::sync_environment;
use super::readouts::TickState;
use super::resources::{Event, Events, Files, Playhead, Start};
use super::world::World;
use super::{objects, start, systems};
use crate::character::Input;
use crate::scene::{Assets, Changes, Relocation, Scene, Timeline};
use crate::water::{TimeSource, Water};

/// A run. Commands and the tick change its [`World`], and all else reads it.
#[derive(Clone)]
pub struct Sim {
    pub(super) world: World,
    pub files: Files,
    pub playhead: Playhead,
    pub(super) events: Events,
    pub(super) start: Start,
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
        sim.follow(&changes);
        sim.sync_and_bake();
        if sim.water().hull_air.is_some() {
            // Cargo was built before the air around it.
            start::refresh(&mut sim.world, &mut Start::Edited);
        }
        start::look_at_wetness(&sim.world);
        sim
    }

    /// Makes the entities follow the scene. The caller then syncs the environment with them.
    pub(super) fn follow(&mut self, changes: &Changes) {
        objects::follow(&mut self.world, &mut self.files, &mut self.events, self.start, &self.playhead, changes);
    }

    /// Lets queries see the last commands. It leaves the water's fields for another thread, or the next tick, to bake.
    pub fn sync(&mut self) {
        sync_environment(&mut self.world, &mut self.files);
    }

    pub(super) fn sync_and_bake(&mut self) {
        self.sync();
        self.water().bake();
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
