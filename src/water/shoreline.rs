//! Where the terrain lies against the water, which decides whether it is drawn as sand or as grass.

use std::sync::Arc;

use glam::{DVec2, DVec3};

use super::{FREEBOARD, Registry, WaterBody};
use crate::geometry::horizontal;

/// The two values that a shader picks sand or grass by: the height above the water, and how far inland the ground
/// looks. Grass starts at about 2. Beside water that is carved into the terrain the second follows the distance
/// `from_water`, so that the edge of the sand does not follow the grid.
pub fn shore_at(registry: &Registry, point: DVec3, from_water: f64) -> DVec2 {
    const INLAND: f64 = 3.0;
    let place = horizontal(point);
    let on_bank = DVec2::new(FREEBOARD + from_water.max(0.0), 1.6 + 0.7 * from_water).min(DVec2::splat(INLAND));
    let over = |body: &Arc<WaterBody>| {
        let height = point.y - body.still_water_at(place)?.level;
        Some(DVec2::new(height, if body.settings.carve && from_water < 0.0 { INLAND } else { height }))
    };
    registry.bodies_in(place, place).filter_map(over).fold(on_bank, DVec2::min)
}
