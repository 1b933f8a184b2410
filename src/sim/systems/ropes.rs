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
    for (id, prop) in &rigging.props {
        let mut motion = entities.get_mut::<PropMotion>(id).expect("it has just been gathered");
        motion.velocity = prop.velocity;
        motion.spin = prop.spin;
    }
    rigging
}

/// Moves the props back by as much as their ropes have stretched in this tick.
pub fn take_up_stretch(mut rigging: Rigging, entities: &Entities) {
    for (id, prop) in &mut rigging.props {
        prop.pose = entities.get::<PropMotion>(id).expect("no prop is removed within a tick").pose;
    }
    rigging.solve(Rigging::shorten);
    for (id, prop) in &rigging.props {
        entities.get_mut::<PropMotion>(id).expect("no prop is removed within a tick").pose = prop.pose;
    }
}
