//! Starting a blind trial of the tunings A and B, voting in it, and ending it.

use std::path::Path;

use anyhow::Result;

use crate::camera::CameraMode;
use crate::exchange::playtest::result_files;
use crate::scene::Scene;
use crate::sim::Environment;
use crate::workspace::blind_trial::Blind;
use crate::workspace::jobs::{Jobs, Lane};
use crate::workspace::run_update::RunUpdate;
use crate::workspace::{Comparison, Document, Notices, Review, Side};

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
    let blind = comparison.blind.insert(Blind::new(document.scene(), document.source(), home, seed)?);
    jobs.cancel(Lane::Recall);
    Ok(begin_round(blind, notices))
}

pub fn vote(comparison: &mut Comparison, notices: &mut Notices) -> Result<RunUpdate> {
    let Some(blind) = &mut comparison.blind else { return Ok(RunUpdate::Continue) };
    blind.vote()?;
    Ok(begin_round(blind, notices))
}

fn begin_round(blind: &mut Blind, notices: &mut Notices) -> RunUpdate {
    blind.begin_round();
    notices.say(format!("Round {}: tuning X", blind.round()));
    RunUpdate::SwitchTrialSide
}

pub fn swap(blind: &mut Blind, notices: &mut Notices) -> RunUpdate {
    blind.swap();
    notices.say(format!("Tuning {}", blind.side_name()));
    RunUpdate::SwitchTrialSide
}

pub fn set_view(blind: &mut Blind, view: CameraMode) -> RunUpdate {
    blind.camera.view = view;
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
    let Some(blind) = comparison.blind.take() else { return RunUpdate::Continue };
    let outcome = comparison.last_trial.insert(blind.outcome());
    let mut message = format!("Of the rounds, {outcome}. {} is in use.", Side::in_use(scene).name());
    if blind.round() > 1 {
        message += &format!(" The votes are in {}", blind.folder.display());
        review.clear(jobs);
        review.add(result_files(&blind.folder), blind.scene, level.clone());
    }
    notices.say(message);
    RunUpdate::SwitchTrialSide
}
