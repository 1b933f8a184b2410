//! A script as it runs.

use std::sync::Arc;

use crate::scene::ScriptProgress;
use crate::script::{Output, Program, ScriptError};

#[derive(Clone)]
pub struct Script {
    pub id: Arc<str>,
    /// What its file held when it started, if it has one that could be read.
    pub file_text: Option<Arc<String>>,
    pub program: Result<Arc<Program>, ScriptError>,
    /// What its last tick left.
    pub last: Output,
}

impl Script {
    /// Until it is edited. Its memory stays, so that it can be looked into.
    pub fn stop(&mut self, error: ScriptError) {
        let progress = ScriptProgress { random: self.last.progress.random, ..ScriptProgress::default() };
        self.last = Output { memory: self.last.memory.clone(), progress, ..Output::default() };
        self.program = Err(error);
    }
}
