//! Builds the entities of a scene's triggers, and saves whether they have been used.

use super::ObjectKind;
use super::kind::{BuildContext, Template};
use crate::geometry::{SharedShape, pose_from};
use crate::scene::{Changes, Collection, Scene, TriggerSettings, TriggerShape};
use crate::sim::World;
use crate::sim::components::Trigger;

const AIR_BUBBLE: &str = "{ shape = 'sphere', position = [0, 1, 0], size = [1.6, 1.6, 1.6], appearance = 'bubble', \
    cooldown = 5, enter = [{ refill = ['breath'] }] }";

pub const KIND: ObjectKind = ObjectKind {
    sync,
    save,
    shape: |world, id| world.entities.get::<Trigger>(id).map(|trigger| (trigger.pose, trigger.shape.clone())),
    templates: &[
        Template::new("Trigger", "{ position = [0, 1, 0], size = [2, 2, 2] }"),
        Template::new("Switch", "{ position = [0, 1, 0], size = [2, 2, 2], appearance = 'switch', once = true }"),
        Template::new("Air bubble", AIR_BUBBLE).on_floor(4.0),
    ],
    ..ObjectKind::inert(Collection::Triggers)
};

fn sync(BuildContext { world, .. }: &mut BuildContext<'_>, changes: &Changes) {
    for (id, change) in changes.of(Collection::Triggers) {
        let Some(settings) = world.scene.triggers.find(&id.name).filter(|trigger| trigger.enabled).cloned() else {
            world.entities.remove(id);
            continue;
        };
        let half = settings.size / 2.0;
        let shape = match settings.shape {
            TriggerShape::Box => SharedShape::cuboid(half.x, half.y, half.z),
            TriggerShape::Sphere => SharedShape::ball(half.x),
        };
        let memory = match world.entities.get::<Trigger>(id) {
            Some(old) if !change.sets("memory") => old.memory.clone(),
            _ => settings.memory.clone(),
        };
        let pose = pose_from(settings.position, settings.rotation);
        let trigger = Trigger { id: id.name.clone(), pose, shape, watched: settings.watched(), memory, settings };
        world.entities.put(id, (trigger,));
    }
}

fn save(world: &World, moment: &mut Scene) {
    for trigger in world.triggers() {
        let saved = TriggerSettings { memory: trigger.memory.clone(), ..TriggerSettings::clone(&trigger.settings) };
        moment.triggers.insert(&trigger.id, saved);
    }
}
