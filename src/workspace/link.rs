//! The live link, which keeps the tuning in a Godot project the same as the scene's.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::Document;
use super::jobs::{Finished, Jobs, Lane};
use crate::exchange::godot;
use crate::scene::write_atomically;

pub struct Link {
    pub folder: PathBuf,
    file: PathBuf,
    /// The document's revision when it was last looked at, and what was last written.
    seen: Option<u64>,
    written: String,
}

impl Link {
    pub(super) fn to(folder: &Path) -> Result<Self> {
        Ok(Self { file: godot::tuning_file(folder)?, folder: folder.to_owned(), seen: None, written: String::new() })
    }

    pub(super) fn tend(&mut self, document: &Document, jobs: &mut Jobs) {
        if self.seen.replace(document.revision()) == self.seen || document.scene().character.is_none() {
            return;
        }
        let text = godot::tuning_resource(document.scene());
        if text != self.written {
            let file = self.file.clone();
            self.written.clone_from(&text);
            jobs.start(Lane::Link, move || Finished::Linked(write_atomically(&file, text.as_bytes())));
        }
    }
}
