//! `Snag`: the ground that keeps a prop from following its rope.
//!
//! Ropes are solved apart from contacts. Without this, a light prop behind a wall would take all of a heavy one's pull
//! in each tick, and give it to the wall, while the heavy one went on.

use glam::DVec3;
use rapier3d_f64::parry::bounding_volume::BoundingVolume;
use rapier3d_f64::parry::query::contact;

use crate::character::Obstacle;
use crate::geometry::Ground;

/// A prop lies against the ground within this many metres of it.
const TOUCHING: f64 = 0.01;
/// A prop sticks where the pull along the ground is less than this share of the pull into it.
const FRICTION: f64 = 0.5;

/// The normals of the two surfaces that oppose the pull the most. One that is missing is zero.
#[derive(Clone, Copy, Default)]
pub struct Snag([DVec3; 2]);

impl Snag {
    /// The rope may draw the prop this `travel` in metres along the unit direction `pull` in the coming tick.
    pub fn find(prop: &Obstacle, pull: DVec3, travel: f64, ground: &Ground) -> Self {
        let reach = TOUCHING + travel;
        let mut normals = [DVec3::ZERO; 2];
        for (pose, shape) in ground.shapes_near(&prop.shape.compute_aabb(&prop.pose).loosened(reach)) {
            if let Ok(Some(hit)) = contact(pose, &**shape, &prop.pose, &*prop.shape, reach)
                && hit.dist <= TOUCHING - travel * hit.normal1.dot(pull)
                && hit.normal1.dot(pull) < normals[1].dot(pull)
            {
                normals[1] = hit.normal1;
                normals.sort_by(|a, b| a.dot(pull).total_cmp(&b.dot(pull)));
            }
        }
        Self(normals)
    }

    /// The part of the unit direction `away` from the rope that the prop can be drawn back along.
    pub fn free_part(&self, away: DVec3) -> DVec3 {
        let [first, second] = self.0;
        if first == DVec3::ZERO {
            return away;
        }
        let mut free = away.reject_from_normalized(first);
        if let Some(crease) = first.cross(second).try_normalize()
            && free.dot(second) > 0.0
        {
            free = away.project_onto_normalized(crease);
        }
        if free.length() < FRICTION * free.distance(away) { DVec3::ZERO } else { free }
    }
}
