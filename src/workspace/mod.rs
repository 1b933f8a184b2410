//! `Workspace`: all of the editor's state apart from its window. It holds the open scene with its undo history and its
//! running simulation, the files, the notices and the preferences.
//!
//! The interface reads it, and changes it only by sending a [`Request`].

mod apply_change;
mod arranging;
mod background;
mod blind_trial;
mod comparison;
mod course;
mod disposal;
mod document;
mod files;
mod fitting;
mod ghosts;
mod import;
mod job_result;
mod jobs;
mod lab;
mod link;
mod messages;
mod mouse_steering;
mod notices;
mod open_scene;
pub mod pick;
mod playback;
mod playtest;
mod preferences;
mod requests;
mod run_update;
mod selection;
mod sketch;
#[cfg(test)]
mod tests;
mod tuning_side;
mod visible;

use std::path::{Path, PathBuf};

pub use arranging::names::free_name;
pub use arranging::{DropTarget, Piece, Placement, SceneFragment, TransformChange};
pub use blind_trial::BlindTrial;
pub use comparison::{Comparison, free_pin_name};
pub use document::{Document, blank};
pub use files::{Answer, LeaveIntent, Question};
pub use fitting::{FitParameters, Fitting};
pub use ghosts::GhostKind;
pub use import::{Import, ImportAs};
pub use lab::Lab;
pub use notices::{Notices, Severity};
pub use playback::{FrameEvents, Playback, PlayerInput};
pub use playtest::{
    ImportedRun, PlaytestRun, PlaytestStage, PreparedReport, Race, ReplayMode, ResultStore, Review, TesterRequest,
    play_as_bot,
};
pub use preferences::Preferences;
pub use requests::{
    ArrangeRequest, BuildRequest, CompareRequest, EditRequest, EngineRequest, FileRequest, LabRequest, PlayRequest,
    PlaytestRequest, Receipt, Request, TrialRequest, can_add,
};
pub use selection::{SelectMode, Selection};
pub use sketch::Sketch;
pub use tuning_side::TuningSide;
pub use visible::Visible;

use self::apply_change::apply_change;
use self::files::{FileJobResult, FileState, reload};
use self::jobs::Lane;
use self::open_scene::OpenScene;
use self::requests::RequestQueue;
use crate::lab::Run;
use crate::property::Diagnostic;
use crate::scene::{Scene, SceneFile};
use crate::sim::Sim;

pub struct Workspace {
    open: OpenScene,
    /// How many scenes have been opened after the first.
    scene_number: u64,
    files: FileState,
    queue: RequestQueue,
    notices: Notices,
    preferences: Preferences,
    /// Where saves, presets and preferences live.
    home: PathBuf,
}

impl Workspace {
    pub fn new(file: SceneFile, home: PathBuf) -> Self {
        let mut notices = Notices::default();
        let preferences = Preferences::load(&home).unwrap_or_else(|error| {
            notices.error(error);
            Preferences::default()
        });
        let mut workspace = Self {
            open: OpenScene::new(Document::new(file.scene.clone(), file)),
            scene_number: 0,
            files: FileState::default(),
            queue: RequestQueue::default(),
            notices,
            preferences,
            home,
        };
        let open = &workspace.open;
        messages::introduce_scene(&open.document, open.playback.run().sim(), &mut workspace.notices);
        workspace
    }

    /// Queues `request` for [`Self::handle_requests`]. If it fails, that becomes a notice.
    pub fn send(&self, request: impl Into<Request>) {
        self.queue.push(request.into(), None);
    }

    /// As [`Self::send`], for a sender that must learn whether it worked.
    pub fn ask(&self, request: impl Into<Request>) -> Receipt {
        let receipt = Receipt::default();
        self.queue.push(request.into(), Some(receipt.clone()));
        receipt
    }

    /// Carries out what has been sent, in order.
    pub fn handle_requests(&mut self) {
        let Self { open, files, queue, notices, preferences, home, .. } = self;
        for (request, receipt) in queue.take_all() {
            // A file that is dropped along with a scene is meant for that scene.
            if matches!(request, Request::Import(_)) && files.jobs.is_busy(Lane::Open) {
                queue.push(request, receipt);
                continue;
            }
            let has_worked = apply_change(open, notices, |open, notices| {
                requests::dispatch(request, files, open, notices, preferences, home)
            });
            if let Some(receipt) = receipt {
                receipt.complete(has_worked);
            }
        }
    }

    /// Carries out the waiting requests, runs the ticks that `seconds` of real time hold, and takes in and starts
    /// background jobs. It is called once in each frame.
    pub fn advance(&mut self, seconds: f64, input: PlayerInput) -> FrameEvents {
        self.handle_requests();
        self.open.playback.advance(seconds, input);
        self.update_files_and_jobs();
        let OpenScene { playback, comparison, race, .. } = &mut self.open;
        let mut frame_events = playback.take_frame_events();
        match &mut comparison.trial {
            Some(trial) => {
                trial.record_frame(input.is_playing(), playback.run(), &frame_events);
                visible::hide_side(&mut frame_events);
            }
            None => race.update(playback.run(), &frame_events.events),
        }
        messages::report_frame_events(&frame_events, &mut self.notices);
        frame_events
    }

