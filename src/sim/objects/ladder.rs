//! Builds the entities of a scene's ladders: boxes in which the character can climb.

use std::sync::Arc;

use super::ObjectKind;
use super::kind::{BuildContext, Template};
use super::placed::cuboid;
use crate::geometry::Ladder;
use crate::scene::{Changes, Collection};

pub const KIND: ObjectKind = ObjectKind {
    sync,
    shape: |world, id| world.entities.get::<Arc<Ladder>>(id).map(|ladder| cuboid(ladder.pose, ladder.half_extents)),
    is_clickable: true,
    templates: &[Template::new("Ladder", "{ position = [0, 1, 0], size = [0.8, 4, 0.2] }")],
    ..ObjectKind::inert(Collection::Ladders)
};

fn sync(BuildContext { world, .. }: &mut BuildContext<'_>, changes: &Changes) {
    for (id, _) in changes.of(Collection::Ladders) {
        let settings = world.scene.ladders.find(&id.name).filter(|ladder| ladder.enabled);
        world.entities.put_or_remove(id, settings.map(|settings| (Arc::new(Ladder::new(settings)),)));
    }
}
