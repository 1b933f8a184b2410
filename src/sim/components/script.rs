//! The component of a running Luau script: its compiled program, and what it produced in the last tick.

use std::sync::Arc;

use crate::scene::ScriptProgress;
use crate::script::{Output, Program, ScriptError};

#[derive(Clone)]
pub struct Script {
    pub id: Arc<str>,
    /// What its file held when it started, if it has one that could be read.
    pub file_text: Option<Arc<String>>,
    pub program: Result<Arc<Program>, ScriptError>,
    /// The output of its last tick.
    pub last: Output,
}

impl Script {
    /// Stops the script until it is edited. Its memory stays, so that the user can inspect it.
    pub fn stop(&mut self, error: ScriptError) {
        let progress = ScriptProgress { random: self.last.progress.random, ..ScriptProgress::default() };
        self.last = Output { memory: self.last.memory.clone(), progress, ..Output::default() };
        self.program = Err(error);
    }
}
