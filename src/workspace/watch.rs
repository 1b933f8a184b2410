//! Following the scene's file, and its scripts' files, as other programs change them.

use std::path::Path;
use std::time::{Duration, Instant, SystemTime};

use anyhow::Result;

use super::{Question, Workspace};
use crate::scene::{SceneFile, write_atomically};

const WATCH_INTERVAL: Duration = Duration::from_millis(400);

#[derive(Default)]
pub struct Watch {
    /// When the scene's file was last written, as far as this workspace has seen.
    pub written: Option<SystemTime>,
    last_look: Option<Instant>,
}

pub fn written(file: &SceneFile) -> Option<SystemTime> {
    file.path.as_ref()?.metadata().ok()?.modified().ok()
}

impl Workspace {
    pub(super) fn tend_watch(&mut self) {
        let is_due = self.files.watch.last_look.is_none_or(|last| last.elapsed() > WATCH_INTERVAL);
        if is_due && self.files.question.is_none() {
            self.files.watch.last_look = Some(Instant::now());
            self.watch_file();
            self.watch_scripts();
        }
    }

    /// A rewound run keeps its recording, and takes the change once it resumes.
    pub(super) fn watch_scripts(&mut self) {
        if let Some(reload) = self.sim().script_reload().filter(|_| !self.run.is_rewound()) {
            self.command(reload);
            self.notices.say("Reloaded a script");
        }
    }

    pub(super) fn watch_file(&mut self) {
        let now = written(&self.file);
        let Some(path) = self.file.path.clone().filter(|_| now.is_some() && now != self.files.watch.written) else {
            return;
        };
        self.files.watch.written = now;
        match SceneFile::open_to_edit(&path) {
            Err(error) => self.notices.error(error.context("The file changed, but was not reloaded")),
            Ok(file) if file.scene == self.file.scene => self.file = file,
            Ok(file) if self.is_modified() => self.files.question = Some(Question::ChangedOnDisk(Box::new(file))),
            Ok(file) => self.reload(file),
        }
    }

    /// Before `path` is saved over: keeps what another program has written there and was never taken in.
    pub(super) fn keep_unread_version(&mut self, path: &Path) -> Result<()> {
        let on_disk = (self.path() == Some(path)).then(|| std::fs::read(path).ok()).flatten();
        let Some(theirs) = on_disk.filter(|theirs| theirs != self.file.text.content.as_bytes()) else { return Ok(()) };
        let mut names = (1..).map(|number| path.with_added_extension(format!("replaced-{number}")));
        let kept = names.find(|name| !name.exists()).expect("numbers never run out");
        write_atomically(&kept, &theirs)?;
        self.notices.error(format!("The file had changes that did not load. That version is now {}", kept.display()));
        Ok(())
    }

    /// Takes the file's version as one more edit, so the run goes on and undo brings back what was here.
    pub(super) fn reload(&mut self, file: SceneFile) {
        let has_new_timeline = file.scene.timeline != self.scene.timeline;
        self.end_gesture();
        self.history.record(&self.scene, "reloading the file".to_owned());
        self.adopt(file.scene.clone(), &[]);
        self.end_gesture();
        self.file = file;
        if has_new_timeline {
            self.restart();
        }
        self.notices.say(format!("Reloaded {}", self.title()));
        self.report_faults();
    }
}
