//! Builds the entities of a scene's exclusions: boxes that keep water out, such as an air pocket in a cave.

use std::sync::Arc;

use super::ObjectKind;
use super::kind::{BuildContext, Template};
use super::placed::cuboid;
use crate::scene::{Changes, Collection};
use crate::water::Exclusion;

pub const KIND: ObjectKind = ObjectKind {
    sync,
    shape: |world, id| world.entities.get::<Arc<Exclusion>>(id).map(|dry| cuboid(dry.pose, dry.half_extents)),
    templates: &[Template::new("Air pocket", "{ size = [4, 4, 4] }")],
    ..ObjectKind::inert(Collection::Exclusions)
};

fn sync(BuildContext { world, .. }: &mut BuildContext<'_>, changes: &Changes) {
    for (id, _) in changes.of(Collection::Exclusions) {
        let settings = world.scene.exclusions.find(&id.name).filter(|exclusion| exclusion.enabled);
        world.entities.put_or_remove(id, settings.map(|settings| (Arc::new(Exclusion::new(settings)),)));
    }
}
