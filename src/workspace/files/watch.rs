//! Following the scene's file, and its scripts' files, as other programs change them.

use std::path::Path;
use std::time::{Duration, Instant, SystemTime};

use anyhow::{Context, Result};

use crate::scene::{SceneFile, keep_copy};
use crate::workspace::open_scene::OpenScene;
use crate::workspace::{Document, Notices, Playback, Question, Workspace, upkeep};

const WATCH_INTERVAL: Duration = Duration::from_millis(400);

#[derive(Default)]
pub struct Watch {
    /// When the scene's file was last written, as far as this workspace has seen.
    written: Option<SystemTime>,
    last_look: Option<Instant>,
}

fn written(file: &SceneFile) -> Option<SystemTime> {
    file.path.as_ref()?.metadata().ok()?.modified().ok()
}

impl Watch {
    pub fn of(file: &SceneFile) -> Self {
        Self { written: written(file), last_look: None }
    }
}

pub fn tend(workspace: &mut Workspace) {
    let watch = &mut workspace.open.watch;
    if workspace.files.question.is_none() && watch.last_look.is_none_or(|last| last.elapsed() > WATCH_INTERVAL) {
        watch.last_look = Some(Instant::now());
        look(workspace);
    }
}

pub fn look(workspace: &mut Workspace) {
    upkeep::attempt(workspace, |it| look_at_scene(&mut it.open, &mut it.files.question, &mut it.notices));
    upkeep::attempt(workspace, |it| look_at_scripts(&mut it.open.playback, &mut it.notices));
}

/// A rewound run keeps its recording, and takes the change once it resumes.
fn look_at_scripts(playback: &mut Playback, notices: &mut Notices) -> Result<()> {
    let (run, sim) = (playback.run(), playback.run().sim());
    if let Some(reload) = sim.world().scripts().reload(&sim.files.assets).filter(|_| !run.is_rewound()) {
        playback.command(reload)?;
        notices.say("Reloaded a script");
    }
    Ok(())
}

fn look_at_scene(open: &mut OpenScene, question: &mut Option<Question>, notices: &mut Notices) -> Result<()> {
    let OpenScene { document, watch, .. } = open;
    let now = written(document.file());
    let Some(path) = document.path().filter(|_| now.is_some() && now != watch.written) else { return Ok(()) };
    watch.written = now;
    match SceneFile::open_to_edit(path).context("The file changed, but was not reloaded")? {
        file if file.scene == document.file().scene => document.rebase(file),
        file if document.is_modified() => *question = Some(Question::ChangedOnDisk(Box::new(file))),
        file => reload(open, file, notices),
    }
    Ok(())
}

/// Before the document's own file at `path` is saved over: keeps what another program wrote there and was never taken in.
pub fn keep_unread_version(document: &Document, path: &Path, notices: &mut Notices) -> Result<()> {
    if std::fs::read(path).is_ok_and(|on_disk| on_disk != document.file().text.content.as_bytes()) {
        let copy = keep_copy(path)?;
        notices.error(format!("The file had changes that did not load. That version is now {}", copy.display()));
    }
    Ok(())
}

/// The run goes on, unless the file has another timeline.
pub fn reload(open: &mut OpenScene, file: SceneFile, notices: &mut Notices) {
    let has_new_timeline = file.scene.timeline != open.document.scene().timeline;
    open.document.reload(file);
    if has_new_timeline {
        open.restart();
    } else {
        open.sync_run();
    }
    notices.say(format!("Reloaded {}", open.document.title()));
    upkeep::report_faults(open, notices);
}
