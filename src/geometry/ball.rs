//! A bounding sphere, with its containment and overlap tests.

use glam::DVec3;

use super::Aabb;

#[derive(Clone, Copy, Debug, Default)]
pub struct Ball {
    pub center: DVec3,
    pub radius: f64,
}

impl Ball {
    #[inline]
    pub fn contains(&self, other: &Self) -> bool {
        let room = self.radius - other.radius;
        room >= 0.0 && self.center.distance_squared(other.center) <= room * room
    }

    pub fn intersects(&self, other: &Self) -> bool {
        self.center.distance_squared(other.center) <= (self.radius + other.radius).powi(2)
    }

    pub fn intersects_box(&self, bounds: &Aabb) -> bool {
        self.center.clamp(bounds.mins, bounds.maxs).distance(self.center) <= self.radius
    }

    pub fn bounds(&self) -> Aabb {
        Aabb::from_half_extents(self.center, DVec3::splat(self.radius))
    }
}
