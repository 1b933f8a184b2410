//! The shaders' sources, which are embedded in the program.

use include_dir::{Dir, File, include_dir};

static FILES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/assets/shaders");

/// The text of `file`, with each `#include "name"` line replaced by that file's.
pub fn source(file: &str) -> String {
    let text = FILES.get_file(file).and_then(File::contents_utf8).expect("every shader is embedded");
    let expand = |line: &str| match line.strip_prefix("#include ") {
        Some(name) => source(name.trim_matches('"')),
        None => format!("{line}\n"),
    };
    text.lines().map(expand).collect()
}
