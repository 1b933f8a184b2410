//! Finds the properties that a running game must set to turn one tree of nodes into another.

use super::variant::Properties;
use super::{Node, Resource, Variant};

pub struct PropertyChange {
    /// The node's path from the root.
    pub node: String,
    /// The way to the value through resources and arrays, such as `waves:0:amplitude`.
    pub property: String,
    pub value: Variant,
}

/// The changes to the node at `path` and its children. It is `None` if they differ in more than their values.
pub fn diff(before: &Node, after: &Node, path: &str) -> Option<Vec<PropertyChange>> {
    let has_same_children = before.children.iter().map(|it| &it.name).eq(after.children.iter().map(|it| &it.name));
    if before.kind != after.kind || !has_same_keys(&before.properties, &after.properties) || !has_same_children {
        return None;
    }
    let mut values = Vec::new();
    diff_properties(&before.properties, &after.properties, "", &mut values);
    let mut changes = Vec::new();
    for (property, value) in values {
        changes.push(PropertyChange { node: path.to_owned(), property, value });
    }
    for (before, after) in before.children.iter().zip(&after.children) {
        changes.extend(diff(before, after, &format!("{path}/{}", after.name))?);
    }
    Some(changes)
}

fn has_same_keys(before: &Properties, after: &Properties) -> bool {
    before.iter().map(|(key, _)| key).eq(after.iter().map(|(key, _)| key))
}

fn are_alike(before: &Resource, after: &Resource) -> bool {
    before.kind == after.kind && has_same_keys(&before.properties, &after.properties)
}

fn diff_properties(before: &Properties, after: &Properties, prefix: &str, changes: &mut Properties) {
    for ((key, before), (_, after)) in before.iter().zip(after) {
        if before != after {
            diff_values(before, after, &format!("{prefix}{key}"), changes);
        }
    }
}

fn diff_values(before: &Variant, after: &Variant, key: &str, changes: &mut Properties) {
    match (before, after) {
        (_, Variant::Initial(_)) => {}
        (Variant::Embedded(old), Variant::Embedded(new)) if are_alike(old, new) => {
            diff_properties(&old.properties, &new.properties, &format!("{key}:"), changes);
        }
        (Variant::Stored(old_path, old), Variant::Stored(new_path, new)) if old_path == new_path => {
            diff_properties(&old.properties, &new.properties, &format!("{key}:"), changes);
        }
        (Variant::Resources(_, old), Variant::Resources(_, new)) if old.len() == new.len() => {
            for (index, (old, new)) in old.iter().zip(new).enumerate() {
                diff_properties(&old.properties, &new.properties, &format!("{key}:{index}:"), changes);
            }
        }
        (
            Variant::Transform { position: old_position, rotation: old_rotation, scale: old_scale },
            Variant::Transform { position, rotation, scale },
        ) => {
            if position != old_position {
                changes.push(("position".to_owned(), (*position).into()));
            }
            if rotation != old_rotation {
                changes.push(("rotation_degrees".to_owned(), (*rotation).into()));
            }
            if scale != old_scale {
                changes.push(("scale".to_owned(), glam::DVec3::splat(*scale).into()));
            }
        }
        _ => changes.push((key.to_owned(), after.clone())),
    }
}
