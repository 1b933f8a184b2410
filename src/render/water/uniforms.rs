//! Converts fluids and boxes to the uniforms that the water's shaders take.

use glam::{DMat4, DVec3, Mat4, Vec4};

use crate::geometry::Pose;
use crate::property::Color;
use crate::render::shaders::flag;
use crate::render::view::{RenderView, linear};

/// A fluid's colour and visibility, as `optics.glsl` takes them.
pub fn fluid_uniform(color: Color, visibility: f64) -> Vec4 {
    linear(color).extend(visibility as f32)
}

/// The flag for a fluid so opaque that `optics.glsl` makes a metal of it.
pub fn metal_flag(visibility: f64) -> &'static str {
    flag("METAL", visibility < 0.05)
}

/// Maps a box to the one from -1 to 1.
pub fn unit_from_world(view: &RenderView, pose: &Pose, half_extents: DVec3) -> Mat4 {
    DMat4::from_scale_rotation_translation(half_extents, pose.rotation, pose.translation - view.origin)
        .inverse()
        .as_mat4()
}
