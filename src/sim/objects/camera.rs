//! Builds the follow camera's entity from the scene, and saves its state back. The camera reads its settings afresh in
//! each tick, so only its `memory` (its state between ticks) is built.

use super::ObjectKind;
use super::kind::BuildContext;
use crate::scene::{Changes, Collection, ObjectId, Scene};
use crate::sim::World;
use crate::sim::components::FollowCamera;

pub const KIND: ObjectKind = ObjectKind { sync, save, ..ObjectKind::inert(Collection::Camera) };

fn sync(BuildContext { world, .. }: &mut BuildContext<'_>, changes: &Changes) {
    let id = ObjectId::only(Collection::Camera);
    if changes.to(&id).is_some_and(|change| change.sets("memory")) {
        world.entities.put(
            &id,
            (FollowCamera {
                target: world.player,
                memory: world.scene.camera.memory.clone(),
                teleports: None,
                look: None,
            },),
        );
    }
}

fn save(world: &World, moment: &mut Scene) {
    if let Some(camera) = world.entities.get::<FollowCamera>(&ObjectId::only(Collection::Camera)) {
        moment.camera.memory = camera.memory.clone();
    }
}
