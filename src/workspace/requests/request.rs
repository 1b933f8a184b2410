//! `Request`: any change that the interface can ask of the editor's state. The interface changes nothing directly.

use super::{
    ArrangeRequest, BuildRequest, CompareRequest, EditRequest, EngineRequest, FileRequest, LabRequest, PlayRequest,
    PlaytestRequest, TrialRequest,
};
use crate::scene::ObjectId;
use crate::workspace::{Import, ImportAs, Preferences, SelectMode};

pub enum Request {
    Edit(EditRequest),
    Build(BuildRequest),
    Arrange(ArrangeRequest),
    Import(Import),
    /// Says what the skinned model that was last dropped should become. `None` discards it.
    UseSkinnedModel(Option<ImportAs>),
    Compare(CompareRequest),
    Trial(TrialRequest),
    Play(PlayRequest),
    Lab(LabRequest),
    File(FileRequest),
    Engine(EngineRequest),
    Playtest(PlaytestRequest),
    /// Makes the next edit start another undo step.
    EndGesture,
    Select(SelectMode, Vec<ObjectId>),
    /// Shows a plain notice.
    Say(String),
    /// Shows an error notice.
    Warn(String),
    /// Takes away the notices that start with this text.
    Dismiss(String),
    /// Changes the user's preferences.
    Prefer(Box<dyn FnOnce(&mut Preferences) + Send>),
}

/// Lets each family's requests be sent without their wrapping variant.
macro_rules! families {
    ($($variant:ident($family:ty),)+) => {$(
        impl From<$family> for Request {
            fn from(request: $family) -> Self {
                Self::$variant(request)
            }
        }
    )+};
}
families!(
    Edit(EditRequest),
    Build(BuildRequest),
    Arrange(ArrangeRequest),
    Import(Import),
    Compare(CompareRequest),
    Trial(TrialRequest),
    Play(PlayRequest),
    Lab(LabRequest),
    File(FileRequest),
    Engine(EngineRequest),
    Playtest(PlaytestRequest),
);

impl Request {
    /// Whether the request reads or changes the run, which must then not be half way through a seek.
    pub(super) fn needs_settled_run(&self) -> bool {
        let only_paces =
            matches!(self, Self::Play(PlayRequest::Seek(_) | PlayRequest::Pause(_) | PlayRequest::Speed(_)));
        let ignores_run = matches!(
            self,
            Self::Lab(_)
                | Self::EndGesture
                | Self::Select(..)
                | Self::Say(_)
                | Self::Warn(_)
                | Self::Dismiss(_)
                | Self::Prefer(_)
        );
        !only_paces && !ignores_run
    }

    pub fn prefer(change: impl FnOnce(&mut Preferences) + Send + 'static) -> Self {
        Self::Prefer(Box::new(change))
    }

    pub fn select(only: ObjectId) -> Self {
        Self::Select(SelectMode::Replace, vec![only])
    }

    pub fn warn(cause: impl std::fmt::Display) -> Self {
        Self::Warn(format!("{cause:#}"))
    }

    /// Whether its effect would be lost if the scene were about to close.
    pub(super) fn changes_scene(&self) -> bool {
        matches!(
            self,
            Self::Edit(_)
                | Self::Build(_)
                | Self::Arrange(_)
                | Self::Import(_)
                | Self::UseSkinnedModel(Some(_))
                | Self::Compare(_)
                | Self::Trial(_)
                | Self::Playtest(_)
        )
    }

    /// Whether it would write out which side of a blind trial is in use, or put another tuning in that side's place.
    pub(super) fn spoils_blind_trial(&self) -> bool {
        matches!(
            self,
            Self::File(FileRequest::SaveMoment(_) | FileRequest::SaveRecording(_) | FileRequest::ExportTrace(_))
                | Self::Playtest(PlaytestRequest::Show(..))
                | Self::Edit(EditRequest::Nudge(..))
        )
    }
}
