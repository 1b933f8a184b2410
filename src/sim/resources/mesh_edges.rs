//! Corrects contacts with a mesh's internal edges, on which a prop that slides over a flat floor would trip.
//!
//! Parry can prepare every edge for this in advance, but that takes three times as long as the rest of opening a level.

use glam::DVec3;
use rapier3d_f64::geometry::SolverContact;
use rapier3d_f64::parry::bounding_volume::BoundingVolume;
use rapier3d_f64::parry::query::PointQuery;
use rapier3d_f64::parry::shape::{TriMesh, Triangle};
use rapier3d_f64::pipeline::ModifiableManifold;

use crate::geometry::{Aabb, Pose};

/// Triangles that come this near to a contact meet there, in metres.
const WELD_DISTANCE: f64 = 1e-3;
/// Directions count as the same if the sine of the angle between them is below this.
const SAME_DIRECTION: f64 = 0.01;
/// A contact pushes along a face, and not off it, if the cosine between their normals is below this.
const GLANCING: f64 = 0.1;

/// Drops the contacts that push in a way which the surface could not. If there are no others, it turns them to push
/// straight off the surface instead, so that the prop is still held up.
pub fn correct(contacts: &mut ModifiableManifold<'_>, mesh: &TriMesh, pose: &Pose, mesh_is_first: bool) {
    let sign = if mesh_is_first { 1.0 } else { -1.0 };
    let push = pose.rotation.inverse() * *contacts.normal * sign;
    let point_of = |contact: &SolverContact| {
        pose.inverse_transform_point(if mesh_is_first { contact.anchor1 } else { contact.anchor2 })
    };
    let Some(deepest) = contacts.solver_contacts.iter().min_by(|a, b| a.dist.total_cmp(&b.dist)).map(point_of) else {
        return;
    };
    if contacts.solver_contacts.iter().any(|contact| can_push(mesh, point_of(contact), push)) {
        return contacts.solver_contacts.retain(|contact| can_push(mesh, point_of(contact), push));
    }

    let faces = triangles_at(mesh, deepest).filter_map(|triangle| triangle.normal());
    let nearest = faces.map(|face| face * face.dot(push).signum()).max_by(|a, b| a.dot(push).total_cmp(&b.dot(push)));
    let Some(face) = nearest.filter(|face| face.dot(push) > GLANCING) else {
        return contacts.solver_contacts.clear();
    };
    *contacts.normal = pose.rotation * face * sign;
    for contact in contacts.solver_contacts.iter_mut() {
        contact.dist = (contact.anchor2 - contact.anchor1).dot(*contacts.normal);
    }
}

/// Whether the mesh at `point` has a face, a ridge or a tip that points along `push`.
fn can_push(mesh: &TriMesh, point: DVec3, push: DVec3) -> bool {
    let mut is_outermost = true;
    for triangle in triangles_at(mesh, point) {
        if triangle.normal().is_some_and(|face| face.cross(push).length() < SAME_DIRECTION) {
            return true;
        }
        for corner in triangle.vertices() {
            is_outermost &= (corner - point).dot(push) < WELD_DISTANCE + SAME_DIRECTION * corner.distance(point);
        }
    }
    is_outermost
}

fn triangles_at(mesh: &TriMesh, point: DVec3) -> impl Iterator<Item = Triangle> {
    let region = Aabb::from_half_extents(point, DVec3::splat(WELD_DISTANCE));
    let near = mesh.bvh().leaves(move |node| node.aabb().intersects(&region)).map(|index| mesh.triangle(index));
    near.filter(move |triangle| triangle.distance_to_local_point(point, true) < WELD_DISTANCE)
}
