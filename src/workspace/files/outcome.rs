//! What the background jobs that outlive a scene hand back.

use anyhow::Result;

use crate::workspace::open_scene::OpenScene;

pub enum FileJobResult {
    Opened(Result<Box<OpenScene>>),
    /// The export is written, and this is what to tell the user.
    Exported(Result<String>),
}
