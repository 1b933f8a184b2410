//! Writes a body's baked surf as the add-on's `SwimSurf`.

use glam::DVec2;

use crate::exchange::godot::format::{Resource, Variant};
use crate::water::{Surf, WaterBody};

pub fn resource(body: &WaterBody, surf: &Surf) -> Resource {
    let waves = body.sea.newest_first().next().unwrap_or_default();
    // A swell that is only fading out has no wave.
    let swells: Vec<(usize, usize)> =
        surf.swell_indexes(waves).into_iter().enumerate().filter_map(|(swell, wave)| Some((swell, wave?))).collect();
    let [xs, zs] = surf.grid_lines();
    let mut layers = vec![Vec::new(); swells.len() + (swells.len() + 1).div_ceil(4)];
    for z in zs {
        for x in xs {
            let point = surf.at(DVec2::new(*x, *z));
            let mut values: Vec<f32> = swells.iter().flat_map(|(swell, _)| point.swells[*swell].to_array()).collect();
            values.push(point.depth);
            values.extend(swells.iter().map(|(swell, _)| point.shallowest[*swell]));
            values.resize(4 * layers.len(), 0.0);
            for (layer, pixel) in layers.iter_mut().zip(values.as_chunks().0) {
                layer.push(*pixel);
            }
        }
    }
    Resource::scripted("water/swim_surf")
        .with("level", body.settings.carve_level())
        .with("swells", Variant::packed("Int32", swells.iter().map(|(_, wave)| *wave as f64)))
        .with("xs", Variant::packed("Float32", xs.iter().copied()))
        .with("zs", Variant::packed("Float32", zs.iter().copied()))
        .with("field", Resource::layered_image(xs.len(), &layers))
}
