//! Keeps props (movable rigid bodies) from tunnelling into terrain or through thin solids. Rapier's own continuous
//! collision misses cylinders, and its contacts give way under a much heavier prop.

use glam::DVec3;
use rapier3d_f64::parry::shape::{Cylinder, Shape, SupportMap};

use crate::geometry::{Ground, Pose, Ray, cylinders_in};
use crate::sim::components::{BroadPhaseProxy, Prop, PropMotion};
use crate::sim::entities::Query;

pub fn stop_ground_tunnelling(mut props: Query<'_, (&Prop, &BroadPhaseProxy, &mut PropMotion)>, ground: &Ground) {
    if ground.bounds().is_none() {
        return;
    }
    for (prop, proxy, motion) in &mut props {
        if !proxy.has_neighbors || motion.pose == motion.previous_pose {
            continue;
        }
        stop_at_ground(motion, core_of(&*prop.hull.collider), 0.0, ground);
        for (part, cylinder) in cylinders_in(&prop.hull.collider) {
            if !stop_at_ground(motion, part.translation, cylinder.ccd_thickness() / 4.0, ground)
                && let Some(way_out) = cylinder_depenetration(ground, cylinder, &(motion.pose * part))
            {
                motion.pose.translation += way_out;
            }
        }
    }
}

/// The centre of the shape, or of its thickest part. No contact that holds lets this into the ground.
fn core_of(shape: &dyn Shape) -> DVec3 {
    let parts = shape.as_compound().map_or(&[][..], |compound| compound.shapes());
    match parts.iter().max_by(|(_, a), (_, b)| a.ccd_thickness().total_cmp(&b.ccd_thickness())) {
        Some((pose, part)) => part.compute_aabb(pose).center(),
        None => shape.compute_local_aabb().center(),
    }
}

/// Takes back a move of more than `min_travel` in which the prop's own `point` went into the ground. Returns whether it did.
fn stop_at_ground(motion: &mut PropMotion, point: DVec3, min_travel: f64, ground: &Ground) -> bool {
    let from = motion.previous_pose.transform_point(point);
    let travel = motion.pose.transform_point(point) - from;
    if travel.length() <= min_travel {
        return false;
    }
    let Some(hit) = ground.cast_ray(&Ray::new(from, travel.normalize()), travel.length()) else { return false };
    // A prop that began inside a solid is on its way out.
    let has_entered = hit.distance > 0.0;
    if has_entered {
        *motion =
            PropMotion::new(motion.previous_pose, motion.velocity.reject_from_normalized(hit.normal), DVec3::ZERO);
    }
    has_entered
}

/// The offset that frees a cylinder whose low end has swung so far into the ground that contacts would push it
/// sideways.
fn cylinder_depenetration(ground: &Ground, cylinder: &Cylinder, pose: &Pose) -> Option<DVec3> {
    let lowest = cylinder.support_point(pose, DVec3::NEG_Y);
    let travel = lowest - pose.translation;
    let hit = ground
        .cast_ray(&Ray::new(pose.translation, travel.normalize()), travel.length())
        .filter(|hit| hit.distance > 0.0)?;
    let depth = (hit.distance - travel.length()) * travel.normalize().dot(hit.normal);
    (depth > cylinder.ccd_thickness()).then_some(hit.normal * depth)
}
