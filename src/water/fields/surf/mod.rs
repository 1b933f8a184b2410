//! Waves that feel the floor: a chart of the depths, and what becomes of each swell that crosses it.

mod breaking;
mod chart;
mod march;
mod refraction;
mod sources;

use std::sync::Arc;

use anyhow::{Result, ensure};
use bytemuck::{Pod, Zeroable};
use glam::{DVec2, FloatExt, Vec4};
use rapier3d_f64::parry::bounding_volume::BoundingVolume;
use rayon::prelude::*;

pub use self::breaking::{SURF_CONSTANTS, Shoaled};
use self::chart::{Chart, DEEP, Waters};
pub use self::refraction::MOST_GAIN;
use self::refraction::{Node, refract};
use super::axis::corners;
use super::baking::Field;
use super::site::Site;
use crate::geometry::{Aabb, Ground, Solid, at_height, horizontal};
use crate::property::WORLD_LIMIT;
use crate::water::{Body, Wave};

/// So many of a body's waves feel the floor. The rest are chop, which only dies down.
pub const MOST_FELT: usize = 8;
/// The longest side of the ground under a shoaling body, in metres.
const LONGEST_COAST: f64 = 20_000.0;
/// Narrower ground gets open water around it, for its lee. Wider ground is taken to go on past its upwind side.
const NARROWEST_CHART: f64 = 400.0;
/// Past the chart, a lee has half filled in after this distance.
const RECOVERY: f64 = 300.0;

/// All that tells one wave from another while their heights are edited.
#[derive(Clone, Copy, PartialEq)]
struct Swell {
    wavenumber: f64,
    direction: DVec2,
    phase: f64,
}

impl Swell {
    fn of(&Wave { wavenumber, direction, phase, .. }: &Wave) -> Self {
        Self { wavenumber, direction, phase }
    }

    fn vector(&self) -> DVec2 {
        self.direction * self.wavenumber
    }
}

#[derive(Clone, PartialEq)]
pub struct Recipe {
    waters: Waters,
    /// The longest first.
    swells: Vec<Swell>,
}

impl Recipe {
    /// `None` where there are no waves to shoal, or no ground for them to feel.
    pub fn of(body: &Body, ground: &Arc<Ground>, solids: &[Arc<Solid>]) -> Result<Option<Self>> {
        if !body.settings.shoals() {
            return Ok(None);
        }
        let level = body.settings.carve_level();
        let (least, most) =
            body.footprint.bounds().unwrap_or((DVec2::splat(-2.0 * WORLD_LIMIT), DVec2::splat(2.0 * WORLD_LIMIT)));
        let region = Aabb::new(at_height(least, level - DEEP), at_height(most, level));
        let felt = ground.shapes_near(&region).map(|(pose, shape)| shape.compute_aabb(pose));
        let Some(felt) = felt.reduce(|all, bounds| all.merged(&bounds)) else { return Ok(None) };
        let (low, high) = (horizontal(felt.mins), horizontal(felt.maxs));
        let side = (high.min(most) - low.max(least)).max_element();
        // The least margin keeps the chart's border on the ground.
        let margin = ((NARROWEST_CHART - (high - low).min_element()) / 2.0).clamp(-0.05, NARROWEST_CHART);
        let (low, high) = ((low - margin).max(least), (high + margin).min(most));
        ensure!(
            side <= LONGEST_COAST,
            "the ground under this water spans {:.1} km, and waves can shoal over {} km at most; give the water a smaller outline",
            side / 1000.0,
            LONGEST_COAST / 1000.0
        );
        let swells = felt_swells(body);
        let waters = Waters { site: Site::within(&region, ground, solids), level, low, high };
        Ok((low.cmplt(high).all() && !swells.is_empty()).then_some(Self { waters, swells }))
    }
}

