//! Routes each request from the interface to its handler. Only this file sees the whole open scene: a handler gets just
//! the parts that it uses, so its signature says what it can change.

use std::path::Path;

use anyhow::{Result, ensure};

use super::{
    CompareRequest, EngineRequest, FileRequest, PlaytestRequest, Request, TrialRequest, arrange, build, compare, edit,
    engine, file, import, lab, play, playtest, trial,
};
use crate::workspace::files::{self, AnswerAction, FileJobResult, FileState, save};
use crate::workspace::jobs::{Jobs, Lane};
use crate::workspace::open_scene::OpenScene;
use crate::workspace::run_update::RunUpdate;
use crate::workspace::{Document, Import, Notices, Preferences};

pub fn dispatch(
    request: Request,
    files: &mut FileState,
    open: &mut OpenScene,
    notices: &mut Notices,
    preferences: &mut Preferences,
    home: &Path,
) -> Result<()> {
    if request.changes_scene() {
        ensure!(!files.jobs.is_busy(Lane::Open), "Another scene is opening, so this one can no longer be changed");
        ensure!(!files.is_quitting, "swimlab is quitting, so the scene can no longer be changed");
    }
    ensure!(open.comparison.trial.is_none() || !request.spoils_blind_trial(), "End the blind trial first");
    if request.needs_settled_run() {
        open.playback.finish_seek();
    }

    let OpenScene { document, playback, selection, lab, skinned_models, jobs, .. } = open;
    let sim = playback.run().sim();
    match request {
        Request::Edit(request) => edit::handle(request, document, selection, notices)?,
        Request::Build(request) => {
            let update = build::handle(request, document, selection, playback, notices)?;
            open.update_run(update);
        }
        Request::Arrange(request) => arrange::handle(request, document, selection, sim, notices)?,
        Request::Import(import) => import::start(import, &sim.files.assets, jobs),
        Request::UseSkinnedModel(role) => {
            if let Some(((path, _), role)) = skinned_models.pop().zip(role) {
                import::start(Import { path, role }, &sim.files.assets, jobs);
            }
        }
        Request::Compare(request) => dispatch_compare(request, open, notices, home)?,
        Request::Trial(request) => dispatch_trial(request, open, notices, home)?,
        Request::Play(request) => {
            let update = play::handle(request, playback, preferences.ghost_seconds)?;
            open.update_run(update);
        }
        Request::Lab(request) => lab::handle(request, lab, document.scene(), jobs),
        Request::File(request) => dispatch_file(request, files, open, notices, preferences, home)?,
        Request::Engine(request) => dispatch_engine(request, open, &mut files.jobs, notices)?,
        Request::Playtest(request) => dispatch_playtest(request, open, &mut files.jobs, notices, home)?,
        Request::EndGesture => document.end_gesture(),
        Request::Select(how, objects) => {
            selection.choose(how, objects);
            selection.deselect_missing(document.scene());
        }
        Request::Say(text) => notices.say(text),
        Request::Warn(text) => notices.error(text),
        Request::Dismiss(start) => notices.dismiss_by_prefix(&start),
        Request::Prefer(change) => change(preferences),
    }
    Ok(())
}

fn dispatch_compare(request: CompareRequest, open: &mut OpenScene, notices: &mut Notices, home: &Path) -> Result<()> {
    let OpenScene { document, playback, comparison, .. } = open;
    let camera = &playback.run().sim().scene().camera;
    // During a blind trial these two act on the trial, which leaves the document alone.
    let update = match (request, &mut comparison.trial) {
        (CompareRequest::Swap, Some(blind_trial)) => trial::swap(blind_trial, notices),
        (CompareRequest::SwitchView, Some(blind_trial)) => {
            trial::set_view(blind_trial, compare::other_view(camera, document.scene()))
        }
        (request, _) => compare::handle(request, document, &mut comparison.preset, camera, notices, home)?,
    };
    open.update_run(update);
    Ok(())
}

fn dispatch_trial(request: TrialRequest, open: &mut OpenScene, notices: &mut Notices, home: &Path) -> Result<()> {
    let OpenScene { document, playback, comparison, review, jobs, .. } = open;
    let level = &playback.run().sim().world().environment;
    let update = match request {
        TrialRequest::Start(seed) => trial::start(seed, comparison, document, jobs, notices, home)?,
        TrialRequest::Vote => trial::vote(comparison, notices)?,
        TrialRequest::End => trial::end(comparison, document.scene(), level, review, jobs, notices),
    };
    open.update_run(update);
    Ok(())
}

