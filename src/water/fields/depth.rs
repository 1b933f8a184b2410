//! `Depths`: measures how deep the water is at a place, by casting rays at the level's solids and terrain. Wave fading
//! and river flow fields read the ground through it.

use std::sync::Arc;

use glam::{DVec2, DVec3};

use crate::geometry::{Ground, NearbyGround, at_height};

/// Shore fade reads depths on a lattice of this spacing through the world's origin, interpolated bilinearly. Queries
/// work out the four nodes that they need, and the renderer asks at its vertices.
pub const SHORE_CELL: f64 = 0.5;

#[derive(Clone, Default)]
pub struct Depths(Arc<Ground>);

impl Depths {
    pub fn over(ground: &Arc<Ground>) -> Self {
        Self(ground.clone())
    }

    pub fn ground(&self) -> NearbyGround<'_> {
        NearbyGround::anywhere(&self.0)
    }

    /// The height of the floor under `point`, but no lower than the water's own `bottom`.
    pub fn floor_below(&self, point: DVec3, bottom: f64) -> f64 {
        self.0.floor_below(point, bottom)
    }

    /// The depth from the still surface to the floor at a node of the lattice, up to `deepest`.
    pub fn at_node(&self, node: DVec2, still_level: f64, deepest: f64) -> f64 {
        let surface = at_height(node, still_level);
        let lowest = still_level - deepest;
        let floor = self.floor_below(surface, lowest);
        // With ground close below, there is no need to look for more above.
        if floor == lowest && self.0.is_under_mesh(surface) { 0.0 } else { still_level - floor }
    }

    /// How much of the depth at `place` is open water. Water passes under a log, a beam or an arch as well as over it.
    pub fn unobstructed_depth_at(&self, place: DVec2, still_level: f64, deepest: f64) -> f64 {
        const CLEARANCE: f64 = 1e-3;
        /// This limit ends the search in a stack of many thin solids.
        const MAX_LAYERS: usize = 8;
        let lowest = still_level - deepest;
        let mut top = still_level;
        let mut open = 0.0;
        for layer in 0..MAX_LAYERS {
            let point = at_height(place, top);
            match self.0.underside_at(point, lowest) {
                // A rock that stands on a slab is in the way, though the slab has water under it.
                Some(_) if layer > 0 && open == 0.0 => break,
                Some(underside) => top = underside - CLEARANCE,
                None if layer > 0 && self.0.is_under_mesh(point) => break,
                None => {
                    let gap = self.at_node(place, top, top - lowest);
                    if gap == 0.0 {
                        break;
                    }
                    open += gap;
                    top -= gap + CLEARANCE;
                }
            }
            if top <= lowest {
                break;
            }
        }
        open
    }
}
