//! `Edit`: one change to a scene, as the path of a property or object and what to do there. The inspector, undo,
//! timelines and scripts all change a scene through these.

use super::{Path, Value};

#[derive(Clone, Debug, PartialEq)]
pub struct Edit {
    pub path: Path,
    pub change: Change,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Change {
    /// Replaces a value, or merges a table into the one that is there.
    Set(Value),
    /// Makes an object or optional table from its defaults and this table.
    Spawn(Value),
    /// Removes an object, a list's item or an optional property.
    Delete,
}

impl Edit {
    pub fn set(path: impl Into<Path>, value: impl Into<Value>) -> Self {
        Self { path: path.into(), change: Change::Set(value.into()) }
    }

    pub fn spawn(path: impl Into<Path>, value: Value) -> Self {
        Self { path: path.into(), change: Change::Spawn(value) }
    }

    pub fn delete(path: impl Into<Path>) -> Self {
        Self { path: path.into(), change: Change::Delete }
    }
}
