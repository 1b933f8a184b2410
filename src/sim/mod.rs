//! The running world: hecs entities, Rapier for contacts, and the tick as one list of systems.
//!
//! A tick is a function of the state and that tick's commands. It reads no wall clock, global or
//! hash order, so a run repeats bit for bit, and a copy of a [`Sim`] is a point to rewind to.

mod commands;
mod entities;
mod event;
mod floating;
mod grab;
#[cfg(test)]
mod hardening;
mod moment;
mod physics;
mod player;
mod props;
mod scripts;
mod splash;
mod sync;
mod trace;

use std::collections::BTreeMap;
use std::sync::Arc;

pub use event::{Event, EventKind};
pub use player::{Beat, Player};
pub use props::Prop;
pub use scripts::benchmark_script;
pub use trace::{CharacterState, PropState, TickState};

use self::entities::Entities;
use self::grab::Grab;
use self::physics::Physics;
use self::scripts::Scripts;
use crate::character::{Input, Load};
use crate::geometry::Ladder;
use crate::property::Mistake;
use crate::scene::{Assets, ObjectId, Scene};
use crate::water::{Clock, TimeSource, Water};

/// What a stretch of a tick was spent on.
#[derive(Clone, Copy)]
pub enum Stage {
    Water,
    Physics,
    Other,
}

#[derive(Clone)]
pub struct Sim {
    /// The scene with the overlay that timelines and scripts have written.
    scene: Scene,
    assets: Assets,
    entities: Entities,
    physics: Physics,
    water: Water,
    ladders: Arc<[Ladder]>,
    clock: Clock,
    tick: u64,
    /// The tick and the time at which the tick rate last changed. Counting from there keeps
    /// rounding from piling up in the time.
    epoch: (u64, f64),
    /// The rate since the epoch.
    tick_rate: f64,
    input: Input,
    /// The next entry of the scene's timeline, or `None` once the player has taken over.
    next_entry: Option<usize>,
    speed_scale: f64,
    /// What the character did to props in the last tick.
    loads: Vec<Load>,
    grab: Option<Grab>,
    /// The character must sense again before it moves.
    disturbed: bool,
    scripts: Scripts,
    events: Vec<Event>,
    /// The objects that are left out of the world because a file of theirs did not load.
    faults: BTreeMap<ObjectId, Mistake>,
}

impl Sim {
    /// The run at tick 0: sensed and in its chosen state, not yet moved.
    pub fn new(scene: Scene, assets: Assets) -> Self {
        let mut sim = Self {
            assets,
            entities: Entities::default(),
            physics: Physics::default(),
            water: Water::default(),
            ladders: Arc::default(),
            clock: Clock::default(),
            tick: 0,
            epoch: (0, 0.0),
            tick_rate: scene.world.tick_rate,
            input: Input::default(),
            next_entry: Some(0),
            speed_scale: 1.0,
            loads: Vec::new(),
            grab: None,
            disturbed: false,
            scripts: Scripts::default(),
            events: Vec::new(),
            faults: BTreeMap::new(),
            scene,
        };
        sim.build_world();
        sim
    }

    pub fn step(&mut self) {
        self.step_recording(0.0);
    }

    /// Steps, and returns what the character met, with the props within `reach` of it, so that a
    /// ghost can live the same tick again.
    pub fn step_recording(&mut self, reach: f64) -> Option<Beat> {
        self.step_in_stages(reach, |_| ())
    }

    /// The tick itself. `ended` hears as each stage ends, so that a caller can time them.
    pub fn step_in_stages(&mut self, reach: f64, mut ended: impl FnMut(Stage)) -> Option<Beat> {
        self.play_timeline();
        self.obey_scripts();
        let before = self.reconsider_character(reach);
        ended(Stage::Other);
        self.float_props();
        ended(Stage::Water);
        self.hold_grabbed_prop();
        self.step_physics();
        self.park_lost_props();
        ended(Stage::Physics);
        self.tick += 1;
        self.read_clock();
        let beat = self.move_character(before, reach);
        ended(Stage::Other);
        self.detect_splashes();
        ended(Stage::Water);
        self.rescue_character();
        self.run_scripts();
        beat
    }

    fn read_clock(&mut self) {
        let elapsed = self.time();
        self.water =
            Water { time: self.clock.time(elapsed), running: self.clock.is_running(), elapsed, ..self.water.clone() };
    }

    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    pub fn assets(&self) -> &Assets {
        &self.assets
    }

    /// Makes the scene's paths relative to `folder` from now on.
    pub fn move_to(&mut self, folder: std::path::PathBuf) {
        self.assets = self.assets.moved_to(folder);
    }

    /// The water now. It holds the ground too.
    pub fn water(&self) -> &Water {
        &self.water
    }

    pub fn ladders(&self) -> &Arc<[Ladder]> {
        &self.ladders
    }

    pub fn input(&self) -> &Input {
        &self.input
    }

    /// The number of ticks that have run.
    pub fn tick(&self) -> u64 {
        self.tick
    }

    /// Seconds since the run began.
    pub fn time(&self) -> f64 {
        self.epoch.1 + (self.tick - self.epoch.0) as f64 / self.tick_rate
    }

    pub fn dt(&self) -> f64 {
        1.0 / self.tick_rate
    }

    /// Whether a run of `seconds`, rounded to whole ticks, is over.
    pub fn has_lasted(&self, seconds: f64) -> bool {
        self.time() + self.dt() / 2.0 > seconds
    }

    /// A source overrides the scene's water time until it is cleared with `None`.
    pub fn set_time_source(&mut self, source: Option<TimeSource>) {
        self.clock.install(source);
        self.read_clock();
        self.disturbed = true;
    }

    pub fn faults(&self) -> impl Iterator<Item = &Mistake> {
        self.faults.values()
    }

    /// The events since this was last called.
    pub fn take_events(&mut self) -> Vec<Event> {
        self.scripts.unread_bytes = 0;
        std::mem::take(&mut self.events)
    }

    fn emit(&mut self, tick: u64, kind: EventKind) {
        self.events.push(Event { tick, kind });
    }
}
