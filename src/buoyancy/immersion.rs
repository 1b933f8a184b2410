//! How a hull lies in the layers of water around it.

use glam::{DMat3, DVec2, DVec3};

use super::double::forces::Immersion;
use super::double::prism::{Cut, Plane};
use super::part::KG_PER_CUBIC_METRE;
use super::{Hull, Screw};
use crate::geometry::at_height;
use crate::water::{Layer, Level, Motion};

/// `level` in the hull's axes, about its centre of mass.
fn plane_of(level: &Level, hull: &Hull, world_from_hull: &DMat3) -> Plane {
    let rising = at_height(-level.slope, 1.0);
    let cosine = rising.length_recip();
    let normal = world_from_hull.transpose() * rising * cosine;
    Plane { normal, distance: normal.dot(hull.centroid) + level.height * cosine }
}

impl Immersion {
    pub fn of(hull: &Hull, world_from_hull: &DMat3, layers: &[Layer<'_>]) -> Self {
        let each = layers.iter().map(|layer| Self::in_layer(hull, world_from_hull, layer));
        let wet = each.reduce(Self::joined).unwrap_or_default();
        if hull.buoyant { wet } else { Self { volume: wet.volume, center: wet.center, ..Self::default() } }
    }

    fn in_layer(hull: &Hull, world_from_hull: &DMat3, layer: &Layer<'_>) -> Self {
        let top = plane_of(&layer.top, hull, world_from_hull);
        let Motion { velocity, acceleration, rise, tilt } = layer.motion;
        let Cut { mut volume, mut moment, mut waterplane } = hull.cut(&top);
        if layer.bottom.height.is_finite() {
            let beneath = hull.cut(&plane_of(&layer.bottom, hull, world_from_hull));
            (volume, moment) = (volume - beneath.volume, moment - beneath.moment);
        }
        // Less than this is rounding, and would put the centre anywhere.
        let is_wet = volume > 1e-13 * hull.volume;
        let (volume, mut center) =
            if is_wet { (volume * layer.share, moment * volume.recip()) } else { Default::default() };
        if layer.offset != DVec2::ZERO {
            let offset = world_from_hull.transpose() * at_height(layer.offset, 0.0);
            (center, waterplane) = (center + offset, waterplane.moved(offset));
        }
        let mut stream = Screw::default();
        if layer.stream != DVec3::ZERO {
            let force = world_from_hull.transpose() * layer.stream * volume;
            stream = Screw { linear: force, angular: center.cross(force) };
        }
        let (density, contrast) =
            (layer.density * KG_PER_CUBIC_METRE, layer.share * layer.contrast * KG_PER_CUBIC_METRE);
        Self {
            volume,
            displaced: volume * density,
            center,
            waterplane: waterplane.scaled(if waterplane.area > 0.0 { contrast } else { 0.0 }),
            stream,
            flow: velocity,
            acceleration,
            surface_motion: Screw::of_surface(velocity, rise, tilt.x, tilt.y),
            surface: top,
            contrast: if top.distance.is_finite() { contrast } else { 0.0 },
            density,
        }
    }

    fn joined(mut self, other: Self) -> Self {
        let displaced = self.displaced + other.displaced;
        let share = if displaced > 0.0 { other.displaced / displaced } else { 1.0 };
        let mean = |own: &mut DVec3, other: DVec3| *own = own.lerp(other, share);
        mean(&mut self.center, other.center);
        mean(&mut self.flow, other.flow);
        mean(&mut self.acceleration, other.acceleration);
        mean(&mut self.surface_motion.linear, other.surface_motion.linear);
        mean(&mut self.surface_motion.angular, other.surface_motion.angular);
        self.waterplane.add(&other.waterplane, 1.0);
        if other.contrast >= self.contrast {
            (self.surface, self.contrast) = (other.surface, other.contrast);
        }
        let (volume, density) = (self.volume + other.volume, self.density.max(other.density));
        Self { volume, displaced, density, stream: self.stream.plus(other.stream), ..self }
    }
}
