//! The JSON form of a tuning, which is the character's and the camera's settings as they are exported to a game. This
//! file lists the values that an export holds, converts their units, and imports such a file as a preset.

use anyhow::{Context, Result, bail};

use super::tuning::{append_leaf_edits, is_tuning};
use crate::character::CharacterSettings;
use crate::import::without_byte_order_mark;
use crate::property::{
    Change, Diagnostic, Edit, Field, Path, Property, Rule, Value, choice, table_entries, unknown_key,
};
use crate::scene::toml::text::{check_format, migrated};
use crate::scene::{FileKind, Preset, Scene, Text, tuning_edits};

choice! {
    #[derive(Default)]
    pub enum Units {
        #[default]
        Metres = "metres",
        Centimetres = "centimetres",
    }
}

/// The keys of an export that only describe its tuning. The measures follow from the rest, so they are not read.
const METADATA_KEYS: &[&str] = &["format", "name", "notes", "units", "measures", "left_out"];

impl Units {
    /// The label of `unit` in these units: `m/s` or `cm/s`.
    pub fn label(self, unit: &str) -> String {
        if self.power_of_ten(unit) == 0 { unit.to_owned() } else { unit.replacen('m', "cm", 1) }
    }

    /// The power of ten between swimlab's `unit` and this one.
    fn power_of_ten(self, unit: &str) -> i32 {
        match unit {
            _ if self == Self::Metres => 0,
            "/m" => -2,
            _ if unit == "m" || unit.starts_with("m/") => 2,
            _ => 0,
        }
    }

    /// Converts `value` from swimlab's `unit` to these units.
    pub fn express(self, value: Value, unit: &str) -> Value {
        times_power_of_ten(value, self.power_of_ten(unit))
    }
}

/// Moves the decimal point, where multiplying would turn 0.07 into 7.000000000000001.
fn times_power_of_ten(value: Value, places: i32) -> Value {
    match value {
        Value::Number(number) => Value::Number(format!("{number}e{places}").parse().unwrap_or(number)),
        Value::List(items) => Value::List(items.into_iter().map(|item| times_power_of_ten(item, places)).collect()),
        value => value,
    }
}

/// Each property of an exported tuning, with its value in `scene`.
pub fn exported_values(scene: &Scene) -> Vec<(Path, &'static Property, Value)> {
    let world = ["world.tick_rate", "world.gravity"].map(Path::from);
    let describe = |path: Path| {
        let (_, property) = Scene::KIND.descend(&path).expect("a tuning's paths are declared");
        let value = scene.value_at(&path).expect("a tuning's paths are in its scene");
        (path, property, value)
    };
    world.into_iter().chain(tuning_edits(scene).into_iter().map(|edit| edit.path)).map(describe).collect()
}

/// Adds an error for each key of `value` that leads to none of the `known` paths.
fn find_unknown(path: &Path, value: &Value, known: &[Path], diagnostics: &mut Vec<Diagnostic>) {
    let below = known.iter().filter(|known| known.starts_with(path));
    let keys: Vec<&str> = below.filter_map(|known| known.get(path.len())).map(String::as_str).collect();
    if keys.is_empty() {
        return;
    }
    let entries = match table_entries(value) {
        Ok(entries) => entries,
        Err(diagnostic) => return diagnostics.push(diagnostic.under(path)),
    };
    for (key, value) in entries {
        if keys.contains(&key.as_str()) {
            find_unknown(&path.join(key), value, known, diagnostics);
        } else {
            diagnostics.push(unknown_key("property", key, keys.iter().copied()).under(path));
        }
    }
}

fn read_parameters(root: &Value, edits: &mut Vec<Edit>, diagnostics: &mut Vec<Diagnostic>) {
    let Some(scripts) = root.entry("scripts") else { return };
    let mut found = Vec::new();
    append_leaf_edits(Path::new(["scripts"]), scripts, &mut found);
    for edit in found {
        if is_tuning(&edit.path) && matches!(edit.change, Change::Set(Value::Number(_))) {
            edits.push(edit);
        } else {
            diagnostics.push(Diagnostic::at(edit.path, "must be a number at scripts.SCRIPT.parameters.NAME.value"));
        }
    }
}

impl Preset {
    /// Reads what `swimlab export` writes as JSON. An error names every mistake in the file. A property that the file
    /// lacks, as an older export may, takes its default.
    pub(in crate::scene) fn import(name: &str, text: &Text) -> Result<Self> {
        const MAX_LISTED_ERRORS: usize = 100;
        let root: Value = serde_json::from_str(without_byte_order_mark(&text.content))
            .with_context(|| format!("{}: this is not valid JSON", text.name))?;
        let format = check_format(root.entry("format")).with_context(|| format!("{} was not imported", text.name))?;
        let root = migrated(format, FileKind::ExportedTuning, root);
        let mut diagnostics = Vec::new();
        let units = root
            .entry("units")
            .ok_or_else(|| Diagnostic::at("units", "is missing"))
            .and_then(|units| Units::from_value(units, &Rule::ANY).map_err(|diagnostic| diagnostic.within("units")));
        let units = units.unwrap_or_else(|diagnostic| {
            diagnostics.push(diagnostic);
            Units::Metres
        });

        let mut scene = Scene { character: Some(CharacterSettings::default()), ..Scene::default() };
        let expected = exported_values(&scene);
        let described = METADATA_KEYS.iter().chain(&["scripts"]).map(|key| Path::from(*key));
        let known: Vec<Path> = expected.iter().map(|(path, ..)| path.clone()).chain(described).collect();
        find_unknown(&Path::default(), &root, &known, &mut diagnostics);

        let mut edits = Vec::new();
        for (path, property, default) in expected {
            let unit = property.rule.unit;
            let Some(value) = path.iter().try_fold(&root, |table, key| table.entry(key)) else {
                edits.push(Edit::set(path, default));
                continue;
            };
            let edit = Edit::set(path, times_power_of_ten(value.clone(), -units.power_of_ten(unit)));
            match scene.edit(&edit.path, &edit.change, &Rule::ANY) {
                Ok(()) => edits.push(edit),
                Err(mut diagnostic) => {
                    if units.power_of_ten(unit) != 0 {
                        diagnostic.message += &format!(" (the file has {value} {})", units.label(unit));
                    }
                    diagnostics.push(diagnostic);
                }
            }
        }
        // Applying the edits together checks the rules that span properties.
        if let Err(diagnostic) = scene.apply(&edits) {
            diagnostics.push(diagnostic);
        }
        read_parameters(&root, &mut edits, &mut diagnostics);
        if !diagnostics.is_empty() {
            let mut lines: Vec<String> =
                diagnostics.iter().take(MAX_LISTED_ERRORS).map(Diagnostic::to_string).collect();
            if diagnostics.len() > MAX_LISTED_ERRORS {
                lines.push(format!("and {} more", diagnostics.len() - MAX_LISTED_ERRORS));
            }
            bail!("{} was not imported:\n  {}", text.name, lines.join("\n  "));
        }
        let notes = root.entry("notes").and_then(Value::as_text).unwrap_or_default().to_owned();
        Ok(Self { name: name.to_owned(), notes, file: None, edits })
    }
}
