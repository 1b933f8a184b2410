//! Builds the entities of a scene's ropes, and saves the lengths that they have taken.

use glam::{DQuat, DVec3};

use super::kind::{BuildContext, Template};
use super::{ObjectKind, PlacedShape};
use crate::geometry::{Pose, SharedShape};
use crate::scene::{Changes, Collection, ObjectId, RopeSettings, Scene};
use crate::sim::World;
use crate::sim::components::Rope;

/// A click within this many metres of the line between a rope's ends selects it.
const CLICK_RADIUS: f64 = 0.12;

pub const KIND: ObjectKind = ObjectKind {
    sync,
    save,
    shape,
    is_clickable: true,
    templates: &[Template::new("Rope", "{}")],
    ..ObjectKind::inert(Collection::Ropes)
};

fn sync(BuildContext { world, .. }: &mut BuildContext<'_>, changes: &Changes) {
    let mut ids: Vec<ObjectId> = changes.of(Collection::Ropes).map(|(id, _)| id.clone()).collect();
    // A prop that is placed anew has its ropes measured again.
    let is_placed = |prop: &ObjectId| changes.to(prop).is_some_and(|change| change.sets("position"));
    if changes.of(Collection::Props).any(|(id, _)| is_placed(id)) {
        for (name, _) in world.scene.ropes.iter() {
            let id = ObjectId::new(Collection::Ropes, name.clone());
            let Some(rope) = world.entities.get::<Rope>(&id) else { continue };
            if is_placed(&rope.prop) || rope.anchor_prop.as_ref().is_some_and(is_placed) {
                ids.push(id);
            }
        }
    }
    for id in ids {
        let old_length = world.entities.get::<Rope>(&id).and_then(|old| old.length);
        // Renaming the rope or one of its props is no reason to measure it again.
        let keeps_length = changes.to(&id).is_some_and(|change| change.is_only_look());
        let rope = world.scene.ropes.find(&id.name).filter(|rope| rope.enabled).map(|settings| {
            let prop = |name: &str| ObjectId::new(Collection::Props, name);
            (Rope {
                prop: prop(&settings.prop),
                anchor_prop: (!settings.anchor_prop.is_empty()).then(|| prop(&settings.anchor_prop)),
                length: if keeps_length { old_length } else { settings.length },
                settings: settings.clone(),
            },)
        });
        world.entities.put_or_remove(&id, rope);
    }
}

fn save(world: &World, moment: &mut Scene) {
    for (name, settings) in world.scene.ropes.iter() {
        if let Some(rope) = world.entities.get::<Rope>(&ObjectId::new(Collection::Ropes, name.clone())) {
            moment.ropes.insert(name, RopeSettings { length: rope.length, ..RopeSettings::clone(settings) });
        }
    }
}

fn shape(world: &World, id: &ObjectId) -> Option<PlacedShape> {
    let [from, to] = world.rope_ends(&*world.entities.get::<Rope>(id)?, 1.0)?;
    let turn = DQuat::from_rotation_arc(DVec3::Y, (to - from).normalize_or(DVec3::Y));
    Some((Pose::from_parts(from.midpoint(to), turn), SharedShape::capsule_y(from.distance(to) / 2.0, CLICK_RADIUS)))
}
