//! The add-on's files.

use include_dir::{Dir, DirEntry, include_dir};

use super::tuning;
use crate::character::SWIM_CONSTANTS;

static SOURCES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/assets/godot");

pub const FOLDER: &str = "addons/swimlab";

/// Each with its path in the project.
pub fn files() -> Vec<(String, String)> {
    let (mut files, mut entries) = (tuning::scripts(), SOURCES.entries().iter().collect::<Vec<_>>());
    while let Some(entry) = entries.pop() {
        match entry {
            DirEntry::Dir(folder) => entries.extend(folder.entries()),
            DirEntry::File(file) => files.push((
                file.path().to_string_lossy().into_owned(),
                String::from_utf8_lossy(file.contents()).into_owned(),
            )),
        }
    }
    let constants: String = SWIM_CONSTANTS.iter().map(|(name, value)| format!("const {name} := {value:?}\n")).collect();
    let heading = "class_name SwimConstants\n## The numbers in the swim that no tunable sets.\n\n";
    files.push(("swim_constants.gd".to_owned(), heading.to_owned() + &constants));
    files.into_iter().map(|(name, text)| (format!("{FOLDER}/{name}"), text)).collect()
}

/// What Godot's editor would note on first opening the project. With it, the project runs before that.
pub fn class_list(files: &[(String, String)]) -> String {
    let class = |(path, text): &(String, String)| {
        let after = |word: &str| text.lines().find_map(|line| line.strip_prefix(word));
        let (class, base, is_tool) =
            (after("class_name ")?, after("extends ").unwrap_or("RefCounted"), text.starts_with("@tool"));
        Some(format!(
            r#"{{"base": &"{base}", "class": &"{class}", "icon": "", "is_abstract": false, "is_tool": {is_tool}, "language": &"GDScript", "path": "res://{path}"}}"#
        ))
    };
    format!("list=[{}]\n", files.iter().filter_map(class).collect::<Vec<_>>().join(",\n"))
}
