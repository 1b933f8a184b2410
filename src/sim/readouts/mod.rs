//! What the trace, scripts and the window read of a world.

mod prop;
mod scripts;
mod trace;

pub use prop::PropView;
pub use scripts::ScriptsView;
pub use trace::{CharacterState, PropState, TickState};
