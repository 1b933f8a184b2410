//! Exports a scene's tuning, which is its character's and its camera's settings, as JSON, C++ or C# for use in a game.

use serde::Serialize;

use super::code;
use crate::lab::{Measure, scripts_left_out};
use crate::property::{Diagnostic, Table, Value, choice};
use crate::scene::{FORMAT, Scene, Units, exported_values};

choice! {
    pub enum ExportFormat {
        Json = "json",
        Cpp = "cpp",
        CSharp = "csharp",
    }
}

/// The scene's tuning as the text of one file. [`crate::scene::Preset::parse`] reads the JSON back.
pub fn export(scene: &Scene, format: ExportFormat, units: Units) -> Result<String, Diagnostic> {
    if scene.character.is_none() {
        return Err(Diagnostic::at("character", "the scene has none to export"));
    }
    match format {
        ExportFormat::Json => json(scene, units),
        ExportFormat::Cpp => Ok(code::source(&code::CPP, scene, units)),
        ExportFormat::CSharp => Ok(code::source(&code::C_SHARP, scene, units)),
    }
}

fn insert_at_path(table: &mut Table, path: &[String], value: Value) {
    match path {
        [] => {}
        [key] => {
            table.insert(key.clone(), value);
        }
        [key, rest @ ..] => {
            if let Value::Table(inner) = table.entry(key.clone()).or_insert(Value::Table(Box::default())) {
                insert_at_path(inner, rest, value);
            }
        }
    }
}

fn json(scene: &Scene, units: Units) -> Result<String, Diagnostic> {
    #[derive(Serialize)]
    struct Export<'a> {
        format: u32,
        name: &'a str,
        notes: &'a str,
        units: Units,
        #[serde(flatten)]
        tuning: Table,
        measures: Table,
        #[serde(skip_serializing_if = "Vec::is_empty")]
        left_out: Vec<&'a str>,
    }

    let mut tuning = Table::new();
    for (path, property, value) in exported_values(scene) {
        insert_at_path(&mut tuning, &path, units.express(value, property.rule.unit));
    }
    let mut measures = Table::new();
    for measure in Measure::ALL {
        let value = measure.take(scene)?.map_or(Value::None, Value::Number);
        measures.insert(measure.name().to_owned(), units.express(value, measure.unit()));
    }
    let left_out = scripts_left_out(scene).into_iter().collect();
    let export = Export { format: FORMAT, name: &scene.name, notes: &scene.notes, units, tuning, measures, left_out };
    Ok(serde_json::to_string_pretty(&export).expect("plain data serialises") + "\n")
}
