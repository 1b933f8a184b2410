//! Starts the simulation. If the scene was edited before the first tick, it rebuilds the physics and the character, so
//! that the result is exactly as if the edited scene had been loaded.

use hecs::Entity;

use super::components::{Prop, StaticCollider, Wetness};
use super::resources::{Events, Physics, StartPhase};
use super::systems::{self, WaterNearby};
use super::{World, objects};

pub fn begin(world: &mut World, start: &mut StartPhase) {
    rebuild_if_edited(world, start);
    *start = StartPhase::Begun;
}

/// Rebuilds all that depends on the order of past edits. It runs only when needed, and not at each edit, so that
/// dragging a slider stays cheap.
pub fn rebuild_if_edited(world: &mut World, start: &mut StartPhase) {
    if *start != StartPhase::Edited {
        return;
    }
    *start = StartPhase::Fresh;
    world.physics = Physics::default();
    for id in world.entities.ids_with::<StaticCollider>() {
        let mut fixed = world.entities.get_mut::<StaticCollider>(&id).expect("it has just been listed");
        *fixed = world.physics.insert_static(fixed.pose, fixed.shape.clone());
    }
    objects::solid::rebuild_for_start(world);
    objects::prop::rebuild_for_start(world);
    objects::character::rebuild_for_start(world);
    objects::swimmer::rebuild_for_start(world);
    reset_wetness(world);
}

/// Notes which water each object starts in, which makes no event.
pub fn reset_wetness(world: &World) {
    for wetness in &mut world.query::<&mut Wetness>() {
        *wetness = Wetness::default();
    }
    let water = &world.environment.water;
    let props: Vec<_> = world.query::<(Entity, &Prop)>().iter().map(|(it, _)| (it, WaterNearby::Unsure)).collect();
    systems::detect_splashes(world.query(), world.query(), &props, water, &mut Events::default());
}
