//! Builds the colliders of a scene's solids, which are the level's fixed geometry.

use std::sync::Arc;

use super::ObjectKind;
use super::kind::BuildContext;
use crate::geometry::Solid;
use crate::scene::{Changes, Collection};
use crate::sim::components::StaticCollider;

pub const KIND: ObjectKind = ObjectKind {
    sync,
    shape: |world, id| world.entities.cloned::<StaticCollider>(id).map(|fixed| (fixed.pose, fixed.shape)),
    additions: &[
        ("Box", "{ position = [0, 0.5, 0], size = [2, 1, 2] }"),
        ("Sphere", "{ shape = 'sphere', position = [0, 1, 0], size = [2, 2, 2] }"),
        ("Cylinder", "{ shape = 'cylinder', position = [0, 1.5, 0], size = [1, 3, 1] }"),
        ("Capsule", "{ shape = 'capsule', position = [0, 1.5, 0], size = [1, 3, 1] }"),
    ],
    ..ObjectKind::inert(Collection::Solids)
};

fn sync(BuildContext { world, files, .. }: &mut BuildContext<'_>, changes: &Changes) {
    for (id, change) in changes.of(Collection::Solids) {
        let settings = world.scene.solids.find(&id.name).filter(|solid| solid.enabled).cloned();
        if change.is_only_look() {
            if let Some((solid, settings)) = world.entities.cloned::<Arc<Solid>>(id).zip(settings) {
                world.entities.put(id, (Arc::new(Solid { id: id.name.clone(), settings, ..Solid::clone(&solid) }),));
            }
            continue;
        }
        files.clear_fault(id);
        world.settled_solids.note_change(&id.name, world.time.elapsed());
        world.physics.remove_static(world.entities.take(id));
        let built = settings.and_then(|settings| {
            let model = files.model(id, settings.shape, &settings.file).ok()?;
            let solid = Solid::new(id.name.clone(), settings, model)?;
            Some((world.physics.insert_static(solid.pose, solid.shape.clone()), Arc::new(solid)))
        });
        world.entities.put_or_remove(id, built);
    }
}
