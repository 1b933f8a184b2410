//! `NearbyGround`: the few shapes of the ground that are around one place. A character asks many questions there in a
//! tick, and this searches the whole level only once for them all.

use std::borrow::Cow;

use glam::DVec3;
use rapier3d_f64::parry::bounding_volume::BoundingVolume;
use smallvec::SmallVec;

use super::ground::Hit;
use super::{Aabb, Ground, Pose, Ray, SharedShape};

/// The result of a search, which stays good for as long as the ground is the same.
#[derive(Clone)]
pub struct GatheredShapes {
    region: Aabb,
    /// The indexes of the shapes whose bounds overlap the region.
    indexes: SmallVec<[u32; 4]>,
}

impl Default for GatheredShapes {
    fn default() -> Self {
        Self { region: Aabb::new_invalid(), indexes: SmallVec::new() }
    }
}

impl GatheredShapes {
    /// Searches again, with a `margin` in metres to spare, unless the last search covered `region`.
    pub fn cover(&mut self, ground: &Ground, region: &Aabb, margin: f64) {
        if !self.region.contains(region) {
            self.region = region.loosened(margin);
            self.indexes = ground.indexes_near(&self.region).collect();
        }
    }
}

#[derive(Clone)]
pub struct NearbyGround<'a> {
    ground: &'a Ground,
    gathered: Cow<'a, GatheredShapes>,
}

impl<'a> NearbyGround<'a> {
    /// Uses the shapes that are `known` if they cover `region`. Questions that go outside it get the same answers, but
    /// more slowly.
    pub fn new(ground: &'a Ground, known: &'a GatheredShapes, region: &Aabb) -> Self {
        let mut gathered = Cow::Borrowed(known);
        if !known.region.contains(region) {
            gathered.to_mut().cover(ground, region, 0.0);
        }
        Self { ground, gathered }
    }

    /// Searches the whole level for each question.
    pub fn anywhere(ground: &'a Ground) -> Self {
        Self { ground, gathered: Cow::default() }
    }

    /// Whether any shape's bounds overlap `region`.
    pub fn has_shape_near(&self, region: &Aabb) -> bool {
        if !self.gathered.region.contains(region) {
            return self.ground.indexes_near(region).next().is_some();
        }
        self.gathered.indexes.iter().any(|index| self.ground.shape_bounds(*index).intersects(region))
    }

    /// Calls `visit` with each shape whose bounds overlap `region`.
    pub fn for_shapes_near(&self, region: &Aabb, mut visit: impl FnMut(&'a (Pose, SharedShape))) {
        self.for_indexes_near(region, |index| visit(self.ground.shape(index)));
    }

    fn for_indexes_near(&self, region: &Aabb, mut visit: impl FnMut(u32)) {
        if !self.gathered.region.contains(region) {
            self.ground.indexes_near(region).for_each(visit);
            return;
        }
        for &index in &self.gathered.indexes {
            if self.ground.shape_bounds(index).intersects(region) {
                visit(index);
            }
        }
    }

    /// The first hit within `max_distance` of a ray with a unit direction.
    pub fn cast_ray(&self, ray: &Ray, max_distance: f64) -> Option<Hit> {
        let end = ray.point_at(max_distance);
        let line = Aabb::new(ray.origin.min(end), ray.origin.max(end));
        if !self.gathered.region.contains(&line) {
            return self.ground.cast_ray(ray, max_distance);
        }
        let mut nearest: Option<Hit> = None;
        self.for_indexes_near(&line, |index| {
            if let Some(hit) = self.ground.cast_ray_at(index, ray, max_distance)
                && nearest.is_none_or(|nearest| hit.distance < nearest.distance)
            {
                nearest = Some(hit);
            }
        });
        nearest
    }

    /// The same as [`Ground::floor_below`].
    pub fn floor_below(&self, point: DVec3, lowest: f64) -> f64 {
        let mut floor = self.ground.terrain_below(point, lowest);
        self.for_indexes_near(&Aabb::new(point.with_y(floor), point), |index| {
            floor = self.ground.solid_below(index, point, floor);
        });
        floor
    }
}
