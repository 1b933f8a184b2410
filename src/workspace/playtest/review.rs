//! The designer's review of a playtest: collects testers' result files into a report, and loads one of their rounds to
//! watch or race.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};

use super::prepared_report::PreparedReport;
use super::{ImportedRun, RaceGhost, ReplayMode};
use crate::exchange::playtest::{Results, Round};
use crate::lab::Cancelled;
use crate::scene::{Assets, CourseProgress, Scene, Timeline};
use crate::sim::Environment;
use crate::workspace::Playback;
use crate::workspace::job_result::JobResult;
use crate::workspace::jobs::{Jobs, Lane};

#[derive(Default)]
pub struct Review {
    pub prepared: Option<Arc<PreparedReport>>,
    pub is_open: bool,
    files: BTreeSet<PathBuf>,
    /// The fingerprint of the tunings that `files` are read for.
    tunings_fingerprint: String,
    /// The scene and the level to read `files` for, if some were added in this frame. Many files that are dropped at
    /// once are then read once.
    pending: Option<(Scene, Environment)>,
}

impl Review {
    pub(in crate::workspace) fn clear(&mut self, jobs: &mut Jobs) {
        jobs.cancel(Lane::Report);
        *self = Self { is_open: self.is_open, ..Self::default() };
    }

    /// Adds `files` for the plan of `scene` to those that were read for the same tunings.
    pub(in crate::workspace) fn add(&mut self, files: Vec<PathBuf>, scene: Scene, level: Environment) {
        let fingerprint = scene.fingerprint_of_tunings();
        if fingerprint != self.tunings_fingerprint {
            self.tunings_fingerprint = fingerprint;
            self.files.clear();
        }
        self.files.extend(files);
        self.is_open = true;
        self.pending = Some((scene, level));
    }

    pub(in crate::workspace) fn is_stale(&self) -> bool {
        self.pending.is_some()
    }

    /// Starts to read the report again, if files have been added.
    pub(in crate::workspace) fn update(&mut self, jobs: &mut Jobs) {
        let Some((scene, level)) = self.pending.take() else { return };
        let files: Vec<PathBuf> = self.files.iter().cloned().collect();
        jobs.cancel(Lane::Report);
        jobs.start_cancellable(Lane::Report, move |cancelled| {
            JobResult::Reported(PreparedReport::read(scene, &level, &files, cancelled).map(Arc::new))
        });
    }
}

/// Builds a run of the open `scene` that shows one round of a tester's.
pub fn load_round(
    prepared: &PreparedReport,
    (tester, round): (usize, usize),
    mode: ReplayMode,
    scene: Scene,
    assets: Assets,
    cancelled: &Cancelled<'_>,
) -> Result<(Playback, ImportedRun)> {
    let tester = prepared.report.testers.get(tester).context("the report has changed")?;
    let file = &tester.file;
    let tuning = tester.results.rounds.get(round).context("the report has changed")?.tuning.clone();
    let results = Results::read(file).with_context(|| format!("cannot read {}", file.display()))?;
    let round = results.rounds.into_iter().nth(round).with_context(|| format!("{} has changed", file.display()))?;
    // The file may spell the tuning in another letter case.
    let round = Round { tuning, ..round };
    let replay = |tuning: &str| {
        let tested = Scene { tunings: prepared.scene.tunings.clone(), playtest: None, ..scene.clone() };
        // With broken inputs, the path can still be watched.
        let without_inputs = || Round { inputs: None, ..round.clone() }.timeline();
        let timeline =
            if mode == ReplayMode::Watch { round.timeline().or_else(|_| without_inputs()) } else { round.timeline() };
        anyhow::Ok(Scene { timeline: timeline?, ..tested.round_with(tuning)? })
    };
    let played = match &mode {
        ReplayMode::Watch => replay(&round.tuning)?,
        ReplayMode::Retune(tuning) => replay(tuning)?,
        ReplayMode::Race => Scene { timeline: Timeline::default(), course: CourseProgress::default(), ..scene },
    };
    let name = format!("{:.40} with {}", results.tester, round.tuning);
    let opponent = RaceGhost { name, trail: round.path, started: round.started, splits: round.splits };
    ensure!(!cancelled(), "cancelled");
    Ok((Playback::new(played, assets), ImportedRun { opponent, mode }))
}
