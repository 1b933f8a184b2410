//! Noticing that another program has written the scene's file.

use std::time::{Duration, Instant, SystemTime};

use crate::scene::SceneFile;

const WATCH_INTERVAL: Duration = Duration::from_millis(400);

#[derive(Default)]
pub struct FileWatcher {
    /// When the scene's file was last written, as far as this workspace has seen.
    written: Option<SystemTime>,
    last_look: Option<Instant>,
}

fn written(file: &SceneFile) -> Option<SystemTime> {
    file.path.as_ref()?.metadata().ok()?.modified().ok()
}

impl FileWatcher {
    pub fn of(file: &SceneFile) -> Self {
        Self { written: written(file), last_look: None }
    }

    /// Whether it is time for another look. If so, the wait starts again.
    pub fn is_check_due(&mut self) -> bool {
        let is_due = self.last_look.is_none_or(|last| last.elapsed() > WATCH_INTERVAL);
        if is_due {
            self.last_look = Some(Instant::now());
        }
        is_due
    }

    /// Whether `file` has been written since this was last asked.
    pub fn take_change(&mut self, file: &SceneFile) -> bool {
        let now = written(file);
        let has_changed = now.is_some() && now != self.written;
        if has_changed {
            self.written = now;
        }
        has_changed
    }
}
