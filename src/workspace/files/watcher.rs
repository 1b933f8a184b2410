//! Polls the modification time of the scene's file, to notice when another program writes it.

use std::time::{Duration, Instant, SystemTime};

use crate::scene::SceneFile;

const WATCH_INTERVAL: Duration = Duration::from_millis(400);

#[derive(Default)]
pub struct FileWatcher {
    /// When the scene's file was last written, as far as this workspace has seen.
    modified_at: Option<SystemTime>,
    last_check: Option<Instant>,
}

fn modified_at(file: &SceneFile) -> Option<SystemTime> {
    file.path.as_ref()?.metadata().ok()?.modified().ok()
}

impl FileWatcher {
    pub fn of(file: &SceneFile) -> Self {
        Self { modified_at: modified_at(file), last_check: None }
    }

    /// Whether it is time for another check. If so, the wait starts again.
    pub fn is_check_due(&mut self) -> bool {
        let is_due = self.last_check.is_none_or(|last| last.elapsed() > WATCH_INTERVAL);
        if is_due {
            self.last_check = Some(Instant::now());
        }
        is_due
    }

    /// Whether `file` has been written since this was last asked.
    pub fn take_change(&mut self, file: &SceneFile) -> bool {
        let now = modified_at(file);
        let has_changed = now.is_some() && now != self.modified_at;
        if has_changed {
            self.modified_at = now;
        }
        has_changed
    }
}
