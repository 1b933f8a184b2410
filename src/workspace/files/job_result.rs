//! The results of the background jobs that go on after a scene is closed: opening the next scene, and exporting.

use anyhow::Result;

use crate::workspace::open_scene::OpenScene;

pub enum FileJobResult {
    Opened(Result<Box<OpenScene>>),
    /// The export is written, and this is what to tell the user.
    Exported(Result<String>),
}
