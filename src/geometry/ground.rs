//! `Ground`: all of the level's static collision, which is its solids and its terrain, in a bounding volume hierarchy.
//! It answers ray casts, overlap tests and floor heights.

use std::sync::Arc;

use glam::DVec3;
use rapier3d_f64::parry::partitioning::{Bvh, BvhBuildStrategy};

use super::{Aabb, Ball, Pose, Ray, SharedShape, Solid, Terrain, horizontal};

#[derive(Clone, Copy, Debug)]
pub struct Hit {
    pub distance: f64,
    pub point: DVec3,
    /// The normal faces the ray. It is zero when the ray starts inside a solid.
    pub normal: DVec3,
    /// The index to pass to [`Ground::solid_id`], or `None` for the terrain.
    pub solid: Option<usize>,
}

#[derive(Default)]
pub struct Ground {
    solid_ids: Vec<Arc<str>>,
    terrain: Option<Arc<Terrain>>,
    /// The solids' shapes, then the terrain's.
    shapes: Vec<(Pose, SharedShape)>,
    shape_bounds: Vec<Aabb>,
    index: Bvh,
}

impl Ground {
    /// `terrain` comes with its collider, which the caller also hands to the physics.
    pub fn new(solids: &[Arc<Solid>], terrain: Option<(Arc<Terrain>, (Pose, SharedShape))>) -> Self {
        let (terrain, terrain_shape) = terrain.unzip();
        let shapes: Vec<(Pose, SharedShape)> =
            solids.iter().map(|solid| (solid.pose, solid.shape.clone())).chain(terrain_shape).collect();
        let shape_bounds: Vec<Aabb> = shapes.iter().map(|(pose, shape)| shape.compute_aabb(pose)).collect();
        let solid_ids = solids.iter().map(|solid| solid.id.clone()).collect();
        let index = Bvh::from_leaves(BvhBuildStrategy::Binned, &shape_bounds);
        Self { solid_ids, terrain, shapes, shape_bounds, index }
    }

    /// The same terrain with other solids.
    pub fn with_solids(&self, solids: &[Arc<Solid>]) -> Self {
        Self::new(solids, self.terrain.clone().zip(self.shapes.last().cloned()))
    }

    pub fn solid_id(&self, index: usize) -> &Arc<str> {
        &self.solid_ids[index]
    }

    pub fn shapes(&self) -> impl Iterator<Item = &SharedShape> {
        self.shapes.iter().map(|(_, shape)| shape)
    }

    pub fn terrain(&self) -> Option<&Arc<Terrain>> {
        self.terrain.as_ref()
    }

    pub fn bounds(&self) -> Option<Aabb> {
        (!self.shapes.is_empty()).then(|| self.index.root_aabb())
    }

    /// The shapes whose bounds overlap `region`.
    pub fn shapes_near<'a>(&'a self, region: &'a Aabb) -> impl Iterator<Item = &'a (Pose, SharedShape)> {
        self.indexes_near(region).map(|index| self.shape(index))
    }

