//! `Site`: the solids and the terrain under one body of water. The body's surf or river flow is baked from it, and
//! comparing two sites tells whether that must be baked again.

use std::sync::Arc;

use rapier3d_f64::parry::bounding_volume::BoundingVolume;

use crate::geometry::{Aabb, Ground, Solid};

/// Two sites are equal if their ground is the same where the water is, so an edit elsewhere bakes nothing.
#[derive(Clone)]
pub struct Site {
    pub ground: Arc<Ground>,
    solids: Vec<Arc<Solid>>,
}

fn bounds_of(solid: &Solid) -> Aabb {
    solid.shape.compute_aabb(&solid.pose)
}

impl Site {
    pub fn within(region: &Aabb, ground: &Arc<Ground>, solids: &[Arc<Solid>]) -> Self {
        let solids = solids.iter().filter(|solid| bounds_of(solid).intersects(region)).cloned().collect();
        Self { ground: ground.clone(), solids }
    }

    pub fn solids(&self) -> &[Arc<Solid>] {
        &self.solids
    }

    pub fn solid_bounds(&self) -> impl Iterator<Item = Aabb> {
        self.solids.iter().map(|solid| bounds_of(solid))
    }

    /// The site's solids without the terrain.
    pub fn solids_alone(&self) -> Ground {
        Ground::new(&self.solids, None)
    }
}

impl PartialEq for Site {
    fn eq(&self, other: &Self) -> bool {
        let geometry_of = |Solid { pose, settings, model, .. }: &Solid| {
            (*pose, settings.shape, settings.size, settings.scale, model.as_ref().map(Arc::as_ptr))
        };
        let has_same_terrain = match (self.ground.terrain(), other.ground.terrain()) {
            (Some(a), Some(b)) => Arc::ptr_eq(a, b) || (a.settings == b.settings && a.heights == b.heights),
            (a, b) => a.is_none() && b.is_none(),
        };
        has_same_terrain
            && self.solids.iter().map(|it| geometry_of(it)).eq(other.solids.iter().map(|it| geometry_of(it)))
    }
}
