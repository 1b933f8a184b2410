//! Catching cylinders, which Rapier's sweeps let through terrain and thin solids.

use glam::DVec3;
use rapier3d_f64::parry::shape::{Cylinder, Shape, SupportMap};
use rapier3d_f64::prelude::RigidBody;

use crate::geometry::{Ground, Pose, Ray, cylinders_in};
use crate::sim::components::{Floating, Prop};
use crate::sim::entities::Query;
use crate::sim::resources::Physics;

pub fn catch_cylinders(mut props: Query<'_, (&Prop, &Floating)>, physics: &mut Physics, ground: &Ground) {
    if ground.bounds().is_none() {
        return;
    }
    let has_cylinders = |(prop, _): &(&Prop, &Floating)| cylinders_in(&prop.hull.collider).next().is_some();
    let mut props: Vec<_> = props.iter().filter(has_cylinders).collect();
    props.sort_by_key(|(prop, _)| prop.body.into_raw_parts());
    for (prop, Floating { previous_pose, .. }) in props {
        for (part, cylinder) in cylinders_in(&prop.hull.collider) {
            let pose = *physics.world.bodies[prop.body].position() * part;
            if let Some(normal) =
                passed_through(ground, cylinder, previous_pose.transform_point(part.translation), &pose)
            {
                take_back(&mut physics.world.bodies[prop.body], previous_pose, normal);
            } else if let Some(way_out) = dug_in(ground, cylinder, &pose) {
                let body = &mut physics.world.bodies[prop.body];
                body.set_translation(body.translation() + way_out, true);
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

fn take_back(body: &mut RigidBody, pose: &Pose, normal: DVec3) {
    body.set_position(*pose, true);
    body.set_linvel(body.linvel().reject_from_normalized(normal), true);
    body.set_angvel(DVec3::ZERO, true);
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
