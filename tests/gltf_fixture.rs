//! Small glTF files, in the forms that tools export.

use serde_json::{Value, json};

/// A floor 10 m square at height 0, facing up.
const CORNERS: [[f32; 3]; 4] = [[-5.0, 0.0, -5.0], [-5.0, 0.0, 5.0], [5.0, 0.0, 5.0], [5.0, 0.0, -5.0]];
const TRIANGLES: [u16; 6] = [0, 1, 2, 0, 2, 3];

/// The corners, the indices, and the corners again one triangle at a time.
pub fn buffer() -> Vec<u8> {
    let bytes =
        |points: &[[f32; 3]]| points.iter().flatten().flat_map(|number| number.to_le_bytes()).collect::<Vec<u8>>();
    let indices = TRIANGLES.iter().flat_map(|index| index.to_le_bytes()).collect();
    [bytes(&CORNERS), indices, bytes(&TRIANGLES.map(|index| CORNERS[usize::from(index)]))].concat()
}

/// The floor, without normals, under one node. Its buffer has no `uri`.
pub fn document() -> Value {
    let points = |offset: usize, count: usize| json!({ "bufferView": 0, "byteOffset": offset, "componentType": 5126, "count": count, "type": "VEC3", "min": [-5, 0, -5], "max": [5, 0, 5] });
    json!({
        "asset": { "version": "2.0" },
        "scenes": [{ "nodes": [0] }],
        "nodes": [{ "mesh": 0 }],
        "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 }, "indices": 1 }] }],
        "accessors": [points(0, 4), { "bufferView": 0, "byteOffset": 48, "componentType": 5123, "count": 6, "type": "SCALAR" }, points(60, 6)],
        "bufferViews": [{ "buffer": 0, "byteLength": buffer().len() }],
        "buffers": [{ "byteLength": buffer().len() }],
    })
}

/// The floor with a picture across it: U runs along X and V along Z. It needs `uvs.bin` beside it.
pub fn textured(image: Value) -> Value {
    let mut document = document();
    document["buffers"].as_array_mut().unwrap().push(json!({ "byteLength": 32, "uri": "uvs.bin" }));
    document["bufferViews"].as_array_mut().unwrap().push(json!({ "buffer": 1, "byteLength": 32 }));
    let uvs = json!({ "bufferView": 1, "componentType": 5126, "count": 4, "type": "VEC2" });
    document["accessors"].as_array_mut().unwrap().push(uvs);
    document["meshes"][0]["primitives"][0] =
        json!({ "attributes": { "POSITION": 0, "TEXCOORD_0": 3 }, "indices": 1, "material": 0 });
    document["materials"] = json!([{ "pbrMetallicRoughness": { "baseColorTexture": { "index": 0 } } }]);
    (document["textures"], document["images"]) = (json!([{ "source": 0 }]), json!([image]));
    document
}

pub fn uvs() -> Vec<u8> {
    CORNERS.iter().flat_map(|[x, _, z]| [x, z]).flat_map(|along| (along / 10.0 + 0.5).to_le_bytes()).collect()
}

pub fn glb(document: &Value) -> Vec<u8> {
    packed(document, buffer())
}

/// A GLB of the triangles with these corners.
pub fn triangles(corners: impl Iterator<Item = [f64; 3]>) -> Vec<u8> {
    let bytes: Vec<u8> = corners.flatten().flat_map(|number| (number as f32).to_le_bytes()).collect();
    let mut document = document();
    document["meshes"][0]["primitives"][0] = json!({ "attributes": { "POSITION": 0 } });
    document["accessors"][0]["count"] = json!(bytes.len() / 12);
    for holder in ["bufferViews", "buffers"] {
        document[holder][0]["byteLength"] = json!(bytes.len());
    }
    packed(&document, bytes)
}

fn packed(document: &Value, buffer: Vec<u8>) -> Vec<u8> {
    let header = gltf::binary::Header { magic: *b"glTF", version: 2, length: 0 };
    gltf::Glb { header, json: document.to_string().into_bytes().into(), bin: Some(buffer.into()) }.to_vec().unwrap()
}
