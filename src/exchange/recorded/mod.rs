//! Reads a swim that a game has recorded as CSV, and converts it to swimlab's axes and units.

mod columns;

use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};
use csv::{ReaderBuilder, Trim};
use glam::{DVec2, DVec3};

use self::columns::{COLUMN_COUNT, COLUMNS, Columns, REQUIRED_COLUMNS, is_heading_row};
use crate::character::{Button, Input};
use crate::geometry::wrap_degrees;
use crate::lab::{MAX_RECORDING_SECONDS, Row};
use crate::property::{WORLD_LIMIT, choice};
use crate::scene::{Units, read_text};

choice! {
    #[derive(Default)]
    pub enum Axes {
        /// Godot's axes are also swimlab's.
        #[default]
        Godot = "godot",
        Unreal = "unreal",
        Unity = "unity",
    }
}

const TOO_FEW_ROWS: &str = "it needs two rows or more, at different times";

pub struct Recorded {
    pub rows: Vec<Row>,
    /// Warnings about what the file holds that was not used.
    pub warnings: Vec<String>,
}

/// The rows of the file at `path`, in swimlab's axes and units, with time and place counted from the first.
pub fn read_recorded(path: &Path, units: Units, axes: Axes) -> Result<Recorded> {
    parse(&read_text(path)?, units, axes).with_context(|| format!("cannot use {}", path.display()))
}

fn parse(text: &str, units: Units, axes: Axes) -> Result<Recorded> {
    // A spreadsheet that writes decimal commas separates its cells with semicolons.
    let records = |delimiter: u8| {
        ReaderBuilder::new()
            .delimiter(delimiter)
            .has_headers(false)
            .flexible(true)
            .trim(Trim::All)
            .from_reader(text.as_bytes())
            .into_records()
    };
    let found = b",;\t".iter().find_map(|delimiter| {
        let mut records = records(*delimiter);
        Some((records.by_ref().take(5).flatten().find(is_heading_row)?, records))
    });
    let (headings, records) = found.context("its first row must name the columns, and has no `time`")?;
    let Columns { found, warnings } = Columns::read(&headings, units)?;
    let mut rows: Vec<Row> = Vec::new();
    for record in records {
        let record = record?;
        if record.iter().all(str::is_empty) {
            continue;
        }
        // A record's position includes any blank lines before it, so an error skips those to find its row.
        let start = record.position().map_or(0, |position| position.byte() as usize);
        let error_at = |column: usize, diagnostic: String| {
            let end = text.len() - text[start..].trim_start_matches(['\r', '\n']).len();
            anyhow!(
                "row {}, column {}: {diagnostic}",
                text[..end].replace("\r\n", "\n").matches(['\r', '\n']).count() + 1,
                COLUMNS[column]
            )
        };
        let mut numbers = [0.0; COLUMN_COUNT];
        for (column, found) in found.iter().enumerate() {
            let Some(found) = found else { continue };
            let cell = record.get(found.place).unwrap_or_default();
            numbers[column] =
                parse_cell(cell, column, found.divisor).map_err(|diagnostic| error_at(column, diagnostic))?;
        }
        let row = row_of(numbers, axes);
        if let Some((first, last)) = rows.first().zip(rows.last()) {
            ensure!(
                row.time >= last.time,
                error_at(0, format!("{} comes before the {} of the row above", row.time, last.time))
            );
            ensure!(
                // A game's clock drifts as it adds up its ticks.
                row.time - first.time <= MAX_RECORDING_SECONDS + 1.0,
                error_at(
                    0,
                    format!(
                        "a recording lasts at most {MAX_RECORDING_SECONDS} s. If its units are not seconds, name them, as in `time (ms)`"
                    )
                )
            );
            ensure!(
                row.position.distance(first.position) <= WORLD_LIMIT / 4.0,
                error_at(1, "it is more than 250 km from the start".to_owned())
            );
        }
        rows.push(row);
    }
    let (Some(&first), Some(last)) = (rows.first(), rows.last()) else { bail!(TOO_FEW_ROWS) };
    ensure!(last.time > first.time, TOO_FEW_ROWS);
    for row in &mut rows {
        row.time -= first.time;
        row.position -= first.position;
    }
    Ok(Recorded { rows, warnings })
}

fn parse_cell(cell: &str, column: usize, divisor: f64) -> Result<f64, String> {
    let number = match cell.trim_matches('"').to_lowercase().as_str() {
        "" if column < REQUIRED_COLUMNS => return Err("it is empty".to_owned()),
        "" | "false" if column >= REQUIRED_COLUMNS => Some(0.0),
        "true" if column >= REQUIRED_COLUMNS => Some(1.0),
        cell => cell.replace(',', ".").parse().ok().filter(|number: &f64| number.is_finite()),
    };
    match number.ok_or_else(|| format!("`{cell:.40}` is not a number"))? / divisor {
        number if COLUMNS[column].starts_with("move") && number.abs() > 1.001 => {
            Err(format!("it must be from -1 to 1, not {number}"))
        }
        number if COLUMNS[column] == "pitch" && wrap_degrees(number).abs() > 90.001 => {
            Err(format!("it must be from -90 to 90, not {number}"))
        }
        number => Ok(number),
    }
}

fn row_of([time, x, y, z, right, forward, yaw, pitch, roll, buttons @ ..]: [f64; COLUMN_COUNT], axes: Axes) -> Row {
    let (position, heading) = match axes {
        Axes::Godot => (DVec3::new(x, y, z), yaw),
        Axes::Unreal => (DVec3::new(x, z, y), 90.0 - yaw),
        Axes::Unity => (DVec3::new(-x, y, z), -yaw),
    };
    let mut input = Input {
        movement: DVec2::new(right, forward).clamp(DVec2::NEG_ONE, DVec2::ONE),
        look: DVec2::new(heading, pitch).map(wrap_degrees),
        roll: roll.clamp(-1.0, 1.0),
        ..Input::default()
    };
    for (button, cell) in Button::of_character().zip(buttons) {
        button.set(&mut input, cell > 0.5);
    }
    Row { time, position, input }
}
