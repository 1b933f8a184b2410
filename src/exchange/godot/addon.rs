//! Collects the files of the Godot add-on: the embedded scripts, and those generated from the tunables and the buttons.

use include_dir::{Dir, DirEntry, include_dir};

use super::paths::ADDON_FOLDER;
use super::tuning;
use crate::character::Button;

static SOURCES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/assets/godot");

/// Whether `path`, in a project, is that of a script inside the add-on.
pub fn is_script_path(path: &str) -> bool {
    path.starts_with(&format!("{ADDON_FOLDER}/")) && path.ends_with(".gd") && !path.contains("..")
}

/// Each of the add-on's files, as its path in the project and its text.
pub fn files() -> Vec<(String, String)> {
    let mut files = tuning::scripts();
    let mut entries = SOURCES.entries().iter().collect::<Vec<_>>();
    while let Some(entry) = entries.pop() {
        match entry {
            DirEntry::Dir(folder) => entries.extend(folder.entries()),
            DirEntry::File(file) => files.push((
                file.path().to_string_lossy().into_owned(),
                String::from_utf8_lossy(file.contents()).into_owned(),
            )),
        }
    }
    files.push(("swim_bindings.gd".to_owned(), bindings()));
    files.into_iter().map(|(name, text)| (format!("{ADDON_FOLDER}/{name}"), text)).collect()
}

/// The script from which `SwimPlayer` makes an action for each of the character's buttons.
fn bindings() -> String {
    let mut text =
        "class_name SwimBindings\n## The keys and pad buttons that each button starts with in swimlab.\n\n".to_owned();
    text += "const DEFAULTS := {\n";
    for button in Button::of_character() {
        text += &format!("\t{:?}: {:?},\n", button.name(), button.default_bindings());
    }
    text + "}\n"
}

/// The class cache that Godot's editor would write on first opening the project. With it, the project runs before that.
pub fn class_list(files: &[(String, String)]) -> String {
    let class = |(path, text): &(String, String)| {
        let after = |word: &str| text.lines().find_map(|line| line.strip_prefix(word));
        let class = after("class_name ").filter(|_| path.ends_with(".gd"))?;
        let base = after("extends ").unwrap_or("RefCounted");
        let is_tool = text.starts_with("@tool");
        Some(format!(
            r#"{{"base": &"{base}", "class": &"{class}", "icon": "", "is_abstract": false, "is_tool": {is_tool}, "language": &"GDScript", "path": "res://{path}"}}"#
        ))
    };
    format!("list=[{}]\n", files.iter().filter_map(class).collect::<Vec<_>>().join(",\n"))
}