/// The tallest waves, and then those that an edit is fading out.
fn felt_swells(body: &Body) -> Vec<Swell> {
    let mut swells = Vec::new();
    for waves in body.sea.newest_first() {
        let mut waves: Vec<&Wave> = waves.iter().filter(|wave| wave.amplitude > 0.0).collect();
        waves.sort_by(|a, b| b.amplitude.total_cmp(&a.amplitude).then(a.wavenumber.total_cmp(&b.wavenumber)));
        for swell in waves.into_iter().map(Swell::of) {
            if swells.len() < MOST_FELT && !swells.contains(&swell) {
                swells.push(swell);
            }
        }
    }
    let order = |swell: &Swell| [swell.wavenumber, swell.direction.x, swell.direction.y, swell.phase];
    swells.sort_by(|a, b| order(a).partial_cmp(&order(b)).expect("a wave's numbers are finite"));
    swells
}

pub struct Surf {
    recipe: Recipe,
    chart: Arc<Chart>,
    /// For each swell. None depends on a height, so heights are edited without baking.
    refracted: Vec<Arc<[Node]>>,
}

/// The surf's field at one place, in the layout that `surf.glsl` reads.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub struct SurfPoint {
    /// For each swell: its wave vector along X and Z, its lag in radians, and the factor on its height.
    swells: [Vec4; MOST_FELT],
    /// The least depth that each has crossed.
    shallowest: [f32; MOST_FELT],
    depth: f32,
    unused: [f32; 3],
}

impl Field for Surf {
    type Recipe = Recipe;

    fn bake(recipe: &Recipe, last: Option<&Self>) -> Self {
        let last = last.filter(|last| last.recipe.waters == recipe.waters);
        let chart = last.map_or_else(|| Arc::new(Chart::of(&recipe.waters)), |last| last.chart.clone());
        let cross = |swell: &Swell| {
            let known = last.and_then(|last| {
                let index = last.recipe.swells.iter().position(|old| old.vector() == swell.vector())?;
                Some(last.refracted[index].clone())
            });
            known.unwrap_or_else(|| refract(&chart, swell.vector()).into())
        };
        Self { recipe: recipe.clone(), refracted: recipe.swells.par_iter().map(cross).collect(), chart }
    }

    fn recipe(&self) -> &Recipe {
        &self.recipe
    }

    fn bytes(&self) -> usize {
        self.chart.depths.len() * (16 + self.refracted.len() * size_of::<Node>())
    }
}

impl Surf {
    pub fn at(&self, place: DVec2) -> SurfPoint {
        let (Chart { axes: [xs, zs], depths, .. }, waters) = (&*self.chart, &self.recipe.waters);
        let corners = corners(xs.locate(place.x), zs.locate(place.y), xs.len());
        let mut point = SurfPoint::default();
        for (node, weight) in corners {
            point.depth += depths[node] * weight;
            for (index, nodes) in self.refracted.iter().enumerate() {
                point.swells[index] += Vec4::from(nodes[node].wave) * weight;
                point.shallowest[index] += nodes[node].shallowest * weight;
            }
        }
        let outside = place.distance(place.clamp(waters.low, waters.high));
        if outside > 0.0 {
            let recovered = (outside / (outside + RECOVERY)) as f32;
            point.depth = point.depth.lerp(DEEP as f32, recovered);
            for (index, swell) in self.recipe.swells.iter().enumerate() {
                let open = swell.vector().as_vec2().extend(point.swells[index].z).extend(1.0);
                point.swells[index] = point.swells[index].lerp(open, recovered);
                point.shallowest[index] = point.shallowest[index].lerp(DEEP as f32, recovered);
            }
        }
        point
    }

    /// How far `level` stands above the one that it was baked for.
    pub fn tide(&self, level: f64) -> f64 {
        level - self.recipe.waters.level
    }

    /// The waves that feel the floor, in the order of a [`SurfPoint`], and then the chop.
    pub fn felt_then_chop(&self, waves: &[Wave]) -> (Vec<Wave>, usize) {
        let swells = &self.recipe.swells;
        let flat = |&Swell { wavenumber, direction, phase }: &Swell| Wave {
            direction,
            wavenumber,
            phase,
            frequency: 0.0,
            amplitude: 0.0,
            sideways: 0.0,
        };
        // There is room for the wave that leans a breaker forward.
        let mut ordered = Vec::with_capacity(swells.len() + waves.len() + 1);
        ordered.extend(swells.iter().map(flat));
        for wave in waves {
            match swells.iter().position(|swell| *swell == Swell::of(wave)) {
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
