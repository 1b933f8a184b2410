//! Keeping the parts in step: the run with the document, and all of them with background work.

use anyhow::Result;

use super::files::{self, watch};
use super::jobs::{Finished, Jobs, Lane};
use super::{Document, News, Notices, Workspace, requests};
use crate::property::{Edit, Path};
use crate::scene::{Collection, ObjectId, Tuning};
use crate::sim::EventKind;
use crate::water::Water;

/// Carries out `change`, and makes the rest follow what it did to the document. Every change goes through here.
/// Returns whether it worked. If not, the user is told why.
pub fn attempt(workspace: &mut Workspace, change: impl FnOnce(&mut Workspace) -> Result<()>) -> bool {
    let has_fitted = workspace.document.timeline_misfit().is_none();
    let had_heap = workspace.document.heap().is_some();
    let outcome = change(workspace);
    follow_document(workspace);
    if has_fitted {
        report_misfit(&workspace.document, &mut workspace.notices);
    }
    if !had_heap {
        pause_for_heap(workspace);
    }
    outcome.map_err(|error| workspace.notices.error(error)).is_ok()
}

pub fn follow_document(Workspace { document, playback, lab, race, selection, .. }: &mut Workspace) {
    let Some(written) = document.take_unfollowed() else { return };
    let (old, scene) = (playback.scene(), document.scene());
    if old.character != scene.character && Tuning::of(old) != Tuning::of(scene) {
        lab.note_tuning_edit();
    }
    playback.follow(scene, &written);
    race.end_replay();
    selection.keep_within(scene);
}

/// Runs the scene again from its start.
pub fn restart(Workspace { document, playback, lab, race, jobs, selection, .. }: &mut Workspace) {
    document.take_unfollowed();
    selection.keep_within(document.scene());
    playback.restart(document.scene().clone());
    race.end_replay();
    lab.forget_run(jobs);
}

/// Selects and says what a newly opened scene should begin with.
pub fn introduce_scene(workspace: &mut Workspace) {
    let Workspace { document, selection, notices, .. } = workspace;
    let scene = document.scene();
    *selection =
        ObjectId::only(if scene.character.is_some() { Collection::Character } else { Collection::World }).into();
    if !scene.notes.is_empty() {
        notices.say(format_args!("{:.400}", scene.notes.trim()));
    }
    report_misfit(document, notices);
    report_faults(workspace);
    pause_for_heap(workspace);
}

/// So that the window stays alive, and the props can be spread out.
fn pause_for_heap(Workspace { document, playback, notices, .. }: &mut Workspace) {
    if let Some(heap) = document.heap().filter(|_| !playback.paused) {
        playback.paused = true;
        notices.error(format!("Paused, because of {heap}"));
    }
}

fn report_misfit(document: &Document, notices: &mut Notices) {
    if let Some(misfit) = document.timeline_misfit() {
        notices.error(format!(
            "A step of the timeline does not fit the scene, and is skipped (World can remove the timeline): {misfit}"
        ));
    }
}

pub fn report_faults(workspace: &mut Workspace) {
    let files = &workspace.sim().files;
    let faults: Vec<_> = files.faults().chain(files.warnings()).cloned().collect();
    workspace.document.file().text.locate(&faults).into_iter().for_each(|fault| workspace.notices.error(fault));
}

pub fn report(news: &News, notices: &mut Notices) {
    for event in &news.events {
        match &event.kind {
            EventKind::Respawn => notices.say("The character drowned or fell out of the world, and has respawned"),
            EventKind::Refused { text } => notices.error(format!("The timeline skipped a step: {text}")),
            _ => {}
        }
    }
    if let Some(start) = news.forgot_before {
        notices.say(format!("To stay within its memory, the recording now starts at {start:.0} s"));
    }
}

pub fn tend(workspace: &mut Workspace) {
    while let Some(finished) = workspace.jobs.take_finished() {
        attempt(workspace, |workspace| land(workspace, finished));
    }
    files::quit_when_written(workspace);
    watch::tend(workspace);
    let Workspace { document, playback, lab, comparison, link, files, jobs, preferences, home, .. } = workspace;
    files.tend_autosave(document, home, jobs);
    link.iter_mut().for_each(|link| link.tend(document, jobs));
    bake(playback.run().sim().water(), jobs);
    lab.tend_measures(document.scene(), jobs);
    lab.tend_audit(document, playback.run().sim(), jobs);
    if comparison.blind.is_some() {
        lab.forget_run(jobs);
    } else {
        lab.tend_ghosts(document, playback, preferences.ghost_seconds, jobs);
    }
}

fn bake(water: &Water, jobs: &mut Jobs) {
    if !water.is_baked() && !jobs.is_busy(Lane::Bake) {
        let water = water.clone();
        jobs.start(Lane::Bake, move || {
            // With threads of its own, since each frame needs the usual ones.
            rayon::ThreadPoolBuilder::new().build().expect("threads can be started").install(|| water.bake());
            Finished::Baked
        });
    }
}

fn land(workspace: &mut Workspace, finished: Finished) -> Result<()> {
    let Workspace { document, playback, lab, race, review, link, fitting, files, jobs, notices, .. } = workspace;
    match finished {
        Finished::Opened(opened) => files::take_opened(workspace, *opened?),
        Finished::Imported(import) => requests::place_import(workspace, import?)?,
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
            written.inspect_err(|_| *link = None).map_err(|error| error.context("The live link is off"))?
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
