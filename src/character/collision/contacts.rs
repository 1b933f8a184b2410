//! Finds the contacts between a capsule and a shape.

use glam::DVec3;
use rapier3d_f64::parry::query::details::closest_points_segment_segment_with_locations_nD as closest_on_segments;
use rapier3d_f64::parry::query::{PointQuery, contact};
use rapier3d_f64::parry::shape::{Segment, Shape, ShapeType, Triangle};
use smallvec::SmallVec;

use crate::geometry::{Aabb, Pose};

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

pub type Contacts = SmallVec<[Contact; 8]>;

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
            if let Some((on_axis, on_triangle)) = closest_points(&axis, triangle, face, range) {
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
        } else if let Ok(Some(hit)) = contact(&Pose::IDENTITY, shape, &Pose::IDENTITY, &axis, range) {
            // The capsule's axis is used rather than the capsule, because the search against a polytope then ends exactly.
            let is_face = match shape.shape_type() {
                ShapeType::Ball | ShapeType::Capsule => true,
                ShapeType::Cuboid => hit.normal1.abs().max_element() > 1.0 - 1e-9,
                _ => false,
            };
            found(hit.point1, hit.normal1, is_face.then_some(hit.normal1), hit.dist);
        }
    }
}

/// The nearest points of a segment and a triangle, if they are within `range`.
fn closest_points(axis: &Segment, triangle: &Triangle, normal: DVec3, range: f64) -> Option<(DVec3, DVec3)> {
    let from = normal.dot(axis.a - triangle.a);
    let to = normal.dot(axis.b - triangle.a);
    if from.min(to) > range || from.max(to) < -range {
        return None;
    }
    // Most triangles of a floor are in range of its plane but off to one side, and this rules them out cheaply.
    let height = if from * to < 0.0 { 0.0 } else { from.abs().min(to.abs()) };
    for edge in triangle.edges() {
        let outward = (edge.b - edge.a).cross(normal);
        let aside = outward.dot(axis.a - edge.a).min(outward.dot(axis.b - edge.a));
        if aside > 0.0 && aside * aside > (range * range - height * height + 1e-12) * outward.length_squared() {
            return None;
        }
    }
    // A segment that passes through the triangle can have both of its ends far from it.
    if from * to < 0.0 {
        let crossing = axis.a.lerp(axis.b, from / (from - to));
        if triangle.project_local_point(crossing, true).point.distance_squared(crossing) < 1e-18 {
            return Some((crossing, crossing));
        }
    }
    let on_face = [axis.a, axis.b].map(|end| (end, triangle.project_local_point(end, true).point));
    let on_edges = triangle.edges().map(|edge| {
        let (along_axis, along_edge) = closest_on_segments((&axis.a, &axis.b), (&edge.a, &edge.b));
        (axis.point_at(&along_axis), edge.point_at(&along_edge))
    });
    let separation = |(a, b): &(DVec3, DVec3)| a.distance_squared(*b);
    let nearest = on_face.into_iter().chain(on_edges).min_by(|a, b| separation(a).total_cmp(&separation(b)))?;
    (separation(&nearest) <= range * range).then_some(nearest)
}
