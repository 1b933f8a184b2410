//! How a hull lies in the layers of water around it.

use glam::{DMat3, DVec2, DVec3};

use super::Hull;
use super::cut::{Cut, Plane, Waterplane};
use super::part::KG_PER_CUBIC_METRE;
use crate::geometry::lift;
use crate::water::{Layer, Level, Motion};

/// In the hull's own axes and about its centre of mass, but for `motion`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Immersion {
    pub volume: f64,
    /// The mass of the fluid whose place it takes, and the centre of that.
    pub displaced: f64,
    pub center: DVec3,
    /// Weighted by the step in density at each surface, in kg/m³.
    pub waterplane: Waterplane,
    pub stream_force: DVec3,
    pub stream_torque: DVec3,
    /// The mean over the displaced fluid, in the world's axes.
    pub motion: Motion,
    /// The surface that matters most, which is infinitely high if none is near, and the fluid under it in kg/m³.
    pub normal: DVec3,
    pub distance: f64,
    pub density: f64,
}

impl Immersion {
    #[inline(always)]
    pub fn of(hull: &Hull, world_from_hull: &DMat3, layers: &[Layer<'_>]) -> Self {
        let hull_from_world = world_from_hull.transpose();
        let up = hull_from_world.y_axis;
        let plane_of = |level: &Level| {
            let rising = lift(-level.slope, 1.0);
            let cosine = if level.slope == DVec2::ZERO { 1.0 } else { rising.length_recip() };
            let normal = hull_from_world * rising * cosine;
            Plane { normal, distance: normal.dot(hull.centroid) + level.height * cosine }
        };
        let mut sum = Self { normal: up, distance: f64::INFINITY, ..Self::default() };
        let mut strongest = 0.0;
        for layer in layers {
            let (top, density) = (plane_of(&layer.top), layer.density * KG_PER_CUBIC_METRE);
            let Cut { mut volume, mut moment, mut waterplane } = hull.cut(&top);
            if layer.bottom != Level::BELOW_ALL {
                let beneath = hull.cut(&plane_of(&layer.bottom));
                (volume, moment) = (volume - beneath.volume, moment - beneath.moment);
            }
            if layer.offset != DVec2::ZERO {
                let offset = hull_from_world * lift(layer.offset, 0.0);
                (moment, waterplane) = (moment + offset * volume, waterplane.moved(offset));
            }
            let (volume, moment) = (volume * layer.share, moment * layer.share);
            sum.volume += volume;
            sum.displaced += volume * density;
            sum.center += moment * density;
            sum.motion.add(&layer.motion, volume * density);
            if waterplane.area > 0.0 {
                sum.waterplane.add(&waterplane, layer.share * layer.contrast * KG_PER_CUBIC_METRE);
            }
            if layer.stream != DVec3::ZERO {
                let stream = hull_from_world * layer.stream;
                sum.stream_force += stream * volume;
                sum.stream_torque += moment.cross(stream);
            }
            sum.density = sum.density.max(density);
            if top.distance.is_finite() && layer.share * layer.contrast > strongest {
                (strongest, sum.normal, sum.distance) = (layer.share * layer.contrast, top.normal, top.distance);
            }
        }
        // Less than this is rounding, and would put the centre anywhere.
        if sum.volume <= 1e-13 * hull.volume || sum.displaced <= 0.0 {
            let motion = layers.last().map_or_else(Motion::default, |layer| layer.motion);
            return Self {
                motion,
                normal: sum.normal,
                distance: sum.distance,
                density: sum.density,
                ..Self::default()
            };
        }
        let (total, each) = (std::mem::take(&mut sum.motion), 1.0 / sum.displaced);
        sum.motion.add(&total, each);
        sum.center *= each;
        sum
    }
}
