//! Computes the factor that fades a body of water's waves in shallow water and near river mouths.

use glam::{DVec2, FloatExt};

use super::SHORE_CELL;
use crate::geometry::{Aabb, NearbyGround, at_height, smoothstep};
use crate::water::{StillWater, Water, WaterBody};

impl Water {
    /// The factor, from 0 to 1, on the height of the body's waves at `place`.
    pub fn wave_scale(&self, body: &WaterBody, still: &StillWater, place: DVec2) -> f64 {
        self.wave_scale_over(&self.depths.ground(), body, still, place)
    }

    pub(in crate::water) fn wave_scale_over(
        &self,
        ground: &NearbyGround<'_>,
        body: &WaterBody,
        still: &StillWater,
        place: DVec2,
    ) -> f64 {
        let mut scale = self.shore_scale(ground, body, still, place) * still.wave_scale;
        if body.is_ocean() && self.registry.has_mouths() {
            scale *= self
                .registry
                .mouths_over(place)
                .map(|mouth| smoothstep(place.distance(mouth.center) / mouth.radius))
                .product::<f64>();
        }
        scale
    }

    fn shore_scale(&self, ground: &NearbyGround<'_>, body: &WaterBody, still: &StillWater, place: DVec2) -> f64 {
        let fade = body.settings.shore_fade;
        if fade == 0.0 || body.settings.shoals() {
            return 1.0;
        }
        let grid = place / SHORE_CELL;
        let corner = grid.floor() * SHORE_CELL;
        let cell = Aabb::new(at_height(corner, still.level - fade), at_height(corner + SHORE_CELL, still.level));
        let mut depth = still.level - still.bottom;
        if ground.has_shape_near(&cell) {
            let node = |x: f64, z: f64| {
                let node = corner + DVec2::new(x, z) * SHORE_CELL;
                self.depths.at_node(node, still.level + still.slope.dot(node - place), fade)
            };
            let t = grid - grid.floor();
            // Most of the rendered vertices lie on nodes, where the other three nodes have no weight.
            let row = |z: f64| if t.x > 0.0 { node(0.0, z).lerp(node(1.0, z), t.x) } else { node(0.0, z) };
            depth = depth.min(if t.y > 0.0 { row(0.0).lerp(row(1.0), t.y) } else { row(0.0) });
        }
        smoothstep(depth / fade)
    }
}
