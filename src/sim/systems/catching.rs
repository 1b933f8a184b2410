//! Catching cylinders, which Rapier's sweeps let through terrain and thin solids.

use glam::DVec3;
use rapier3d_f64::parry::shape::{Cylinder, Shape, SupportMap};

use crate::geometry::{Ground, Pose, Ray, cylinders_in};
use crate::sim::components::{BroadPhaseProxy, Motion, Prop};
use crate::sim::entities::Query;

pub fn catch_cylinders(mut props: Query<'_, (&Prop, &BroadPhaseProxy, &mut Motion)>, ground: &Ground) {
    if ground.bounds().is_none() {
        return;
    }
    for (prop, _, motion) in props.iter().filter(|(_, proxy, _)| proxy.has_neighbors) {
        for (part, cylinder) in cylinders_in(&prop.hull.collider) {
            let (from, pose) = (motion.previous_pose.transform_point(part.translation), motion.pose * part);
            if let Some(normal) = passed_through(ground, cylinder, from, &pose) {
                *motion =
                    Motion::new(motion.previous_pose, motion.velocity.reject_from_normalized(normal), DVec3::ZERO);
            } else if let Some(way_out) = dug_in(ground, cylinder, &pose) {
                motion.pose.translation += way_out;
            }
        }
    }
}

/// The normal of the ground that its centre went into, on the way `from` its last place.
fn passed_through(ground: &Ground, cylinder: &Cylinder, from: DVec3, pose: &Pose) -> Option<DVec3> {
    let way = Some(pose.translation - from).filter(|way| way.length() > cylinder.ccd_thickness() / 4.0)?;
    // One that began inside a solid is on its way out.
    ground
        .cast_ray(&Ray::new(from, way.normalize()), way.length())
        .filter(|hit| hit.distance > 0.0)
        .map(|hit| hit.normal)
}

/// The way out for one whose low end has swung so far into the ground that contacts would push it sideways.
fn dug_in(ground: &Ground, cylinder: &Cylinder, pose: &Pose) -> Option<DVec3> {
    let lowest = cylinder.support_point(pose, DVec3::NEG_Y);
    let way = lowest - pose.translation;
    let hit =
        ground.cast_ray(&Ray::new(pose.translation, way.normalize()), way.length()).filter(|hit| hit.distance > 0.0)?;
    let depth = (hit.distance - way.length()) * way.normalize().dot(hit.normal);
    (depth > cylinder.ccd_thickness()).then_some(hit.normal * depth)
}
