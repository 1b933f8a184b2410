//! Part of the sandbox for Luau scripts: refuses the scene edits that would let a script load a file, change the
//! timeline or any steps, or change any script's code.

use crate::property::{Diagnostic, Field, Path, Value};
use crate::scene::Scene;

/// Looks at `path` and at everything inside `value`, since a table sets each of its entries.
pub fn check_settable(path: &Path, value: &Value) -> Result<(), Diagnostic> {
    let refusal = match path.keys().as_slice() {
        _ if Scene::KIND.names_file(path) => Some("a script cannot set a property that names a file"),
        ["timeline", ..] => Some("a script cannot edit the timeline"),
        ["triggers", _, "enter" | "leave", ..] | ["swimmers", _, "touch", ..] | ["pending", ..] => {
            Some("a script cannot edit steps")
        }
        ["scripts", _, key, ..] if !matches!(*key, "enabled" | "parameters") => {
            Some("of a script, a script can set only `enabled` and `parameters`")
        }
        _ => None,
    };
    match (refusal, value) {
        (Some(refusal), _) => Err(Diagnostic::at(path.clone(), refusal)),
        (None, Value::Table(table)) => table.iter().try_for_each(|(key, value)| check_settable(&path.join(key), value)),
        (None, Value::List(items)) => {
            items.iter().enumerate().try_for_each(|(index, item)| check_settable(&path.join(index), item))
        }
        (None, _) => Ok(()),
    }
}
