//! Luau scripts. A run of one is a function of the world, its memory and its progress, and returns
//! commands for the next tick. Nothing that lasts is kept in Lua.

mod budget;
mod data;
mod guard;
mod helix;
mod host;
mod machine;
mod portable_math;
mod program;
mod rewrite;

use std::fmt;

use serde::Serialize;

pub use helix::{HelixValue, Sensed};
pub use host::{Order, Output};
pub use machine::run;
pub use program::Program;

use crate::character::Input;
use crate::scene::Scene;
use crate::water::Water;

/// The tick that has just ended. The simulation, which lies above this module, supplies it.
pub trait World {
    /// The tick, the time and the tick's length.
    fn clock(&self) -> (u64, f64, f64);
    fn scene(&self) -> &Scene;
    fn water(&self) -> &Water;
    fn input(&self) -> &Input;
    fn sensed(&self) -> Option<&Sensed<'_>>;
    fn traced_character(&self) -> Option<impl Serialize>;
    fn traced_prop(&self, id: &str) -> Option<impl Serialize>;
    fn traced_events(&self) -> impl Serialize;
}

/// Why a script has stopped, or could not start.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ScriptError {
    /// Counted from 1 in the script's own text.
    pub line: Option<usize>,
    pub message: String,
}

impl fmt::Display for ScriptError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "line {line}: {}", self.message),
            None => f.write_str(&self.message),
        }
    }
}

/// The line and the rest of a message that starts as Luau's do, with `chunk:line: `.
fn split_position<'a>(message: &'a str, chunk: &str) -> Option<(usize, &'a str)> {
    let (line, rest) = message.strip_prefix(chunk)?.trim_start_matches(':').split_once(": ")?;
    Some((line.parse().ok()?, rest))
}
