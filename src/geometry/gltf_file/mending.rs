//! Letting through what exporters write and the glTF crate refuses, where it does not touch the shape.

use std::collections::BTreeSet;

use anyhow::{Result, ensure};
use gltf::json::validation::{Checked, Error, Validate};
use gltf::json::{Path, Root};
use gltf::{Document, Glb, Gltf};
use serde::Deserialize;
use serde_json::Value;

/// No mesh within the limit of triangles needs more values of one kind.
const MOST_VALUES: u64 = 20_000_000;

/// Not yet validated.
pub struct Parsed {
    pub gltf: Gltf,
    /// What was not valid, and has been left out.
    pub warnings: Vec<String>,
}

pub fn parse(bytes: &[u8]) -> Result<Parsed> {
    let (text, blob) = if bytes.starts_with(b"glTF") {
        Glb::from_slice(bytes).map(|glb| (glb.json, glb.bin.map(|blob| blob.into_owned())))?
    } else {
        (bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes).into(), None)
    };
    let mut json: Value = serde_json::from_slice(&text)?;
    for scene in items(&mut json, "scenes").filter_map(Value::as_object_mut) {
        scene.entry("nodes").or_insert(Value::Array(Vec::new()));
    }
    for channels in items(&mut json, "animations").filter_map(|it| it.get_mut("channels")?.as_array_mut()) {
        // The others animate a material or a light.
        channels.retain(|channel| channel["target"].get("node").is_some());
    }
    remove_cameras(&mut json);
    let mut warnings = remove_unreadable_attributes(&mut json);
    let root = with_sound_look(&json).or_else(|flaw| {
        warnings.push(format!("it is drawn without its materials, which are not valid glTF: {flaw}"));
        serde_json::from_value(without_look(json))
    })?;
    Ok(Parsed { gltf: Gltf { document: Document::from_json_without_validation(root), blob }, warnings })
}

/// They are never used, so a flaw in one must not count.
fn remove_cameras(json: &mut Value) {
    items(json, "nodes").filter_map(Value::as_object_mut).for_each(|node| drop(node.remove("camera")));
    json.as_object_mut().map(|root| root.remove("cameras"));
}

/// Of those that only change the look. Returns a warning for each name.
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

fn primitives(json: &mut Value) -> impl Iterator<Item = &mut Value> {
    items(json, "meshes").flat_map(|mesh| items(mesh, "primitives"))
}

fn items<'a>(holder: &'a mut Value, key: &str) -> impl Iterator<Item = &'a mut Value> + use<'a> {
    holder.get_mut(key).and_then(Value::as_array_mut).into_iter().flatten()
}

fn with_sound_look(json: &Value) -> Result<Root, String> {
    let root = Root::deserialize(json).map_err(|error| error.to_string())?;
    let mut flaw = None;
    let mut note = |path: &dyn Fn() -> Path, error: Error| flaw = Some(format!("{}: {error}", path()));
    let at = |name| move || Path::new().field(name);
    root.materials.validate(&root, at("materials"), &mut note);
    root.textures.validate(&root, at("textures"), &mut note);
    root.samplers.validate(&root, at("samplers"), &mut note);
    root.images.validate(&root, at("images"), &mut note);
    for primitive in root.meshes.iter().flat_map(|mesh| &mesh.primitives) {
        primitive.material.validate(&root, at("a mesh's material"), &mut note);
    }
    flaw.map_or(Ok(root), Err)
}

fn without_look(mut json: Value) -> Value {
    for primitive in primitives(&mut json).filter_map(Value::as_object_mut) {
        primitive.remove("material");
    }
    if let Some(root) = json.as_object_mut() {
        root.retain(|key, _| !["materials", "textures", "samplers", "images"].contains(&key.as_str()));
    }
    json
}

pub fn validated(document: Document) -> Result<Document> {
    let mut json = document.into_json();
    json.extensions_required.clear();
    for primitive in json.meshes.iter_mut().flat_map(|mesh| &mut mesh.primitives) {
        // An exporter's own, such as `_BATCHID`.
        primitive.attributes.remove(&Checked::Invalid);
        // The crate looks these up before it checks them.
        let are_there = primitive.attributes.values().all(|index| index.value() < json.accessors.len());
        ensure!(are_there, "a mesh names an accessor that is not there");
    }
    // A sparse accessor can claim any count without the bytes for it.
    ensure!(json.accessors.iter().all(|it| it.count.0 <= MOST_VALUES), "an accessor has over 20,000,000 values");
    Ok(Document::from_json(json)?)
}
