//! The input and the output of the water query that buoyancy makes: a floating object's bounds (`Extent`), and the
//! `Layer`s of fluid that it meets.

use std::sync::Arc;

use glam::{DVec2, DVec3, Vec2};

use super::MeanWave;
use super::waves::footprint::{FootprintRect, WaveGuess};
use crate::geometry::horizontal;

/// The space that an object takes up.
#[derive(Clone, Copy, Debug)]
pub struct Extent {
    pub center: DVec3,
    /// The half-axes, seen from above, of the box that has the same second moments as the object.
    pub half_axes: [Vec2; 3],
    /// Half the extents of the object's bounding box about `center`.
    pub reach: DVec3,
    /// How far the object may rise or fall before its next query.
    pub travel: f64,
    /// Last tick's solution of the waves under the object, which the search starts from.
    pub guess: WaveGuess,
    /// Whether the object is a hollow boat. Its query ignores the dry air inside hulls, or it would find no water to
    /// float in.
    pub is_hollow: bool,
}

impl Extent {
    /// Half the extents, along X and Z, of a rectangle that holds both the object and its [`FootprintRect`].
    pub(super) fn horizontal_reach(&self) -> DVec2 {
        let FootprintRect { along, half } = FootprintRect::of(self.half_axes);
        let rect_reach = along.abs() * half.x + along.perp().abs() * half.y;
        rect_reach.as_dvec2().max(horizontal(self.reach)) + 1e-3
    }

    pub(super) fn lowest(&self) -> f64 {
        self.center.y - self.reach.y - self.travel
    }

    pub(super) fn highest(&self) -> f64 {
        self.center.y + self.reach.y + self.travel
    }
}

/// A plane that is not vertical, relative to an extent's centre.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SurfacePlane {
    /// The height at the extent's centre. It is infinite where the water goes on past the extent.
    pub height: f64,
    /// The gradient along X and Z.
    pub slope: DVec2,
}

impl SurfacePlane {
    pub const BELOW_ALL: Self = Self::flat(f64::NEG_INFINITY);

    pub const fn flat(height: f64) -> Self {
        Self { height, slope: DVec2::ZERO }
    }
}

/// How the water around an extent moves.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct WaterMotion {
    pub velocity: DVec3,
    pub acceleration: DVec3,
    /// The upward speed of the water at the surface.
    pub rise: f64,
    /// How fast the surface's gradient changes.
    pub tilt: DVec2,
}

impl WaterMotion {
    /// The motion of a current with waves on top of it.
    pub(super) fn of(flow: DVec3, waves: &MeanWave) -> Self {
        Self {
            velocity: flow + waves.velocity.as_dvec3(),
            acceleration: waves.acceleration.as_dvec3(),
            rise: flow.y + f64::from(waves.rise),
            tilt: waves.tilt.as_dvec2(),
        }
    }

    pub(super) fn add(&mut self, other: &Self, share: f64) {
        self.velocity += other.velocity * share;
        self.acceleration += other.acceleration * share;
        self.rise += other.rise * share;
        self.tilt += other.tilt * share;
    }
}

/// One fluid between two planes, under a share of an extent's footprint. Layers never overlap.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Layer<'a> {
    /// The id of the body or volume.
    pub water: &'a Arc<str>,
    pub share: f64,
    /// The centroid of that share, relative to the extent's centre.
    pub offset: DVec2,
    pub bottom: SurfacePlane,
    pub top: SurfacePlane,
    /// The density in kg/L.
    pub density: f64,
    /// How much denser the layer is than the one on top of it.
    pub contrast: f64,
    /// The stream's force, in newtons for each submerged cubic metre.
    pub stream: DVec3,
    pub motion: WaterMotion,
}
