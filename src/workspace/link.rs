//! The live link: rewrites the swim settings in an exported Godot project whenever they change in the editor.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::Document;
use super::job_result::JobResult;
use super::jobs::{Jobs, Lane};
use crate::exchange::godot;

pub struct LiveLink {
    pub folder: PathBuf,
    /// The document's revision when it was last looked at.
    seen_revision: Option<u64>,
    /// The text that was last written to the project.
    written: String,
}

impl LiveLink {
    pub(super) fn to(folder: &Path) -> Result<Self> {
        godot::check_exported(folder)?;
        Ok(Self { folder: folder.to_owned(), seen_revision: None, written: String::new() })
    }

    pub(super) fn update(&mut self, document: &Document, jobs: &mut Jobs) {
        let last_seen = self.seen_revision.replace(document.revision());
        if last_seen == self.seen_revision || document.scene().character.is_none() {
            return;
        }
        let text = godot::tuning_resource(document.scene());
        if text != self.written {
            let folder = self.folder.clone();
            self.written.clone_from(&text);
            jobs.start(Lane::Link, move || JobResult::Linked(godot::write_tuning(&folder, &text)));
        }
    }
}
