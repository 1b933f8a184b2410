//! Builds the mesh of the vertical sides of a body of water, wherever its edge stands above the ground or water beside
//! it.

use std::collections::BTreeSet;

use glam::{DVec3, Vec3, Vec4};

use super::mesh::{Patch, WallVertex};
use crate::geometry::{at_height, horizontal};
use crate::water::{Mode, Source, Water};

/// A smaller step between two surfaces needs no wall.
const MIN_STEP: f64 = 0.02;

/// Each wall's corners, anticlockwise seen from outside. The patch's edges follow its body's to within `margin`.
pub fn walls_of(patch: &Patch, water: &Water, margin: f64) -> Vec<[WallVertex; 4]> {
    let edges: BTreeSet<[u32; 2]> = patch.triangles.iter().flat_map(|&[a, b, c]| [[a, b], [b, c], [c, a]]).collect();
    let wall = |edge: &[u32; 2]| {
        let ends = edge.map(|index| patch.vertices[index as usize]);
        let [from, to] = ends.map(|end| patch.corner + end.position.as_dvec3());
        let middle = from.midpoint(to);
        let outward = horizontal(to - from).perp().try_normalize()?;
        let aside = at_height(outward * margin, 0.0);
        // Any later bodies of the patch only blend their waves into the first.
        let body = &patch.bodies[0];
        let beside = water.sample_without_depth(middle + aside, Mode::StillWater);
        // Water that is as high beside the edge hides the wall. A volume does not, since it is drawn as a shape apart.
        let is_as_high = beside.water.as_ref() == Some(&body.id) || beside.height > middle.y - MIN_STEP;
        let is_hidden_by_water = is_as_high && beside.source.is_some_and(|source| source != Source::Volume);
        let is_buried = |top: DVec3| water.depths.floor_below(top + aside, top.y - 2.0 * MIN_STEP) > top.y - MIN_STEP;
        if is_hidden_by_water || (is_buried(from) && is_buried(to)) {
            return None;
        }
        let depth = (middle.y - body.still_water_at(horizontal(middle - aside))?.bottom) as f32;
        // The top keeps the strengths of the waves, so that it rises and falls with the surface.
        let [from, to] = ends.map(|end| WallVertex {
            position: end.position.extend(0.0),
            strengths: Vec3::from(end.strengths).extend(0.0),
            outward: outward.as_vec2(),
            to_surface: 0.0,
            to_bottom: depth,
        });
        let under = |top: WallVertex| WallVertex {
            position: top.position - Vec4::Y * depth,
            strengths: Vec4::ZERO,
            to_surface: depth,
            to_bottom: 0.0,
            ..top
        };
        Some([to, from, under(from), under(to)])
    };
    edges.iter().filter(|[from, to]| !edges.contains(&[*to, *from])).filter_map(wall).collect()
}
