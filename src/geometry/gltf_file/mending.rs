//! Letting through what exporters write and the glTF crate refuses, where it does not touch the shape.

use anyhow::{Result, ensure};
use gltf::json::validation::Checked;
use gltf::{Document, Glb, Gltf};
use serde_json::Value;

/// No mesh within the limit of triangles needs more values of one kind.
const MOST_VALUES: u64 = 20_000_000;

pub fn parse(bytes: &[u8]) -> Result<Gltf> {
    let (text, blob) = if bytes.starts_with(b"glTF") {
        Glb::from_slice(bytes).map(|glb| (glb.json, glb.bin.map(|blob| blob.into_owned())))?
    } else {
        (bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes).into(), None)
    };
    let mut json: Value = serde_json::from_slice(&text)?;
    let scenes = json.get_mut("scenes").and_then(Value::as_array_mut).into_iter().flatten();
    for scene in scenes.filter_map(Value::as_object_mut) {
        scene.entry("nodes").or_insert(Value::Array(Vec::new()));
    }
    Ok(Gltf { document: Document::from_json_without_validation(serde_json::from_value(json)?), blob })
}

pub fn validated(document: Document) -> Result<Document> {
    let mut json = document.into_json();
    json.extensions_required.clear();
    for primitive in json.meshes.iter_mut().flat_map(|mesh| &mut mesh.primitives) {
        // An exporter's own, such as `_BATCHID`.
        primitive.attributes.remove(&Checked::Invalid);
    }
    // A sparse accessor can claim any count without the bytes for it.
    ensure!(json.accessors.iter().all(|it| it.count.0 <= MOST_VALUES), "an accessor has over 20,000,000 values");
    Ok(Document::from_json(json)?)
}
