//! The components of the level's fixed geometry: the colliders of solids and terrain, and the terrain's heights.

use std::sync::Arc;

use rapier3d_f64::prelude::ColliderHandle;

use crate::geometry::{Pose, SharedShape, Terrain};
use crate::water::Carving;

#[derive(Clone)]
pub struct StaticCollider {
    pub pose: Pose,
    pub shape: SharedShape,
    pub handle: ColliderHandle,
}

/// The terrain before and after lakes and rivers have carved their beds in it.
#[derive(Clone)]
pub struct CarvedTerrain {
    pub uncarved: Arc<Terrain>,
    pub carving: Carving,
    pub carved: Arc<Terrain>,
}
