//! Reads the heading row of a CSV file in which a game has recorded a swim: finds which column holds the time, the
//! position and each input, and in which unit.

use std::sync::LazyLock;

use anyhow::{Result, ensure};
use csv::StringRecord;

use crate::character::Button;
use crate::scene::Units;

/// The columns that come before those of the character's buttons.
pub const NUMERIC_COLUMNS: [&str; 9] =
    ["time", "x", "y", "z", "move_right", "move_forward", "heading", "pitch", "move_roll"];
pub const COLUMN_COUNT: usize = NUMERIC_COLUMNS.len() + Button::ALL.len() - 1;
pub static COLUMNS: LazyLock<Vec<&str>> =
    LazyLock::new(|| NUMERIC_COLUMNS.into_iter().chain(Button::of_character().map(Button::name)).collect());
/// The first this many columns must be there.
pub const REQUIRED_COLUMNS: usize = 4;
const POSITION_COLUMNS: std::ops::Range<usize> = 1..4;

/// Each unit's spellings, and how many of it make a second, a metre or a degree.
type UnitTable = &'static [(&'static [&'static str], f64)];

const TIMES: UnitTable = &[
    (&["s", "sec", "secs", "second", "seconds"], 1.0),
    (&["ms", "msec", "msecs", "millis", "millisecond", "milliseconds"], 1e3),
    (&["us", "µs", "μs", "usec", "micros", "microseconds"], 1e6),
    (&["ns", "nanos", "nanoseconds"], 1e9),
    (&["min", "minutes"], 1.0 / 60.0),
];
const LENGTHS: UnitTable = &[
    (&["m", "metre", "metres", "meter", "meters"], 1.0),
    (&["cm", "centimetre", "centimetres", "centimeter", "centimeters", "uu"], 100.0),
    (&["mm", "millimetres", "millimeters"], 1e3),
    (&["ft", "foot", "feet"], 1.0 / 0.3048),
    (&["in", "inch", "inches"], 1.0 / 0.0254),
];
const ANGLES: UnitTable = &[
    (&["deg", "degs", "degree", "degrees"], 1.0),
    (&["rad", "rads", "radian", "radians"], std::f64::consts::PI / 180.0),
];

#[derive(Clone, Copy)]
pub struct Column {
    /// The column's index in a row.
    pub place: usize,
    /// What the column's numbers are divided by, to be in seconds, metres or degrees.
    pub divisor: f64,
}

pub struct Columns {
    /// Where each column was found, in the order of [`COLUMNS`].
    pub found: [Option<Column>; COLUMN_COUNT],
    pub warnings: Vec<String>,
}

/// A heading that names one of the columns.
struct Heading {
    /// Where several headings name the same column, the one of lowest rank is read.
    rank: u8,
    divisor: Option<f64>,
    /// Whether there are words in brackets that are not a known unit.
    has_unknown_unit: bool,
}

fn normalize_heading(text: &str) -> String {
    text.to_lowercase().replace(['"', '\'', ' ', '_', '.', '/', '°', ')', ']'], "")
}

/// Matches a `heading` against the name of a `column`. "Move Forward", "Time (s)", "x_cm" and "yaw" match too.
fn read_heading(heading: &str, column: &str) -> Option<Heading> {
    let units = match column {
        "time" => TIMES,
        "x" | "y" | "z" => LENGTHS,
        "heading" | "pitch" => ANGLES,
        _ => &[],
    };
    let divisor_of = |unit: &str| units.iter().find(|(names, _)| names.contains(&unit)).map(|(_, divisor)| *divisor);
    let (name, bracketed) = heading.split_once(['(', '[']).unwrap_or((heading, ""));
    let name = normalize_heading(name);
    let (suffix, rank) = match name.strip_prefix(&normalize_heading(column)) {
        Some(suffix) => (suffix, 0),
        None if column == "heading" => (name.strip_prefix("yaw")?, 2),
        None => return None,
    };
    if !suffix.is_empty() {
        return Some(Heading { rank: rank + 1, divisor: Some(divisor_of(suffix)?), has_unknown_unit: false });
    }
    let unit = normalize_heading(bracketed);
    let divisor = divisor_of(&unit);
    Some(Heading { rank, divisor, has_unknown_unit: divisor.is_none() && !unit.is_empty() && !units.is_empty() })
}

pub fn is_heading_row(record: &StringRecord) -> bool {
    record.iter().any(|cell| read_heading(cell, "time").is_some())
}

impl Columns {
    /// Finds the columns. A unit in a heading overrides `units`.
    pub fn read(headings: &StringRecord, units: Units) -> Result<Self> {
        let mut warnings = Vec::new();
        let mut chosen: Vec<Option<(usize, Heading)>> = Vec::new();
        for (column, name) in COLUMNS.iter().enumerate() {
            let read = |(place, heading)| Some((place, read_heading(heading, name)?));
            let mut matches: Vec<(usize, Heading)> = headings.iter().enumerate().filter_map(read).collect();
            matches.sort_by_cached_key(|(_, heading)| heading.rank);
            ensure!(matches.len() < 2 || matches[0].1.rank < matches[1].1.rank, "it has two columns named `{name}`");
            ensure!(!matches.is_empty() || column >= REQUIRED_COLUMNS, "it has no column named `{name}`");
            chosen.push(matches.into_iter().next());
        }

        let asked = if units == Units::Metres { 1.0 } else { 100.0 };
        let length =
            chosen[POSITION_COLUMNS].iter().flatten().find_map(|(_, heading)| heading.divisor).unwrap_or(asked);
        if units != Units::default() && length != asked {
            warnings.push(format!("the headings give the units of length, so they are not read as {}", units.name()));
        }
        let mut found = [None; COLUMN_COUNT];
        for (column, chosen) in chosen.iter().enumerate() {
            let Some((place, heading)) = chosen else { continue };
            if heading.has_unknown_unit {
                warnings.push(format!("the unit of `{:.40}` is not known, so it is ignored", &headings[*place]));
            }
            let usual = if POSITION_COLUMNS.contains(&column) { length } else { 1.0 };
            found[column] = Some(Column { place: *place, divisor: heading.divisor.unwrap_or(usual) });
        }

        let is_read = |place: usize| found.iter().flatten().any(|column| column.place == place);
        let ignored = headings.iter().enumerate().filter(|(place, heading)| !heading.is_empty() && !is_read(*place));
        let ignored: Vec<String> = ignored.map(|(_, heading)| format!("`{heading:.40}`")).collect();
        if !ignored.is_empty() {
            warnings.push(format!(
                "the fit ignores {}: the columns that it reads are {}",
                ignored.join(", "),
                COLUMNS.join(", ")
            ));
        }
        Ok(Self { found, warnings })
    }
}
