//! Helpers that walk a glTF file's JSON before it is known to be valid.

use serde_json::Value;

pub fn primitives(json: &mut Value) -> impl Iterator<Item = &mut Value> {
    items(json, "meshes").flat_map(|mesh| items(mesh, "primitives"))
}

pub fn items<'a>(holder: &'a mut Value, key: &str) -> impl Iterator<Item = &'a mut Value> + use<'a> {
    holder.get_mut(key).and_then(Value::as_array_mut).into_iter().flatten()
}
