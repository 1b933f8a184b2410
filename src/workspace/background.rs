//! Starts the open scene's background jobs when they are due (autosave, baking water, measures, ghosts), and applies
//! their results to the editor's state when they finish.

use std::path::Path;

use anyhow::Result;

use super::files::FileState;
use super::job_result::JobResult;
use super::jobs::{Jobs, Lane};
use super::open_scene::OpenScene;
use super::{Notices, Preferences, requests};
use crate::property::{self, Edit};
use crate::scene::label_of;
use crate::water::Water;

/// Starts the jobs that are due.
pub fn update(open: &mut OpenScene, files: &FileState, preferences: &Preferences, home: &Path) {
    let OpenScene { document, playback, lab, comparison, review, link, autosave, jobs, .. } = open;
    if files.allows_autosave() {
        autosave.update(document, home, jobs);
    }
    if let Some(link) = link {
        link.update(document, jobs);
    }
    review.update(jobs);
    start_baking_water(playback.run().sim().water(), jobs);
    lab.update_measures(document.scene(), jobs);
    lab.update_audit(document, playback.run().sim(), jobs);
    if comparison.trial.is_some() {
        lab.clear_ghosts(jobs);
    } else {
        lab.update_ghosts(document, playback, preferences.ghost_seconds, jobs);
    }
}

fn start_baking_water(water: &Water, jobs: &mut Jobs) {
    if !water.is_baked() && !jobs.is_busy(Lane::Bake) {
        let water = water.clone();
        jobs.start_cancellable(Lane::Bake, move |cancelled| {
            for body in &water.registry.with_fields {
                if !cancelled() {
                    body.fields.bake();
                }
            }
            JobResult::Baked
        });
    }
}

/// Applies the result of a finished job to the open scene.
pub fn apply_result(finished: JobResult, open: &mut OpenScene, notices: &mut Notices) -> Result<()> {
    let OpenScene { document, playback, selection, lab, race, review, link, fitting, skinned_models, jobs, .. } = open;
    match finished {
        JobResult::Imported(import) => {
            requests::place_import(import?, document, selection, skinned_models, &playback.run().sim().files.assets)?
        }
        JobResult::Autosaved(written) => written.map_err(|error| error.context("Autosave failed"))?,
        JobResult::Solved(Ok(values)) => {
            let list = |describe: fn(&(property::Path, f64)) -> String| {
                values.iter().map(describe).collect::<Vec<_>>().join(" and ")
            };
            notices.say(format!("Set {}", list(|(path, value)| format!("{} to {value}", label_of(path)))));
            let name = format!("solving for {}", list(|(path, _)| label_of(path)));
            document.commit(name, values.into_iter().map(|(path, value)| Edit::set(path, value)).collect())?;
        }
        JobResult::Solved(Err(error)) => lab.solve_error = Some(format!("{error:#}")),
        JobResult::Baked => {}
        JobResult::Measured(measures) => lab.measures = measures,
        JobResult::GhostsSimulated(ghosts) => lab.ghosts = ghosts,
        JobResult::Audited(audit) => lab.audit = audit,
        JobResult::Fitted(fitted) => {
            let (parameters, outcome) = *fitted;
            if let Some(fitting) = fitting.as_mut().filter(|fitting| fitting.parameters == parameters) {
                fitting.outcome = Some(outcome);
            }
        }
        JobResult::Linked(Ok(warnings)) => {
            for warning in warnings {
                notices.error(format!("Note that {warning}."));
            }
        }
        JobResult::Linked(Err(error)) => {
            *link = None;
            return Err(error.context("The live link is off"));
        }
        JobResult::Reported(prepared) => review.prepared = Some(prepared?),
        JobResult::RoundLoaded(loaded) => {
            let (replay, imported_run) = *loaded?;
            *playback = replay;
            race.imported_run = Some(imported_run);
            review.is_open = false;
            lab.clear_ghosts(jobs);
        }
    }
    Ok(())
}
