//! Converts between Lua's values and `Value`, the plain data that scene properties and a script's saved `memory` table
//! are made of. Reading is limited in size and depth, since scripts are untrusted.

use mlua::{Lua, Value as LuaValue};

use super::helix::AXES;
use super::vectors::as_vector;
use crate::property::{Diagnostic, Kind, Value};

const MAX_VALUES: usize = 50_000;
const MAX_TEXT: usize = 1 << 20;
const MAX_DEPTH: usize = 24;

/// Reads one value out of Lua, within the limits.
#[derive(Default)]
pub struct Reader {
    /// The number of values that have been read.
    pub values: usize,
    text_bytes: usize,
}

impl Reader {
    pub fn read(&mut self, value: &LuaValue) -> Result<Value, Diagnostic> {
        self.read_at(value, 0)
    }

    fn read_at(&mut self, value: &LuaValue, depth: usize) -> Result<Value, Diagnostic> {
        self.values += 1;
        if self.values > MAX_VALUES {
            return Err(Diagnostic::new("there are more than the limit of 50,000 values"));
        }
        match value {
            LuaValue::Nil => Ok(Value::None),
            LuaValue::Boolean(on) => Ok(Value::Bool(*on)),
            LuaValue::Integer(number) => Ok(Value::Number(*number as f64)),
            LuaValue::Number(number) => Ok(Value::Number(*number)),
            LuaValue::String(text) => {
                self.text_bytes += text.as_bytes().len();
                if self.text_bytes > MAX_TEXT {
                    return Err(Diagnostic::new("there is more than the limit of 1 MiB of text"));
                }
                text.to_str().map(|text| Value::from(&*text)).map_err(|_| Diagnostic::new("text must be UTF-8"))
            }
            LuaValue::Table(_) if depth == MAX_DEPTH => {
                Err(Diagnostic::new(format!("a table holds itself, or tables are nested more than {MAX_DEPTH} deep")))
            }
            LuaValue::Table(table) => self.read_table(table, depth),
            other => Err(Diagnostic::new(format!(
                "must be a number, a string, a boolean or a table of those, not a {}",
                other.type_name()
            ))),
        }
    }

    fn read_table(&mut self, table: &mlua::Table, depth: usize) -> Result<Value, Diagnostic> {
        let mut entries = Vec::new();
        let mut read_entry = |key: LuaValue, value: LuaValue| {
            let key = match key {
                LuaValue::String(_) | LuaValue::Integer(_) | LuaValue::Number(_) => self.read_at(&key, depth)?,
                other => {
                    return Err(Diagnostic::new(format!(
                        "keys must be strings or numbers, not a {}",
                        other.type_name()
                    )));
                }
            };
            // A key does not count as a value.
            self.values -= 1;
            let value =
                self.read_at(&value, depth + 1).map_err(|diagnostic| diagnostic.within(encode_key(key.clone())))?;
            entries.push((key, value));
            Ok(())
        };
        table
            .for_each(|key, value| read_entry(key, value).map_err(mlua::Error::external))
            .map_err(|error| error.downcast_ref().cloned().unwrap_or_else(|| Diagnostic::new(error.to_string())))?;

        let length = entries.len() as f64;
        let index = |key: &Value| key.as_number().filter(|n| n.fract() == 0.0 && (1.0..=length).contains(n));
        if entries.iter().all(|(key, _)| index(key).is_some()) {
            entries.sort_by_key(|(key, _)| index(key).map(|index| index as usize));
            return Ok(Value::List(entries.into_iter().map(|(_, value)| value).collect()));
        }
        Ok(Value::table(entries.into_iter().map(|(key, value)| (encode_key(key), value))))
    }
}

/// Lua's `{}` is read as an empty list. This makes it a table wherever `kind` calls for one.
pub fn resolve_empty_tables(value: &mut Value, kind: Kind) {
    match (kind.present(), value) {
        (Kind::Table(_) | Kind::Objects(_), value) if *value == Value::List(Vec::new()) => {
            *value = Value::Table(Box::default());
        }
        (Kind::Table(_), Value::Table(table)) => {
            for (key, entry) in table.iter_mut() {
                if let Some(property) = kind.property(key) {
                    resolve_empty_tables(entry, property.kind);
                }
            }
        }
        (Kind::Objects(object), Value::Table(table)) => {
            for entry in table.values_mut() {
                resolve_empty_tables(entry, *object);
            }
        }
        (Kind::List(item), Value::List(items)) => {
            for entry in items {
                resolve_empty_tables(entry, *item);
            }
        }
        _ => {}
    }
}

/// A file has only text for keys, so the number 5 is `[5]`, and text that starts with `[` gains another.
fn encode_key(key: Value) -> String {
    match key {
        Value::Text(text) if text.starts_with('[') => format!("[{text}"),
        Value::Text(text) => text,
        number => format!("[{number}]"),
    }
}

fn key_to_lua(lua: &Lua, key: &str) -> mlua::Result<LuaValue> {
    let number = key.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')?.parse::<f64>().ok());
    match number.filter(|number| !number.is_nan()) {
        Some(number) => Ok(LuaValue::Number(number)),
        None => lua.create_string(if key.starts_with("[[") { &key[1..] } else { key }).map(LuaValue::String),
    }
}

pub fn to_lua(lua: &Lua, value: &Value) -> mlua::Result<LuaValue> {
    Ok(match value {
        Value::None => LuaValue::Nil,
        Value::Bool(on) => LuaValue::Boolean(*on),
        Value::Number(number) => LuaValue::Number(*number),
        Value::Text(text) => LuaValue::String(lua.create_string(text)?),
        Value::List(items) => {
            let list = lua.create_table_with_capacity(items.len(), 0)?;
            for (index, item) in items.iter().enumerate() {
                list.raw_seti(index + 1, to_lua(lua, item)?)?;
            }
            LuaValue::Table(list)
        }
        Value::Table(entries) => {
            let table = lua.create_table_with_capacity(0, entries.len())?;
            for (key, value) in entries.iter() {
                table.raw_set(key_to_lua(lua, key)?, to_lua(lua, value)?)?;
            }
            // Memory keeps no metatables, so a vector is known by its keys.
            let is_axis = |(key, value): (&String, &Value)| AXES.contains(&key.as_str()) && value.as_number().is_some();
            let is_vector = entries.len() == AXES.len() && entries.iter().all(is_axis);
            LuaValue::Table(if is_vector { as_vector(lua, table)? } else { table })
        }
    })
}
