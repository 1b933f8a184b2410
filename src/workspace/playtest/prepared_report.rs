//! Reads playtesters' result files into a report, and works out in advance all that the report's window shows of it.

use std::path::PathBuf;

use anyhow::Result;

use crate::exchange::playtest::{Map, Report, notices};
use crate::lab::Cancelled;
use crate::scene::Scene;
use crate::sim::Environment;

/// A report, with all that the window shows of it worked out once.
pub struct PreparedReport {
    /// The scene with the plan and the tunings that were tested.
    pub scene: Scene,
    pub report: Report,
    pub maps: Vec<Map>,
    pub verdict: String,
    pub notices: Vec<String>,
    /// The rounds of each tuning, each as the tester's index in the report and the round's index in their result.
    pub rounds: Vec<Vec<(usize, usize)>>,
}

impl PreparedReport {
    pub(super) fn read(
        scene: Scene,
        level: &Environment,
        files: &[PathBuf],
        cancelled: &Cancelled<'_>,
    ) -> Result<Self> {
        let report = Report::read(&scene, files, cancelled)?;
        let mut rounds = vec![Vec::new(); report.tunings.len()];
        for (place, tester) in report.testers.iter().enumerate() {
            for (index, round) in tester.results.rounds.iter().enumerate() {
                if let Some(tuning) = report.tunings.get_index_of(&round.tuning) {
                    rounds[tuning].push((place, index));
                }
            }
        }
        let maps = Map::all(&scene, &report, level);
        Ok(Self { scene, maps, verdict: report.verdict(), notices: notices(&report), rounds, report })
    }
}
