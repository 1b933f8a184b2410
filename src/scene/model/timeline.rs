//! `Timeline`: a scene's list of commands to run at given times, such as input and edits, which is how play is scripted
//! or recorded.

use std::sync::Arc;

use super::entry::{self, Entry, read_entries, write_entry};
use crate::property::{Diagnostic, Field, Kind, Rule, Value};
use crate::scene::Command;
use crate::sorting::sort_by_number;

/// Entries in order of time. Those at the same time keep the order that they were written in.
#[derive(Clone, Debug, Default)]
pub struct Timeline(Arc<[Entry]>);

impl Timeline {
    /// A timeline with one entry for each command, which keeps their order exactly.
    pub fn of(commands: impl Iterator<Item = (f64, Command)>) -> Self {
        Self(
            commands
                .enumerate()
                .map(|(written_at, (at, command))| Entry { at, commands: vec![command], written_at })
                .collect(),
        )
    }

    pub fn entries(&self) -> &[Entry] {
        &self.0
    }

    /// The entries later than `after`, up to and including `up_to`.
    pub fn between(&self, after: f64, up_to: f64) -> &[Entry] {
        let count = |time: f64| self.0.partition_point(|entry| entry.at <= time);
        &self.0[count(after)..count(up_to.max(after))]
    }

    /// A copy whose commands `keep` has changed or dropped, or `None` if it changes nothing. The entries stay, since
    /// the last one marks how long a recording is.
    pub(in crate::scene) fn rewritten(&self, keep: impl FnMut(&mut Command) -> bool) -> Option<Self> {
        entry::rewritten(&self.0, keep).map(|entries| Self(entries.into()))
    }
}

impl PartialEq for Timeline {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.0 == other.0
    }
}

impl Field for Timeline {
    const KIND: Kind = Kind::Data;

    fn to_value(&self) -> Value {
        Value::List(self.0.iter().map(write_entry).collect())
    }

    fn from_value(value: &Value, rule: &Rule) -> Result<Self, Diagnostic> {
        let Value::List(items) = value else {
            return Err(Diagnostic::new("must be a list of entries, each under its own [[timeline]]"));
        };
        let mut entries = read_entries(items, rule)?;
        sort_by_number(&mut entries, |it| it.at);
        Ok(Self(entries.into()))
    }
}
