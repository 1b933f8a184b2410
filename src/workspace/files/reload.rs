//! Taking in the scene's file, and its scripts' files, after other programs change them.

use std::path::Path;

use anyhow::{Context, Result};

use crate::scene::{SceneFile, keep_copy};
use crate::workspace::attempt::attempt;
use crate::workspace::messages::report_faults;
use crate::workspace::open_scene::OpenScene;
use crate::workspace::{Document, Notices, Playback, Question};

pub fn look(open: &mut OpenScene, question: &mut Option<Question>, notices: &mut Notices) {
    attempt(open, notices, |open, notices| look_at_scene(open, question, notices));
    attempt(open, notices, |open, notices| look_at_scripts(&mut open.playback, notices));
}

/// A rewound run keeps its recording, and takes the change once it resumes.
fn look_at_scripts(playback: &mut Playback, notices: &mut Notices) -> Result<()> {
    let (run, sim) = (playback.run(), playback.run().sim());
    if !run.is_rewound()
        && let Some(reload) = sim.world().scripts().reload(&sim.files.assets)
    {
        playback.command(reload)?;
        notices.say("Reloaded a script");
    }
    Ok(())
}

fn look_at_scene(open: &mut OpenScene, question: &mut Option<Question>, notices: &mut Notices) -> Result<()> {
    let OpenScene { document, watch, .. } = open;
    let Some(path) = document.path() else { return Ok(()) };
    if !watch.take_change(document.file()) {
        return Ok(());
    }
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
    report_faults(open, notices);
}
