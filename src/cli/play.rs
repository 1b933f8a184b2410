//! Plain `swimlab`, with no subcommand: opens a scene in the editor's window.

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::ValueHint;

use super::load::{Changes, Loaded};
use crate::app;
use crate::platform::in_window;
use crate::scene::{DEFAULT_EXAMPLE, SceneFile, user_folder};
use crate::workspace::{FileRequest, Request, Workspace, blank};

#[derive(clap::Args)]
pub struct Arguments {
    /// A scene file, or the name of a built-in example [default: the last scene, or else lagoon]
    #[arg(value_hint = ValueHint::FilePath)]
    scene: Option<PathBuf>,
    #[command(flatten)]
    changes: Changes,
}

pub fn play(arguments: &Arguments) -> Result<()> {
    arguments.changes.start_threads()?;
    // The scene is built in the background, so that the window is live while a large level loads.
    let workspace = Workspace::new(blank(), user_folder());
    let loaded = match &arguments.scene {
        Some(path) => arguments.changes.load(path, SceneFile::open_to_edit)?,
        None => first_scene(&arguments.changes, &workspace)?,
    };
    workspace.send(FileRequest::OpenAs(Box::new((loaded.file, loaded.scene))));
    if arguments.scene.is_none() {
        workspace.send(FileRequest::OfferRecovery);
    }
    let [width, height] = workspace.preferences().window_size();
    let advice = "`swimlab run lagoon --seconds 5` simulates without one; see `swimlab --help`";
    in_window(width, height, advice, app::run(workspace))
}

/// The scene that was last opened or saved, or else the lagoon. Changes on the command line are always to the lagoon,
/// so that the same command shows the same thing.
fn first_scene(changes: &Changes, workspace: &Workspace) -> Result<Loaded> {
    if changes.is_empty()
        && let Some(last) = workspace.preferences().recent_files.first()
    {
        match changes.load(last, SceneFile::open_to_edit) {
            Ok(loaded) => return Ok(loaded),
            Err(error) => {
                workspace.send(Request::warn(error.context("Your last scene did not open")));
                // Every later start would otherwise warn again.
                if !last.exists() {
                    let gone = last.clone();
                    workspace.send(Request::prefer(move |it| it.recent_files.retain(|recent| *recent != gone)));
                }
            }
        }
    }
    changes.load(Path::new(DEFAULT_EXAMPLE), SceneFile::open_to_edit)
}
