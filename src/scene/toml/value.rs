//! Converts between TOML's values and `Value`, and parses the values that people type.

use toml_edit::{Array, InlineTable, Item, TableLike};

use crate::property::{Edit, Path, Value};

pub fn from_table(table: &dyn TableLike) -> Value {
    Value::table(table.iter().map(|(key, item)| (key, from_item(item))))
}

pub fn from_item(item: &Item) -> Value {
    match item {
        Item::None => Value::None,
        Item::Value(value) => from_toml(value),
        Item::Table(table) => from_table(table),
        Item::ArrayOfTables(tables) => Value::List(tables.iter().map(|table| from_table(table)).collect()),
    }
}

fn from_toml(value: &toml_edit::Value) -> Value {
    use toml_edit::Value as Toml;
    match value {
        Toml::String(text) => Value::Text(text.value().clone()),
        Toml::Integer(number) => Value::Number(*number.value() as f64),
        Toml::Float(number) => Value::Number(*number.value()),
        Toml::Boolean(on) => Value::Bool(*on.value()),
        Toml::Datetime(date) => Value::Text(date.value().to_string()),
        Toml::Array(items) => Value::List(items.iter().map(from_toml).collect()),
        Toml::InlineTable(table) => from_table(table),
    }
}

/// Returns `None` for a value that is left out.
pub fn to_toml(value: &Value) -> Option<toml_edit::Value> {
    Some(match value {
        Value::None => return None,
        Value::Bool(on) => (*on).into(),
        // Comparing bits keeps -0, so that a recording replays exactly.
        Value::Number(number) if (*number as i64 as f64).to_bits() == number.to_bits() => (*number as i64).into(),
        // A tiny number is written with an exponent, and not as a long run of zeros.
        Value::Number(number) if number.abs() < 1e-6 => format!("{number:e}").parse().ok()?,
        Value::Number(number) => (*number).into(),
        Value::Text(text) => text.into(),
        Value::Table(table) => {
            table.iter().filter_map(|(key, value)| Some((key, to_toml(value)?))).collect::<InlineTable>().into()
        }
        Value::List(items) => {
            let mut array: Array = items.iter().filter_map(to_toml).collect();
            if items.len() > 6 || (items.len() > 1 && matches!(items[0], Value::Table(_))) {
                for item in array.iter_mut() {
                    item.decor_mut().set_prefix("\n  ");
                }
                array.set_trailing_comma(true);
                array.set_trailing("\n");
            }
            array.into()
        }
    })
}

/// Parses a typed value. What is not a TOML value is taken as text, so that a choice needs no quotes.
pub fn parse_value(text: &str) -> Value {
    let text = text.trim();
    text.parse()
        .or_else(|_| with_zeros_around_points(text).parse())
        .map_or_else(|_| text.into(), |value| from_toml(&value))
}

/// People type `.5` and `5.`, where TOML wants a digit on each side of the point.
fn with_zeros_around_points(text: &str) -> String {
    let complete = |word: &str| match word.trim_start_matches(['+', '-']).split_once('.') {
        Some(("", _)) if word.parse::<f64>().is_ok() => word.replace('.', "0."),
        Some((_, "")) if word.parse::<f64>().is_ok() => format!("{word}0"),
        _ => word.to_owned(),
    };
    let ends_word = |character: char| "[]{},= ".contains(character);
    let pieces = text.split_inclusive(ends_word).map(|piece| piece.split_at(piece.trim_end_matches(ends_word).len()));
    pieces.map(|(word, end)| complete(word) + end).collect()
}

/// Reads `PATH=VALUE`.
pub fn parse_assignment(text: &str) -> Result<Edit, String> {
    let (path, value) = text.split_once('=').ok_or("expected PATH=VALUE, such as character.swim.max_speed=5")?;
    Ok(Edit::set(Path::parse(path.trim()), parse_value(value)))
}
