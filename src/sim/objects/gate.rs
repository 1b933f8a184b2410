//! The rings of a course.

use std::sync::Arc;

use super::ObjectKind;
use super::kind::Building;
use super::placed::cuboid;
use crate::geometry::Gate;
use crate::scene::{Changes, Collection};

pub const KIND: ObjectKind = ObjectKind {
    follow,
    save: |world, moment| moment.course = world.course.clone(),
    shape: |world, id| world.entities.get::<Arc<Gate>>(id).map(|gate| cuboid(gate.pose, gate.half_extents)),
    is_clickable: true,
    additions: &[("Gate", "{}")],
    ..ObjectKind::settings(Collection::Gates)
};

fn follow(Building { world, .. }: &mut Building<'_>, changes: &Changes) {
    for (id, _) in changes.of(Collection::Gates) {
        let settings = world.scene.gates.find(&id.name).filter(|gate| gate.enabled);
        world.entities.put_or_remove(id, settings.map(|settings| (Arc::new(Gate::new(id.name.clone(), settings)),)));
    }
}
