//! Handles the designer's requests about a playtest: editing its plan, writing the pack (one file with the scene and
//! its assets) to send to testers, and reviewing the results that they send back.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};

use crate::exchange::playtest::{page, result_files};
use crate::exchange::{OutputKind, check_output};
use crate::property::Edit;
use crate::scene::{Assets, Plan, ProgramFolder, Scene, write_atomically, write_pack};
use crate::sim::{Environment, Sim};
use crate::workspace::comparison::{free_pin_name, store_tuning_edit};
use crate::workspace::files::FileJobResult;
use crate::workspace::job_result::JobResult;
use crate::workspace::jobs::{Jobs, Lane};
use crate::workspace::playtest::review::load_round;
use crate::workspace::{Document, Notices, Preferences, PreparedReport, ReplayMode, Review};

pub enum PlaytestRequest {
    SetPlan(Option<Plan>),
    /// Gives a stored tuning another name, in the plan too.
    RenameTuning {
        old: String,
        new: String,
    },
    Pack {
        path: PathBuf,
        with_program: bool,
    },
    /// Writes the playtest as a zipped web site.
    Site(PathBuf),
    PreviewSite,
    /// Opens a pack in a tester's window, beside this one.
    Play(PathBuf),
    /// Adds a result, or a folder of them, to the report.
    AddResults(PathBuf),
    ClearResults,
    OpenReport(bool),
    ExportReport(PathBuf),
    /// Shows a round in the view. It is named by the tester's index in the report and the round's index in their
    /// result.
    Show((usize, usize), ReplayMode),
    /// Closes the tester's round, and starts the scene again.
    Dismiss,
}

pub fn set_plan(playtest: Option<Plan>, document: &mut Document) -> Result<()> {
    let scene = document.scene();
    let edits = scene.edits_to(&Scene { playtest, ..scene.clone() });
    Ok(document.edit("the playtest's plan".to_owned(), edits)?)
}

pub fn rename_tuning(old: &str, new: &str, document: &mut Document) -> Result<()> {
    let mut renamed = document.scene().clone();
    let tuning = renamed.tunings.find(old).with_context(|| format!("there is no tuning {old}"))?.clone();
    ensure!(!new.is_empty(), "a tuning needs a name");
    // Results name their tunings in any letter case.
    let is_taken = renamed.tunings.ids().any(|name| **name != *old && name.to_lowercase() == new.to_lowercase());
    ensure!(!is_taken && free_pin_name(&renamed, new) == new, "the name {new} is taken");
    for name in renamed.playtest.iter_mut().flat_map(|plan| &mut plan.tunings).filter(|name| *name == old) {
        new.clone_into(name);
    }
    let mut edits = document.scene().edits_to(&renamed);
    edits.extend([store_tuning_edit(new, &tuning), Edit::delete(crate::property::Path::new(["tunings", old]))]);
    Ok(document.commit(format!("renaming {old}"), edits)?)
}

/// The open scene, if it has a whole plan and all its files.
pub fn scene_to_pack(document: &Document, sim: &Sim) -> Result<Scene> {
    document.scene().plan()?;
    if let Some(fault) = sim.files.faults().next() {
        return Err(fault.clone().into());
    }
    Ok(document.scene().clone())
}

pub fn write_pack_file(
    path: PathBuf,
    with_program: bool,
    document: &Document,
    sim: &Sim,
    inputs: &[PathBuf],
    exports: &mut Jobs<FileJobResult>,
    notices: &mut Notices,
) -> Result<()> {
    let scene = scene_to_pack(document, sim)?;
    check_output(&path, OutputKind::Pack, inputs)?;
    let folder = if with_program { Some(ProgramFolder::check(&path, inputs)?) } else { None };
    let file = document.source();
    notices.say("Packing");
    exports.start(Lane::Export, move || {
        let written = write_pack(&file, &scene, &path).and_then(|()| folder.map_or(Ok(path), ProgramFolder::write));
        let next = if with_program {
            "Zip this folder and send it. Testers start the program in it."
        } else {
            "Send this file. Testers choose Playtest > Play a Pack as a Tester."
        };
        FileJobResult::Exported(written.map(|path| format!("Wrote {}\n{next}", path.display())))
    });
    Ok(())
}

pub fn open_tester_window(pack: &Path) -> Result<()> {
    let started = Command::new(std::env::current_exe()?).arg("playtest").arg(pack).spawn();
    let mut window = started.context("cannot open the tester's window")?;
    std::thread::spawn(move || window.wait());
    Ok(())
}

pub fn add_results(path: PathBuf, review: &mut Review, scene: &Scene, level: &Environment, home: &Path) -> Result<()> {
    ensure!(
        scene.playtest.is_some(),
        "This scene has no playtest. Open the scene or the pack that was tested, and then add the results"
    );
    scene.plan()?;
    let mut files = if path.is_dir() { result_files(&path) } else { vec![path] };
    files.retain(|file| *file != Preferences::file_in(home));
    review.add(files, scene.clone(), level.clone());
    Ok(())
}

pub fn export_report(path: &Path, review: &Review, inputs: &[PathBuf], notices: &mut Notices) -> Result<()> {
    let prepared = prepared_report(review)?;
    check_output(path, OutputKind::Report, inputs)?;
    write_atomically(path, page(&prepared.scene, &prepared.report, &prepared.maps).as_bytes())?;
    notices.say(format!("Exported {}", path.display()));
    Ok(())
}

pub fn show_round(
    round: (usize, usize),
    mode: ReplayMode,
    review: &Review,
    scene: &Scene,
    assets: &Assets,
    jobs: &mut Jobs,
) -> Result<()> {
    let prepared = prepared_report(review)?;
    let scene = scene.clone();
    let assets = assets.clone();
    jobs.cancel(Lane::LoadRound);
    jobs.start_cancellable(Lane::LoadRound, move |cancelled| {
        JobResult::RoundLoaded(load_round(&prepared, round, mode, scene, assets, cancelled).map(Box::new))
    });
    Ok(())
}

fn prepared_report(review: &Review) -> Result<Arc<PreparedReport>> {
    review.prepared.clone().context("There is no report yet")
}
