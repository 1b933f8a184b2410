//! `Sim`: one simulation of a scene, called a "run". This file builds one and reads its state, and `tick.rs` steps it.

use super::components::{CharacterTick, TickRecorder};
use super::environment_sync::sync_environment;
use super::readouts::TickState;
use super::resources::{Event, Events, Playhead, RunFiles, StartPhase};
use super::world::World;
use super::{objects, start, systems};
use crate::character::Input;
use crate::scene::{Assets, Changes, Collection, ObjectId, Relocation, Scene, Timeline};
use crate::water::{TimeSource, Water};

/// A simulation. Commands and the tick change its [`World`], and all else only reads it.
#[derive(Clone)]
pub struct Sim {
    pub(super) world: World,
    pub files: RunFiles,
    pub playhead: Playhead,
    pub(super) events: Events,
    pub(super) start: StartPhase,
}

impl Sim {
    /// Builds the run at tick 0. The character has sensed its surroundings and chosen its state, but has not moved.
    pub fn new(scene: Scene, assets: Assets) -> Self {
        Self::with_files(scene, RunFiles::new(assets))
    }

    /// Like [`Self::new`], but reads the scene's files through `files`.
    pub fn with_files(scene: Scene, files: RunFiles) -> Self {
        let changes = Changes::building(&scene);
        let mut sim = Self {
            world: World::empty(scene),
            files,
            playhead: Playhead::default(),
            events: Events::default(),
            start: StartPhase::Fresh,
        };
        sim.sync_objects(&changes);
        sim.sync_and_bake();
        if sim.water().hull_air.is_some() {
            // Props inside a boat were measured before the air in its hull existed, so they are measured again.
            start::rebuild_if_edited(&mut sim.world, &mut StartPhase::Edited);
        }
        start::reset_wetness(&sim.world);
        sim
    }

    /// Makes the entities match the scene. The caller then syncs the environment with them.
    pub(super) fn sync_objects(&mut self, changes: &Changes) {
        objects::sync(&mut self.world, &mut self.files, &mut self.events, self.start, &self.playhead, changes);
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

    /// The run's own copy of the scene, with the edits that timelines and scripts have made.
    pub fn scene(&self) -> &Scene {
        &self.world.scene
    }

    pub fn water(&self) -> &Water {
        &self.world.environment.water
    }

    pub fn input(&self) -> Input {
        self.world.input()
    }

    /// Records each of the player's ticks from now on, with the props that are within `reach` metres of it.
    pub fn record_player(&mut self, reach: f64) {
        let recorder = TickRecorder { reach, start: None, finished: None };
        self.world.entities.put(&ObjectId::only(Collection::Character), (recorder,));
    }

    /// The player's last tick, if it is recorded and the scene has a character.
    pub fn take_player_tick(&mut self) -> Option<CharacterTick> {
        self.world.entities.entity(self.world.player).get::<&mut TickRecorder>()?.finished.take().map(|tick| *tick)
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

    /// Corrects the paths of files after the scene was saved in another folder, and changes nothing else.
    pub fn relocate(&mut self, relocation: &Relocation) {
        relocation.scene(&mut self.world.scene);
        self.files.assets = relocation.assets(&self.files.assets);
    }

    /// A source overrides the scene's water time until it is cleared with `None`.
    pub fn set_time_source(&mut self, source: Option<TimeSource>) {
        self.world.time.water_clock.install(source);
        systems::read_water_clock(&self.world.time, &mut self.world.environment.water);
        systems::disturb_characters(self.world.entities.query());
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
