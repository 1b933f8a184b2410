//! Compares a property's old and new values, and returns the dirty flags (`Stale`) that say what the running simulation
//! must rebuild. It recurses into tables and lists, so only the parts that changed count.

use super::{Kind, Stale, Value};

impl Kind {
    /// What changing `old` to `new` invalidates. A property that declares nothing takes the `inherited` flags of its
    /// table.
    pub fn invalidated(self, old: &Value, new: &Value, inherited: Stale) -> Stale {
        match (self.present(), old, new) {
            _ if old == new => Stale::empty(),
            (Self::Table(properties), Value::Table(old), Value::Table(new)) => properties
                .iter()
                .map(|part| {
                    part.kind.invalidated(&old[part.name], &new[part.name], part.rule.invalidates.unwrap_or(inherited))
                })
                .collect(),
            (Self::List(item), Value::List(old), Value::List(new)) if old.len() == new.len() => {
                old.iter().zip(new).map(|(old, new)| item.invalidated(old, new, inherited)).collect()
            }
            _ => inherited,
        }
    }
}
