//! Planning a playtest, packing it, and looking over its results.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::exchange::playtest::{page, result_files};
use crate::exchange::{OutputKind, check_output};
use crate::scene::{Plan, ProgramFolder, Scene, write_atomically, write_pack};
use crate::workspace::files::FileOutcome;
use crate::workspace::finished::Finished;
use crate::workspace::jobs::{Jobs, Lane};
use crate::workspace::open_scene::OpenScene;
use crate::workspace::playtest::review::recall;
use crate::workspace::{Notices, Preferences, Showing};

pub enum PlaytestRequest {
    SetPlan(Option<Plan>),
    Pack {
        path: PathBuf,
        with_program: bool,
    },
    /// Opens a pack in a tester's window, beside this one.
    Play(PathBuf),
    /// A result, or a folder of them.
    AddResults(PathBuf),
    ClearResults,
    OpenReport(bool),
    ExportReport(PathBuf),
    /// A round, by the tester's place in the report and its place in their result.
    Show((usize, usize), Showing),
    /// Sends the tester's round away, and starts the scene again.
    Dismiss,
}

pub fn handle(
    request: PlaytestRequest,
    open: &mut OpenScene,
    exports: &mut Jobs<FileOutcome>,
    notices: &mut Notices,
    home: &Path,
) -> Result<()> {
    let OpenScene { document, playback, review, race, jobs, .. } = open;
    let (scene, sim) = (document.scene().clone(), playback.run().sim());
    let findings = review.findings.clone().context("There is no report yet");
    match request {
        PlaytestRequest::SetPlan(playtest) => {
            document.edit("the playtest's plan".to_owned(), scene.edits_to(&Scene { playtest, ..scene.clone() }))?;
        }
        PlaytestRequest::Pack { path, with_program } => {
            scene.plan()?;
            sim.files.faults().next().cloned().map_or(Ok(()), Err)?;
            let file = document.source();
            let inputs = open.inputs();
            check_output(&path, OutputKind::Pack, &inputs)?;
            let folder = with_program.then(|| ProgramFolder::check(&path, &inputs)).transpose()?;
            notices.say("Packing");
            exports.start(Lane::Export, move || {
                let written =
                    write_pack(&file, &scene, &path).and_then(|()| folder.map_or(Ok(path), ProgramFolder::write));
                let next = if with_program {
                    "Zip this folder and send it. Testers start the program in it."
                } else {
                    "Send this file. Testers choose Playtest > Play a Pack as a Tester."
                };
                FileOutcome::Exported(written.map(|path| format!("Wrote {}\n{next}", path.display())))
            });
        }
        PlaytestRequest::Play(pack) => {
            let started = Command::new(std::env::current_exe()?).arg("playtest").arg(pack).spawn();
            let mut window = started.context("cannot open the tester's window")?;
            std::thread::spawn(move || window.wait());
        }
        PlaytestRequest::AddResults(path) => {
            ensure!(
                scene.playtest.is_some(),
                "This scene has no playtest. Open the scene or the pack that was tested, and then add the results"
            );
            scene.plan()?;
            let mut files = if path.is_dir() { result_files(&path) } else { vec![path] };
            files.retain(|file| *file != Preferences::file_in(home));
            review.add(files, scene, sim.world().environment.clone());
        }
        PlaytestRequest::ClearResults => review.clear(jobs),
        PlaytestRequest::OpenReport(is_open) => review.is_open = is_open,
        PlaytestRequest::ExportReport(path) => {
            let findings = findings?;
            check_output(&path, OutputKind::Report, &open.inputs())?;
            write_atomically(&path, page(&findings.scene, &findings.report, findings.map.as_ref()).as_bytes())?;
            notices.say(format!("Exported {}", path.display()));
        }
        PlaytestRequest::Show(round, showing) => {
            let (findings, assets) = (findings?, sim.files.assets.clone());
            jobs.cancel(Lane::Recall);
            jobs.start_cancellable(Lane::Recall, move |cancelled| {
                Finished::Recalled(recall(&findings, round, showing, scene, assets, cancelled).map(Box::new))
            });
        }
        PlaytestRequest::Dismiss => {
            (race.imported_run, review.is_open) = (None, true);
            open.restart();
        }
    }
    Ok(())
}
