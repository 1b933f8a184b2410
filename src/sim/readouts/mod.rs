//! What the trace, scripts and the window read of a world.

mod prop;
mod scripts;
mod trace;

pub use prop::{PropState, PropView};
pub use trace::{CharacterState, ColliderState, TickState};
