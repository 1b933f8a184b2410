//! Opening, saving and quitting, with a question wherever work could be lost.

pub mod autosave;
mod claim;
pub mod watch;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use self::autosave::Autosave;
use self::claim::Claim;
use self::watch::Watch;
use super::jobs::{Finished, Jobs, Lane};
use super::{Document, Notices, Playback, Workspace, blank, upkeep};
use crate::scene::{Pack, Scene, SceneFile, example};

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

pub struct Opened {
    document: Document,
    playback: Playback,
    recovered_from: Option<Claim>,
}

impl Opened {
    pub fn new(file: SceneFile, scene: Scene) -> Self {
        let playback = Playback::new(scene.clone(), file.assets());
        Self { document: Document::new(scene, file), playback, recovered_from: None }
    }
}

#[derive(Default)]
pub struct Files {
    pub question: Option<Question>,
    pub autosave: Autosave,
    watch: Watch,
    /// The user has quit, and the window stays until the last export is written.
    pub is_quitting: bool,
    pub has_quit: bool,
}

impl Files {
    pub fn tend_autosave(&mut self, document: &Document, home: &Path, jobs: &mut Jobs) {
        if !matches!(self.question, Some(Question::Recover { .. })) && !self.has_quit {
            self.autosave.tend(document, home, jobs);
        }
    }
}

/// Goes ahead, or first asks about unsaved changes.
pub fn leave(workspace: &mut Workspace, intent: Intent) {
    if workspace.document.is_modified() {
        workspace.files.question = Some(Question::Unsaved(intent));
    } else {
        perform(workspace, intent);
    }
}

pub fn answer(workspace: &mut Workspace, answer: Answer) -> Result<()> {
    match (workspace.files.question.take(), answer) {
        (Some(Question::Unsaved(intent)), Answer::Yes) => {
            workspace.files.question = Some(Question::WhereToSave(intent));
            if let Some(path) = workspace.document.path().map(Path::to_owned) {
                save_as(workspace, &path)?;
            }
        }
        (Some(Question::Unsaved(intent)), Answer::No) => perform(workspace, intent),
        (Some(Question::Recover { autosave, original }), Answer::Yes) => {
            open(&mut workspace.jobs, move || recover(autosave, original))
        }
        (Some(Question::Recover { autosave, .. }), Answer::No) => {
            std::fs::remove_file(&claim(autosave)?.path).context("cannot delete the autosave")?;
            workspace.notices.say("Deleted the autosave");
        }
        (Some(Question::ChangedOnDisk(file)), Answer::Yes) => watch::reload(workspace, *file),
        // Saving will now write over the other version, and keep its comments.
        (Some(Question::ChangedOnDisk(file)), _) => workspace.document.rebase(*file),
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
    open(&mut workspace.jobs, move || {
        let file = match intent {
            Intent::Open(path) => SceneFile::open_to_edit(&path)?,
            Intent::Example(name) => example(name).context("there is no such example")?,
            Intent::New | Intent::Quit => blank(),
        };
        Ok(Opened::new(file.clone(), file.scene))
    });
}

pub fn quit_when_written(Workspace { files, jobs, notices, .. }: &mut Workspace) {
    if files.is_quitting && !jobs.is_busy(Lane::Export) {
        files.autosave.discard(jobs);
        (files.has_quit, *notices) = (true, Notices::default());
    }
}

/// Takes the place of any scene that is still opening.
pub fn open(jobs: &mut Jobs, open: impl FnOnce() -> Result<Opened> + Send + 'static) {
    jobs.cancel(Lane::Open);
    jobs.start(Lane::Open, move || Finished::Opened(open().map(Box::new)));
}

pub fn take_opened(workspace: &mut Workspace, opened: Opened) {
    let Workspace { document, playback, lab, comparison, race, review, link, fitting, files, jobs, .. } = workspace;
    jobs.cancel_for_scene();
    files.autosave.discard(jobs);
    document.replace_with(opened.document);
    (*playback, comparison.blind, files.autosave.claim) = (opened.playback, None, opened.recovered_from);
    lab.forget_scene();
    // Another scene's tuning is not meant for the linked game.
    (*race, *review, *link, *fitting) = Default::default();
    let original = document.path().map(Path::to_owned);
    let left_behind = original.as_deref().and_then(autosave::left_behind);
    if let Some(autosave) = left_behind.filter(|_| files.autosave.claim.is_none()) {
        files.question = Some(Question::Recover { autosave, original });
    }
    note_file(workspace);
    upkeep::introduce_scene(workspace);
}

fn note_file(Workspace { document, files, preferences, .. }: &mut Workspace) {
    files.watch.note(document.file());
    document.path().into_iter().for_each(|path| preferences.note_recent(path));
}

/// Saves the scene at `path`, which becomes its file. The run goes on, and keeps its recording.
pub fn save_as(workspace: &mut Workspace, path: &Path) -> Result<()> {
    let Workspace { document, playback, files, jobs, notices, .. } = workspace;
    watch::keep_unread_version(document, path, notices)?;
    document.save_as(path)?.inspect(|relocation| playback.relocate(relocation));
    files.autosave.discard(jobs);
    notices.say(format!("Saved {}", path.display()));
    let waiting = files.question.take_if(|question| matches!(question, Question::WhereToSave(_)));
    note_file(workspace);
    if let Some(Question::WhereToSave(intent)) = waiting {
        perform(workspace, intent);
    }
    Ok(())
}

fn claim(autosave: PathBuf) -> Result<Claim> {
    Claim::take(autosave).context("Another window has recovered that work")
}

fn recover(autosave: PathBuf, original: Option<PathBuf>) -> Result<Opened> {
    let autosave = claim(autosave)?;
    let recovered = SceneFile::open_to_edit(&autosave.path)?;
    // Without its original, the work is measured against nothing, so it counts as unsaved.
    let file = original.and_then(|path| SceneFile::open_to_edit(&path).ok()).unwrap_or_else(|| {
        let mut empty = recovered.holding(&Scene::default());
        (empty.path, empty.text.name) = (None, "untitled".to_owned());
        empty
    });
    let scene = recovered.scene.relocated(&recovered.folder(), &file.folder());
    Ok(Opened { recovered_from: Some(autosave), ..Opened::new(file, scene) })
}
