//! Handles the requests of a blind trial, in which the designer plays the tunings A and B under the names X and Y:
//! starting it, voting for one, and ending it.

use std::path::Path;

use anyhow::Result;

use crate::camera::View;
use crate::exchange::playtest::result_files;
use crate::scene::Scene;
use crate::sim::Environment;
use crate::workspace::blind_trial::BlindTrial;
use crate::workspace::jobs::{Jobs, Lane};
use crate::workspace::run_update::RunUpdate;
use crate::workspace::{Comparison, Document, Notices, Review, TuningSide};

pub enum TrialRequest {
    /// Starts a trial. The seed decides which side is X in each round.
    Start(u64),
    /// Saves a preference for the side in use, once both have been swum, and starts another round.
    Vote,
    End,
}

pub fn start(
    seed: u64,
    comparison: &mut Comparison,
    document: &Document,
    jobs: &mut Jobs,
    notices: &mut Notices,
    home: &Path,
) -> Result<RunUpdate> {
    let blind_trial = comparison.trial.insert(BlindTrial::new(document.scene(), document.source(), home, seed)?);
    jobs.cancel(Lane::LoadRound);
    Ok(begin_round(blind_trial, notices))
}

pub fn vote(comparison: &mut Comparison, notices: &mut Notices) -> Result<RunUpdate> {
    let Some(blind_trial) = &mut comparison.trial else { return Ok(RunUpdate::Continue) };
    blind_trial.vote()?;
    Ok(begin_round(blind_trial, notices))
}

fn begin_round(blind_trial: &mut BlindTrial, notices: &mut Notices) -> RunUpdate {
    blind_trial.begin_round();
    notices.say(format!("Round {}: tuning X", blind_trial.round()));
    RunUpdate::SwitchTrialSide
}

pub fn swap(blind_trial: &mut BlindTrial, notices: &mut Notices) -> RunUpdate {
    blind_trial.swap();
    notices.say(format!("Tuning {}", blind_trial.side_name()));
    RunUpdate::SwitchTrialSide
}

pub fn set_view(blind_trial: &mut BlindTrial, view: View) -> RunUpdate {
    blind_trial.camera.view = view;
    RunUpdate::SwitchTrialSide
}

/// Reveals the outcome, and opens the report on the votes if there were any.
pub fn end(
    comparison: &mut Comparison,
    scene: &Scene,
    level: &Environment,
    review: &mut Review,
    jobs: &mut Jobs,
    notices: &mut Notices,
) -> RunUpdate {
    let Some(blind_trial) = comparison.trial.take() else { return RunUpdate::Continue };
    let outcome = comparison.last_trial.insert(blind_trial.outcome());
    let mut message = format!("Of the rounds, {outcome}. {} is in use.", TuningSide::in_use(scene).name());
    if blind_trial.round() > 1 {
        message += &format!(" The votes are in {}", blind_trial.folder.display());
        review.clear(jobs);
        review.add(result_files(&blind_trial.folder), blind_trial.scene, level.clone());
    }
    notices.say(message);
    RunUpdate::SwitchTrialSide
}
