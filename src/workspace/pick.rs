//! Finding what lies under the pointer.

use glam::DVec3;

use super::Workspace;
use crate::geometry::{Aabb, Pose, Ray, SharedShape, bisect, box_bounds, lift};
use crate::scene::{Collection, ObjectId};
use crate::water::{Exclusion, Mode, Source, Water};

const REACH: f64 = 2000.0;

#[derive(Clone, Debug, PartialEq)]
pub struct Picked {
    pub object: ObjectId,
    pub point: DVec3,
    pub distance: f64,
}

impl Workspace {
    /// The nearest object along `ray`, water included.
    pub fn pick(&self, ray: &Ray) -> Option<Picked> {
        let firm = self.pick_firm(ray);
        self.pick_water(ray, firm.as_ref().map_or(REACH, |picked| picked.distance)).or(firm)
    }

    /// The nearest solid, terrain or water within `reach`: somewhere to put things.
    pub fn pick_surface(&self, ray: &Ray, reach: f64) -> Option<Picked> {
        let ground = self.pick_ground(ray).filter(|picked| picked.distance <= reach);
        self.pick_water(ray, ground.as_ref().map_or(reach, |picked| picked.distance)).or(ground)
    }

    /// The nearest solid or terrain.
    pub(super) fn pick_ground(&self, ray: &Ray) -> Option<Picked> {
        let ground = &self.sim().water().ground;
        let hit = ground.cast_ray(ray, REACH)?;
        let object = hit.solid.map_or(ObjectId::only(Collection::Terrain), |index| {
            ObjectId::new(Collection::Solids, ground.solids()[index].id.clone())
        });
        Some(Picked { object, point: hit.point, distance: hit.distance })
    }

    /// The nearest object but water.
    pub fn pick_firm(&self, ray: &Ray) -> Option<Picked> {
        let sim = self.sim();
        let hit = |object: ObjectId, pose: &Pose, shape: &SharedShape| {
            let distance = shape.cast_ray(pose, ray, REACH, true).filter(|distance| *distance > 0.0)?;
            Some(Picked { object, point: ray.point_at(distance), distance })
        };
        let props = sim.props().filter_map(|prop| {
            hit(ObjectId::new(Collection::Props, prop.id.clone()), sim.body_of(&prop).position(), &prop.shape)
        });
        let ladders = sim.ladders().iter().filter_map(|ladder| {
            let half = ladder.half_extents;
            hit(
                ObjectId::new(Collection::Ladders, ladder.id.clone()),
                &ladder.pose,
                &SharedShape::cuboid(half.x, half.y, half.z),
            )
        });
        let character = sim.character().and_then(|(character, settings)| {
            let (half_height, radius) = (settings.height / 2.0, settings.capsule_radius());
            let pose = Pose::from_translation(character.position + DVec3::Y * half_height);
            hit(ObjectId::only(Collection::Character), &pose, &SharedShape::capsule_y(half_height - radius, radius))
        });
        props
            .chain(ladders)
            .chain(character)
            .chain(self.pick_ground(ray))
            .min_by(|a, b| a.distance.total_cmp(&b.distance))
    }

    /// Where `ray` first enters water, found by stepping along it and then halving.
    fn pick_water(&self, ray: &Ray, reach: f64) -> Option<Picked> {
        let water: &Water = self.sim().water();
        let sample = |distance: f64| water.sample(ray.point_at(distance), Mode::HeightOnly);
        let started_in = Some(sample(0.0)).filter(|start| start.inside).and_then(|start| start.water);
        let has_entered =
            |distance: f64| Some(sample(distance)).is_some_and(|here| here.inside && here.water != started_in);
        let mut near: f64 = 0.0;
        let far = loop {
            let far = (near + 0.25 + 0.02 * near).min(reach);
            if has_entered(far) {
                break far;
            }
            near = (far < reach).then_some(far)?;
        };
        let (far, _) = bisect(far, near, 12, has_entered);
        let entered = sample(far);
        let collection = if entered.source == Some(Source::Volume) { Collection::Volumes } else { Collection::Water };
        Some(Picked { object: ObjectId::new(collection, entered.water?), point: ray.point_at(far), distance: far })
    }

    /// The box around an object as it is now, if it has a place in the world.
    pub fn bounds_of(&self, object: &ObjectId) -> Option<Aabb> {
        let (sim, name) = (self.sim(), &*object.name);
        let water = sim.water();
        match object.collection {
            Collection::Solids => water
                .ground
                .solids()
                .iter()
                .find(|solid| *solid.id == *name)
                .map(|solid| solid.shape.compute_aabb(&solid.pose)),
            Collection::Props => sim.prop(name).map(|prop| prop.shape.compute_aabb(sim.body_of(&prop).position())),
            Collection::Volumes => water.registry.volume(name).map(|volume| volume.bounds()),
            Collection::Ladders => sim
                .ladders()
                .iter()
                .find(|ladder| *ladder.id == *name)
                .map(|ladder| box_bounds(&ladder.pose, ladder.half_extents)),
            Collection::Exclusions => {
                sim.scene().exclusions.find(name).map(|settings| Exclusion::new(settings).bounds())
            }
            Collection::Character => sim.character().map(|(character, settings)| {
                box_bounds(
                    &Pose::from_translation(character.position + DVec3::Y * settings.height / 2.0),
                    DVec3::new(settings.radius, settings.height / 2.0, settings.radius),
                )
            }),
            Collection::Terrain => sim.scene().terrain.as_ref().map(|terrain| {
                let half = lift(terrain.size / 2.0, (terrain.high - terrain.low).abs() / 2.0);
                Aabb::from_half_extents(terrain.position + DVec3::Y * (terrain.high + terrain.low) / 2.0, half)
            }),
            Collection::Water => {
                let body = water.registry.body(name)?;
                let (low, high) = body.footprint.bounds()?;
                let top = body.footprint.river().map_or(body.settings.level, |river| river.sections()[0].center.y);
                Some(Aabb::new(lift(low, body.lowest().min(top)), lift(high, top)))
            }
            Collection::World | Collection::Camera | Collection::Controls | Collection::Scripts => None,
        }
    }
}
