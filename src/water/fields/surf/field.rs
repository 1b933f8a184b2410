//! `Surf`: a baked grid of how a body of water's main waves (its swells) turn, slow and grow over the sea floor. This
//! file bakes it, and samples it at a place.

use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use glam::{DVec2, FloatExt, Vec4};
use rayon::prelude::*;

use super::depth_map::{DEEP, DepthMap};
use super::recipe::{MAX_SHOALED_WAVES, Recipe, SwellKey};
use super::refraction::{Node, refract};
use crate::water::Wave;
use crate::water::fields::axis::bilinear_weights;
use crate::water::fields::baking::BakedField;

/// Outside the depth map, a sheltered wave has recovered half of its height after this many metres.
const RECOVERY: f64 = 300.0;

pub struct Surf {
    recipe: Recipe,
    depth_map: Arc<DepthMap>,
    /// The refracted wave at each node, for each swell. None depends on amplitude, so editing one needs no bake.
    refracted: Vec<Arc<[Node]>>,
}

/// The surf's field at one place, in the layout that `surf.glsl` reads.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub struct SurfPoint {
    /// For each swell, `xy` is its wave vector, `z` its phase lag in radians, and `w` the factor on its height.
    pub swells: [Vec4; MAX_SHOALED_WAVES],
    /// The least depth that each swell has crossed.
    pub shallowest: [f32; MAX_SHOALED_WAVES],
    pub depth: f32,
    pub(super) unused: [f32; 3],
}

impl BakedField for Surf {
    type Recipe = Recipe;

    fn bake(recipe: &Recipe, last: Option<&Self>) -> Self {
        let last = last.filter(|last| last.recipe.area == recipe.area);
        let depth_map = last.map_or_else(|| Arc::new(DepthMap::of(&recipe.area)), |last| last.depth_map.clone());
        let refract_swell = |swell: &SwellKey| {
            let cached = last.and_then(|last| {
                let index = last.recipe.swells.iter().position(|old| old.vector() == swell.vector())?;
                Some(last.refracted[index].clone())
            });
            cached.unwrap_or_else(|| refract(&depth_map, swell.vector()).into())
        };
        Self { recipe: recipe.clone(), refracted: recipe.swells.par_iter().map(refract_swell).collect(), depth_map }
    }

    fn recipe(&self) -> &Recipe {
        &self.recipe
    }

    fn bytes(&self) -> usize {
        self.depth_map.depths.len() * (16 + self.refracted.len() * size_of::<Node>())
    }
}

impl Surf {
    pub fn at(&self, place: DVec2) -> SurfPoint {
        let DepthMap { axes: [xs, zs], depths, .. } = &*self.depth_map;
        let area = &self.recipe.area;
        let corners = bilinear_weights(xs.locate(place.x), zs.locate(place.y), xs.len());
        let mut point = SurfPoint::default();
        for (node, weight) in corners {
            point.depth += depths[node] * weight;
            for (index, nodes) in self.refracted.iter().enumerate() {
                point.swells[index] += Vec4::from(nodes[node].wave) * weight;
                point.shallowest[index] += nodes[node].shallowest * weight;
            }
        }
        let outside = place.distance(place.clamp(area.low, area.high));
        if outside > 0.0 {
            let recovered = (outside / (outside + RECOVERY)) as f32;
            point.depth = point.depth.lerp(DEEP as f32, recovered);
            for (index, swell) in self.recipe.swells.iter().enumerate() {
                let deep_water_wave = swell.vector().as_vec2().extend(point.swells[index].z).extend(1.0);
                point.swells[index] = point.swells[index].lerp(deep_water_wave, recovered);
                point.shallowest[index] = point.shallowest[index].lerp(DEEP as f32, recovered);
            }
        }
        point
    }

    /// The coordinates of the grid's lines along X and Z.
    pub fn grid_lines(&self) -> [&[f64]; 2] {
        self.depth_map.axes.each_ref().map(|axis| &axis.0[..])
    }

    /// For each swell, the index of its wave among `waves`.
    pub fn swell_indexes(&self, waves: &[Wave]) -> Vec<Option<usize>> {
        self.recipe.swells.iter().map(|swell| waves.iter().position(|wave| SwellKey::of(wave) == *swell)).collect()
    }

    /// How far `level` stands above the level that the field was baked for.
    pub fn tide(&self, level: f64) -> f64 {
        level - self.recipe.area.level
    }

    /// Sorts `waves`: first the baked swells, in the order of a [`SurfPoint`], and then the minor waves (chop). Also
    /// returns the number of swells.
    pub fn swells_then_chop(&self, waves: &[Wave]) -> (Vec<Wave>, usize) {
        let swells = &self.recipe.swells;
        let without_amplitude = |&SwellKey { wavenumber, direction, phase }: &SwellKey| Wave {
            direction,
            wavenumber,
            phase,
            frequency: 0.0,
            amplitude: 0.0,
            sideways: 0.0,
        };
        // The extra slot is for the harmonic that leans a breaker forward.
        let mut ordered = Vec::with_capacity(swells.len() + waves.len() + 1);
        ordered.extend(swells.iter().map(without_amplitude));
        for wave in waves {
            match swells.iter().position(|swell| *swell == SwellKey::of(wave)) {
                Some(index) => {
                    let Wave { amplitude, sideways, .. } = ordered[index];
                    ordered[index] =
                        Wave { amplitude: amplitude + wave.amplitude, sideways: sideways + wave.sideways, ..*wave };
                }
                None => ordered.push(*wave),
            }
        }
        (ordered, swells.len())
    }
}
