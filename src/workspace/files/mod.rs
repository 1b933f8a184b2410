//! The editor's flow for opening another scene and quitting. It asks the user first wherever work could be lost, and
//! acts on the answer.

pub mod autosave;
mod job_result;
mod lock;
mod question;
mod recovery;
pub mod reload;
pub mod save;
pub mod watcher;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

pub use job_result::FileJobResult;
pub use question::{Answer, LeaveIntent, Question};

use self::autosave::Autosave;
use self::lock::AutosaveLock;
use super::disposal::drop_in_background;
use super::jobs::{Jobs, Lane};
use super::messages::introduce_scene;
use super::open_scene::OpenScene;
use super::{Document, Notices, Preferences, blank};
use crate::scene::{Pack, SceneFile, example, keep_copy};

/// The state of opening, saving and quitting, which outlives any one scene.
#[derive(Default)]
pub struct FileState {
    /// What the user is being asked.
    pub question: Option<Question>,
    /// The user has quit, and the window stays until the last export is written.
    pub is_quitting: bool,
    pub has_quit: bool,
    /// The scene that opens once a moment or a recording of this one has been saved.
    next_scene: Option<LeaveIntent>,
    /// The work that outlives a scene: opening the next one, and exports.
    pub jobs: Jobs<FileJobResult>,
}

impl FileState {
    /// Whether a file is being written in the background.
    pub fn is_writing(&self) -> bool {
        self.jobs.is_busy(Lane::Export) || self.jobs.is_busy(Lane::SaveCopy)
    }

    pub fn allows_autosave(&self) -> bool {
        !matches!(self.question, Some(Question::Recover { .. })) && !self.has_quit
    }
}

/// What the caller of [`answer`] must still do, since it needs more of the open scene.
pub enum AnswerAction {
    Save(PathBuf),
    Reload(Box<SceneFile>),
}

/// Closes the scene for `intent`, or first asks about unsaved changes.
pub fn request_leave(intent: LeaveIntent, files: &mut FileState, document: &Document, notices: &mut Notices) {
    if document.is_modified() {
        files.question = Some(Question::Unsaved(intent));
    } else {
        leave_now(intent, files, notices);
    }
}

/// Answers the question that is being asked.
pub fn answer(
    answer: Answer,
    files: &mut FileState,
    document: &mut Document,
    notices: &mut Notices,
) -> Result<Option<AnswerAction>> {
    match (files.question.take(), answer) {
        (Some(Question::Unsaved(intent)), Answer::Yes) => {
            files.question = Some(Question::WhereToSave(intent));
            return Ok(document.path().map(Path::to_owned).map(AnswerAction::Save));
        }
        (Some(Question::Unsaved(intent)), Answer::No) => leave_now(intent, files, notices),
        (Some(Question::Recover { autosave, original }), Answer::Yes) => {
            let lock = lock_autosave(autosave)?;
            let (document, copy) = recovery::recover(&lock.path, original.as_deref())?;
            if let Some(copy) = copy {
                notices.error(format!(
                    "The file may hold newer work than the autosave. Undo goes back to it, and it is also kept as {}",
                    copy.display()
                ));
            }
            start_opening(&mut files.jobs, Some(lock), move || Ok(document));
        }
        (Some(Question::Recover { autosave, .. }), Answer::No) => {
            std::fs::remove_file(&lock_autosave(autosave)?.path).context("cannot delete the autosave")?;
            notices.say("Deleted the autosave");
        }
        (Some(Question::ChangedOnDisk(file)), Answer::Yes) => return Ok(Some(AnswerAction::Reload(file))),
        // Saving will now write over the other version, and keep its comments.
        (Some(Question::ChangedOnDisk(file)), _) => {
            if let Some(path) = &file.path {
                let copy = keep_copy(path)?;
                notices.say(format!("The other version is kept as {}", copy.display()));
            }
            document.rebase(*file);
        }
        _ => {}
    }
    Ok(None)
}

