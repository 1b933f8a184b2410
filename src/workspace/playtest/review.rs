//! The report in the window, and bringing one of its rounds into the view.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result};

use super::{Guest, Rival, Showing};
use crate::exchange::playtest::{Map, Report, Results, Round};
use crate::scene::{Assets, CourseProgress, Scene, Timeline};
use crate::sim::Environment;
use crate::workspace::Playback;
use crate::workspace::jobs::{Finished, Jobs, Lane};

pub struct Findings {
    /// With the plan and the tunings that were tested.
    pub scene: Scene,
    pub report: Report,
    pub map: Option<Map>,
}

#[derive(Default)]
pub struct Review {
    pub findings: Option<Arc<Findings>>,
    pub is_open: bool,
    files: Vec<PathBuf>,
    /// The fingerprint of the tunings that `files` are read for.
    tunings: String,
}

impl Review {
    pub(in crate::workspace) fn clear(&mut self) {
        *self = Self { is_open: self.is_open, ..Self::default() };
    }

    /// Reads `files` for the plan of `scene`, with those already read for the same tunings.
    pub(in crate::workspace) fn add(&mut self, files: Vec<PathBuf>, scene: Scene, level: Environment, jobs: &mut Jobs) {
        if std::mem::replace(&mut self.tunings, scene.fingerprint_of_tunings()) != self.tunings {
            self.files.clear();
        }
        self.files.extend(files);
        self.files.sort();
        self.files.dedup();
        self.is_open = true;
        let files = self.files.clone();
        jobs.start(Lane::Report, move || {
            let findings =
                Report::read(&scene, &files).map(|report| Findings { map: Map::of(&report, &level), report, scene });
            Finished::Reported(findings.map(Arc::new))
        });
    }
}

/// A run of the open `scene` that shows one round of a tester's.
pub fn recall(
    findings: &Findings,
    (tester, round): (usize, usize),
    showing: Showing,
    scene: Scene,
    assets: Assets,
) -> Result<(Playback, Guest)> {
    let file = &findings.report.testers.get(tester).context("the report has changed")?.file;
    let results = Results::read(file).with_context(|| format!("cannot read {}", file.display()))?;
    let round = results.rounds.into_iter().nth(round).with_context(|| format!("{} has changed", file.display()))?;
    let replay = |tuning: &str| {
        let tested = Scene { tunings: findings.scene.tunings.clone(), playtest: None, ..scene.clone() };
        // With broken inputs, the path can still be watched.
        let without_inputs = || Round { inputs: None, ..round.clone() }.timeline();
        let timeline =
            if showing == Showing::Watch { round.timeline().or_else(|_| without_inputs()) } else { round.timeline() };
        anyhow::Ok(Scene { timeline: timeline?, ..tested.round_with(tuning)? })
    };
    let played = match &showing {
        Showing::Watch => replay(&round.tuning)?,
        Showing::Retune(tuning) => replay(tuning)?,
        Showing::Race => Scene { timeline: Timeline::default(), course: CourseProgress::default(), ..scene },
    };
    let name = format!("{:.40} with {}", results.tester, round.tuning);
    let rival = Rival { name, trail: round.path, started: round.started, splits: round.splits };
    Ok((Playback::new(played, assets), Guest { rival, showing }))
}
