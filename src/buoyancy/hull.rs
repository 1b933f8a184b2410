//! `Hull`: everything about a floating prop that follows from its shape and density, computed once: its collider, mass,
//! inertia, volume and drag areas.

use glam::{DMat3, DQuat, DVec3, Vec3Swizzles};
use rapier3d_f64::parry::bounding_volume::BoundingVolume;

use super::cut::ConvexShape;
use super::lane_hull::{self, LaneHull, convert_precision};
use super::part::{KG_PER_CUBIC_METRE, Part, without_overlaps};
use super::piece::{Piece, spread_of};
use super::precision::double::forces::{DragArea, HullConstants};
use super::precision::double::prism::{Cut, Plane};
use super::precision::double::symmetric::Symmetric;
use super::{PropSettings, air_in};
use crate::geometry::{Model, Pose, SharedShape, bisect};
use crate::water::Exclusion;

/// A hull whose longest axis is more than this many times its shortest needs double precision.
const MAX_SLENDERNESS: f64 = 100.0;
/// A hull whose added mass is more than this many times the mass that it displaces needs double precision.
const MAX_ADDED_MASS: f64 = 10.0;

/// A hull does not depend on the prop's pose, velocity or colour, so identical props can share one.
#[derive(Clone, Debug)]
pub struct Hull {
    /// The collider and `center_of_mass` are in the prop's own space. All else is measured from the centre of mass.
    pub collider: SharedShape,
    pub center_of_mass: DVec3,
    /// The radius of a ball about the prop's own origin that holds the collider.
    pub extent: f64,
    /// Half the thickness of the collider's thinnest part.
    pub half_thickness: f64,
    pub volume: f64,
    pub buoyant: bool,
    /// The air in the hollow parts, in the prop's own space. It counts in `volume`.
    pub air: Vec<Exclusion>,
    pub(super) constants: HullConstants,
    /// The centroid of the hull's volume.
    pub(super) centroid: DVec3,
    /// Half the extents of the box that has the same second moments as the hull's volume.
    pub(super) spread: DVec3,
    /// The half extents of a bounding box, and the radius of a bounding sphere, about the centroid.
    pub(super) reach: DVec3,
    pub(super) radius: f64,
    /// The inverse inertia, or `None` if the inertia is the same about every axis, so that a spin keeps its direction.
    pub(super) inverse_inertia: Option<Symmetric>,
    /// The single-precision copy, or `None` if the hull's proportions are too extreme for that.
    pub(super) lane_hull: Option<LaneHull>,
    pub(super) pieces: Vec<Piece>,
}

impl Hull {
    /// Builds the hull. A mesh prop needs its `model`.
    pub fn new(settings: &PropSettings, model: Option<&Model>) -> Self {
        let mut parts = Part::all_of(settings, model);
        let collider = match parts.as_slice() {
            [only] if only.pose == Pose::IDENTITY => only.shape.clone(),
            _ => SharedShape::compound(parts.iter().map(|part| (part.pose, part.shape.clone())).collect()),
        };
        let sphere = collider.compute_local_bounding_sphere();
        let air: Vec<Exclusion> = settings.parts.iter().filter_map(|part| air_in(part, part.filled)).collect();
        parts.extend(air.iter().map(Part::of_air));
        let bounds = air.iter().fold(collider.compute_local_aabb(), |bounds, air| bounds.merged(&air.bounds()));
        let drag = match parts.as_slice() {
            [only] if only.pose.rotation == DQuat::IDENTITY => only.drag,
            _ => {
                // Parts shield one another, so together they drag no more than their bounding box.
                let of_bounds = DragArea::of_faces(bounds.extents().yzx() * bounds.extents().zxy());
                DragArea {
                    flat: parts.iter().map(Part::drag_along_axes).sum::<DVec3>().min(of_bounds.flat),
                    ..of_bounds
                }
            }
        };

        let parts = without_overlaps(parts);
        let (volume, centroid, bulk_inertia) = mass_center_and_inertia(&parts, |part| part.weight);
        let (mass, balance_point, inertia) =
            mass_center_and_inertia(&parts, |part| part.weight * part.density * KG_PER_CUBIC_METRE);
        let center_of_mass = balance_point + settings.center_of_mass;
        let gyration = bulk_inertia.diagonal / volume;
        let reach = (bounds.maxs - centroid).max(centroid - bounds.mins);
        let spread = spread_of(gyration, reach);
        let radius = match parts.as_slice() {
            [only] if settings.parts.is_empty() && model.is_none() => only.shape.compute_local_bounding_sphere().radius,
            _ => reach.length(),
        };

        let faces = 4.0 * reach.yzx() * reach.zxy();
        let widest = reach.yzx().max(reach.zxy());
        let rocking = reach * widest * widest * widest * (4.0 / 3.0) + volume * centroid.distance(center_of_mass);
        let coefficient = DVec3::AXES.map(|axis| drag.area_times_speed(axis)).iter().sum::<f64>()
            / (4.0 * spread.yzx() * spread.zxy()).element_sum();
        let fourth = spread * spread * spread * spread;
        let inverse = Symmetric::from_matrix(inertia.matrix().inverse());
        let per_volume = 0.5 * settings.drag / volume;
        let hull = Self {
            lane_hull: None,
            constants: HullConstants {
                mass,
                inertia,
                min_inertia: 0.5 / inverse.diagonal.element_sum(),
                gyration,
                drag: drag.scaled(per_volume),
                turning_drag: spread * (fourth.yzx() + fourth.zxy()) * (coefficient * per_volume),
                added_mass: 0.5 * settings.added_mass,
                damping: settings.damping,
                righting_arm: settings.upright * reach.max_element(),
                stiffness: (faces.max_element() / mass).max((rocking / inertia.diagonal).max_element()),
            },
            inverse_inertia: (inertia != Symmetric::diagonal(inertia.diagonal.xxx())).then_some(inverse),
            centroid: centroid - center_of_mass,
            radius: radius.min(reach.length()),
            pieces: parts.into_iter().map(|part| Piece::new(part, center_of_mass)).collect(),
            buoyant: settings.buoyant,
            air,
            extent: sphere.center.length() + sphere.radius,
            half_thickness: collider.ccd_thickness(),
            collider,
            center_of_mass,
            volume,
            spread,
            reach,
        };
        Self { lane_hull: lane_hull(&hull), ..hull }
    }

