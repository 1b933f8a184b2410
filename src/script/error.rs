//! `ScriptError`: an error in a user's Luau script, and which line of the script it is on.

use std::fmt;

/// Why a script has stopped, or could not start.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ScriptError {
    /// The line, counted from 1 in the script's own text.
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
pub fn split_position<'a>(message: &'a str, chunk: &str) -> Option<(usize, &'a str)> {
    let (line, rest) = message.strip_prefix(chunk)?.trim_start_matches(':').split_once(": ")?;
    Some((line.parse().ok()?, rest))
}
