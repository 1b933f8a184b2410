//! Reads the Luau machine's call stack.

use mlua::Lua;

/// The line that the script has reached, past any frames of the prelude and the libraries.
pub(super) fn running_line(lua: &Lua) -> Option<usize> {
    let line_in_script = |level| {
        lua.inspect_stack(level, |frame| {
            if frame.source().short_src.as_deref() == Some("script") { frame.current_line() } else { None }
        })
    };
    (0..).map_while(line_in_script).flatten().next()
}
