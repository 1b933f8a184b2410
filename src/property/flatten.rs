//! Helpers for the `tunables!` macro that implement the `flatten()` rule, like serde's `flatten`: the properties of a
//! nested struct appear in files and paths as if they were its parent's own.

use super::diagnostic::{Diagnostic, unknown_key};
use super::schema::{Kind, Property};
use super::value::{Table, Value};

/// The properties that one `declared` field stands for.
const fn members(declared: &Property) -> &[Property] {
    match declared.kind {
        Kind::Table(properties) if declared.rule.is_flat => properties,
        _ => std::slice::from_ref(declared),
    }
}

/// The number of properties that the `declared` fields have once they are flattened.
pub const fn flat_count(declared: &[Property]) -> usize {
    let mut count = 0;
    let mut index = 0;
    while index < declared.len() {
        count += members(&declared[index]).len();
        index += 1;
    }
    count
}

/// The `N` properties of a table, with those of each flattened field in that field's place.
pub const fn flattened<const N: usize>(declared: &[Property]) -> [Property; N] {
    let mut all = [declared[0]; N];
    let mut count = 0;
    let mut index = 0;
    while index < declared.len() {
        let members = members(&declared[index]);
        all.split_at_mut(count).1.split_at_mut(members.len()).0.copy_from_slice(members);
        count += members.len();
        index += 1;
    }
    all
}

/// The `declared` field that holds the property `key`, in a table that has these `properties`.
pub fn owner_of(
    key: &str,
    declared: &'static [Property],
    properties: &[Property],
) -> Result<&'static Property, Diagnostic> {
    let owner = declared.iter().find(|field| members(field).iter().any(|property| property.name == key));
    owner.ok_or_else(|| unknown_key("property", key, properties.iter().map(|known| known.name)))
}

/// The table of the `declared` fields, which have these `values`.
pub fn table_of(declared: &[Property], values: impl IntoIterator<Item = Value>) -> Value {
    let mut table = Table::with_capacity(declared.len());
    for (field, value) in declared.iter().zip(values) {
        match value {
            Value::Table(inner) if field.rule.is_flat => table.extend(*inner),
            value => {
                table.insert(field.name.to_owned(), value);
            }
        }
    }
    Value::Table(Box::new(table))
}
