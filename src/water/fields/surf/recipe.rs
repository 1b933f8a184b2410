//! Gathers the inputs for baking a body of water's surf, which is how its waves behave near a shore: the ground under
//! it, and its tallest waves (its swells). The surf is baked again only when these change.

use std::sync::Arc;

use anyhow::{Result, ensure};
use glam::DVec2;
use rapier3d_f64::parry::bounding_volume::BoundingVolume;

use super::depth_map::{DEEP, WaterArea};
use crate::geometry::{Aabb, Ground, Solid, at_height, horizontal};
use crate::property::WORLD_LIMIT;
use crate::water::fields::site::Site;
use crate::water::{BodySettings, Footprint, Sea, Wave};

/// The sea floor bends and raises this many of a body's waves. The rest are chop, which only dies down in the shallows.
pub const MAX_SHOALED_WAVES: usize = 8;
/// The longest side of the ground under a shoaling body, in metres.
const MAX_COAST_LENGTH: f64 = 20_000.0;
/// Ground narrower than this, in metres, gets open water around it, so that the map holds the calm behind it. Wider
/// ground is taken to go on past its upwind side.
const MIN_MAP_WIDTH: f64 = 400.0;

/// A wave without its amplitude, which identifies it while amplitudes are edited.
#[derive(Clone, Copy, PartialEq)]
pub struct SwellKey {
    pub(super) wavenumber: f64,
    pub(super) direction: DVec2,
    pub(super) phase: f64,
}

impl SwellKey {
    pub(super) fn of(&Wave { wavenumber, direction, phase, .. }: &Wave) -> Self {
        Self { wavenumber, direction, phase }
    }

    pub(super) fn vector(&self) -> DVec2 {
        self.direction * self.wavenumber
    }
}

#[derive(Clone, PartialEq)]
pub struct Recipe {
    pub(super) area: WaterArea,
    /// The swells, with the longest first.
    pub(super) swells: Vec<SwellKey>,
}

impl Recipe {
    /// Returns `None` if shoaling is off, if there are no waves, or if no ground is shallow enough to affect them.
    pub fn of(
        settings: &BodySettings,
        footprint: &Footprint,
        sea: &Sea,
        ground: &Arc<Ground>,
        solids: &[Arc<Solid>],
    ) -> Result<Option<Self>> {
        if !settings.shoals() {
            return Ok(None);
        }
        let swells = tallest_swells(sea);
        if swells.is_empty() {
            return Ok(None);
        }
        let level = settings.carve_level();
        let (body_low, body_high) =
            footprint.bounds().unwrap_or((DVec2::splat(-2.0 * WORLD_LIMIT), DVec2::splat(2.0 * WORLD_LIMIT)));
        let region = Aabb::new(at_height(body_low, level - DEEP), at_height(body_high, level));
        let ground_bounds = ground.shapes_near(&region).map(|(pose, shape)| shape.compute_aabb(pose));
        let Some(ground_bounds) = ground_bounds.reduce(|all, bounds| all.merged(&bounds)) else { return Ok(None) };
        let low = horizontal(ground_bounds.mins);
        let high = horizontal(ground_bounds.maxs);
        let side = (high.min(body_high) - low.max(body_low)).max_element();
        // The slightly negative minimum keeps the depth map's border on the ground.
        let margin = ((MIN_MAP_WIDTH - (high - low).min_element()) / 2.0).clamp(-0.05, MIN_MAP_WIDTH);
        let low = (low - margin).max(body_low);
        let high = (high + margin).min(body_high);
        ensure!(
            side <= MAX_COAST_LENGTH,
            "the ground under this water spans {:.1} km, and waves can shoal over {} km at most; give the water a smaller outline, or turn `shoaling` off",
            side / 1000.0,
            MAX_COAST_LENGTH / 1000.0
        );
        let area = WaterArea { site: Site::within(&region, ground, solids), level, low, high };
        Ok(low.cmplt(high).all().then_some(Self { area, swells }))
    }
}

/// The tallest waves, and then those that an edit is fading out.
fn tallest_swells(sea: &Sea) -> Vec<SwellKey> {
    let mut swells = Vec::new();
    for waves in sea.newest_first() {
        let mut waves: Vec<&Wave> = waves.iter().filter(|wave| wave.amplitude > 0.0).collect();
        waves.sort_by(|a, b| b.amplitude.total_cmp(&a.amplitude).then(a.wavenumber.total_cmp(&b.wavenumber)));
        for swell in waves.into_iter().map(SwellKey::of) {
            if swells.len() < MAX_SHOALED_WAVES && !swells.contains(&swell) {
                swells.push(swell);
            }
        }
    }
    let order = |swell: &SwellKey| [swell.wavenumber, swell.direction.x, swell.direction.y, swell.phase];
    swells.sort_by(|a, b| order(a).partial_cmp(&order(b)).expect("a wave's numbers are finite"));
    swells
}
