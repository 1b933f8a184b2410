//! How the tunings of a playtest differ, in their values and in what those do to the swim.

use indexmap::IndexMap;

use crate::lab::{Measure, Measures};
use crate::property::Change;
use crate::scene::{Scene, tuning_edits};

/// A table with its headings first, and a column for each of the tunings `names`. It has a row for each measure that
/// differs, and then one for each value that does.
pub fn differences(scene: &Scene, names: &[String]) -> Vec<Vec<String>> {
    let mut measures: IndexMap<String, Vec<String>> = IndexMap::new();
    let mut values = measures.clone();
    let blank = || vec![String::new(); names.len()];
    for (column, name) in names.iter().enumerate() {
        let Ok(tuned) = scene.round_with(name) else { continue };
        if let Ok(measured) = Measures::of(&tuned) {
            for measure in Measure::ALL.iter().copied().filter(|measure| measured.on.contains(measure)) {
                measures.entry(measure.words()).or_insert_with(blank)[column] = measured.text(measure);
            }
        }
        for edit in tuning_edits(&tuned) {
            if let Change::Set(value) = &edit.change {
                let text = value.to_string().trim_matches('"').to_owned();
                values.entry(edit.path.to_string()).or_insert_with(blank)[column] = text;
            }
        }
    }
    let mut table = vec![[&["What differs".to_owned()], names].concat()];
    for (label, cells) in measures.into_iter().chain(values) {
        if cells.iter().any(|cell| *cell != cells[0]) {
            table.push([vec![label], cells].concat());
        }
    }
    table
}