fn dispatch_engine(
    request: EngineRequest,
    open: &mut OpenScene,
    exports: &mut Jobs<FileJobResult>,
    notices: &mut Notices,
) -> Result<()> {
    let OpenScene { document, playback, link, fitting, jobs, .. } = open;
    let scene = document.scene();
    match request {
        EngineRequest::ExportGodot(folder) => {
            engine::export_godot(folder, scene, &playback.run().sim().files.assets, exports, notices)
        }
        EngineRequest::Link(folder) => engine::set_link(folder.as_deref(), link, scene, notices)?,
        EngineRequest::FitFile(file) => engine::fit_file(file, fitting, scene, playback, jobs),
        EngineRequest::Fit(parameters) => engine::set_fit(parameters, fitting, scene, playback, jobs),
    }
    Ok(())
}

fn dispatch_playtest(
    request: PlaytestRequest,
    open: &mut OpenScene,
    exports: &mut Jobs<FileJobResult>,
    notices: &mut Notices,
    home: &Path,
) -> Result<()> {
    let sim = open.playback.run().sim();
    match request {
        PlaytestRequest::SetPlan(plan) => playtest::set_plan(plan, &mut open.document)?,
        PlaytestRequest::Pack { path, with_program } => {
            playtest::write_pack_file(path, with_program, &open.document, sim, &open.inputs(), exports, notices)?
        }
        PlaytestRequest::RenameTuning { old, new } => playtest::rename_tuning(&old, &new, &mut open.document)?,
        PlaytestRequest::Site(path) => super::site::write(path, &open.document, sim, &open.inputs(), exports, notices)?,
        PlaytestRequest::PreviewSite => super::site::preview(&open.document, sim, exports, notices)?,
        PlaytestRequest::Play(pack) => playtest::open_tester_window(&pack)?,
        PlaytestRequest::AddResults(path) => {
            playtest::add_results(path, &mut open.review, open.document.scene(), &sim.world().environment, home)?
        }
        PlaytestRequest::ClearResults => open.review.clear(&mut open.jobs),
        PlaytestRequest::OpenReport(is_open) => open.review.is_open = is_open,
        PlaytestRequest::ExportReport(path) => playtest::export_report(&path, &open.review, &open.inputs(), notices)?,
        PlaytestRequest::Show(round, mode) => {
            let scene = open.document.scene();
            playtest::show_round(round, mode, &open.review, scene, &sim.files.assets, &mut open.jobs)?
        }
        PlaytestRequest::Dismiss => {
            open.race.imported_run = None;
            open.review.is_open = true;
            open.update_run(RunUpdate::Restart);
        }
    }
    Ok(())
}

fn dispatch_file(
    request: FileRequest,
    files: &mut FileState,
    open: &mut OpenScene,
    notices: &mut Notices,
    preferences: &mut Preferences,
    home: &Path,
) -> Result<()> {
    let document = &open.document;
    let run = open.playback.run();
    match request {
        FileRequest::Leave(intent) => files::request_leave(intent, files, document, notices),
        FileRequest::Answer(answer) => match files::answer(answer, files, &mut open.document, notices)? {
            Some(AnswerAction::Save(path)) => {
                dispatch_file(FileRequest::SaveAs(path), files, open, notices, preferences, home)?
            }
            Some(AnswerAction::Reload(file)) => open.reload(*file, notices),
            None => {}
        },
        FileRequest::OpenAs(both) => {
            let (file, scene) = *both;
            files::start_opening(&mut files.jobs, None, move || Ok(Document::new(scene, file)));
        }
        FileRequest::OfferRecovery => files.question = file::recovery_question(home, preferences),
        FileRequest::SaveAs(path) => {
            save::save_as(&path, &mut open.document, &mut open.playback, open.fitting.as_ref(), notices)?;
            save::note_saved(&open.document, &mut open.autosave, &mut open.watcher, &mut open.jobs, preferences);
            files::continue_after_save(files, notices);
        }
        FileRequest::SaveMoment(path) => {
            file::save_moment(path, document, run.sim(), &open.inputs(), &mut files.jobs, notices)?
        }
        FileRequest::SaveRecording(path) => {
            file::save_copy(path, document, run.recording(), &open.inputs(), &mut files.jobs)?
        }
        FileRequest::ExportTuning(format, units, path) => {
            file::export_tuning(&path, format, units, document.scene(), &open.inputs(), notices)?
        }
        FileRequest::ExportTrace(path) => file::export_trace(path, run, &open.inputs(), &mut files.jobs, notices)?,
    }
    files::quit_when_written(files, &mut open.autosave, &mut open.jobs, notices);
    Ok(())
}
