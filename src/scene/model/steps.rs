//! `Steps`: timeline entries whose times are delays after something happens, such as the entering of a trigger.

use std::sync::Arc;

use super::entry::{self, Entry, read_entries, write_entry};
use crate::property::{Diagnostic, Field, Kind, Rule, Value};
use crate::scene::Command;

/// The most steps that one trigger or swimmer can have in one list.
pub const MAX_STEPS: usize = 1000;

/// The entries keep the order that they were written in.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Steps(Arc<[Entry]>);

impl Steps {
    /// Steps of these delays and commands. One without a command is left out.
    pub fn of(steps: impl IntoIterator<Item = (f64, Vec<Command>)>) -> Self {
        let steps = steps.into_iter().filter(|(_, commands)| !commands.is_empty());
        Self(steps.enumerate().map(|(written_at, (at, commands))| Entry { at, commands, written_at }).collect())
    }

    pub fn entries(&self) -> &[Entry] {
        &self.0
    }

    /// A copy whose commands `keep` has changed or dropped, or `None` if it changes nothing.
    pub fn rewritten(&self, keep: impl FnMut(&mut Command) -> bool) -> Option<Self> {
        let entries = entry::rewritten(&self.0, keep)?;
        Some(Self::of(entries.into_iter().map(|entry| (entry.at, entry.commands))))
    }
}

impl Field for Steps {
    const KIND: Kind = Kind::Data;

    fn to_value(&self) -> Value {
        let mut written = Vec::new();
        for entry in self.entries() {
            let mut value = write_entry(entry);
            if let Value::Table(table) = &mut value
                && entry.at == 0.0
            {
                table.shift_remove("at");
            }
            written.push(value);
        }
        Value::List(written)
    }

    fn from_value(value: &Value, rule: &Rule) -> Result<Self, Diagnostic> {
        let items = match value {
            Value::List(items) => items.as_slice(),
            Value::Table(_) => std::slice::from_ref(value),
            _ => {
                return Err(Diagnostic::new(format!(
                    "must be a list of steps such as [{{ respawn = true }}], not {value}"
                )));
            }
        };
        Ok(Self(read_entries(items, rule)?.into()))
    }
}
