//! Oceans, lakes, rivers and pools.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::{Building, ObjectKind, Placed, filling};
use crate::geometry::{Aabb, at_height};
use crate::property::Stale;
use crate::scene::{Changes, Collection, ObjectChange, ObjectId, Scene};
use crate::sim::components::{Land, Wetness};
use crate::sim::{Environment, World};
use crate::water::{Body, BodySettings, Fields, Footprint, Joints, Sea};

const OCEAN: &str = "{ kind = 'ocean', shoaling = true, waves = [{ wavelength = 17, amplitude = 0.15 }, { wavelength = 7, amplitude = 0.05, direction = 40 }] }";

pub const KIND: ObjectKind = ObjectKind {
    follow,
    renamed,
    save,
    shape,
    additions: &[("Ocean", OCEAN)],
    ..ObjectKind::settings(Collection::Water)
};

fn follow(Building { world, files, has_begun, .. }: &mut Building<'_>, changes: &Changes) {
    let World { scene, entities, time, .. } = world;
    let enabled = |id: &ObjectId| scene.water.find(&id.name).filter(|settings| settings.enabled);
    // Gravity sets every wave's speed, and a river's ends follow the rivers that it meets.
    let from_gravity = changes.stale_in(Collection::World) & Stale::WAVES;
    let joints_may_move = changes.stale_in(Collection::Water).contains(Stale::SHAPE);
    let mut ids: BTreeSet<ObjectId> = changes.of(Collection::Water).map(|(id, _)| id.clone()).collect();
    if joints_may_move || !from_gravity.is_empty() {
        ids.extend(scene.water.ids().map(|name| ObjectId::new(Collection::Water, name.clone())));
    }
    let upstream = scene.water.iter().filter(|(_, body)| joints_may_move && body.enabled);
    let fed: BTreeSet<&str> = upstream.filter_map(|(_, body)| body.downstream()).collect();

    let unchanged = ObjectChange::default();
    for id in &ids {
        let (old, change) = (entities.cloned::<Arc<Body>>(id), changes.to(id).unwrap_or(&unchanged));
        let body = enabled(id).map(|settings| {
            let joints = || Joints::of(settings, fed.contains(&*id.name), &scene.water);
            let is_rejoined =
                |old: &Body| joints_may_move && old.footprint.river().is_some_and(|river| river.joints != joints());
            let footprint = match &old {
                Some(old) if !change.stale.contains(Stale::SHAPE) && !is_rejoined(old) => old.footprint.clone(),
                _ => Arc::new(Footprint::new(settings, joints())),
            };
            let (gravity, now) = (scene.world.gravity, time.elapsed());
            let sea = match &old {
                Some(old) if !(change.stale | from_gravity).contains(Stale::WAVES) => old.sea.clone(),
                Some(old) if *has_begun => old.sea.changed_to(settings, gravity, now),
                _ => Sea::new(settings, gravity, now),
            };
            let fields = old.as_ref().map(|old| old.fields.clone()).unwrap_or_default();
            (Arc::new(Body { id: id.name.clone(), settings: settings.clone(), footprint, sea, fields }),)
        });
        entities.put_or_remove(id, body);
        files.clear_fault(id);
    }
}

/// Orders the fields that the bodies need over the ground as it now is.
pub(super) fn order_fields(Building { world, files, .. }: &mut Building<'_>, changes: &Changes) {
    let baked_from = [Collection::World, Collection::Water, Collection::Terrain, Collection::Solids];
    if baked_from.into_iter().all(|collection| changes.of(collection).next().is_none()) {
        return;
    }
    let Environment { water, ground, solids, .. } = &world.environment;
    let feels_ground =
        |body: &&Arc<Body>| body.settings.shoaling || body.settings.flow_around || !body.fields.is_empty();
    for body in water.registry.bodies.iter().filter(feels_ground) {
        let id = ObjectId::new(Collection::Water, body.id.clone());
        files.clear_fault(&id);
        let fields = Fields::needed_by(body, ground, solids, &files.assets.fields).unwrap_or_else(|error| {
            files.set_fault(&id, if body.settings.shoals() { "shoaling" } else { "flow_around" }, error.to_string());
            Fields::default()
        });
        if fields != body.fields {
            world.entities.put(&id, (Arc::new(Body { fields, ..Body::clone(body) }),));
        }
    }
    world.environment.follow(&mut world.entities);
}

/// A level that moves during a run is a tide, which leaves the ground and the surf alone unless `carve_level` is set with it.
/// Writing the old level into the scene keeps a saved moment's ground the same too.
pub fn keep_beds_through_tides(edited: &mut Scene, world: &World, changes: &Changes) {
    let land = world.entities.get::<Land>(&ObjectId::only(Collection::Terrain));
    let is_carved = land.is_some_and(|land| !land.carving.is_empty());
    for (id, _) in
        changes.of(Collection::Water).filter(|(_, change)| change.sets("level") && !change.sets("carve_level"))
    {
        if let Some((old, new)) = world.entities.get::<Arc<Body>>(id).zip(edited.water.find(&id.name))
            && (old.settings.shoals() || (is_carved && (old.is_ocean() || old.settings.carve)))
        {
            let kept = BodySettings { carve_level: Some(old.settings.carve_level()), ..BodySettings::clone(new) };
            edited.water.insert(&id.name, kept);
        }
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

fn shape(world: &World, id: &ObjectId) -> Option<Placed> {
    let body = world.entities.get::<Arc<Body>>(id)?;
    let (low, high) = body.footprint.bounds()?;
    let top = body.footprint.river().map_or(body.settings.level, |river| river.sections()[0].center.y);
    Some(filling(Aabb::new(at_height(low, body.lowest().min(top)), at_height(high, top))))
}