/// Carries out the intent that was waiting for the scene to be saved, if there is one.
pub fn continue_after_save(files: &mut FileState, notices: &mut Notices) {
    let waiting = files.question.take_if(|question| matches!(question, Question::WhereToSave(_)));
    if let Some(Question::WhereToSave(intent)) = waiting {
        leave_now(intent, files, notices);
    }
}

/// Starts to open the next scene, or to quit.
fn leave_now(intent: LeaveIntent, files: &mut FileState, notices: &mut Notices) {
    files.is_quitting = intent == LeaveIntent::Quit;
    files.next_scene = None;
    if files.is_quitting {
        notices.say("Finishing the export before quitting");
        return;
    }
    // If that save fails, the run must still be there to save again.
    if files.jobs.is_busy(Lane::SaveCopy) {
        files.next_scene = Some(intent);
        return;
    }
    *notices = Notices::default();
    if matches!(&intent, LeaveIntent::Open(path) if Pack::is_named(path)) {
        notices.say("This pack opens for editing. To take its test, choose Playtest > Play a Pack as a Tester");
    }
    start_opening(&mut files.jobs, None, move || {
        let file = match intent {
            LeaveIntent::Open(path) => SceneFile::open_to_edit(&path)?,
            LeaveIntent::Example(name) => example(name).context("there is no such example")?,
            LeaveIntent::New | LeaveIntent::Quit => blank(),
        };
        Ok(Document::new(file.scene.clone(), file))
    });
}

/// Takes the result of an export or a saved copy. After a failure the scene stays open, so that the user can try again.
pub fn finish_writing(done: Result<String>, files: &mut FileState, notices: &mut Notices) -> Result<()> {
    let next_scene = files.next_scene.take();
    if done.is_err() {
        files.is_quitting = false;
    }
    notices.say(done?);
    if let Some(intent) = next_scene {
        leave_now(intent, files, notices);
    }
    Ok(())
}

/// Completes a quit once the last export is written.
pub fn quit_when_written(files: &mut FileState, autosave: &mut Autosave, jobs: &mut Jobs, notices: &mut Notices) {
    if files.is_quitting && !files.is_writing() {
        autosave.discard(jobs);
        files.has_quit = true;
        *notices = Notices::default();
    }
}

/// Opens a scene in the background, and cancels any other. A recovered scene comes with the `lock` on its autosave.
pub fn start_opening(
    jobs: &mut Jobs<FileJobResult>,
    lock: Option<AutosaveLock>,
    read: impl FnOnce() -> Result<Document> + Send + 'static,
) {
    jobs.cancel(Lane::Open);
    jobs.start_cancellable(Lane::Open, move |cancelled| {
        FileJobResult::Opened(read().and_then(|document| {
            ensure!(!cancelled(), "cancelled");
            let mut opened = OpenScene::new(document);
            opened.autosave.lock = lock;
            Ok(Box::new(opened))
        }))
    });
}

/// Replaces the open scene with one that has finished opening.
pub fn replace_open_scene(
    files: &mut FileState,
    open: &mut OpenScene,
    notices: &mut Notices,
    preferences: &mut Preferences,
    opened: OpenScene,
) {
    open.autosave.discard(&mut open.jobs);
    drop_in_background(std::mem::replace(open, opened).playback);
    // Every question is about the last scene, except the offer to recover work as the program starts.
    files.question.take_if(|question| !matches!(question, Question::Recover { .. }));
    if let Some(path) = open.document.path() {
        preferences.note_recent(path);
        if open.autosave.lock.is_none()
            && let Some(autosave) = autosave::abandoned_autosave_of(path)
        {
            files.question = Some(Question::Recover { autosave, original: Some(path.to_owned()) });
        }
    }
    introduce_scene(&open.document, open.playback.run().sim(), notices);
}

fn lock_autosave(autosave: PathBuf) -> Result<AutosaveLock> {
    AutosaveLock::take(autosave).context("Another window has recovered that work")
}
