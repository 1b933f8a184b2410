//! A playtest at the designer's own desk, of A against B. Each vote is saved as a tester's result is.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result, ensure};

use super::Side;
use crate::camera::CameraSettings;
use crate::exchange::playtest::{Results, Round, balanced_order};
use crate::lab::{Run, Trail};
use crate::scene::{Plan, Scene, SceneFile, Tuning, make_folder};

const SIDES: [Side; 2] = [Side::A, Side::B];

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
    /// The run's times between which each side was last played in this round.
    played: [Option<(f64, f64)>; 2],
    last_played: Option<Side>,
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
            played: [None; 2],
            last_played: None,
            random: fastrand::Rng::with_seed(seed),
        })
    }

    /// Counted from 1.
    pub fn round(&self) -> u32 {
        self.votes.iter().sum::<u32>() + 1
    }

    pub fn has_tried_both(&self) -> bool {
        self.played.iter().all(Option::is_some)
    }

    pub(super) fn note_play(&mut self, side: Side, time: f64) {
        let goes_on = self.last_played.replace(side) == Some(side);
        let since =
            self.played[side as usize].filter(|(_, until)| goes_on && *until <= time).map_or(time, |(since, _)| since);
        self.played[side as usize] = Some((since, time));
    }

    /// Begins a round, and draws which side is X. In turn, it could be guessed.
    pub(super) fn deal(&mut self) -> Side {
        (self.x, self.played) = (SIDES[balanced_order(2, self.random.u32(..))[0]], [None; 2]);
        self.x
    }

    /// Saves a preference for `side`. The scene's paths are relative to `file`.
    pub(super) fn vote(&mut self, side: Side, run: &Run, file: &SceneFile) -> Result<()> {
        ensure!(self.has_tried_both(), "Swim both X and Y before you prefer one");
        if self.round() == 1 {
            make_folder(&self.folder)?;
            file.save(&self.scene, &self.folder.join("scene.toml"))?;
        }
        let round = |side: Side| {
            let points =
                self.played[side as usize].map_or(&[][..], |(since, until)| run.log().points_between(since, until));
            Round { tuning: side.name().to_owned(), path: Trail::of(points).timed_from_start(), ..Round::default() }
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
