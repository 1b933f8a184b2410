//! What the trace, scripts and the window read of a world.

mod character;
mod mechanics;
mod prop;
mod scripts;
mod tick_state;

pub use character::{CharacterState, ColliderState};
pub use prop::{PropState, PropView};
pub use tick_state::{SolidState, TickState};
