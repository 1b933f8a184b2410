//! Scripting in the browser, where no script compiles. A site is not written for a scene that has one.

use std::sync::Arc;

use super::{Output, ScriptError, World};
use crate::scene::{ScriptMemory, ScriptProgress};

pub enum Program {}

impl Program {
    pub fn compile(_source: &str) -> Result<Self, ScriptError> {
        Err(ScriptError { line: None, message: "scripts cannot run in a browser".to_owned() })
    }
}

pub fn run(
    _id: &str,
    program: &Arc<Program>,
    _state: (&ScriptMemory, &ScriptProgress),
    _world: &impl World,
) -> (Output, Option<ScriptError>) {
    match **program {}
}
