//! A blind A/B test of two tunings (sets of swim settings), which the designer plays in their own window. Each round
//! shows the two sides as X and Y in random order, and the vote is saved in a playtest's result file.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result, ensure};

use super::{FrameEvents, TuningSide};
use crate::camera::CameraSettings;
use crate::exchange::playtest::{Results, Round, balanced_order};
use crate::lab::{Point, Run, Trail};
use crate::scene::{Plan, Scene, SceneFile, Tuning, make_folder};
use crate::sim::EventKind;

const SIDES: [TuningSide; 2] = [TuningSide::A, TuningSide::B];

/// A side counts as tried after this many seconds with input, so that a stray key does not count.
const MIN_PLAY_SECONDS: f64 = 1.0;

/// The path that was swum with one side in this round. It keeps its own clock, since the run's goes back at a restart.
#[derive(Default)]
struct SideRecord {
    points: Vec<Point>,
    clock: f64,
    /// The seconds with input.
    seconds_played: f64,
    /// The time of the first course that was swum from end to end with this side.
    course_time: Option<f64>,
}

/// A trial in which the player knows the two sides only as X and Y. It changes the run, and never the document.
pub struct BlindTrial {
    /// The side that is X in this round.
    side_x: TuningSide,
    in_use: TuningSide,
    /// The number of rounds in which A and B were preferred.
    pub(super) votes: [u32; 2],
    /// Both sides play with this camera, or their own would give them away.
    pub(super) camera: CameraSettings,
    /// The scene with both sides as tunings, and a plan that names them.
    pub(super) scene: Scene,
    /// The file that the paths of `scene` are relative to.
    file: SceneFile,
    /// What A and B are called once the trial is over.
    titles: [String; 2],
    /// Where the votes are saved.
    pub(super) folder: PathBuf,
    /// What was done with each side in this round.
    records: [SideRecord; 2],
    seconds_since_swap: f64,
    random: fastrand::Rng,
}

impl BlindTrial {
    pub(super) fn new(scene: &Scene, file: SceneFile, home: &Path, seed: u64) -> Result<Self> {
        let mut tested = scene.clone();
        let in_use = TuningSide::in_use(scene);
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
            side_x: TuningSide::A,
            in_use: TuningSide::A,
            votes: [0; 2],
            camera: scene.camera.clone(),
            scene: tested,
            file,
            titles: SIDES.map(|side| side.title(scene)),
            folder: home.join("trials").join(format!("trial-{now}")),
            records: Default::default(),
            seconds_since_swap: 0.0,
            random: fastrand::Rng::with_seed(seed),
        })
    }

    /// The number of this round, counted from 1.
    pub fn round(&self) -> u32 {
        self.votes.iter().sum::<u32>() + 1
    }

    pub fn has_tried_both(&self) -> bool {
        self.records.iter().all(|record| record.seconds_played >= MIN_PLAY_SECONDS - 1e-9)
    }

    pub(super) fn side_name(&self) -> &'static str {
        if self.in_use == self.side_x { "X" } else { "Y" }
    }

    /// Returns `scene` with the tuning of the side in use, and the trial's one camera.
    pub(super) fn apply_to(&self, scene: &Scene) -> Scene {
        let side = self.scene.tunings.find(self.in_use.name()).expect("the trial holds both sides");
        let tuning = Tuning { camera: self.camera.clone(), ..Tuning::clone(side) };
        // A scene that has been reloaded since may have no place for the tuning.
        scene.edited(&tuning.edits_for(scene)).unwrap_or_else(|_| scene.clone())
    }

    pub(super) fn swap(&mut self) {
        self.in_use = self.in_use.other();
        self.seconds_since_swap = 0.0;
    }

    /// Adds one frame of play to the record of the side in use.
    pub(super) fn record_frame(&mut self, is_playing: bool, run: &Run, frame_events: &FrameEvents) {
        self.seconds_since_swap += frame_events.simulated;
        let record = &mut self.records[self.in_use as usize];
        if is_playing {
            record.seconds_played += frame_events.simulated;
        }
        if record.seconds_played == 0.0 {
            return;
        }
        if record.points.last().is_none_or(|last| record.clock - last.time >= 0.05) {
            record.points.push(Point { time: record.clock, ..*run.log().point(run.log().tick_at(run.sim().time())) });
        }
        record.clock += frame_events.simulated;
        for event in &frame_events.events {
            // A course that began before the last swap was partly swum with the other side.
            if let EventKind::Finish { time, .. } = event.kind
                && time <= self.seconds_since_swap
            {
                record.course_time.get_or_insert(time);
            }
        }
    }

    /// Begins a round, and picks at random which side is X, since alternating could be guessed.
    pub(super) fn begin_round(&mut self) {
        self.side_x = SIDES[balanced_order(2, self.random.u32(..))[0]];
        self.in_use = self.side_x;
        self.records = Default::default();
        self.seconds_since_swap = 0.0;
    }

    /// Saves a preference for the side in use.
    pub(super) fn vote(&mut self) -> Result<()> {
        let side = self.in_use;
        ensure!(self.has_tried_both(), "Swim both X and Y before you prefer one");
        if self.round() == 1 {
            make_folder(&self.folder)?;
            self.file.save(&self.scene, &self.folder.join("scene.toml"))?;
        }
        let round = |side: TuningSide| {
            let SideRecord { points, course_time, .. } = &self.records[side as usize];
            let tuning = side.name().to_owned();
            let finished = course_time.map(|_| true);
            Round { tuning, finished, time: *course_time, path: Trail::of(points), ..Round::default() }
        };
        let mut results = Results {
            rounds: [self.side_x, self.side_x.other()].map(round).into(),
            ranking: Some([side, side.other()].map(|side| side.name().to_owned()).into()),
            ..Results::begin(&self.scene, format!("Round {}", self.round()), fastrand::u64(..))
        };
        results.write(&self.folder.join(format!("result-{:03}.json", self.round())))?;
        self.votes[side as usize] += 1;
        Ok(())
    }

    /// Who won how many rounds, in words.
    pub(super) fn outcome(&self) -> String {
        SIDES.map(|side| format!("{} won {}", self.titles[side as usize], self.votes[side as usize])).join(", and ")
    }
}
