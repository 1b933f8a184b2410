//! The File menu's requests, and the handlers that write copies and exports. Opening and saving are in `files`.

use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::exchange::{ExportFormat, OutputKind, check_output, export, recording_csv};
use crate::lab::{Run, scripts_left_out};
use crate::scene::{Scene, SceneFile, Units, write_atomically};
use crate::sim::{Moment, Sim};
use crate::workspace::files::{FileJobResult, autosave};
use crate::workspace::jobs::{Jobs, Lane};
use crate::workspace::{Answer, Document, LeaveIntent, Notices, Preferences, Question};

pub enum FileRequest {
    /// Goes ahead, or first asks about unsaved changes.
    Leave(LeaveIntent),
    Answer(Answer),
    /// Opens a file that is already read, with a scene in place of the one that it holds.
    OpenAs(Box<(SceneFile, Scene)>),
    /// Offers back the work that a crash has left, if any.
    OfferRecovery,
    SaveAs(PathBuf),
    /// Saves the simulation's present state as another scene. The open one stays open.
    SaveMoment(PathBuf),
    /// Saves all that has been played as another scene, with a timeline that replays it.
    SaveRecording(PathBuf),
    ExportTuning(ExportFormat, Units, PathBuf),
    ExportTrace(PathBuf),
}

pub fn recovery_question(home: &Path, preferences: &Preferences) -> Option<Question> {
    let (autosave, original) = autosave::newest_abandoned(home, &preferences.recent_files)?;
    Some(Question::Recover { autosave, original })
}

pub fn save_moment(
    path: PathBuf,
    document: &Document,
    sim: &Sim,
    inputs: &[PathBuf],
    exports: &mut Jobs<FileJobResult>,
    notices: &mut Notices,
) -> Result<()> {
    let moment = Moment::of(sim);
    let warning = moment.warning();
    save_copy(path, document, moment.scene, inputs, exports)?;
    if let Some(warning) = warning {
        notices.error(format!("Note that {warning}. Save Recording keeps what has played."));
    }
    Ok(())
}

pub fn export_tuning(
    path: &Path,
    format: ExportFormat,
    units: Units,
    scene: &Scene,
    inputs: &[PathBuf],
    notices: &mut Notices,
) -> Result<()> {
    check_output(path, OutputKind::Tuning(format), inputs)?;
    write_atomically(path, export(scene, format, units)?.as_bytes())?;
    notices.say(format!("Exported {}", path.display()));
    if let Some(note) = scripts_left_out(scene) {
        notices.error(format!("Note that {note}."));
    }
    Ok(())
}

pub fn export_trace(
    path: PathBuf,
    run: &Run,
    inputs: &[PathBuf],
    exports: &mut Jobs<FileJobResult>,
    notices: &mut Notices,
) -> Result<()> {
    check_output(&path, OutputKind::Trace, inputs)?;
    let recording = run.recording();
    let assets = run.sim().files.assets.clone();
    notices.say("Replaying the recording for its trace");
    exports.start(Lane::Export, move || {
        let written = write_atomically(&path, recording_csv(recording, assets).as_bytes());
        FileJobResult::Exported(written.map(|()| format!("Exported {}", path.display())))
    });
    Ok(())
}

/// Saves `copy` as another scene, in the background.
pub fn save_copy(
    path: PathBuf,
    document: &Document,
    copy: Scene,
    inputs: &[PathBuf],
    exports: &mut Jobs<FileJobResult>,
) -> Result<()> {
    check_output(&path, OutputKind::Scene, inputs)?;
    // The simulation's copy of the scene lacks the fields that cannot affect it, so those come from the document.
    let Scene { name, notes, preset, groups, tunings, playtest, .. } = document.scene().clone();
    let source = document.source();
    exports.start(Lane::SaveCopy, move || {
        let saved = source.save(&Scene { name, notes, preset, groups, tunings, playtest, ..copy }, &path);
        FileJobResult::Exported(saved.map(|_| format!("Saved {}", path.display())))
    });
    Ok(())
}
