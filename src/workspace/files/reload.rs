//! Hot reloading: noticing that other programs have changed the scene's file or its scripts' files.

use anyhow::{Context, Result};

use super::watcher::FileWatcher;
use crate::scene::SceneFile;
use crate::workspace::{Document, Notices, Playback, Question};

/// Returns the scene's file if it has changed and should be reloaded. With unsaved changes here, the user is asked
/// first.
pub fn check_scene(
    document: &mut Document,
    watcher: &mut FileWatcher,
    question: &mut Option<Question>,
) -> Result<Option<SceneFile>> {
    let Some(path) = document.path() else { return Ok(None) };
    if !watcher.take_change(document.file()) {
        return Ok(None);
    }
    let file = SceneFile::open_to_edit(path).context("The file changed, but was not reloaded")?;
    if file.scene == document.file().scene {
        document.rebase(file);
    } else if document.is_modified() {
        *question = Some(Question::ChangedOnDisk(Box::new(file)));
    } else {
        return Ok(Some(file));
    }
    Ok(None)
}

/// Reloads the scripts whose files have changed. While playback is rewound this waits, so that the recording is kept.
pub fn check_scripts(playback: &mut Playback, notices: &mut Notices) -> Result<()> {
    let sim = playback.run().sim();
    if !playback.run().is_rewound()
        && let Some(reload) = sim.world().scripts().reload(&sim.files.assets)
    {
        playback.command(reload)?;
        notices.say("Reloaded a script");
    }
    Ok(())
}
