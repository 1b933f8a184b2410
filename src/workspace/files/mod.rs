//! Opening, saving and quitting, with a question wherever work could be lost.

pub mod autosave;
mod claim;
mod outcome;
mod question;
mod recovery;
pub mod reload;
pub mod watch;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

pub use outcome::FileOutcome;
pub use question::{Answer, Intent, Question};

use self::claim::Claim;
use self::watch::Watch;
use super::jobs::{Jobs, Lane};
use super::messages::introduce_scene;
use super::open_scene::OpenScene;
use super::{Document, Notices, Preferences, blank};
use crate::exchange::{OutputKind, check_output};
use crate::scene::{Pack, SceneFile, example, is_same_file, keep_copy};

#[derive(Default)]
pub struct Files {
    pub question: Option<Question>,
    /// The user has quit, and the window stays until the last export is written.
    pub is_quitting: bool,
    pub has_quit: bool,
    /// The work that outlives a scene: opening the next one, and exports.
    pub jobs: Jobs<FileOutcome>,
}

impl Files {
    pub fn allows_autosave(&self) -> bool {
        !matches!(self.question, Some(Question::Recover { .. })) && !self.has_quit
    }
}

/// Goes ahead, or first asks about unsaved changes.
pub fn leave(files: &mut Files, open: &mut OpenScene, notices: &mut Notices, intent: Intent) {
    if open.document.is_modified() {
        files.question = Some(Question::Unsaved(intent));
    } else {
        perform(files, open, notices, intent);
    }
}

pub fn answer(
    files: &mut Files,
    open: &mut OpenScene,
    notices: &mut Notices,
    preferences: &mut Preferences,
    answer: Answer,
) -> Result<()> {
    match (files.question.take(), answer) {
        (Some(Question::Unsaved(intent)), Answer::Yes) => {
            files.question = Some(Question::WhereToSave(intent));
            if let Some(path) = open.document.path().map(Path::to_owned) {
                save_as(files, open, notices, preferences, &path)?;
            }
        }
        (Some(Question::Unsaved(intent)), Answer::No) => perform(files, open, notices, intent),
        (Some(Question::Recover { autosave, original }), Answer::Yes) => {
            let claim = claim(autosave)?;
            let (document, copy) = recovery::recover(&claim.path, original.as_deref())?;
            if let Some(copy) = copy {
                notices.error(format!(
                    "The file may hold newer work than the autosave. Undo goes back to it, and it is also kept as {}",
                    copy.display()
                ));
            }
            start_opening(&mut files.jobs, Some(claim), move || Ok(document));
        }
        (Some(Question::Recover { autosave, .. }), Answer::No) => {
            std::fs::remove_file(&claim(autosave)?.path).context("cannot delete the autosave")?;
            notices.say("Deleted the autosave");
        }
        (Some(Question::ChangedOnDisk(file)), Answer::Yes) => reload::reload(open, *file, notices),
        // Saving will now write over the other version, and keep its comments.
        (Some(Question::ChangedOnDisk(file)), _) => {
            if let Some(path) = &file.path {
                let copy = keep_copy(path)?;
                notices.say(format!("The other version is kept as {}", copy.display()));
            }
            open.document.rebase(*file);
        }
        _ => {}
    }
    Ok(())
}

fn perform(files: &mut Files, open: &mut OpenScene, notices: &mut Notices, intent: Intent) {
    files.is_quitting = intent == Intent::Quit;
    if files.is_quitting {
        notices.say("Finishing the export before quitting");
        return quit_when_written(files, open, notices);
    }
    *notices = Notices::default();
    if matches!(&intent, Intent::Open(path) if Pack::is_named(path)) {
        notices.say("This pack opens for editing. To take its test, choose Playtest > Play a Pack as a Tester");
    }
    start_opening(&mut files.jobs, None, move || {
        let file = match intent {
            Intent::Open(path) => SceneFile::open_to_edit(&path)?,
            Intent::Example(name) => example(name).context("there is no such example")?,
            Intent::New | Intent::Quit => blank(),
        };
        Ok(Document::new(file.scene.clone(), file))
    });
}

pub fn quit_when_written(files: &mut Files, open: &mut OpenScene, notices: &mut Notices) {
    if files.is_quitting && !files.jobs.is_busy(Lane::Export) {
        open.autosave.discard(&mut open.jobs);
        files.has_quit = true;
        *notices = Notices::default();
    }
}

/// Takes the place of any scene that is still opening. A recovered scene comes with the `claim` on its autosave.
pub fn start_opening(
    jobs: &mut Jobs<FileOutcome>,
    claim: Option<Claim>,
    read: impl FnOnce() -> Result<Document> + Send + 'static,
) {
    jobs.cancel(Lane::Open);
    jobs.start_cancellable(Lane::Open, move |cancelled| {
        FileOutcome::Opened(read().and_then(|document| {
            ensure!(!cancelled(), "cancelled");
            let mut opened = OpenScene::new(document);
            opened.autosave.claim = claim;
            Ok(Box::new(opened))
        }))
    });
}

pub fn take_opened(
    files: &mut Files,
    open: &mut OpenScene,
    notices: &mut Notices,
    preferences: &mut Preferences,
    opened: OpenScene,
) {
    open.autosave.discard(&mut open.jobs);
    *open = opened;
    // Only the offer of a crash's work, as the program starts, is not about the last scene.
    files.question.take_if(|question| !matches!(question, Question::Recover { .. }));
    if let Some(path) = open.document.path() {
        preferences.note_recent(path);
        if open.autosave.claim.is_none()
            && let Some(autosave) = autosave::left_behind(path)
        {
            files.question = Some(Question::Recover { autosave, original: Some(path.to_owned()) });
        }
    }
    introduce_scene(open, notices);
}

/// Saves the scene at `path`, which becomes its file. The run goes on, and keeps its recording.
pub fn save_as(
    files: &mut Files,
    open: &mut OpenScene,
    notices: &mut Notices,
    preferences: &mut Preferences,
    path: &Path,
) -> Result<()> {
    if open.document.path().is_some_and(|own| is_same_file(own, path)) {
        reload::keep_unread_version(&open.document, path, notices)?;
    } else {
        check_output(path, OutputKind::Scene, &open.inputs())?;
    }
    if let Some(relocation) = open.document.save_as(path)? {
        open.playback.relocate(&relocation);
    }
    open.autosave.discard(&mut open.jobs);
    open.watch = Watch::of(open.document.file());
    notices.say(format!("Saved {}", path.display()));
    if let Some(path) = open.document.path() {
        preferences.note_recent(path);
    }
    let waiting = files.question.take_if(|question| matches!(question, Question::WhereToSave(_)));
    if let Some(Question::WhereToSave(intent)) = waiting {
        perform(files, open, notices, intent);
    }
    Ok(())
}

fn claim(autosave: PathBuf) -> Result<Claim> {
    Claim::take(autosave).context("Another window has recovered that work")
}
