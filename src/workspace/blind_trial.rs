//! A playtest at the designer's own desk, of A against B. Each vote is saved as a tester's result is.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result, ensure};

use super::{News, Side};
use crate::camera::CameraSettings;
use crate::exchange::playtest::{Results, Round, balanced_order};
use crate::lab::{Point, Run, Trail};
use crate::scene::{Plan, Scene, SceneFile, Tuning, make_folder};
use crate::sim::EventKind;

const SIDES: [Side; 2] = [Side::A, Side::B];

/// In seconds with input. Less is a slip of the finger, and no swim.
const LEAST_PLAY: f64 = 1.0;

/// What was done with one side. It keeps its own clock, since the run's goes back at a restart.
#[derive(Default)]
struct Swum {
    points: Vec<Point>,
    clock: f64,
    played: f64,
    /// Of the first course that was swum from end to end with this side.
    time: Option<f64>,
}

/// A trial in which the tester knows the two sides only as X and Y.
pub struct Blind {
    /// The side that is X in this round.
    pub(super) x: Side,
    /// The rounds in which A and B were preferred.
    pub(super) votes: [u32; 2],
    /// Both sides are seen through this, or their own cameras would give them away.
    pub(super) camera: CameraSettings,
    /// With both sides as tunings, and a plan that names them.
    pub(super) scene: Scene,
    pub(super) folder: PathBuf,
    /// In this round.
    swum: [Swum; 2],
    /// The side in use, and the seconds for which it has been.
    stint: (Side, f64),
    random: fastrand::Rng,
}

impl Blind {
    pub(super) fn new(scene: &Scene, home: &Path, seed: u64) -> Result<Self> {
        let (mut tested, in_use) = (scene.clone(), Side::in_use(scene));
        let other = scene.tunings.find(in_use.other().name()).context("First swap, or make a preset the other side")?;
        let own = Tuning::of(scene).context("The scene has no character to tune")?;
        for (side, tuning) in [(in_use, own), (in_use.other(), Tuning::clone(other))] {
            tested.tunings.insert(side.name(), Tuning { ghost: false, camera: scene.camera.clone(), ..tuning });
        }
        let task = "A blind trial, in which each vote counts as a tester.".to_owned();
        tested.playtest =
            Some(Plan { task, tunings: SIDES.map(|side| side.name().to_owned()).into(), ..Plan::default() });
        let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis();
        Ok(Self {
            x: Side::A,
            votes: [0; 2],
            camera: scene.camera.clone(),
            scene: tested,
            folder: home.join("trials").join(format!("trial-{now}")),
            swum: Default::default(),
            stint: (Side::A, 0.0),
            random: fastrand::Rng::with_seed(seed),
        })
    }

    /// Counted from 1.
    pub fn round(&self) -> u32 {
        self.votes.iter().sum::<u32>() + 1
    }

    pub fn has_tried_both(&self) -> bool {
        self.swum.iter().all(|swum| swum.played >= LEAST_PLAY - 1e-9)
    }

    /// Once a frame, with the `side` in use.
    pub(super) fn follow(&mut self, side: Side, is_playing: bool, run: &Run, news: &News) {
        self.stint = (side, news.simulated + if self.stint.0 == side { self.stint.1 } else { 0.0 });
        let swum = &mut self.swum[side as usize];
        swum.played += if is_playing { news.simulated } else { 0.0 };
        if swum.played == 0.0 {
            return;
        }
        if swum.points.last().is_none_or(|last| swum.clock - last.time >= 0.05) {
            swum.points.push(Point { time: swum.clock, ..*run.log().point(run.log().tick_at(run.sim().time())) });
        }
        swum.clock += news.simulated;
        for event in &news.events {
            if let EventKind::Finish { time } = event.kind {
                swum.time = swum.time.or((time <= self.stint.1).then_some(time));
            }
        }
    }

    /// Begins a round, and draws which side is X. In turn, it could be guessed.
    pub(super) fn deal(&mut self) -> Side {
        (self.x, self.swum) = (SIDES[balanced_order(2, self.random.u32(..))[0]], Default::default());
        self.stint = (self.x, 0.0);
        self.x
    }

    /// Saves a preference for `side`. The scene's paths are relative to `file`.
    pub(super) fn vote(&mut self, side: Side, file: &SceneFile) -> Result<()> {
        ensure!(self.has_tried_both(), "Swim both X and Y before you prefer one");
        if self.round() == 1 {
            make_folder(&self.folder)?;
            file.save(&self.scene, &self.folder.join("scene.toml"))?;
        }
        let round = |side: Side| {
            let Swum { points, time, .. } = &self.swum[side as usize];
            let (tuning, finished) = (side.name().to_owned(), time.map(|_| true));
            Round { tuning, finished, time: *time, path: Trail::of(points), ..Round::default() }
        };
        let mut results = Results {
            rounds: [self.x, self.x.other()].map(round).into(),
            ranking: Some([side, side.other()].map(|side| side.name().to_owned()).into()),
            ..Results::begin(&self.scene, format!("Round {}", self.round()), fastrand::u64(..))
        };
        results.write(&self.folder.join(format!("result-{:03}.json", self.round())))?;
        self.votes[side as usize] += 1;
        Ok(())
    }

    /// Who won how many rounds, in words.
    pub(super) fn outcome(&self, scene: &Scene) -> String {
        SIDES.map(|side| format!("{} won {}", side.title(scene), self.votes[side as usize])).join(", and ")
    }
}
