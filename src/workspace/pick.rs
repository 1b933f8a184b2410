//! Picking: ray casts that find the object or the surface under the pointer.

use glam::DVec3;

use crate::geometry::{Aabb, Ray, bisect};
use crate::scene::{Collection, ObjectId};
use crate::sim::{KINDS, ObjectKind, Sim};
use crate::water::{Mode, Source};

/// The length of a picking ray, in metres.
const RAY_LENGTH: f64 = 2000.0;

#[derive(Clone, Debug, PartialEq)]
pub struct Picked {
    pub object: ObjectId,
    pub point: DVec3,
    pub distance: f64,
}

/// The nearest object along `ray`, water included.
pub fn anything(sim: &Sim, ray: &Ray) -> Option<Picked> {
    let non_water = non_water(sim, ray);
    water(sim, ray, non_water.as_ref().map_or(RAY_LENGTH, |picked| picked.distance)).or(non_water)
}

/// The nearest solid, terrain or water within `reach`: somewhere to put things.
pub fn surface(sim: &Sim, ray: &Ray, reach: f64) -> Option<Picked> {
    let ground = ground(sim, ray).filter(|picked| picked.distance <= reach);
    water(sim, ray, ground.as_ref().map_or(reach, |picked| picked.distance)).or(ground)
}

/// The nearest fixed solid or terrain. Here and below, a solid that is hidden in Build mode is not met.
pub fn ground(sim: &Sim, ray: &Ray) -> Option<Picked> {
    let ground = &sim.world().environment.ground;
    let hit = ground.cast_ray_past(ray, RAY_LENGTH, |id| is_hidden(sim, id))?;
    let object = hit.solid.map_or(ObjectId::only(Collection::Terrain), |index| {
        ObjectId::new(Collection::Solids, ground.solid_id(index).clone())
    });
    Some(Picked { object, point: hit.point, distance: hit.distance })
}

fn is_hidden(sim: &Sim, solid: &str) -> bool {
    sim.scene().solids.find(solid).is_some_and(|solid| solid.hide_in_build)
}

/// The nearest object that is not water.
pub fn non_water(sim: &Sim, ray: &Ray) -> Option<Picked> {
    let hit = |object: ObjectId| {
        let (pose, shape) = (ObjectKind::of(object.collection).shape)(sim.world(), &object)?;
        let distance = shape.cast_ray(&pose, ray, RAY_LENGTH, true).filter(|distance| *distance > 0.0)?;
        Some(Picked { object, point: ray.point_at(distance), distance })
    };
    let collections = KINDS.iter().filter(|kind| kind.is_clickable).map(|kind| kind.collection);
    let objects = collections
        .flat_map(|collection| sim.scene().names(collection).map(move |name| ObjectId::new(collection, name)));
    let moving = sim.world().moving_solids().filter(|moving| !moving.solid.settings.hide_in_build);
    let moving = moving.map(|moving| ObjectId::new(Collection::Solids, moving.solid.id.clone()));
    objects.chain(moving).filter_map(hit).chain(ground(sim, ray)).min_by(|a, b| a.distance.total_cmp(&b.distance))
}

/// Where `ray` first enters water, found by marching along it and then bisecting.
fn water(sim: &Sim, ray: &Ray, reach: f64) -> Option<Picked> {
    let sample = |distance: f64| sim.water().sample(ray.point_at(distance), Mode::HeightOnly);
    let started_in = Some(sample(0.0)).filter(|start| start.inside).and_then(|start| start.water);
    let has_entered = |distance: f64| {
        let here = sample(distance);
        here.inside && here.water != started_in
    };
    let mut near: f64 = 0.0;
    let far = loop {
        let far = (near + 0.25 + 0.02 * near).min(reach);
        if has_entered(far) {
            break far;
        }
        if far >= reach {
            return None;
        }
        near = far;
    };
    let (far, _) = bisect(far, near, 12, has_entered);
    let entered = sample(far);
    let collection = if entered.source == Some(Source::Volume) { Collection::Volumes } else { Collection::Water };
    Some(Picked { object: ObjectId::new(collection, entered.water?), point: ray.point_at(far), distance: far })
}

/// The box around an object as it is now, if it has a place in the world.
pub fn bounds_of(sim: &Sim, object: &ObjectId) -> Option<Aabb> {
    (ObjectKind::of(object.collection).shape)(sim.world(), object).map(|(pose, shape)| shape.compute_aabb(&pose))
}
