//! The swim in C++, C# and GDScript, against the Rust step. One set of vectors holds all four together.

mod code;
mod godot;
mod vectors;

use std::process::Command;

/// Returns what it printed.
fn succeed(command: &mut Command) -> String {
    let output = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    let text = |bytes| String::from_utf8(bytes).unwrap();
    assert!(output.status.success(), "{command:?}: {}{}", text(output.stdout), text(output.stderr));
    text(output.stdout)
}
