//! The time before the first tick, in which an edit gives the same run as loading the edited scene.

use hecs::Entity;

use super::components::{Fixed, Prop, Wetness};
use super::resources::{Events, Physics, Start};
use super::systems::{self, WaterNearby};
use super::{World, objects};

pub fn begin(world: &mut World, start: &mut Start) {
    refresh(world, start);
    *start = Start::Begun;
}

/// Forgets the history of any edits. It waits until it is needed, so that dragging a slider stays cheap.
pub fn refresh(world: &mut World, start: &mut Start) {
    if *start != Start::Edited {
        return;
    }
    *start = Start::Fresh;
    world.physics = Physics::default();
    for id in world.entities.ids_with::<Fixed>() {
        let mut fixed = world.entities.get_mut::<Fixed>(&id).expect("it has just been listed");
        *fixed = world.physics.insert_fixed(fixed.pose, fixed.shape.clone());
    }
    objects::prop::start_afresh(world);
    objects::character::start_afresh(world);
    look_at_wetness(world);
}

/// Notes which water each object starts in, which makes no event.
pub fn look_at_wetness(world: &World) {
    world.query::<&mut Wetness>().iter().for_each(|wetness| *wetness = Wetness::default());
    let water = &world.environment.water;
    let props: Vec<_> = world.query::<(Entity, &Prop)>().iter().map(|(it, _)| (it, WaterNearby::Unsure)).collect();
    systems::detect_splashes(world.query(), world.query(), &props, water, &mut Events::default());
}
