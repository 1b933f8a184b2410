//! Builds a scene's terrain: generates its heights, carves the beds of lakes and rivers into them, and makes its
//! collider.

use std::sync::Arc;

use glam::DVec3;

use super::kind::{BuildContext, Template};
use super::placed::cuboid_filling;
use super::{ObjectKind, PlacedShape};
use crate::geometry::{Aabb, Terrain, at_height};
use crate::property::Stale;
use crate::scene::{Assets, Changes, Collection, ObjectId};
use crate::sim::World;
use crate::sim::components::CarvedTerrain;
use crate::water::Carving;

pub const KIND: ObjectKind = ObjectKind {
    sync,
    shape,
    templates: &[Template::new("Terrain", "{ landform = 'island', low = -9, high = 9, roughness = 0.35 }")],
    ..ObjectKind::inert(Collection::Terrain)
};

fn sync(context: &mut BuildContext<'_>, changes: &Changes) {
    let id = ObjectId::only(Collection::Terrain);
    let is_reshaped = !changes.stale_in(Collection::Terrain).is_empty();
    let may_be_recarved =
        context.world.scene.terrain.is_some() && changes.stale_in(Collection::Water).contains(Stale::CARVING);
    if !is_reshaped && !may_be_recarved {
        return;
    }
    let carving = Carving::of(&context.world.entities.shared(Collection::Water));
    let uncarved = match context.world.entities.cloned::<CarvedTerrain>(&id) {
        _ if is_reshaped => generate(context, &id),
        Some(land) if land.carving != carving => Some(land.uncarved),
        _ => return,
    };
    let World { entities, physics, .. } = context.world;
    physics.remove_static(entities.take(&id));
    let built = uncarved.map(|uncarved| {
        let carved = if carving.is_empty() { uncarved.clone() } else { Arc::new(carving.carved(&uncarved)) };
        let (pose, shape) = carved.collider();
        (CarvedTerrain { uncarved, carving, carved }, physics.insert_static(pose, shape))
    });
    entities.put_or_remove(&id, built);
}

fn generate(BuildContext { world, files, .. }: &mut BuildContext<'_>, id: &ObjectId) -> Option<Arc<Terrain>> {
    files.clear_fault(id);
    let settings = world.scene.terrain.clone().filter(|terrain| terrain.enabled)?;
    let map =
        if settings.file.is_empty() { None } else { Some(files.read(id, &settings.file, Assets::height_map).ok()?) };
    Some(Arc::new(Terrain::new(Arc::new(settings), map.as_deref())))
}

fn shape(world: &World, _: &ObjectId) -> Option<PlacedShape> {
    let terrain = world.scene.terrain.as_ref()?;
    let half = at_height(terrain.size / 2.0, (terrain.high - terrain.low).abs() / 2.0);
    Some(cuboid_filling(Aabb::from_half_extents(
        terrain.position + DVec3::Y * (terrain.high + terrain.low) / 2.0,
        half,
    )))
}
