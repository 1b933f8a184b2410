//! The library's public face: a thin shell, so that what lies behind it is free to change.

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use glam::DVec3;

use crate::property::{Diagnostic, Edit};
use crate::scene::{Command, InputChange, SceneFile, Text, parse_value};
use crate::sim::Sim;
use crate::water::Query;
use crate::{CharacterState, Input, Mode, PropState, Sample};

/// Why something was refused, in words that name the file, line and property.
#[derive(Debug)]
pub struct Error(String);

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Error {}

fn refusal(cause: impl fmt::Display) -> Error {
    Error(format!("{cause:#}"))
}

/// A level with its tuning, as a scene file holds it.
#[derive(Clone, Debug)]
pub struct Scene {
    file: SceneFile,
    edited: crate::scene::Scene,
}

impl Scene {
    /// Reads and checks a scene file.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        SceneFile::open(path.as_ref()).map(Self::of).map_err(refusal)
    }

    /// Checks a scene's text. The paths in it are relative to the current folder.
    pub fn parse(toml: &str) -> Result<Self, Error> {
        SceneFile::parse(Text::new("scene", toml)).map(Self::of).map_err(refusal)
    }

    fn of(file: SceneFile) -> Self {
        Self { edited: file.scene.clone(), file }
    }

    /// Changes a property, as `--set PATH=VALUE` does. A refused value changes nothing.
    pub fn set(&mut self, path: &str, value: &str) -> Result<(), Error> {
        let edited = self.edited.edited(&[Edit::set(path, parse_value(value))]).map_err(refusal)?;
        edited.check_timeline().map_err(refusal)?;
        self.edited = edited;
        Ok(())
    }

    /// Saves atomically, keeping the comments and order of the text that it was read from.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        self.file.save(&self.edited, path.as_ref()).map(drop).map_err(refusal)
    }
}

/// A run of a scene. A clone goes on from the same point with the same bits, so it serves to rewind.
#[derive(Clone)]
pub struct Simulation(Sim);

impl Simulation {
    /// The run at tick 0. Fails if a file that the scene refers to does not load.
    pub fn new(scene: &Scene) -> Result<Self, Error> {
        let sim = Sim::new(scene.edited.clone(), scene.file.assets());
        let fault = sim.files.faults_of_the_run().next().cloned();
        fault.map_or(Ok(Self(sim)), |fault| Err(refusal(scene.file.text.error(fault))))
    }

    /// Runs one tick, with the scene's timeline and scripts.
    pub fn step(&mut self) {
        self.0.step();
        self.0.take_events();
    }

    /// Holds `input` from the next tick on.
    pub fn set_input(&mut self, input: Input) -> Result<(), Error> {
        match InputChange::between(&self.0.input(), &input) {
            Some(change) => self.apply(change.checked().map(Command::Input)),
            None => Ok(()),
        }
    }

    /// Edits a property live: what is moving keeps moving. `world.water_time` sets the water clock,
    /// and `world.water_pinned` stops it.
    pub fn set(&mut self, path: &str, value: &str) -> Result<(), Error> {
        self.apply(Ok(Command::Edit(vec![Edit::set(path, parse_value(value))])))
    }

    fn apply(&mut self, command: Result<Command, Diagnostic>) -> Result<(), Error> {
        command.and_then(|command| self.0.apply(&command)).map_err(refusal)
    }

    /// Seconds since the run began.
    pub fn time(&self) -> f64 {
        self.0.time()
    }

    /// The clock that all water reads, which starts over every hour.
    pub fn water_time(&self) -> f64 {
        self.0.water().time
    }

    /// Makes the water clock follow `source`, such as a replay or a network clock, whatever time is
    /// set. It is given the seconds since the run began.
    pub fn set_time_source(&mut self, source: impl Fn(f64) -> f64 + Send + Sync + 'static) {
        self.0.set_time_source(Some(Arc::new(source)));
    }

    /// Returns the water clock to the time that was set.
    pub fn clear_time_source(&mut self) {
        self.0.set_time_source(None);
    }

    /// The water at or under `point`.
    pub fn sample(&self, point: DVec3, mode: Mode) -> Sample {
        self.0.water().sample(point, mode)
    }

    /// As [`Self::sample`] with no current, which is what `swimlab probe --ignore-flow` prints.
    pub fn sample_without_flow(&self, point: DVec3, mode: Mode) -> Sample {
        self.0.water().sample(point, Query { ignore_flow: true, ..mode.into() })
    }

    /// `None` in a scene without a character.
    pub fn character(&self) -> Option<CharacterState> {
        self.0.world().character_state()
    }

    /// `None` if there is no such prop, or it is not enabled.
    pub fn prop(&self, id: &str) -> Option<PropState> {
        self.0.world().prop(id).map(|prop| prop.state())
    }
}
