//! Prints the model in each language.

mod braces;
mod expressions;
mod gdscript;
mod language;
mod page;

use std::collections::BTreeMap;

use heck::ToSnakeCase;

use self::language::Language::{CSharp, Cpp, GdScript};
use super::model::Kernel;

/// Every file in these folders is generated.
pub const FOLDERS: [&str; 2] = ["assets/export/kernel", "assets/godot/kernel"];

/// The text of each file, by its path in the repository.
pub fn files(kernel: &Kernel) -> BTreeMap<String, String> {
    let [export, godot] = FOLDERS;
    let mut files = BTreeMap::from([
        (format!("{export}/choices.h"), braces::enums(kernel, Cpp)),
        (format!("{export}/kernel.h"), braces::classes(kernel, Cpp)),
        (format!("{export}/Choices.cs"), braces::enums(kernel, CSharp)),
        (format!("{export}/Kernel.cs"), braces::classes(kernel, CSharp)),
    ]);
    for class in &kernel.classes {
        let name = GdScript.class(&class.name).to_snake_case();
        files.insert(format!("{godot}/{name}.gd"), gdscript::script(kernel, class));
    }
    files
}
