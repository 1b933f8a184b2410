//! The camera. It reads its settings afresh in each tick, so only its memory is built.

use super::ObjectKind;
use super::kind::Building;
use crate::scene::{Changes, Collection, ObjectId, Scene};
use crate::sim::World;
use crate::sim::components::Follower;

pub const KIND: ObjectKind = ObjectKind { follow, save, ..ObjectKind::settings(Collection::Camera) };

fn follow(Building { world, .. }: &mut Building<'_>, changes: &Changes) {
    let id = ObjectId::only(Collection::Camera);
    if changes.to(&id).is_some_and(|change| change.sets("memory")) {
        world.entities.put(&id, (Follower { memory: world.scene.camera.memory.clone(), look: None },));
    }
}

fn save(world: &World, moment: &mut Scene) {
    world.query::<&Follower>().iter().for_each(|follower| moment.camera.memory = follower.memory.clone());
}
