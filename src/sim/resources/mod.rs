//! The parts of a run that belong to no one entity.

mod broad_phase;
mod controls;
mod environment;
mod events;
mod files;
mod hulls;
mod physics;
mod playhead;
mod seams;
mod settled_solids;
mod start;
mod time;

pub use broad_phase::{BroadPhase, place_of};
pub use controls::Controls;
pub use environment::Environment;
#[cfg(test)]
pub use events::MAX_UNREAD_BYTES;
pub use events::{Event, EventKind, Events};
pub use files::{FileRead, Files};
pub use physics::{Effort, Physics};
pub use playhead::Playhead;
pub use settled_solids::SettledSolids;
pub use start::Start;
pub use time::Time;
