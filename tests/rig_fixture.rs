//! A small rig, 2 units tall: a body and a head on two bones, with clips.

use serde_json::{Value, json};

/// The head's middle is this high, and the hips' joint is at 1.
pub const HEAD: f32 = 1.85;

/// "Swim_Fwd" lies flat, 5 units up, and travels 2 units. "Tread" and "Idle" stand. `change` may alter the document.
pub fn rig(change: impl FnOnce(&mut Value)) -> Vec<u8> {
    let (mut bytes, mut accessors) = (Vec::<u8>::new(), Vec::new());
    let mut add = |kind: &str, width: usize, numbers: &[f32]| {
        let (least, most) = (vec![0; width], vec![2; width]);
        accessors.push(json!({ "bufferView": 0, "byteOffset": bytes.len(), "componentType": 5126, "type": kind, "count": numbers.len() / width, "min": least, "max": most }));
        bytes.extend(numbers.iter().flat_map(|number| number.to_le_bytes()));
        accessors.len() - 1
    };
    let corners =
        [-0.3, 0.0, 0.0, 0.3, 0.0, 0.0, 0.0, 1.7, 0.0, -0.1, 2.0 * HEAD - 2.0, 0.0, 0.1, 1.8, 0.0, 0.0, 2.0, 0.0];
    let (positions, weights) = (add("VEC3", 3, &corners), add("VEC4", 4, &[1.0, 0.0, 0.0, 0.0].repeat(6)));
    let bind = |y: f32| [1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, -y, 0.0, 1.0];
    let (binds, times) = (add("MAT4", 16, &[bind(1.0), bind(1.7)].concat()), add("SCALAR", 1, &[0.0, 1.0]));
    let half = std::f32::consts::FRAC_1_SQRT_2;
    let (flat, upright) =
        (add("VEC4", 4, &[half, 0.0, 0.0, half].repeat(2)), add("VEC4", 4, &[0.0, 0.0, 0.0, 1.0].repeat(2)));
    let travel = add("VEC3", 3, &[0.0, 5.0, 0.0, 0.0, 5.0, 2.0]);
    accessors
        .push(json!({ "bufferView": 0, "byteOffset": bytes.len(), "componentType": 5121, "type": "VEC4", "count": 6 }));
    bytes.extend([[0; 4].repeat(3), [1, 0, 0, 0].repeat(3)].concat());

    let clip = |name: &str, tracks: &[(&str, usize)]| {
        let samplers: Vec<Value> =
            tracks.iter().map(|(_, values)| json!({ "input": times, "output": values })).collect();
        let channel = |(index, (path, _)): (usize, &(&str, usize))| json!({ "sampler": index, "target": { "node": 1, "path": path } });
        json!({ "name": name, "samplers": samplers, "channels": tracks.iter().enumerate().map(channel).collect::<Vec<_>>() })
    };
    let mut document = json!({
        "asset": { "version": "2.0" },
        "scenes": [{ "nodes": [0, 1] }],
        "nodes": [{ "mesh": 0, "skin": 0 }, { "name": "Hips", "translation": [0, 1, 0], "children": [2] }, { "name": "Head", "translation": [0, 0.7, 0] }],
        "skins": [{ "joints": [1, 2], "inverseBindMatrices": binds }],
        "meshes": [{ "primitives": [{ "attributes": { "POSITION": positions, "WEIGHTS_0": weights, "JOINTS_0": accessors.len() - 1 } }] }],
        "animations": [clip("Idle", &[("rotation", upright)]), clip("Tread", &[("rotation", upright)]), clip("Swim_Fwd", &[("rotation", flat), ("translation", travel)])],
        "accessors": accessors,
        "bufferViews": [{ "buffer": 0, "byteLength": bytes.len() }],
        "buffers": [{ "byteLength": bytes.len() }],
    });
    change(&mut document);
    let header = gltf::binary::Header { magic: *b"glTF", version: 2, length: 0 };
    gltf::Glb { header, json: document.to_string().into_bytes().into(), bin: Some(bytes.into()) }.to_vec().unwrap()
}
