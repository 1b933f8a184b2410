//! The scene's `[world]` table: copies its gravity, tick rate and water clock into the run when they are edited.

use super::ObjectKind;
use super::kind::BuildContext;
use crate::scene::{Changes, Collection, ObjectId};
use crate::sim::{World, systems};

pub const KIND: ObjectKind = ObjectKind {
    sync,
    save: |world, moment| moment.world.water_time = world.environment.water.time,
    ..ObjectKind::inert(Collection::World)
};

fn sync(context: &mut BuildContext<'_>, changes: &Changes) {
    let Some(change) = changes.to(&ObjectId::only(Collection::World)) else { return };
    let World { scene, time, environment, .. } = context.world;
    let now = time.elapsed();
    environment.gravity = scene.world.gravity;
    time.set_tick_rate(scene.world.tick_rate);
    time.water_clock.pin(scene.world.water_pinned, now);
    if change.sets("water_time") {
        time.water_clock.set(scene.world.water_time, now);
    }
    systems::read_water_clock(time, &mut environment.water);
}
