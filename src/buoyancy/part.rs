//! Splits a floating prop into convex parts, each with its shape, density and drag. Where parts overlap, it adds parts
//! of negative volume, so that the shared space counts only once.

use std::f64::consts::PI;

use glam::{DVec3, UVec3};

use super::PropSettings;
use super::cut::ConvexShape;
use super::precision::double::forces::DragArea;
use super::precision::double::symmetric::Symmetric;
use crate::geometry::{ConvexPart, Model, Pose, Shape, SharedShape, pose_from};
use crate::sorting::sort_by_number;
use crate::water::Exclusion;

pub const KG_PER_CUBIC_METRE: f64 = 1000.0;

/// Drag coefficients, each for the area that faces the flow.
const FLAT_DRAG: f64 = 1.05;
const SPHERE_DRAG: f64 = 0.47;
const CYLINDER_END_DRAG: f64 = 0.85;
const CYLINDER_SIDE_DRAG: f64 = 0.8;

impl DragArea {
    pub fn of_faces(areas: DVec3) -> Self {
        Self { flat: areas * FLAT_DRAG, ..Self::default() }
    }

    pub fn scaled(self, factor: f64) -> Self {
        Self { flat: self.flat * factor, side: self.side * factor, round: self.round * factor }
    }
}

#[derive(Clone)]
pub struct Part {
    pub pose: Pose,
    pub shape: SharedShape,
    /// The shape about `pose.translation`, in the prop's axes.
    pub form: ConvexShape,
    /// The drag areas, in the part's own axes.
    pub drag: DragArea,
    /// The density in kg/L.
    pub density: f64,
    /// The factor on the part's volume. A negative one cancels an overlap.
    pub weight: f64,
}

pub struct PartMeasures {
    pub volume: f64,
    pub centroid: DVec3,
    /// The inertia about the centroid.
    pub inertia: Symmetric,
}

impl Part {
    fn primitive(shape: Shape, size: DVec3, pose: Pose, density: f64) -> Self {
        let half = shape.half_extents(size);
        let radius = half.x;
        let axis = pose.rotation * DVec3::Y;
        let disc = PI * radius * radius;
        let side = |half_length: f64| 4.0 * radius * half_length * CYLINDER_SIDE_DRAG;
        let ball = DragArea { round: disc * SPHERE_DRAG, ..DragArea::default() };
        let (form, drag) = match shape {
            Shape::Box | Shape::Mesh | Shape::Rock | Shape::Coral => (
                ConvexShape::Box(DVec3::AXES.map(|axis| pose.rotation * (axis * half))),
                DragArea::of_faces(size.element_product() / size),
            ),
            Shape::Sphere => (ConvexShape::Sphere { radius }, ball),
            Shape::Cylinder => (
                ConvexShape::Cylinder { radius, axis, half_length: half.y },
                DragArea { flat: DVec3::Y * disc * CYLINDER_END_DRAG, side: side(half.y), round: 0.0 },
            ),
            Shape::Capsule => (
                ConvexShape::Capsule { radius, axis, half_length: half.y - radius },
                DragArea { side: side(half.y - radius), ..ball },
            ),
        };
        let shape = shape.collider(size).unwrap_or_else(|| SharedShape::cuboid(half.x, half.y, half.z));
        Self { pose, shape, form, drag, density, weight: 1.0 }
    }

    pub fn of_air(air: &Exclusion) -> Self {
        Self::primitive(Shape::Box, 2.0 * air.half_extents, air.pose, 0.0)
    }

    fn convex(part: &ConvexPart, scale: f64, density: f64) -> Option<Self> {
        let center = part.points.iter().sum::<DVec3>() * (scale / part.points.len() as f64);
        let points: Vec<DVec3> = part.points.iter().map(|point| point * scale - center).collect();
        let triangles: Box<[[DVec3; 3]]> =
            part.triangles.iter().map(|triangle| triangle.map(|index| points[index as usize])).collect();
        // Half of the faces point each way.
        let faces = triangles.iter().map(|[a, b, c]| (b - a).cross(c - a).abs() / 4.0).sum();
        Some(Self {
            pose: Pose::from_translation(center),
            shape: SharedShape::convex_mesh(points, &part.triangles)?,
            form: ConvexShape::Polyhedron(triangles),
            drag: DragArea::of_faces(faces),
            density,
            weight: part.fill,
        })
    }