    fn update_files_and_jobs(&mut self) {
        self.take_finished_jobs();
        files::quit_when_written(&mut self.files, &mut self.open.autosave, &mut self.open.jobs, &mut self.notices);
        if self.files.question.is_none() && self.open.watcher.is_check_due() {
            self.reload_changed_files();
        }
        background::update(&mut self.open, &self.files, &self.preferences, &self.home);
    }

    fn reload_changed_files(&mut self) {
        let Self { open, files, notices, .. } = self;
        apply_change(open, notices, |open, notices| {
            if let Some(file) = reload::check_scene(&mut open.document, &mut open.watcher, &mut files.question)? {
                open.reload(file, notices);
            }
            Ok(())
        });
        apply_change(open, notices, |open, notices| reload::check_scripts(&mut open.playback, notices));
    }

    fn take_finished_jobs(&mut self) {
        let Self { open, scene_number, files, notices, preferences, .. } = self;
        loop {
            if let Some(result) = files.jobs.take_finished() {
                apply_change(open, notices, |open, notices| {
                    match result {
                        FileJobResult::Opened(opened) => {
                            files::replace_open_scene(files, open, notices, preferences, *opened?);
                            *scene_number += 1;
                        }
                        FileJobResult::Exported(done) => files::finish_writing(done, files, notices)?,
                    }
                    Ok(())
                });
            } else if files.jobs.is_busy(Lane::Open) {
                // While a scene opens, the jobs of the last one wait to learn whether it stays.
                return;
            } else if let Some(finished) = open.jobs.take_finished() {
                apply_change(open, notices, |open, notices| background::apply_result(finished, open, notices));
            } else {
                return;
            }
        }
    }

    /// A number that changes whenever another scene opens, so that the interface can drop what it holds for the last
    /// one.
    pub fn scene_number(&self) -> u64 {
        self.scene_number
    }

    /// A dropped model that waits for the user to say what it is, with its position.
    pub fn skinned_model(&self) -> Option<&(PathBuf, glam::DVec3)> {
        self.open.skinned_models.last()
    }

    pub fn document(&self) -> &Document {
        &self.open.document
    }

    pub fn playback(&self) -> &Playback {
        &self.open.playback
    }

    pub fn lab(&self) -> &Lab {
        &self.open.lab
    }

    pub fn comparison(&self) -> &Comparison {
        &self.open.comparison
    }

    pub fn visible(&self) -> Visible<'_> {
        Visible::of(&self.open)
    }

    pub fn review(&self) -> &Review {
        &self.open.review
    }

    /// The folder of the Godot project that follows the tuning.
    pub fn linked_project(&self) -> Option<&Path> {
        self.open.link.as_ref().map(|link| &*link.folder)
    }

    pub fn fitting(&self) -> Option<&Fitting> {
        self.open.fitting.as_ref()
    }

    pub fn selection(&self) -> &Selection {
        &self.open.selection
    }

    pub fn notices(&self) -> &Notices {
        &self.notices
    }

    pub fn preferences(&self) -> &Preferences {
        &self.preferences
    }

    pub fn home(&self) -> &Path {
        &self.home
    }

    pub fn question(&self) -> Option<&Question> {
        self.files.question.as_ref()
    }

    pub fn scene(&self) -> &Scene {
        self.open.document.scene()
    }

    pub fn run(&self) -> &Run {
        self.open.playback.run()
    }

    pub fn sim(&self) -> &Sim {
        self.run().sim()
    }

    /// The scene's likely mistakes, and its files that did not load.
    pub fn warnings(&self) -> impl Iterator<Item = &Diagnostic> {
        self.open.document.warnings().iter().chain(self.sim().files.faults()).chain(self.sim().files.warnings())
    }

    pub fn is_loading(&self) -> bool {
        self.files.jobs.is_busy(Lane::Open)
            || self.open.review.is_stale()
            || [Lane::Import, Lane::Report, Lane::LoadRound].into_iter().any(|lane| self.open.jobs.is_busy(lane))
    }

    pub fn is_exporting(&self) -> bool {
        self.files.is_writing()
    }

    pub fn is_solving(&self) -> bool {
        self.open.jobs.is_busy(Lane::Solve)
    }

    pub fn should_quit(&self) -> bool {
        self.files.has_quit
    }
}

/// A panic unwinds through here, so the last second of work is kept too.
impl Drop for Workspace {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.open.autosave.write_before_crash(&self.open.document, &self.home);
        }
    }
}
