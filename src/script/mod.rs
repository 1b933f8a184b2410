//! Luau scripting. Each tick, a script reads the simulation and its own saved state, and returns commands for the next
//! tick. No state is kept in Lua between ticks, so that rewinding and replaying work.

mod error;
mod helix;
mod output;
mod world;

// Luau is written in C++, which does not build for the browser.
#[cfg(target_arch = "wasm32")]
mod absent;
#[cfg(not(target_arch = "wasm32"))]
mod bindings;
#[cfg(not(target_arch = "wasm32"))]
mod budget;
#[cfg(not(target_arch = "wasm32"))]
mod data;
#[cfg(not(target_arch = "wasm32"))]
mod guard;
#[cfg(not(target_arch = "wasm32"))]
mod machine;
#[cfg(not(target_arch = "wasm32"))]
mod portable_math;
#[cfg(not(target_arch = "wasm32"))]
mod program;
#[cfg(not(target_arch = "wasm32"))]
mod rewrite;
#[cfg(not(target_arch = "wasm32"))]
mod stack;
#[cfg(not(target_arch = "wasm32"))]
mod vectors;

#[cfg(target_arch = "wasm32")]
pub use absent::{Program, run};
pub use error::ScriptError;
pub use helix::{HelixValue, SensedCharacter};
#[cfg(not(target_arch = "wasm32"))]
pub use machine::run;
pub use output::{Output, ScriptCommand};
#[cfg(not(target_arch = "wasm32"))]
pub use program::Program;
pub use world::World;