    /// The parts of a prop, of which there is at least one. A mesh without its model, or with no volume, is the box of
    /// its `size`.
    pub fn all_of(settings: &PropSettings, model: Option<&Model>) -> Vec<Self> {
        let density = settings.density;
        let mut parts: Vec<Self> = match model {
            Some(model) if settings.parts.is_empty() && settings.shape == Shape::Mesh => {
                model.convex_parts().iter().filter_map(|part| Self::convex(part, settings.scale, density)).collect()
            }
            _ => (settings.parts.iter().filter(|part| !part.hollow))
                .map(|part| {
                    let pose = pose_from(part.position, part.rotation);
                    Self::primitive(part.shape, part.size, pose, part.density.unwrap_or(density))
                })
                .collect(),
        };
        if parts.is_empty() {
            parts.push(Self::primitive(settings.shape, settings.size, Pose::IDENTITY, density));
        }
        parts
    }

    /// The part's mass properties at unit density, before `weight` is applied.
    pub fn measures(&self) -> PartMeasures {
        let properties = self.shape.mass_properties(1.0).transform_by(&self.pose);
        PartMeasures {
            volume: properties.mass(),
            centroid: properties.local_com,
            inertia: Symmetric::from_matrix(properties.reconstruct_inertia_matrix()),
        }
    }

    /// The drag area for flow along each of the prop's axes.
    pub fn drag_along_axes(&self) -> DVec3 {
        DVec3::AXES.map(|axis| self.drag.area_times_speed(self.pose.rotation.inverse() * axis)).into()
    }

    fn contains(&self, point: DVec3) -> bool {
        self.shape.contains_point(&self.pose, point)
    }
}

/// Adds parts of negative weight, so that shared space counts once and belongs to the densest part in it.
pub fn without_overlaps(mut parts: Vec<Part>) -> Vec<Part> {
    parts.sort_by(|a, b| {
        b.density.total_cmp(&a.density).then_with(|| b.measures().volume.total_cmp(&a.measures().volume))
    });
    let mut negative_parts = Vec::new();
    for (index, part) in parts.iter().enumerate() {
        let bounds = part.shape.compute_aabb(&part.pose);
        let overlap_volume =
            |other: &Part| other.shape.compute_aabb(&other.pose).intersection(&bounds).map(|both| both.volume());
        let mut near: Vec<&Part> = parts[..index].iter().filter(|other| overlap_volume(other).is_some()).collect();
        // Taking the largest overlap first leaves the least to be sampled.
        sort_by_number(&mut near, |it| -overlap_volume(it).unwrap_or(0.0));
        negative_parts.extend((0..near.len()).filter_map(|owner| shared_space(part, near[owner], &near[..owner])));
    }
    parts.append(&mut negative_parts);
    parts
}

/// A negative part for the space that `part` shares with `owner` and with none of `earlier`. It is one of the two parts
/// if that lies inside the other, and otherwise a box with the volume, centroid and spread of a lattice of samples.
fn shared_space(part: &Part, owner: &Part, earlier: &[&Part]) -> Option<Part> {
    const SIDE: u32 = 12;
    let (small, large) = if part.measures().volume <= owner.measures().volume { (part, owner) } else { (owner, part) };
    let own_bounds = small.shape.compute_local_aabb();
    let bounds = own_bounds.intersection(&large.shape.compute_aabb(&small.pose.inv_mul(&large.pose)))?;
    if bounds.volume() < 1e-6 * own_bounds.volume() {
        return None;
    }
    let cell = bounds.extents() / f64::from(SIDE);
    let mut inside = 0.0;
    let mut count = 0.0;
    let mut sum = DVec3::ZERO;
    let mut squares = DVec3::ZERO;
    for index in 0..SIDE.pow(3) {
        let steps = UVec3::new(index % SIDE, index / SIDE % SIDE, index / SIDE / SIDE).as_dvec3() + 0.5;
        let point = small.pose * (bounds.mins + steps * cell);
        if small.contains(point) {
            inside += 1.0;
            if large.contains(point) && !earlier.iter().any(|other| other.contains(point)) {
                count += 1.0;
                sum += steps;
                squares += steps * steps;
            }
        }
    }
    let fill = part.weight.min(owner.weight);
    if count == 0.0 {
        return None;
    } else if count == inside && bounds.volume() > 0.999 * own_bounds.volume() {
        return Some(Part { density: part.density, weight: -fill, ..small.clone() });
    }
    let mean = sum / count;
    let size = (12.0 * (squares / count - mean * mean) + 1.0).map(f64::sqrt) * cell;
    let pose = small.pose * Pose::from_translation(bounds.mins + mean * cell);
    let weight = -fill * count * cell.element_product() / size.element_product();
    Some(Part { weight, ..Part::primitive(Shape::Box, size, pose, part.density) })
}
