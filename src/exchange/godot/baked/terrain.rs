//! The terrain as a `HeightMapShape3D`, with the image by which it is coloured.

use std::collections::BTreeMap;

use glam::{DVec2, DVec3};

use crate::exchange::godot::format::{Node, Resource, Variant};
use crate::exchange::godot::paths::BAKED;
use crate::geometry::{Terrain, at_height, horizontal};
use crate::water::{Registry, shore_at};

/// The most cells along a side, which keeps the project small.
const MAX_CELLS: f64 = 1024.0;
/// The shore image holds values from the first of these to the second, as `swim_terrain.gdshader` expects.
const SHORE_RANGE: (f64, f64) = (-1.0, 3.0);

/// Godot's height maps have square cells one unit wide, so the terrain is resampled on such a grid and then scaled.
pub fn node(terrain: &Terrain, water: &Registry, files: &mut BTreeMap<String, Resource>) -> Node {
    let size = terrain.settings.size;
    let center = horizontal(terrain.settings.position);
    let cell = terrain.cell_size().min_element().max(size.max_element() / MAX_CELLS);
    let cells = (size / cell).round().max(DVec2::ONE);
    let columns = cells.x as usize + 1;
    let rows = cells.y as usize + 1;
    let mut heights = Vec::new();
    let mut shore = Vec::new();
    for index in 0..columns * rows {
        let offset = (DVec2::new((index % columns) as f64, (index / columns) as f64) - cells / 2.0) * cell;
        let place = center + offset.clamp(size * -0.499_999, size * 0.499_999);
        let height = terrain.height_at(place).unwrap_or(0.0);
        // Millimetres are enough, and keep the text short.
        heights.push((height * 1000.0).round() / 1000.0 / cell);
        let node = ((place - terrain.corner()) / terrain.cell_size()).round();
        let from_water = terrain.from_water.get(node.y as usize * terrain.columns + node.x as usize);
        let values = shore_at(water, at_height(place, height), from_water.map_or(f64::MAX, |it| f64::from(*it)));
        let (low, high) = SHORE_RANGE;
        shore.extend(values.to_array().map(|value| ((value - low) / (high - low) * 255.0).round() as u8));
    }

    let shape_path = format!("{BAKED}/terrain.tres");
    let shore_path = format!("{BAKED}/terrain_shore.tres");
    let map = Resource::new("HeightMapShape3D").with("map_width", columns).with("map_depth", rows);
    files.insert(shape_path.clone(), map.with("map_data", Variant::packed("Float32", heights)));
    files.insert(shore_path.clone(), Resource::image("RedGreen", columns, rows, &shore));
    let shape = Node::new("Shape", "CollisionShape3D")
        .with("transform", Variant::Transform { position: DVec3::ZERO, rotation: DVec3::ZERO, scale: cell })
        .with("shape", Variant::File("Shape3D", shape_path))
        .script("demo/swim_terrain")
        .with("shore", Variant::File("Image", shore_path));
    Node::new("", "StaticBody3D").placed(at_height(center, 0.0), DVec3::ZERO).child(shape)
}
