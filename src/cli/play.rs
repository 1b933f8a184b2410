//! Plain `swimlab`, with no subcommand: opens a scene in the editor's window.

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::ValueHint;

use super::load::Changes;
use crate::app;
use crate::platform::in_window;
use crate::scene::{DEFAULT_EXAMPLE, SceneFile, user_folder};
use crate::workspace::{FileRequest, Workspace, blank};

#[derive(clap::Args)]
pub struct Arguments {
    /// A scene file, or the name of a built-in example [default: lagoon]
    #[arg(value_hint = ValueHint::FilePath)]
    scene: Option<PathBuf>,
    #[command(flatten)]
    changes: Changes,
}

pub fn play(arguments: &Arguments) -> Result<()> {
    let path = arguments.scene.as_deref().unwrap_or(Path::new(DEFAULT_EXAMPLE));
    let loaded = arguments.changes.load(path, SceneFile::open_to_edit)?;
    // The scene is built in the background, so that the window is live while a large level loads.
    let workspace = Workspace::new(blank(), user_folder());
    workspace.send(FileRequest::OpenAs(Box::new((loaded.file, loaded.scene))));
    if arguments.scene.is_none() {
        workspace.send(FileRequest::OfferRecovery);
    }
    let [width, height] = workspace.preferences().window_size();
    let advice = "`swimlab run lagoon --seconds 5` simulates without one; see `swimlab --help`";
    in_window(width, height, advice, app::run(workspace))
}
