//! Parses a glTF or GLB file, and repairs the flaws in its JSON that real exporters write but the `gltf` crate refuses.
//! No repair changes the geometry.

use std::collections::BTreeSet;

use anyhow::{Result, ensure};
use gltf::json::validation::Checked;
use gltf::{Document, Glb, Gltf};
use serde_json::{Value, json};

use super::json::{items, primitives};
use super::sanitize_materials::root_with_valid_materials;
use crate::import::BYTE_ORDER_MARK;

/// No mesh within the limit of triangles needs more values of one kind.
const MAX_VALUES: u64 = 20_000_000;

/// A file that has been parsed, but not yet validated.
pub struct Parsed {
    pub gltf: Gltf,
    /// Warnings about what was not valid and has been left out.
    pub warnings: Vec<String>,
}

pub fn parse(bytes: &[u8]) -> Result<Parsed> {
    let (text, blob) = if bytes.starts_with(b"glTF") {
        Glb::from_slice(bytes).map(|glb| (glb.json, glb.bin.map(|blob| blob.into_owned())))?
    } else {
        (bytes.strip_prefix(BYTE_ORDER_MARK.as_bytes()).unwrap_or(bytes).into(), None)
    };
    let mut json: Value = serde_json::from_slice(&text)?;
    for scene in items(&mut json, "scenes").filter_map(Value::as_object_mut) {
        scene.entry("nodes").or_insert(Value::Array(Vec::new()));
    }
    for channels in items(&mut json, "animations").filter_map(|it| it.get_mut("channels")?.as_array_mut()) {
        // A channel without a node animates a material or a light.
        channels.retain(|channel| channel["target"].get("node").is_some());
    }
    remove_cameras(&mut json);
    let mut warnings = remove_unreadable_attributes(&mut json);
    fill_empty_accessors(&mut json);
    let root = root_with_valid_materials(json, &mut warnings)?;
    Ok(Parsed { gltf: Gltf { document: Document::from_json_without_validation(root), blob }, warnings })
}

/// Cameras are never used, so a flaw in one must not fail the import.
fn remove_cameras(json: &mut Value) {
    for node in items(json, "nodes").filter_map(Value::as_object_mut) {
        node.remove("camera");
    }
    if let Some(root) = json.as_object_mut() {
        root.remove("cameras");
    }
}

/// Removes invalid texture coordinates, colours and normals, which only affect the look. Returns a warning for each
/// name.
fn remove_unreadable_attributes(json: &mut Value) -> Vec<String> {
    const FLOAT: u64 = 5126;
    const FRACTIONS: &[u64] = &[5121, 5123, FLOAT];
    let accessors = json["accessors"].clone();
    let is_readable = |name: &str, index: &Value| {
        let (types, components): (&[&str], &[u64]) = match name.split('_').next() {
            Some("TEXCOORD") => (&["VEC2"], FRACTIONS),
            Some("COLOR") => (&["VEC3", "VEC4"], FRACTIONS),
            Some("NORMAL") => (&["VEC3"], &[FLOAT]),
            _ => return true,
        };
        index.as_u64().map(|index| &accessors[index as usize]).is_some_and(|accessor| {
            types.iter().any(|it| accessor["type"] == *it)
                && components.iter().any(|it| accessor["componentType"] == *it)
        })
    };
    let mut removed = BTreeSet::new();
    for attributes in primitives(json).filter_map(|it| it.get_mut("attributes")?.as_object_mut()) {
        attributes.retain(|name, index| {
            let is_kept = is_readable(name, index);
            if !is_kept {
                removed.insert(name.clone());
            }
            is_kept
        });
    }
    removed.iter().map(|name| format!("it is drawn without a mesh's {name}, which is not valid glTF")).collect()
}

/// An accessor with no buffer view holds zeros, but the crate reads one only if it is sparse. So each is made sparse,
/// with one zero for its only value.
fn fill_empty_accessors(json: &mut Value) {
    /// Enough for the largest value, which is a matrix of floats, in whole groups of base 64.
    const ZERO_BYTES: usize = 66;
    const POINTS: u8 = 0;
    let count = |key: &str| json[key].as_array().map_or(0, Vec::len);
    let buffer = count("buffers");
    let view = count("bufferViews");
    let mut filled = BTreeSet::new();
    for (index, accessor) in items(json, "accessors").enumerate() {
        if accessor.is_object() && accessor["bufferView"].is_null() && accessor["sparse"].is_null() {
            let indices = json!({ "bufferView": view, "componentType": 5121 });
            accessor["sparse"] = json!({ "count": 1, "indices": indices, "values": { "bufferView": view } });
            filled.insert(index as u64);
        }
    }
    if filled.is_empty() {
        return;
    }
    let is_filled = |index: &Value| index.as_u64().is_some_and(|index| filled.contains(&index));
    for primitive in primitives(json) {
        // All of the primitive's vertices coincide, so it has no triangles.
        if is_filled(&primitive["attributes"]["POSITION"]) || is_filled(&primitive["indices"]) {
            primitive["mode"] = json!(POINTS);
        }
    }
    let uri = format!("data:application/octet-stream;base64,{}", "AAAA".repeat(ZERO_BYTES / 3));
    let zeros = [
        ("buffers", json!({ "byteLength": ZERO_BYTES, "uri": uri })),
        ("bufferViews", json!({ "buffer": buffer, "byteLength": ZERO_BYTES })),
    ];
    for (key, item) in zeros {
        match &mut json[key] {
            Value::Array(list) => list.push(item),
            other => *other = json!([item]),
        }
    }
}

/// Runs the crate's validation, after the checks that it lacks.
pub fn validated(document: Document) -> Result<Document> {
    let mut json = document.into_json();
    json.extensions_required.clear();
    for primitive in json.meshes.iter_mut().flat_map(|mesh| &mut mesh.primitives) {
        // This drops an exporter's custom attribute, such as `_BATCHID`.
        primitive.attributes.remove(&Checked::Invalid);
        // The crate looks these up before it checks them.
        let are_there = primitive.attributes.values().all(|index| index.value() < json.accessors.len());
        ensure!(are_there, "a mesh names an accessor that is not there");
    }
    // A sparse accessor can claim any count without the bytes for it.
    ensure!(json.accessors.iter().all(|it| it.count.0 <= MAX_VALUES), "an accessor has over 20,000,000 values");
    Ok(Document::from_json(json)?)
}
