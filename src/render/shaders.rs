//! The shaders' sources, embedded.

macro_rules! embed {
    ($($file:literal),+ $(,)?) => {
        &[$(($file, include_str!(concat!("../../assets/shaders/", $file)))),+]
    };
}

const FILES: &[(&str, &str)] = embed!["plain.glsl"];

/// The text of `file`, with each `#include "name"` line replaced by that file's.
pub fn source(file: &str) -> String {
    let (_, text) = FILES.iter().find(|(name, _)| *name == file).expect("every shader is embedded");
    let expand = |line: &str| match line.strip_prefix("#include ") {
        Some(name) => source(name.trim_matches('"')),
        None => format!("{line}\n"),
    };
    text.lines().map(expand).collect()
}
