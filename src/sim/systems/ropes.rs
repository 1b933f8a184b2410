//! Keeps ropes from stretching. Impulses stop each at its length before the props move, and what contacts and turning
//! then add is taken back.

use super::rigging::Rigging;
use crate::geometry::Ground;
use crate::sim::components::PropMotion;
use crate::sim::entities::Entities;

/// Gives the props velocities with which no rope outgrows its length in this tick.
pub fn pull_ropes(entities: &Entities, ground: &Ground, dt: f64) -> Rigging {
    let mut rigging = Rigging::gather(entities, ground, dt);
    rigging.solve(|rigging, link, holds_anchor| rigging.pull(link, holds_anchor, dt));
    for (entity, prop) in &rigging.props {
        let mut motion = entities.entity(*entity).get::<&mut PropMotion>().expect("it has just been gathered");
        motion.velocity = prop.velocity;
        motion.spin = prop.spin;
    }
    rigging
}

/// Moves the props back by as much as their ropes have stretched in this tick.
pub fn take_up_stretch(mut rigging: Rigging, entities: &Entities) {
    for (entity, prop) in &mut rigging.props {
        prop.pose = entities.entity(*entity).get::<&PropMotion>().expect("no prop is removed within a tick").pose;
    }
    rigging.solve(Rigging::shorten);
    for (entity, prop) in &rigging.props {
        entities.entity(*entity).get::<&mut PropMotion>().expect("no prop is removed within a tick").pose = prop.pose;
    }
}
