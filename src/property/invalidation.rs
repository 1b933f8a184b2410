//! Works out from the declarations what a change of value invalidates.

use super::{Kind, Stale, Value};

impl Kind {
    /// What changing `old` to `new` invalidates. A property that declares nothing inherits `whole` from its table.
    pub fn invalidated(self, old: &Value, new: &Value, whole: Stale) -> Stale {
        match (self.present(), old, new) {
            _ if old == new => Stale::empty(),
            (Self::Table(properties), Value::Table(old), Value::Table(new)) => properties
                .iter()
                .map(|part| {
                    part.kind.invalidated(&old[part.name], &new[part.name], part.rule.invalidates.unwrap_or(whole))
                })
                .collect(),
            (Self::List(item), Value::List(old), Value::List(new)) if old.len() == new.len() => {
                old.iter().zip(new).map(|(old, new)| item.invalidated(old, new, whole)).collect()
            }
            _ => whole,
        }
    }
}
