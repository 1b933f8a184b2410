//! Builds a scene's bodies of water (oceans, lakes, rivers and pools), and saves their state back. An edit rebuilds
//! only the outline or the waves that it changes.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::kind::{BuildContext, Template};
use super::placed::cuboid_filling;
use super::{ObjectKind, PlacedShape};
use crate::geometry::{Aabb, at_height, horizontal};
use crate::property::{Edit, Stale};
use crate::scene::{Changes, Collection, ObjectChange, ObjectId, Scene};
use crate::sim::World;
use crate::sim::components::Wetness;
use crate::water::{BodyKind, BodySettings, Footprint, Sea, WaterBody, joints_of_rivers};

const OCEAN: &str = "{ kind = 'ocean', waves = [{ wavelength = 17, amplitude = 0.15 }, { wavelength = 7, amplitude = 0.05, direction = 40 }] }";

pub const KIND: ObjectKind = ObjectKind {
    sync,
    renamed,
    save,
    shape,
    templates: &[Template::new("Ocean", OCEAN)],
    ..ObjectKind::inert(Collection::Water)
};

fn sync(BuildContext { world, files, has_begun, .. }: &mut BuildContext<'_>, changes: &Changes) {
    let World { scene, entities, time, .. } = world;
    let enabled = |id: &ObjectId| scene.water.find(&id.name).filter(|settings| settings.enabled);
    let old_joints = |id: &ObjectId| {
        let body = entities.get::<Arc<WaterBody>>(id)?;
        body.footprint.river().is_some().then(|| body.joints.clone())
    };
    let mut ids: BTreeSet<ObjectId> = changes.of(Collection::Water).map(|(id, _)| id.clone()).collect();

    // A river's ends follow the rivers that it meets.
    let is_or_was_river =
        |id: &ObjectId| enabled(id).is_some_and(|body| body.kind == BodyKind::River) || old_joints(id).is_some();
    let mut joints = if ids.iter().any(is_or_was_river) { joints_of_rivers(&scene.water) } else { BTreeMap::new() };
    let mut rejoined = BTreeSet::new();
    for (name, joints) in &joints {
        let id = ObjectId::new(Collection::Water, name.clone());
        if old_joints(&id).as_deref() != Some(joints) {
            rejoined.insert(id);
        }
    }
    ids.extend(rejoined.iter().cloned());

    // Gravity sets every wave's speed.
    let from_gravity = changes.stale_in(Collection::World) & Stale::WAVES;
    if !from_gravity.is_empty() {
        ids.extend(scene.water.ids().map(|name| ObjectId::new(Collection::Water, name.clone())));
    }

    let unchanged = ObjectChange::default();
    for id in &ids {
        let old = entities.cloned::<Arc<WaterBody>>(id);
        let change = changes.to(id).unwrap_or(&unchanged);
        let body = enabled(id).map(|settings| {
            let (footprint, joints) = match &old {
                Some(old) if !change.stale.contains(Stale::SHAPE) && !rejoined.contains(id) => {
                    (old.footprint.clone(), old.joints.clone())
                }
                _ => {
                    let joints = joints.remove(&id.name).unwrap_or_default();
                    (Arc::new(Footprint::new(settings, &joints)), Arc::new(joints))
                }
            };
            let gravity = scene.world.gravity;
            let now = time.elapsed();
            let sea = match &old {
                Some(old) if !(change.stale | from_gravity).contains(Stale::WAVES) => old.sea.clone(),
                Some(old) if *has_begun => old.sea.changed_to(settings, gravity, now),
                _ => Sea::new(settings, gravity, now),
            };
            let fields = old.as_ref().map(|old| old.fields.clone()).unwrap_or_default();
            (Arc::new(WaterBody { id: id.name.clone(), settings: settings.clone(), footprint, joints, sea, fields }),)
        });
        entities.put_or_remove(id, body);
        files.clear_fault(id);
    }
}

/// A level that moves during a run is a tide, which leaves the water's bottom, the ground and the surf alone unless
/// `carve_level` is set with it. Writing the old level into the scene keeps them the same in a saved moment too.
/// The same goes for a river's point that only moves up or down.
pub fn keep_beds_through_tides(edited: &mut Scene, before: &Scene, changes: &Changes, edits: &[Edit]) {
    for (id, change) in changes.of(Collection::Water) {
        let Some((old, new)) = before.water.find(&id.name).zip(edited.water.find(&id.name)) else { continue };
        let is_tide = change.sets("level") && !change.sets("carve_level");
        let may_be_river_tide = change.sets("points") && old.points.len() == new.points.len();
        if !is_tide && !may_be_river_tide {
            continue;
        }
        let mut kept = BodySettings::clone(new);
        if is_tide {
            kept.carve_level = Some(old.carve_level());
        }
        if may_be_river_tide {
            let set_by_hand: BTreeSet<usize> = edits.iter().filter_map(|edit| carved_point(edit, &id.name)).collect();
            for (index, (point, old)) in kept.points.iter_mut().zip(&old.points).enumerate() {
                if horizontal(point.position) == horizontal(old.position)
                    && point.position.y != old.carve_level()
                    && point.carve_level.is_none()
                    && !set_by_hand.contains(&index)
                {
                    point.carve_level = Some(old.carve_level());
                }
            }
        }
        edited.water.insert(&id.name, kept);
    }
}

/// The point of `river` whose `carve_level` this edit sets.
fn carved_point(edit: &Edit, river: &str) -> Option<usize> {
    match edit.path.keys()[..] {
        ["water", name, "points", index, "carve_level"] if name == river => index.parse().ok(),
        _ => None,
    }
}

pub(super) fn renamed(world: &mut World, old: &Arc<str>, new: &Arc<str>) {
    for wetness in world.query::<&mut Wetness>().iter().filter(|wetness| wetness.is_in(old)) {
        wetness.water = Some(new.clone());
    }
}

fn save(world: &World, moment: &mut Scene) {
    let elapsed = world.time.elapsed();
    for (name, settings) in world.scene.water.iter() {
        let fading = world.environment.water.registry.body(name).map(|body| body.sea.fading(elapsed));
        let warm_up = (settings.warm_up - elapsed).max(0.0);
        moment.water.insert(
            name,
            BodySettings { warm_up, fading: fading.unwrap_or_default(), ..BodySettings::clone(settings) },
        );
    }
}

fn shape(world: &World, id: &ObjectId) -> Option<PlacedShape> {
    let body = world.entities.get::<Arc<WaterBody>>(id)?;
    let (low, high) = body.footprint.bounds()?;
    let top = body.footprint.river().map_or(body.settings.level, |river| river.sections()[0].center.y);
    Some(cuboid_filling(Aabb::new(at_height(low, body.lowest().min(top)), at_height(high, top))))
}
