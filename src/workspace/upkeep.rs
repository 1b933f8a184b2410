//! Keeping the parts in step: the run with the document, and all of them with background work.

use anyhow::Result;

use super::files::{self, watch};
use super::jobs::{Finished, Jobs, Lane};
use super::open_scene::OpenScene;
use super::{Document, News, Notices, Workspace, requests};
use crate::property::{Edit, Path};
use crate::sim::EventKind;
use crate::water::Water;

/// Carries out `change`, and makes the rest follow what it did to the document. Every change goes through here.
/// Returns whether it worked. If not, the user is told why.
pub fn attempt(workspace: &mut Workspace, change: impl FnOnce(&mut Workspace) -> Result<()>) -> bool {
    let has_fitted = workspace.open.document.timeline_misfit().is_none();
    let outcome = change(workspace);
    let Workspace { open, notices, .. } = workspace;
    open.sync_run();
    if has_fitted {
        report_misfit(&open.document, notices);
    }
    outcome.map_err(|error| notices.error(error)).is_ok()
}

/// Says what a newly opened scene should begin with.
pub fn introduce_scene(open: &mut OpenScene, notices: &mut Notices) {
    let notes = &open.document.scene().notes;
    if !notes.is_empty() {
        notices.say(format_args!("{:.400}", notes.trim()));
    }
    report_misfit(&open.document, notices);
    report_faults(open, notices);
}

fn report_misfit(document: &Document, notices: &mut Notices) {
    if let Some(misfit) = document.timeline_misfit() {
        notices.error(format!(
            "A step of the timeline does not fit the scene, and is skipped (World can remove the timeline): {misfit}"
        ));
    }
}

pub fn report_faults(open: &OpenScene, notices: &mut Notices) {
    let files = &open.playback.run().sim().files;
    let faults: Vec<_> = files.faults().chain(files.warnings()).cloned().collect();
    for fault in open.document.file().text.locate(&faults) {
        notices.error(fault);
    }
}

pub fn report(news: &News, notices: &mut Notices) {
    for event in &news.events {
        match &event.kind {
            EventKind::Respawn => notices.say("The character drowned or fell out of the world, and has respawned"),
            EventKind::Spread { props } => {
                notices.say(format!("{props} props were inside one another, and have been spread out"))
            }
            EventKind::Refused { text } => notices.error(format!("The timeline skipped a step: {text}")),
            _ => {}
        }
    }
    if let [first, rest @ ..] = &news.dropped_overrides[..] {
        let more = if rest.is_empty() { String::new() } else { format!(" and {} more", rest.len()) };
        notices.error(format!(
            "The edit clashed with what a timeline or a script had set, so the run has dropped {first}{more}"
        ));
    }
    if let Some(start) = news.forgot_before {
        notices.say(format!("To stay within its memory, the recording now starts at {start:.0} s"));
    }
}

pub fn tend(workspace: &mut Workspace) {
    while let Some(finished) = take_finished(&mut workspace.jobs, &mut workspace.open.jobs) {
        attempt(workspace, |workspace| land(workspace, finished));
    }
    files::quit_when_written(workspace);
    watch::tend(workspace);
    let Workspace { open, files, preferences, home, .. } = workspace;
    let OpenScene { document, playback, lab, comparison, review, link, autosave, jobs, .. } = open;
    if files.allows_autosave() {
        autosave.tend(document, home, jobs);
    }
    link.iter_mut().for_each(|link| link.tend(document, jobs));
    review.update(jobs);
    bake(playback.run().sim().water(), jobs);
    lab.tend_measures(document.scene(), jobs);
    lab.tend_audit(document, playback.run().sim(), jobs);
    if comparison.blind.is_some() {
        lab.forget_run(jobs);
    } else {
        lab.tend_ghosts(document, playback, preferences.ghost_seconds, jobs);
    }
}

/// While a scene opens, the jobs of the last one wait to learn whether it stays.
fn take_finished(workspace_jobs: &mut Jobs, scene_jobs: &mut Jobs) -> Option<Finished> {
    let finished = workspace_jobs.take_finished();
    if finished.is_some() || workspace_jobs.is_busy(Lane::Open) { finished } else { scene_jobs.take_finished() }
}

fn bake(water: &Water, jobs: &mut Jobs) {
    if !water.is_baked() && !jobs.is_busy(Lane::Bake) {
        let water = water.clone();
        jobs.start_cancellable(Lane::Bake, move |cancelled| {
            // With threads of its own, since each frame needs the usual ones.
            rayon::ThreadPoolBuilder::new().build().expect("threads can be started").install(|| {
                for body in &water.registry.with_fields {
                    if !cancelled() {
                        body.fields.bake();
                    }
                }
            });
            Finished::Baked
        });
    }
}

fn land(workspace: &mut Workspace, finished: Finished) -> Result<()> {
    let Workspace { open, files, notices, .. } = workspace;
    let OpenScene { document, playback, lab, race, review, link, fitting, jobs, .. } = open;
    match finished {
        Finished::Opened(opened) => files::take_opened(workspace, *opened?),
        Finished::Imported(import) => requests::place_import(open, import?)?,
        Finished::Exported(done) => {
            // The window stays open, so that the failure can be read.
            files.is_quitting &= done.is_ok();
            notices.say(done?);
        }
        Finished::Autosaved(written) => written.map_err(|error| error.context("Autosave failed"))?,
        Finished::Solved(Ok(values)) => {
            let list = |word: fn(&(Path, f64)) -> String| values.iter().map(word).collect::<Vec<_>>().join(" and ");
            notices.say(format!("Set {}", list(|(path, value)| format!("{path} to {value}"))));
            let name = list(|(path, _)| path.to_string());
            document.act(name, values.into_iter().map(|(path, value)| Edit::set(path, value)).collect())?;
        }
        Finished::Solved(Err(error)) => lab.unsolved = Some(format!("{error:#}")),
        Finished::Baked => {}
        Finished::Measured(measures) => lab.measures = measures,
        Finished::Relived(ghosts) => lab.ghosts = ghosts,
        Finished::Audited(audit) => lab.audit = audit,
        Finished::Fitted(fitted) => {
            let (order, outcome) = *fitted;
            if let Some(fitting) = fitting.as_mut().filter(|fitting| fitting.order == order) {
                fitting.outcome = Some(outcome);
            }
        }
        Finished::Linked(written) => {
            for warning in
                written.inspect_err(|_| *link = None).map_err(|error| error.context("The live link is off"))?
            {
                notices.error(format!("Note that {warning}."));
            }
        }
        Finished::Reported(findings) => review.findings = Some(findings?),
        Finished::Recalled(recalled) => {
            let (replay, guest) = *recalled?;
            (*playback, race.guest, review.is_open) = (replay, Some(guest), false);
            lab.forget_run(jobs);
        }
    }
    Ok(())
}
