//! Builds the entities of a scene's gates: the rings that make up a timed race course.

use std::sync::Arc;

use super::ObjectKind;
use super::kind::{BuildContext, Template};
use super::placed::cuboid;
use crate::geometry::Gate;
use crate::scene::{Changes, Collection, CourseProgress};

pub const KIND: ObjectKind = ObjectKind {
    sync,
    save: |world, moment| moment.course = CourseProgress::clone(&world.course()),
    shape: |world, id| world.entities.get::<Arc<Gate>>(id).map(|gate| cuboid(gate.pose, gate.half_extents)),
    is_clickable: true,
    templates: &[Template::new("Gate", "{}")],
    ..ObjectKind::inert(Collection::Gates)
};

fn sync(BuildContext { world, .. }: &mut BuildContext<'_>, changes: &Changes) {
    for (id, _) in changes.of(Collection::Gates) {
        let settings = world.scene.gates.find(&id.name).filter(|gate| gate.enabled);
        world.entities.put_or_remove(id, settings.map(|settings| (Arc::new(Gate::new(id.name.clone(), settings)),)));
    }
}
