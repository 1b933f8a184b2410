//! Opening, saving and exporting.

use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::exchange::{ExportFormat, OutputKind, check_output, export, recording_csv};
use crate::lab::scripts_left_out;
use crate::scene::{Scene, SceneFile, Units, write_atomically};
use crate::sim::Moment;
use crate::workspace::files::{self, FileOutcome, Files, autosave};
use crate::workspace::jobs::Lane;
use crate::workspace::open_scene::OpenScene;
use crate::workspace::{Answer, Document, Intent, Notices, Preferences, Question};

pub enum FileRequest {
    /// Goes ahead, or first asks about unsaved changes.
    Leave(Intent),
    Answer(Answer),
    /// Opens a file that is already read, with a scene in place of the one that it holds.
    OpenAs(Box<(SceneFile, Scene)>),
    /// Offers back the work that a crash has left, if any.
    OfferRecovery,
    SaveAs(PathBuf),
    /// Saves the run as it stands as another scene. The open one stays open.
    SaveMoment(PathBuf),
    /// Saves the run from its start as another scene, with a timeline that replays it.
    SaveRecording(PathBuf),
    ExportTuning(ExportFormat, Units, PathBuf),
    ExportTrace(PathBuf),
}

pub fn handle(
    request: FileRequest,
    files: &mut Files,
    open: &mut OpenScene,
    notices: &mut Notices,
    preferences: &mut Preferences,
    home: &Path,
) -> Result<()> {
    let document = &open.document;
    let run = open.playback.run();
    match request {
        FileRequest::Leave(intent) => files::leave(files, open, notices, intent),
        FileRequest::Answer(answer) => files::answer(files, open, notices, preferences, answer)?,
        FileRequest::OpenAs(both) => {
            files::start_opening(&mut files.jobs, None, move || Ok(Document::new(both.1, both.0)))
        }
        FileRequest::OfferRecovery => {
            let newest = autosave::newest(home, &preferences.recent_files);
            files.question = newest.map(|(autosave, original)| Question::Recover { autosave, original });
        }
        FileRequest::SaveAs(path) => files::save_as(files, open, notices, preferences, &path)?,
        FileRequest::SaveMoment(path) => {
            check_output(&path, OutputKind::Scene, &open.inputs())?;
            let moment = Moment::of(run.sim());
            let warning = moment.warning();
            save_copy(document, moment.scene, &path, notices)?;
            warning.into_iter().for_each(|warning| {
                notices.error(format!("Note that {warning}. Save Recording keeps what has played."))
            });
        }
        FileRequest::SaveRecording(path) => {
            check_output(&path, OutputKind::Scene, &open.inputs())?;
            save_copy(document, run.recording(), &path, notices)?;
        }
        FileRequest::ExportTuning(format, units, path) => {
            check_output(&path, OutputKind::Tuning(format), &open.inputs())?;
            write_atomically(&path, export(document.scene(), format, units)?.as_bytes())?;
            notices.say(format!("Exported {}", path.display()));
            scripts_left_out(document.scene()).into_iter().for_each(|note| notices.error(format!("Note that {note}.")));
        }
        FileRequest::ExportTrace(path) => {
            check_output(&path, OutputKind::Trace, &open.inputs())?;
            let (recording, assets) = (run.recording(), run.sim().files.assets.clone());
            notices.say("Replaying the recording for its trace");
            files.jobs.start(Lane::Export, move || {
                let written = write_atomically(&path, recording_csv(recording, assets).as_bytes());
                FileOutcome::Exported(written.map(|()| format!("Exported {}", path.display())))
            });
        }
    }
    Ok(())
}

fn save_copy(document: &Document, copy: Scene, path: &Path, notices: &mut Notices) -> Result<()> {
    // The run is not told of what cannot affect it.
    let Scene { name, notes, preset, groups, tunings, playtest, .. } = document.scene().clone();
    document.source().save(&Scene { name, notes, preset, groups, tunings, playtest, ..copy }, path)?;
    notices.say(format!("Saved {}", path.display()));
    Ok(())
}
