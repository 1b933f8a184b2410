//! Measures how a prop's hull lies in the water: its displaced mass, its centre of buoyancy and its waterplane (the
//! cross-section at the surface). The water comes as layers, each one fluid between two planes.

use std::cell::LazyCell;

use glam::{DMat3, DVec2, DVec3};

use super::part::KG_PER_CUBIC_METRE;
use super::piece::Piece;
use super::precision::double::forces::Immersion;
use super::precision::double::prism::{Cut, Plane};
use super::{Hull, SpatialVector};
use crate::geometry::at_height;
use crate::water::{Layer, Portion, SurfacePlane, WaterMotion};

/// Converts `level`, which is measured from `centroid`, to the hull's axes and centre of mass.
fn plane_in_hull_space(level: &SurfacePlane, centroid: DVec3, world_from_hull: &DMat3) -> Plane {
    let rising = at_height(-level.slope, 1.0);
    let cosine = rising.length_recip();
    let normal = world_from_hull.transpose() * rising * cosine;
    Plane { normal, distance: normal.dot(centroid) + level.height * cosine }
}

impl Immersion {
    /// The immersion of a hull that no edge of the water passes under.
    pub fn of(hull: &Hull, world_from_hull: &DMat3, layers: &[Layer<'_>]) -> Self {
        let in_layer = |layer| Self::in_layer(hull, None, world_from_hull, layer, |plane| hull.cut(plane));
        layers.iter().map(in_layer).reduce(Self::combined_with).unwrap_or_default().without_forces_unless_buoyant(hull)
    }

    /// The immersion of a hull that crosses an edge of the water. Each convex piece is cut separately over each
    /// portion, which is a layer of water with the part of the piece's footprint that it covers.
    pub fn of_pieces<'a>(
        hull: &Hull,
        world_from_hull: &DMat3,
        mut portions_under: impl FnMut(&Piece) -> Vec<Portion<'a>>,
    ) -> Self {
        let mut wet = Self::default();
        for piece in &hull.pieces {
            let facets = LazyCell::new(|| piece.facets(world_from_hull));
            for portion in portions_under(piece) {
                let cut = |plane: &Plane| {
                    let plane = piece.clamp_plane(plane);
                    if portion.is_whole { piece.cut(&plane) } else { facets.cut_over(&portion.patches, &plane) }
                };
                let mut in_portion = Self::in_layer(hull, Some(piece), world_from_hull, &portion.layer, cut);
                in_portion.contrast *= portion.share;
                wet = wet.combined_with(in_portion);
            }
        }
        // The negative pieces that cancel overlaps are not exact, and can subtract more than is wet.
        if wet.volume <= 0.0 || wet.displaced <= 0.0 {
            return Self { density: wet.density, surface: wet.surface, ..Self::default() }
                .without_forces_unless_buoyant(hull);
        }
        wet.center = wet.center.clamp_length_max(hull.centroid.length() + hull.radius);
        wet.waterplane = wet.waterplane.scaled(if wet.waterplane.area > 0.0 { 1.0 } else { 0.0 });
        wet.without_forces_unless_buoyant(hull)
    }

    /// Drops the forces for a hull that is not buoyant. It still gets wet.
    fn without_forces_unless_buoyant(self, hull: &Hull) -> Self {
        if hull.buoyant { self } else { Self { volume: self.volume, center: self.center, ..Self::default() } }
    }

    /// How one `piece` of the hull, or else all of it, lies in `layer`. `cut` measures what is under a plane.
    fn in_layer(
        hull: &Hull,
        piece: Option<&Piece>,
        world_from_hull: &DMat3,
        layer: &Layer<'_>,
        cut: impl Fn(&Plane) -> Cut,
    ) -> Self {
        let centroid = piece.map_or(hull.centroid, |piece| piece.centroid);
        let share = layer.share * piece.map_or(1.0, |piece| piece.weight);
        let top = plane_in_hull_space(&layer.top, centroid, world_from_hull);
        let WaterMotion { velocity, acceleration, rise, tilt } = layer.motion;
        let Cut { mut volume, mut moment, mut waterplane } = cut(&top);
        if layer.bottom.height.is_finite() {
            let beneath = cut(&plane_in_hull_space(&layer.bottom, centroid, world_from_hull));
            volume -= beneath.volume;
            moment -= beneath.moment;
        }
        // Less than this is rounding, and would put the centre anywhere.
        let is_wet = volume > 1e-13 * hull.volume;
        let (volume, mut center) = if is_wet { (volume * share, moment * volume.recip()) } else { Default::default() };
        if layer.offset != DVec2::ZERO {
            let offset = world_from_hull.transpose() * at_height(layer.offset, 0.0);
            center += offset;
            waterplane = waterplane.moved(offset);
        }
        let mut stream = SpatialVector::default();
        if layer.stream != DVec3::ZERO {
            let force = world_from_hull.transpose() * layer.stream * volume;
            stream = SpatialVector { linear: force, angular: center.cross(force) };
        }
        let density = layer.density * KG_PER_CUBIC_METRE;
        let contrast = share * layer.contrast * KG_PER_CUBIC_METRE;
        Self {
            volume,
            displaced: volume * density,
            center,
            waterplane: waterplane.scaled(if waterplane.area > 0.0 { contrast } else { 0.0 }),
            stream,
            flow: velocity,
            acceleration,
            surface_motion: SpatialVector::of_surface(velocity, rise, tilt.x, tilt.y),
            surface: top,
            contrast: if top.distance.is_finite() { contrast } else { 0.0 },
            density,
        }
    }

    fn combined_with(mut self, other: Self) -> Self {
        let displaced = self.displaced + other.displaced;
        let share = if displaced > 0.0 { other.displaced / displaced } else { 1.0 };
        self.center = self.center.lerp(other.center, share);
        // A negative piece moves the centre, but must not extrapolate the water's motion.
        let mean = |own: &mut DVec3, other: DVec3| *own = own.lerp(other, share.clamp(0.0, 1.0));
        mean(&mut self.flow, other.flow);
        mean(&mut self.acceleration, other.acceleration);
        mean(&mut self.surface_motion.linear, other.surface_motion.linear);
        mean(&mut self.surface_motion.angular, other.surface_motion.angular);
        self.waterplane.add(&other.waterplane, 1.0);
        if other.contrast >= self.contrast {
            self.surface = other.surface;
            self.contrast = other.contrast;
        }
        let volume = self.volume + other.volume;
        let density = self.density.max(other.density);
        Self { volume, displaced, density, stream: self.stream.plus(other.stream), ..self }
    }
}
