//! `ScriptError`: an error in a user's Luau script, and the helpers that find which line of the script it is on.

use std::fmt;

use mlua::Lua;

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

/// The line that the script has reached, past any frames of the prelude and the libraries.
pub(super) fn running_line(lua: &Lua) -> Option<usize> {
    let line_in_script = |level| {
        lua.inspect_stack(level, |frame| {
            if frame.source().short_src.as_deref() == Some("script") { frame.current_line() } else { None }
        })
    };
    (0..).map_while(line_in_script).flatten().next()
}
