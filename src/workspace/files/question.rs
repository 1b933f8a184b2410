//! The questions that the editor asks before work could be lost, such as "Save your changes?", and the user's answers.

use std::path::PathBuf;

use crate::scene::SceneFile;

/// What the user wants to close the open scene for.
#[derive(Clone, Debug, PartialEq)]
pub enum LeaveIntent {
    New,
    Open(PathBuf),
    Example(&'static str),
    Quit,
}

#[derive(Clone, Debug)]
pub enum Question {
    /// Yes saves first, No drops the changes.
    Unsaved(LeaveIntent),
    /// The intent waits for Save As to name a file.
    WhereToSave(LeaveIntent),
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
