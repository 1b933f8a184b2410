//! The simulation's ECS resources: the state that belongs to no one entity.

mod agenda;
mod broad_phase;
mod contact_counts;
mod environment;
mod events;
mod files;
mod hulls;
mod mesh_edges;
mod physics;
mod playhead;
mod seams;
mod settled_solids;
mod start;
mod time;

pub use agenda::{Agenda, Ease};
pub use broad_phase::{BroadPhase, body_index};
pub use environment::Environment;
#[cfg(test)]
pub use events::MAX_UNREAD_BYTES;
pub use events::{Event, EventKind, Events};
pub use files::{FileRead, RunFiles};
pub use physics::{Physics, SolverEffort};
pub use playhead::Playhead;
pub use settled_solids::SettledSolids;
pub use start::StartPhase;
pub use time::Time;
