//! All that the interface can ask of the workspace. Each file holds a family of requests, and carries them out.

mod arranging;
mod building;
mod comparing;
mod editing;
mod engines;
mod filing;
mod importing;
mod measuring;
mod playing;
mod playtesting;

use std::cell::RefCell;
use std::path::Path;
use std::sync::{Arc, OnceLock};

use anyhow::{Result, ensure};

pub use arranging::ArrangeRequest;
pub use building::{BuildRequest, can_add};
pub use comparing::CompareRequest;
pub use editing::EditRequest;
pub use engines::EngineRequest;
pub use filing::FileRequest;
pub use importing::place_import;
pub use measuring::LabRequest;
pub use playing::PlayRequest;
pub use playtesting::PlaytestRequest;

use super::files::Files;
use super::jobs::Lane;
use super::open_scene::OpenScene;
use super::{Choosing, Import, ImportAs, Notices, Preferences};
use crate::scene::ObjectId;

pub enum Request {
    Edit(EditRequest),
    Build(BuildRequest),
    Arrange(ArrangeRequest),
    Import(Import),
    /// Says what the model with a skin that was last dropped is, if anything.
    UseSkinnedModel(Option<ImportAs>),
    Compare(CompareRequest),
    Play(PlayRequest),
    Lab(LabRequest),
    File(FileRequest),
    Engine(EngineRequest),
    Playtest(PlaytestRequest),
    /// The next edit starts another undo step.
    EndGesture,
    Select(Choosing, Vec<ObjectId>),
    Say(String),
    Warn(String),
    /// Takes away the notices that start with this.
    Dismiss(String),
    Prefer(Box<dyn FnOnce(&mut Preferences) + Send>),
}

macro_rules! families {
    ($($variant:ident($family:ty))+) => {$(
        impl From<$family> for Request {
            fn from(request: $family) -> Self {
                Self::$variant(request)
            }
        }
    )+};
}
families!(Edit(EditRequest) Build(BuildRequest) Arrange(ArrangeRequest) Import(Import) Compare(CompareRequest) Play(PlayRequest) Lab(LabRequest) File(FileRequest) Engine(EngineRequest) Playtest(PlaytestRequest));

impl Request {
    pub fn prefer(change: impl FnOnce(&mut Preferences) + Send + 'static) -> Self {
        Self::Prefer(Box::new(change))
    }

    pub fn select(only: ObjectId) -> Self {
        Self::Select(Choosing::Replace, vec![only])
    }

    pub fn warn(cause: impl std::fmt::Display) -> Self {
        Self::Warn(format!("{cause:#}"))
    }
}

/// Tells a sender what became of its request.
#[derive(Clone, Default)]
pub struct Receipt(Arc<OnceLock<bool>>);

impl Receipt {
    /// `None` until the request has been handled.
    pub fn has_worked(&self) -> Option<bool> {
        self.0.get().copied()
    }

    pub(super) fn sign(&self, has_worked: bool) {
        self.0.get_or_init(|| has_worked);
    }
}

#[derive(Default)]
pub struct Mailbox(RefCell<Vec<(Request, Option<Receipt>)>>);

impl Mailbox {
    pub fn post(&self, request: Request, receipt: Option<Receipt>) {
        self.0.borrow_mut().push((request, receipt));
    }

    pub fn take_all(&self) -> Vec<(Request, Option<Receipt>)> {
        self.0.take()
    }
}

impl Request {
    fn changes_scene(&self) -> bool {
        matches!(
            self,
            Self::Edit(_)
                | Self::Build(_)
                | Self::Arrange(_)
                | Self::Import(_)
                | Self::UseSkinnedModel(Some(_))
                | Self::Compare(_)
                | Self::Playtest(_)
        )
    }

    /// Whether it would write out which side a blind trial has dealt, or put another tuning in that side's place.
    fn spoils_blind_trial(&self) -> bool {
        matches!(
            self,
            Self::File(FileRequest::SaveMoment(_) | FileRequest::SaveRecording(_) | FileRequest::ExportTrace(_))
                | Self::Playtest(PlaytestRequest::Show(..))
                | Self::Edit(EditRequest::Nudge(..))
        )
    }
}

pub fn handle(
    request: Request,
    files: &mut Files,
    open: &mut OpenScene,
    notices: &mut Notices,
    preferences: &mut Preferences,
    home: &Path,
) -> Result<()> {
    if request.changes_scene() {
        ensure!(!files.jobs.is_busy(Lane::Open), "Another scene is opening, so this one can no longer be changed");
        ensure!(!files.is_quitting, "swimlab is quitting, so the scene can no longer be changed");
    }
    ensure!(open.comparison.blind.is_none() || !request.spoils_blind_trial(), "End the blind trial first");
    match request {
        Request::Edit(request) => editing::handle(request, &mut open.document, &mut open.selection, notices)?,
        Request::Build(request) => building::handle(request, open, notices)?,
        Request::Arrange(request) => {
            arranging::handle(request, &mut open.document, &mut open.selection, open.playback.run().sim(), notices)?
        }
        Request::UseSkinnedModel(role) => {
            if let Some(((path, _), role)) = open.skinned_models.pop().zip(role) {
                importing::start(Import { path, role }, &open.playback.run().sim().files.assets, &mut open.jobs);
            }
        }
        Request::Import(import) => importing::start(import, &open.playback.run().sim().files.assets, &mut open.jobs),
        Request::Compare(request) => comparing::handle(request, open, notices, home)?,
        Request::Play(request) => playing::handle(request, open, preferences.ghost_seconds)?,
        Request::Lab(request) => measuring::handle(request, &mut open.lab, open.document.scene(), &mut open.jobs),
        Request::File(request) => filing::handle(request, files, open, notices, preferences, home)?,
        Request::Playtest(request) => playtesting::handle(request, open, &mut files.jobs, notices, home)?,
        Request::Engine(request) => engines::handle(request, open, &mut files.jobs, notices)?,
        Request::EndGesture => open.document.end_gesture(),
        Request::Select(how, objects) => {
            open.selection.choose(how, objects);
            open.selection.keep_within(open.document.scene());
        }
        Request::Say(text) => notices.say(text),
        Request::Warn(text) => notices.error(text),
        Request::Dismiss(start) => notices.dismiss_starting(&start),
        Request::Prefer(change) => change(preferences),
    }
    Ok(())
}
