//! Opening, saving and quitting, with a question wherever work could be lost.

pub mod autosave;
mod claim;
mod recovery;
pub mod watch;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use self::claim::Claim;
use self::watch::Watch;
use super::jobs::{Finished, Jobs, Lane};
use super::open_scene::OpenScene;
use super::{Document, Notices, Workspace, blank, upkeep};
use crate::exchange::{OutputKind, check_output};
use crate::scene::{Pack, SceneFile, example, is_same_file, keep_copy};

/// Something that puts the open scene away.
#[derive(Clone, Debug, PartialEq)]
pub enum Intent {
    New,
    Open(PathBuf),
    Example(&'static str),
    Quit,
}

#[derive(Clone, Debug)]
pub enum Question {
    /// Yes saves first, No drops the changes.
    Unsaved(Intent),
    /// The intent waits for Save As to name a file.
    WhereToSave(Intent),
    /// Yes opens the autosave, No deletes it.
    Recover { autosave: PathBuf, original: Option<PathBuf> },
    /// The file was edited elsewhere while there were changes here. Yes takes the file's version.
    ChangedOnDisk(Box<SceneFile>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer {
    Yes,
    No,
    Cancel,
}

#[derive(Default)]
pub struct Files {
    pub question: Option<Question>,
    /// The user has quit, and the window stays until the last export is written.
    pub is_quitting: bool,
    pub has_quit: bool,
}

impl Files {
    pub fn allows_autosave(&self) -> bool {
        !matches!(self.question, Some(Question::Recover { .. })) && !self.has_quit
    }
}

/// Goes ahead, or first asks about unsaved changes.
pub fn leave(workspace: &mut Workspace, intent: Intent) {
    if workspace.open.document.is_modified() {
        workspace.files.question = Some(Question::Unsaved(intent));
    } else {
        perform(workspace, intent);
    }
}

pub fn answer(workspace: &mut Workspace, answer: Answer) -> Result<()> {
    match (workspace.files.question.take(), answer) {
        (Some(Question::Unsaved(intent)), Answer::Yes) => {
            workspace.files.question = Some(Question::WhereToSave(intent));
            if let Some(path) = workspace.open.document.path().map(Path::to_owned) {
                save_as(workspace, &path)?;
            }
        }
        (Some(Question::Unsaved(intent)), Answer::No) => perform(workspace, intent),
        (Some(Question::Recover { autosave, original }), Answer::Yes) => {
            let claim = claim(autosave)?;
            let (document, copy) = recovery::recover(&claim.path, original.as_deref())?;
            if let Some(copy) = copy {
                workspace.notices.error(format!(
                    "The file may hold newer work than the autosave. Undo goes back to it, and it is also kept as {}",
                    copy.display()
                ));
            }
            open(&mut workspace.jobs, Some(claim), move || Ok(document));
        }
        (Some(Question::Recover { autosave, .. }), Answer::No) => {
            std::fs::remove_file(&claim(autosave)?.path).context("cannot delete the autosave")?;
            workspace.notices.say("Deleted the autosave");
        }
        (Some(Question::ChangedOnDisk(file)), Answer::Yes) => {
            watch::reload(&mut workspace.open, *file, &mut workspace.notices)
        }
        // Saving will now write over the other version, and keep its comments.
        (Some(Question::ChangedOnDisk(file)), _) => {
            if let Some(path) = &file.path {
                let copy = keep_copy(path)?;
                workspace.notices.say(format!("The other version is kept as {}", copy.display()));
            }
            workspace.open.document.rebase(*file);
        }
        _ => {}
    }
    Ok(())
}

fn perform(workspace: &mut Workspace, intent: Intent) {
    workspace.files.is_quitting = intent == Intent::Quit;
    if workspace.files.is_quitting {
        workspace.notices.say("Finishing the export before quitting");
        return quit_when_written(workspace);
    }
    workspace.notices = Notices::default();
    if matches!(&intent, Intent::Open(path) if Pack::is_named(path)) {
        workspace
            .notices
            .say("This pack opens for editing. To take its test, choose Playtest > Play a Pack as a Tester");
    }
    open(&mut workspace.jobs, None, move || {
        let file = match intent {
            Intent::Open(path) => SceneFile::open_to_edit(&path)?,
            Intent::Example(name) => example(name).context("there is no such example")?,
            Intent::New | Intent::Quit => blank(),
        };
        Ok(Document::new(file.scene.clone(), file))
    });
}

pub fn quit_when_written(Workspace { open, files, jobs, notices, .. }: &mut Workspace) {
    if files.is_quitting && !jobs.is_busy(Lane::Export) {
        open.autosave.discard(&mut open.jobs);
        files.has_quit = true;
        *notices = Notices::default();
    }
}

/// Takes the place of any scene that is still opening. A recovered scene comes with the `claim` on its autosave.
pub fn open(jobs: &mut Jobs, claim: Option<Claim>, read: impl FnOnce() -> Result<Document> + Send + 'static) {
    jobs.cancel(Lane::Open);
    jobs.start_cancellable(Lane::Open, move |cancelled| {
        Finished::Opened(read().and_then(|document| {
            ensure!(!cancelled(), "cancelled");
            let mut opened = OpenScene::new(document);
            opened.autosave.claim = claim;
            Ok(Box::new(opened))
        }))
    });
}

pub fn take_opened(workspace: &mut Workspace, opened: OpenScene) {
    let Workspace { open, scene_number, files, notices, preferences, .. } = workspace;
    open.autosave.discard(&mut open.jobs);
    *open = opened;
    *scene_number += 1;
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
    upkeep::introduce_scene(open, notices);
}

/// Saves the scene at `path`, which becomes its file. The run goes on, and keeps its recording.
pub fn save_as(workspace: &mut Workspace, path: &Path) -> Result<()> {
    let Workspace { open, files, notices, preferences, .. } = workspace;
    if open.document.path().is_some_and(|own| is_same_file(own, path)) {
        watch::keep_unread_version(&open.document, path, notices)?;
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
        perform(workspace, intent);
    }
    Ok(())
}

fn claim(autosave: PathBuf) -> Result<Claim> {
    Claim::take(autosave).context("Another window has recovered that work")
}