    pub(super) fn indexes_near<'a>(&'a self, region: &'a Aabb) -> impl Iterator<Item = u32> {
        self.index.intersect_aabb(region)
    }

    pub(super) fn shape(&self, index: u32) -> &(Pose, SharedShape) {
        &self.shapes[index as usize]
    }

    pub(super) fn shape_bounds(&self, index: u32) -> &Aabb {
        &self.shape_bounds[index as usize]
    }

    pub fn intersects(&self, ball: &Ball) -> bool {
        let meets = |(pose, shape): &(Pose, SharedShape)| {
            shape.project_point_with_max_dist(pose, ball.center, true, ball.radius).is_some()
        };
        self.shapes_near(&ball.bounds()).any(meets)
    }

    /// The first hit within `max_distance` of a ray with a unit direction.
    pub fn cast_ray(&self, ray: &Ray, max_distance: f64) -> Option<Hit> {
        self.cast_ray_past(ray, max_distance, |_| false)
    }

    /// The same, for a ray that passes through the solids whose ids are `ignored`.
    pub fn cast_ray_past(&self, ray: &Ray, max_distance: f64, ignored: impl Fn(&str) -> bool) -> Option<Hit> {
        let (index, _) = self.index.cast_ray(ray, max_distance, |index, max_distance| {
            if self.solid_ids.get(index as usize).is_some_and(|id| ignored(id)) {
                return None;
            }
            let (pose, shape) = &self.shapes[index as usize];
            shape.cast_ray(pose, ray, max_distance, true)
        })?;
        self.cast_ray_at(index, ray, max_distance)
    }

    pub(super) fn cast_ray_at(&self, index: u32, ray: &Ray, max_distance: f64) -> Option<Hit> {
        let (pose, shape) = self.shape(index);
        let hit = shape.cast_ray_and_get_normal(pose, ray, max_distance, true)?;
        Some(Hit {
            distance: hit.time_of_impact,
            point: ray.point_at(hit.time_of_impact),
            normal: if hit.normal.dot(ray.dir) > 0.0 { -hit.normal } else { hit.normal },
            solid: if (index as usize) < self.solid_ids.len() { Some(index as usize) } else { None },
        })
    }

    /// The height of the first ground straight down from `point`, but no lower than `lowest`.
    /// A point inside a solid or under the terrain is its own floor.
    pub fn floor_below(&self, point: DVec3, lowest: f64) -> f64 {
        let mut floor = self.terrain_below(point, lowest);
        for index in self.indexes_near(&Aabb::new(point.with_y(floor), point)) {
            floor = self.solid_below(index, point, floor);
        }
        floor
    }

    pub(super) fn terrain_below(&self, point: DVec3, lowest: f64) -> f64 {
        let terrain = self.terrain.as_ref().and_then(|terrain| terrain.height_at(horizontal(point)));
        terrain.map_or(lowest, |height| height.max(lowest)).min(point.y)
    }

    pub(super) fn solid_below(&self, index: u32, point: DVec3, lowest: f64) -> f64 {
        let Some((pose, shape)) = self.shapes[..self.solid_ids.len()].get(index as usize) else { return lowest };
        let distance = shape.cast_ray(pose, &Ray::new(point, DVec3::NEG_Y), point.y - lowest, true);
        distance.map_or(lowest, |distance| point.y - distance)
    }

    /// The height of the underside of the solids that `point` is in, but no lower than `lowest`. A point is in a mesh
    /// if the next triangle below it faces down.
    pub fn underside_at(&self, point: DVec3, lowest: f64) -> Option<f64> {
        let underside = |(pose, shape): &(Pose, SharedShape)| {
            if let Some(mesh) = shape.as_trimesh() {
                let hit = shape.cast_ray_and_get_normal(pose, &Ray::new(point, DVec3::NEG_Y), f64::MAX, true)?;
                return mesh.is_backface(hit.feature).then(|| (point.y - hit.time_of_impact).max(lowest));
            }
            if !shape.is_convex() || !shape.contains_point(pose, point) {
                return None;
            }
            Some(lowest + shape.cast_ray(pose, &Ray::new(point.with_y(lowest), DVec3::Y), f64::MAX, true)?)
        };
        self.shapes_near(&Aabb::new(point, point)).filter_map(underside).reduce(f64::min)
    }

    /// Whether the nearest mesh triangle above `point` faces away from it. A mesh has no inside, so this is what
    /// distinguishes a point under an imported beach from one under an imported bridge.
    pub fn is_under_mesh(&self, point: DVec3) -> bool {
        let column = Aabb::new(point, point.with_y(f64::MAX));
        self.shapes_near(&column).any(|(pose, shape)| {
            let Some(mesh) = shape.as_trimesh() else { return false };
            let ray = Ray::new(point, DVec3::Y);
            shape.cast_ray_and_get_normal(pose, &ray, f64::MAX, true).is_some_and(|hit| mesh.is_backface(hit.feature))
        })
    }
}