    /// Whether two props have the same hull, given the same model.
    pub fn is_shared_by(a: &PropSettings, b: &PropSettings) -> bool {
        let numbers = |s: &PropSettings| [s.scale, s.density, s.drag, s.damping, s.added_mass, s.upright];
        (a.shape, a.size, a.buoyant, a.center_of_mass, numbers(a), &a.file, &a.parts)
            == (b.shape, b.size, b.buoyant, b.center_of_mass, numbers(b), &b.file, &b.parts)
    }

    /// The mass in kilograms.
    pub fn mass(&self) -> f64 {
        self.constants.mass
    }

    /// The mass plus the added mass, when the hull displaces `displaced` kilograms.
    pub fn moving_mass(&self, displaced: f64) -> f64 {
        self.constants.mass + self.constants.added_mass * displaced
    }

    /// The inertia tensor about the centre of mass, in the prop's own axes.
    pub fn inertia(&self) -> DMat3 {
        self.constants.inertia.matrix()
    }

    /// How deep the lowest point lies when the hull floats at `rotation` in still fluid of `density` kg/L. Returns
    /// `None` if it sinks.
    pub fn draft(&self, rotation: DQuat, density: f64) -> Option<f64> {
        let wanted = self.mass() / (density * KG_PER_CUBIC_METRE);
        if !self.buoyant || wanted > self.volume * (1.0 + 1e-12) {
            return None;
        }
        let normal = rotation.inverse() * DVec3::Y;
        let waterline = |volume: f64| {
            let middle = normal.dot(self.centroid);
            let is_short = |distance| self.cut(&Plane { normal, distance }).volume < volume;
            bisect(middle - self.radius, middle + self.radius, 48, is_short).1
        };
        Some(waterline(wanted.min(self.volume * (1.0 - 1e-12))) - waterline(self.volume * 1e-12))
    }

    /// Whether the hull is exactly its own bounding box.
    pub(super) fn is_box(&self) -> bool {
        let reach = DVec3::AXES.map(|axis| axis * self.reach);
        matches!(self.pieces.as_slice(), [Piece { form: ConvexShape::Box(axes), .. }] if *axes == reach)
    }

    /// The part of the hull that is under `plane`.
    pub(super) fn cut(&self, plane: &Plane) -> Cut {
        let depth = plane.depth_of(self.centroid);
        let reach = self.radius.min(plane.normal.abs().dot(self.reach));
        if depth >= reach {
            return Cut::whole(self.volume, self.centroid);
        }
        let mut cut = Cut::default();
        if depth > -reach {
            for piece in &self.pieces {
                cut.add(&piece.cut(plane), piece.weight);
            }
        }
        cut
    }
}

/// The mass, its centre and the inertia about that, where each part has the density that `density_of` gives.
fn mass_center_and_inertia(parts: &[Part], density_of: impl Fn(&Part) -> f64) -> (f64, DVec3, Symmetric) {
    let measures: Vec<_> = parts.iter().map(|part| (density_of(part), part.measures())).collect();
    let mass: f64 = measures.iter().map(|(density, part)| density * part.volume).sum();
    let center = measures.iter().map(|(density, part)| part.centroid * (density * part.volume)).sum::<DVec3>() / mass;
    let mut inertia = Symmetric::default();
    for (density, part) in &measures {
        inertia = inertia + (part.inertia + Symmetric::point_inertia(part.centroid - center) * part.volume) * *density;
    }
    (mass, center, inertia)
}

/// The hull's single-precision copy for the SIMD fast path, or `None` if that cannot serve it.
fn lane_hull(hull: &Hull) -> Option<LaneHull> {
    let suits_lanes = hull.buoyant
        && hull.radius + hull.centroid.length() < MAX_SLENDERNESS * hull.spread.min_element()
        && hull.constants.added_mass < MAX_ADDED_MASS;
    let form = lane_hull::LaneConstants {
        constants: convert_precision(&hull.constants, |number: f64| number as f32),
        centroid: hull.centroid.as_vec3(),
        spread: hull.spread.as_vec3(),
        reach: hull.reach.as_vec3(),
        radius: hull.radius as f32,
        volume: hull.volume as f32,
        density: (hull.mass() / hull.volume / KG_PER_CUBIC_METRE) as f32,
    };
    suits_lanes.then(|| LaneHull { form, is_box: hull.is_box() })
}
