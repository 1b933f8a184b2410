//! What one tick of a script leaves behind.

use crate::scene::{Command, ScriptMemory, ScriptProgress};

/// A command, with the line that gave it.
#[derive(Clone, Debug)]
pub struct ScriptCommand {
    pub command: Command,
    pub line: Option<usize>,
}

/// All that one tick of a script leaves behind.
#[derive(Clone, Debug, Default)]
pub struct Output {
    pub memory: ScriptMemory,
    pub progress: ScriptProgress,
    pub orders: Vec<ScriptCommand>,
    pub plots: Vec<(String, f64)>,
    pub meters: Vec<(String, f64)>,
    pub prints: Vec<String>,
}
