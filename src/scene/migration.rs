//! Upgrades scene, preset and tuning files from an older format version. A file leaves out values that are at their
//! default, so where a default has changed, the old one is added to the file to keep its meaning.

use crate::property::{Path, Table, Value};

/// What a file holds, which decides what a value that it leaves out means.
#[derive(Clone, Copy, Debug)]
pub enum FileKind {
    /// A scene in any of its uses: a level, a saved moment of a run, a recording, an autosave, or copied objects.
    Scene,
    Preset,
    ExportedTuning,
}

/// A value that a file left out. Its path is the keys and list indexes that lead to it in that file.
pub type Addition = (Path, Value);

/// The keys that lead to a property whose default has changed, and its default in format 1.
type OldDefault = (&'static [&'static str], fn() -> Value);

const COLLIDER: OldDefault = (&["character", "swim", "collider"], || "upright".into());
const CHARACTER: &[OldDefault] = &[
    COLLIDER,
    (&["character", "swim", "buoyancy"], || 0.0.into()),
    (&["character", "climb", "under_water"], || false.into()),
];
/// Every body gets both, since a timeline or a script can change its kind.
const WATER: &[OldDefault] = &[(&["shoaling"], || false.into()), (&["flow_around"], || false.into())];

/// What must be added to the `root` of a file of this `format` for it to mean the same in the current one. Whatever is
/// malformed is left for the file's reader to refuse.
pub fn migrate(format: u32, kind: FileKind, root: &Value) -> Vec<Addition> {
    let mut additions = Additions::default();
    if format > 1 {
        return additions.0;
    }
    let top = Path::default();
    match kind {
        FileKind::Scene => {
            let has_character = root.entry("character").is_some();
            for (key, value) in entries(root) {
                additions.add_for_new_object(&Path::new([key]), value, &top.join(key), has_character);
            }
        }
        // Of the changed defaults, a whole preset resets only the collider. Any other preset sets only what it lists.
        FileKind::Preset => {
            if root.entry("whole") == Some(&Value::Bool(true)) {
                additions.add_missing_defaults(&[COLLIDER], &[], root, &top);
            }
        }
        FileKind::ExportedTuning => additions.add_missing_defaults(CHARACTER, &[], root, &top),
    }
    additions.0
}

/// Puts `value` at `path` below `parent`, and makes the tables on the way.
pub fn insert(parent: &mut Value, path: &[String], value: Value) {
    let Some((key, rest)) = path.split_first() else {
        *parent = value;
        return;
    };
    let child = match parent {
        Value::Table(table) => table.entry(key.clone()).or_insert(Value::Table(Box::default())),
        Value::List(items) => &mut items[key.parse::<usize>().expect("a list's key is an index")],
        _ => unreachable!("only tables and lists are added to"),
    };
    insert(child, rest, value);
}

/// Turns a stored tuning's `brief` value, which leaves out the current defaults, into the one that leaves out format
/// 1's. A checksum of that is the same before and after a migration, so playtesters' results still match.
pub fn with_first_defaults_left_out(mut brief: Value, full: &Value) -> Value {
    for (keys, old) in CHARACTER {
        match keys.iter().try_fold(full, |table, key| table.entry(key)) {
            Some(value) if *value != old() => insert(&mut brief, &Path::new(*keys), value.clone()),
            _ => remove(&mut brief, keys),
        }
    }
    brief
}

/// Removes the value at `keys`, and each table that this leaves empty.
fn remove(parent: &mut Value, keys: &[&str]) {
    let (Value::Table(table), [key, rest @ ..]) = (parent, keys) else { return };
    let Some(child) = table.get_mut(*key) else { return };
    remove(child, rest);
    if entries(child).next().is_none() {
        table.shift_remove(*key);
    }
}

fn entries(value: &Value) -> impl Iterator<Item = (&String, &Value)> {
    let table: Option<&Table> = if let Value::Table(table) = value { Some(table) } else { None };
    table.into_iter().flatten()
}

fn is_left_out(parent: &Value, keys: &[&str]) -> bool {
    let (Value::Table(table), [key, rest @ ..]) = (parent, keys) else { return false };
    table.get(*key).is_none_or(|child| is_left_out(child, rest))
}

/// Collects the additions. In each method, `file_path` is the path at which the value is written in the file.
#[derive(Default)]
struct Additions(Vec<Addition>);

impl Additions {
    /// Adds each of the `defaults` under `prefix` that `table`, which stands for that prefix, leaves out.
    fn add_missing_defaults(&mut self, defaults: &[OldDefault], prefix: &[&str], table: &Value, file_path: &Path) {
        for (keys, old) in defaults {
            if let Some(keys) = keys.strip_prefix(prefix)
                && is_left_out(table, keys)
            {
                self.0.push((keys.iter().fold(file_path.clone(), |path, key| path.join(key)), old()));
            }
        }
    }

    /// Completes a `value` from which the scene's `target` is built afresh.
    fn add_for_new_object(&mut self, target: &Path, value: &Value, file_path: &Path, has_character: bool) {
        match target.keys().as_slice() {
            prefix @ ["character", ..] | ["tunings", _, prefix @ ..] => {
                self.add_missing_defaults(CHARACTER, prefix, value, file_path)
            }
            ["water", _] => self.add_missing_defaults(WATER, &[], value, file_path),
            ["water" | "tunings" | "scripts"] | ["scripts", _] => {
                for (key, inner) in entries(value) {
                    self.add_for_new_object(&target.join(key), inner, &file_path.join(key), has_character);
                }
            }
            ["timeline"] | ["scripts", _, "pending"] => self.add_for_timeline(value, file_path, has_character),
            _ => {}
        }
    }

    /// A `spawn` builds afresh. A `set` only changes what it lists, unless it gives a character to a scene that has none.
    fn add_for_timeline(&mut self, timeline: &Value, file_path: &Path, mut has_character: bool) {
        let Value::List(steps) = timeline else { return };
        let time = |step: &Value| step.entry("at").and_then(Value::as_number).unwrap_or(0.0);
        let mut steps: Vec<(usize, &Value)> = steps.iter().enumerate().collect();
        steps.sort_by(|(_, a), (_, b)| time(a).total_cmp(&time(b)));
        let is_character = |path: &str| Path::parse(path).keys() == ["character"];
        for (index, step) in steps {
            if let Some(Value::List(deleted)) = step.entry("delete")
                && deleted.iter().filter_map(Value::as_text).any(is_character)
            {
                has_character = false;
            }
            for change in ["spawn", "set"] {
                for (path, value) in step.entry(change).into_iter().flat_map(entries) {
                    if change == "spawn" || (!has_character && is_character(path)) {
                        let file_path = file_path.join(index).join(change).join(path);
                        self.add_for_new_object(&Path::parse(path), value, &file_path, has_character);
                        has_character = has_character || is_character(path);
                    }
                }
            }
        }
    }
}
