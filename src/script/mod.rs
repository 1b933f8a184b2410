//! Luau scripting. Each tick, a script reads the simulation and its own saved state, and returns commands for the next
//! tick. No state is kept in Lua between ticks, so that rewinding and replaying work.

mod bindings;
mod budget;
mod data;
mod error;
mod guard;
mod helix;
mod machine;
mod portable_math;
mod program;
mod rewrite;
mod world;

pub use bindings::{Output, ScriptCommand};
pub use error::ScriptError;
pub use helix::{HelixValue, SensedCharacter};
pub use machine::run;
pub use program::Program;
pub use world::World;
