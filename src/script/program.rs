//! `Program`: a user's Luau script, compiled to bytecode once and shared by every snapshot of the simulation.

use mlua::chunk::Compiler;

use super::ScriptError;
use super::error::split_position;
use super::rewrite::rewrite;
use crate::import::without_byte_order_mark;

const MAX_SOURCE_BYTES: usize = 1 << 20;

pub struct Program {
    pub(super) bytecode: Vec<u8>,
}

impl Program {
    pub fn compile(source: &str) -> Result<Self, ScriptError> {
        if source.len() > MAX_SOURCE_BYTES {
            return Err(ScriptError { line: None, message: "the script is longer than the limit of 1 MiB".into() });
        }
        let source = without_byte_order_mark(source);
        // The source is first compiled as it was written, so that a syntax error speaks of the user's own text.
        bytecode_of(source)?;
        Ok(Self { bytecode: bytecode_of(&rewrite(source)?)? })
    }
}

fn bytecode_of(source: &str) -> Result<Vec<u8>, ScriptError> {
    Compiler::new().compile(source).map_err(|error| {
        let message = match error {
            mlua::Error::SyntaxError { message, .. } => message,
            other => other.to_string(),
        };
        match split_position(&message, "") {
            Some((line, rest)) => ScriptError { line: Some(line), message: rest.to_owned() },
            None => ScriptError { line: None, message },
        }
    })
}
