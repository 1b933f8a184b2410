//! How much of a body's waves is left near shores and river mouths.

use glam::{DVec2, FloatExt};

use super::{Body, Spot, Water};
use crate::geometry::{Aabb, lift, smoothstep};

/// The depth map is a lattice of this spacing through the world's origin, interpolated
/// bilinearly. Queries work out the four nodes that they need; the picture asks at its vertices.
pub const SHORE_CELL: f64 = 0.5;

impl Water {
    /// The depth map at a node: from the still surface down to the ground, up to `shore_fade`.
    pub fn shore_depth(&self, body: &Body, node: DVec2, still_level: f64) -> f64 {
        let surface = lift(node, still_level);
        let lowest = still_level - body.settings.shore_fade;
        let floor = self.ground.floor_below(surface, lowest);
        // With ground close below, there is no need to look for more above.
        if floor == lowest && self.ground.is_under_mesh(surface) { 0.0 } else { still_level - floor }
    }

    /// The factor, from 0 to 1, on the height of the body's waves at `place`.
    pub fn wave_scale(&self, body: &Body, spot: &Spot, place: DVec2) -> f64 {
        let mut scale = self.shore_scale(body, spot, place);
        if body.is_ocean() {
            scale *= self
                .registry
                .mouths_over(place)
                .map(|mouth| smoothstep(place.distance(mouth.center) / mouth.radius))
                .product::<f64>();
        } else if body.settings.mouth_fade_length > 0.0 {
            scale *= smoothstep(spot.to_mouth / body.settings.mouth_fade_length);
        }
        scale
    }

    fn shore_scale(&self, body: &Body, spot: &Spot, place: DVec2) -> f64 {
        let fade = body.settings.shore_fade;
        if fade == 0.0 {
            return 1.0;
        }
        let grid = place / SHORE_CELL;
        let corner = grid.floor() * SHORE_CELL;
        let cell = Aabb::new(lift(corner, spot.level - fade), lift(corner + SHORE_CELL, spot.level));
        let mut depth = spot.level - spot.bottom;
        if self.ground.shapes_near(&cell).next().is_some() {
            let node = |x: f64, z: f64| {
                let node = corner + DVec2::new(x, z) * SHORE_CELL;
                self.shore_depth(body, node, spot.level + spot.slope.dot(node - place))
            };
            let t = grid - grid.floor();
            // Most of the picture's vertices lie on nodes, where the other three have no weight.
            let row = |z: f64| if t.x > 0.0 { node(0.0, z).lerp(node(1.0, z), t.x) } else { node(0.0, z) };
            depth = depth.min(if t.y > 0.0 { row(0.0).lerp(row(1.0), t.y) } else { row(0.0) });
        }
        smoothstep(depth / fade)
    }
}
