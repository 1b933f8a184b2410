//! Exporting the tuning and the recording.

use std::path::Path;

use anyhow::Result;

use super::Workspace;
use crate::lab::{ExportFormat, export, recording_csv};
use crate::scene::{Units, write_atomically};

impl Workspace {
    pub fn export_tuning(&mut self, format: ExportFormat, units: Units, path: &Path) -> bool {
        let write = || -> Result<()> { write_atomically(path, export(&self.scene, format, units)?.as_bytes()) };
        let written = write();
        self.notices.report(written, format!("Exported {}", path.display()))
    }

    /// Replays the recording in the background, since a long one takes a while.
    pub fn export_trace(&mut self, path: &Path) {
        let (recording, assets, path) = (self.run.recording(), self.sim().assets().clone(), path.to_owned());
        self.notices.say("Replaying the recording for its trace");
        self.files.exporting.request(move || {
            write_atomically(&path, recording_csv(recording, assets).as_bytes())?;
            Ok(format!("Exported {}", path.display()))
        });
    }
}
