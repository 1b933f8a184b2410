//! Finds the contacts between a capsule and a shape.

use glam::DVec3;
use rapier3d_f64::parry::bounding_volume::BoundingVolume;
use rapier3d_f64::parry::query::contact;
use rapier3d_f64::parry::shape::{Segment, Shape, ShapeType, Triangle};
use smallvec::SmallVec;

use super::closest;
use crate::geometry::{Aabb, Pose};
use crate::kernel::math::horizontal_side;

/// The cosine of the angle within which the crease between two triangles counts as part of a face.
pub const SAME_FACE: f64 = 0.99;

/// A capsule that is placed by its feet: where its bottom would be if it stood upright.
#[derive(Clone, Copy, Debug)]
pub struct Capsule {
    pub radius: f64,
    pub height: f64,
    /// The direction that it has turned to, about its centre.
    pub axis: DVec3,
    /// How far its centre is raised.
    pub lift: f64,
}

#[derive(Clone, Copy, Debug)]
pub struct Contact {
    /// The nearest point on the obstacle.
    pub point: DVec3,
    /// The direction out of the obstacle.
    pub normal: DVec3,
    /// The normal of the face that is touched. `None` if it may be an edge.
    pub face: Option<DVec3>,
    /// The distance between the two, which is negative where they overlap.
    pub gap: f64,
    /// An index into the surroundings' props.
    pub prop: Option<usize>,
}

pub type Contacts = SmallVec<[Contact; 2]>;

impl Capsule {
    pub fn is_standing(&self) -> bool {
        self.axis == DVec3::Y && self.lift == 0.0
    }

    pub fn standing(self) -> Self {
        Self { axis: DVec3::Y, lift: 0.0, ..self }
    }

    pub fn center(&self, feet: DVec3) -> DVec3 {
        feet + DVec3::Y * (self.height / 2.0 + self.lift)
    }

    /// The line between the centres of its caps, from the tail to the head.
    pub fn segment(&self, feet: DVec3) -> Segment {
        if self.is_standing() {
            return Segment::new(feet + DVec3::Y * self.radius, feet + DVec3::Y * (self.height - self.radius));
        }
        let half = self.axis * (self.height / 2.0 - self.radius);
        Segment::new(self.center(feet) - half, self.center(feet) + half)
    }

    /// Its lowest point, which is at the feet while it stands.
    pub fn bottom(&self, feet: DVec3) -> DVec3 {
        if self.is_standing() {
            return feet;
        }
        let Segment { a: tail, b: head } = self.segment(feet);
        (if self.axis.y >= 0.0 { tail } else { head }) - DVec3::Y * self.radius
    }

    /// Reports one contact for each convex piece of `shape` within `reach`.
    pub fn touch(&self, feet: DVec3, reach: f64, pose: &Pose, shape: &dyn Shape, report: &mut dyn FnMut(Contact)) {
        let world_axis = self.segment(feet);
        let axis = Segment::new(pose.inverse_transform_point(world_axis.a), pose.inverse_transform_point(world_axis.b));
        let range = self.radius + reach;
        let region = Aabb::new(axis.a.min(axis.b) - range, axis.a.max(axis.b) + range);
        let mut found = |point: DVec3, normal: DVec3, face: Option<DVec3>, distance: f64| {
            report(Contact {
                point: pose.transform_point(point),
                normal: pose.rotation * normal,
                face: face.map(|face| pose.rotation * face),
                gap: distance - self.radius,
                prop: None,
            });
        };
        let mut touch_triangle = |triangle: &Triangle| {
            let Some(face) = triangle.normal() else { return };
            if let Some((on_axis, on_triangle)) = closest::to_triangle(&axis, triangle, face, range) {
                let toward_center = if face.dot(axis.a.midpoint(axis.b) - on_triangle) < 0.0 { -face } else { face };
                let normal = (on_axis - on_triangle).normalize_or(toward_center);
                let face = [face, -face].into_iter().find(|face| face.dot(normal) > SAME_FACE);
                found(on_triangle, normal, face, on_axis.distance(on_triangle));
            }
        };
        if let Some(field) = shape.as_heightfield() {
            field.map_elements_in_local_aabb(&region, &mut |_, triangle| touch_triangle(triangle));
        } else if let Some(mesh) = shape.as_trimesh() {
            for index in mesh.bvh().intersect_aabb(&region) {
                touch_triangle(&mesh.triangle(index));
            }
        } else if let Some(compound) = shape.as_compound() {
            for (part_pose, part) in
                compound.bvh().intersect_aabb(&region).map(|index| &compound.shapes()[index as usize])
            {
                self.touch(feet, reach, &(pose * part_pose), &**part, report);
            }
        } else if shape.compute_local_aabb().intersects(&region)
            && let Some(Nearest { point, normal, distance }) = nearest_on_convex(shape, &axis, range)
        {
            let is_face = match shape.shape_type() {
                ShapeType::Ball | ShapeType::Capsule => true,
                ShapeType::Cuboid => normal.abs().max_element() > 1.0 - 1e-9,
                _ => false,
            };
            found(point, normal, is_face.then_some(normal), distance);
        }
    }
}

/// The point of a shape that is nearest to a capsule's axis. The distance is negative if the axis is inside.
struct Nearest {
    point: DVec3,
    normal: DVec3,
    distance: f64,
}

/// The capsule's axis is used rather than the capsule, because the search against a polytope then ends exactly.
fn nearest_on_convex(shape: &dyn Shape, axis: &Segment, range: f64) -> Option<Nearest> {
    if let Some(other) = shape.as_capsule() {
        let (on_axis, on_other) = closest::to_segment(axis, &other.segment);
        let distance = on_axis.distance(on_other) - other.radius;
        let normal = (on_axis - on_other).normalize_or(horizontal_side(other.segment.scaled_direction()));
        return (distance <= range).then_some(Nearest { point: on_other + normal * other.radius, normal, distance });
    }
    if let Some(cuboid) = shape.as_cuboid() {
        let (on_axis, point) = closest::to_box(axis, cuboid.half_extents);
        let (normal, distance) = (on_axis - point).normalize_and_length();
        // An axis that enters the box needs the general search for the shortest way out.
        if distance > 1e-6 {
            return (distance <= range).then_some(Nearest { point, normal, distance });
        }
    }
    let hit = contact(&Pose::IDENTITY, shape, &Pose::IDENTITY, axis, range).ok()??;
    Some(Nearest { point: hit.point1, normal: hit.normal1, distance: hit.dist })
}
