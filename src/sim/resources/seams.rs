//! A Rapier contact filter that keeps sliding props from catching on the seam where two solids, or two triangles of a
//! mesh, meet to make one floor.

use glam::DVec3;
use rapier3d_f64::pipeline::{ContactModificationContext, ModifiableContacts, PhysicsHooks};

use super::mesh_edges;
use crate::geometry::{Ground, Ray};

/// How far a prop can sink into a floor, and how far to each side of a seam the floor is looked at.
const MARGIN: f64 = 0.02;
/// Two floors are one if they differ by less than this.
const FLUSH_TOLERANCE: f64 = 0.002;

/// Drops contacts with a solid's side where the next solid hides it.
pub struct SeamFilter<'a>(pub &'a Ground);

impl SeamFilter<'_> {
    fn is_seam(&self, point: DVec3, across: DVec3) -> bool {
        let floor = |side: f64| {
            let ray = Ray::new(point + (DVec3::Y + across * side) * MARGIN, DVec3::NEG_Y);
            self.0.cast_ray(&ray, 2.0 * MARGIN).map(|hit| hit.distance).filter(|distance| *distance > 0.0)
        };
        floor(-1.0).is_some_and(|near| floor(1.0).is_some_and(|far| (near - far).abs() < FLUSH_TOLERANCE))
    }
}

impl PhysicsHooks for SeamFilter<'_> {
    fn modify_solver_contacts(&self, context: &mut ContactModificationContext<'_>) {
        let ModifiableContacts::Rigid(contacts) = &mut context.contacts else { return };
        for (collider, is_first) in [(context.collider1, true), (context.collider2, false)] {
            let collider = &context.colliders[collider];
            if let Some(mesh) = collider.shape().as_trimesh() {
                mesh_edges::correct(contacts, mesh, collider.position(), is_first);
            }
        }
        let level = contacts.normal.with_y(0.0);
        let is_moving_solid = context.rigid_body1.is_some() && context.rigid_body2.is_some();
        if level.length() < 0.3 || is_moving_solid {
            return;
        }
        let manifold = contacts.manifold;
        let is_first = context.rigid_body1.is_none();
        let (solid, part) = if is_first {
            (context.collider1, manifold.subshape_pos1())
        } else {
            (context.collider2, manifold.subshape_pos2())
        };
        let pose = context.colliders[solid].position() * part.copied().unwrap_or_default();
        let mut points = manifold.points.iter().map(|point| if is_first { point.local_p1 } else { point.local_p2 });
        if points.all(|point| self.is_seam(pose.transform_point(point), level.normalize())) {
            contacts.solver_contacts.clear();
        }
    }
}
