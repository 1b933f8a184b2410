//! Luau scripts. A run of one is a function of the world, its memory and its progress, and returns
//! commands for the next tick. Nothing that lasts is kept in Lua.

mod budget;
mod data;
mod error;
mod guard;
mod helix;
mod host;
mod machine;
mod portable_math;
mod program;
mod rewrite;
mod world;

pub use error::ScriptError;
pub use helix::{HelixValue, Sensed};
pub use host::{Order, Output};
pub use machine::run;
pub use program::Program;
pub use world::World;
