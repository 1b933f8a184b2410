//! The meshes of the bot's levels.

use std::path::Path;

use glam::{Vec3, vec3};
use serde_json::json;

pub const FILES: [&str; 2] = ["crags.gltf", "stairs.gltf"];

pub fn write_all(folder: &Path) {
    let mut random = fastrand::Rng::with_seed(1);
    let heights: Vec<f32> = (0..49).map(|_| 2.4 * random.f32().powi(2)).collect();
    let crag = |x: usize, z: usize| {
        let is_rim = x.is_multiple_of(6) || z.is_multiple_of(6);
        vec3(0.9 * x as f32 - 2.7, if is_rim { -6.0 } else { heights[7 * z + x] }, 0.9 * z as f32 - 2.7)
    };
    write(&folder.join(FILES[0]), sheet(6, 6, crag));

    let stair = |x: usize, z: usize| {
        let is_rim = x.is_multiple_of(3) || z.is_multiple_of(21);
        let along = z.clamp(1, 20) - 1;
        let height = if is_rim { -6.0 } else { 0.22 * (along / 2) as f32 - 1.0 };
        vec3(if x < 2 { -1.5 } else { 1.5 }, height, 0.3 * along.div_ceil(2) as f32)
    };
    write(&folder.join(FILES[1]), sheet(3, 21, stair));
}

fn sheet(columns: usize, rows: usize, node: impl Fn(usize, usize) -> Vec3) -> Vec<Vec3> {
    let cells = (0..rows).flat_map(|z| (0..columns).map(move |x| (x, z)));
    let corners = [(0, 0), (0, 1), (1, 0), (1, 0), (0, 1), (1, 1)];
    cells.flat_map(|(x, z)| corners.map(|(dx, dz)| node(x + dx, z + dz))).collect()
}

fn write(path: &Path, corners: Vec<Vec3>) {
    let (bytes, buffer) = (bytemuck::cast_slice::<_, u8>(&corners), path.with_extension("bin"));
    let document = json!({
        "asset": { "version": "2.0" },
        "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 } }] }],
        "accessors": [{ "bufferView": 0, "componentType": 5126, "count": corners.len(), "type": "VEC3", "min": [-9, -9, -9], "max": [9, 9, 9] }],
        "bufferViews": [{ "buffer": 0, "byteLength": bytes.len() }],
        "buffers": [{ "uri": buffer.file_name().unwrap().to_str(), "byteLength": bytes.len() }],
    });
    std::fs::write(buffer, bytes).unwrap();
    std::fs::write(path, document.to_string()).unwrap();
}
