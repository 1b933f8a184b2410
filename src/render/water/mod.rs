//! Drawing water: the surfaces of bodies, fluid volumes, and the view from under them.

mod churn;
mod immersion;
mod patch;
mod piece;
mod pocket;
mod surfaces;
mod swell;
#[cfg(test)]
mod tests;
mod tile;
mod triangulate;
mod volumes;
mod wall;
mod wind_sea;

use std::sync::Arc;

pub use churn::falls_near;
use glam::{DMat4, DVec3, Mat4, Vec4};
pub use immersion::{Immersion, daylight};
pub use surfaces::{Side, Surfaces};
pub use volumes::draw_volumes;
pub use wind_sea::WindSea;

use super::shaders::flag;
use super::view::{View, linear};
use crate::geometry::Pose;
use crate::property::Color;
use crate::water::Registry;

pub fn same_bodies(a: &Registry, b: &Registry) -> bool {
    a.bodies.iter().map(Arc::as_ptr).eq(b.bodies.iter().map(Arc::as_ptr))
}

/// As `optics.glsl` takes it.
fn fluid(color: Color, visibility: f64) -> Vec4 {
    linear(color).extend(visibility as f32)
}

/// The flag for a fluid so opaque that `optics.glsl` makes a metal of it.
fn metal(visibility: f64) -> &'static str {
    flag("METAL", visibility < 0.05)
}

/// Maps a box to the one from -1 to 1.
fn unit_from_world(view: &View, pose: &Pose, half_extents: DVec3) -> Mat4 {
    DMat4::from_scale_rotation_translation(half_extents, pose.rotation, pose.translation - view.origin)
        .inverse()
        .as_mat4()
}
