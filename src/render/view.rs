//! The camera as the GPU sees it: in single precision, relative to a render origin close by.

use glam::{DMat4, DVec2, DVec3, Mat3, Mat4, Vec3};

use super::Camera;
use super::gl::Program;
use crate::geometry::{Aabb, horizontal, look_vector};
use crate::property::Color;
use crate::water::{Mode, Water};

/// The origin is a multiple of this, so that neighbouring tiles put a shared vertex at the very same place.
const ORIGIN_STEP: f64 = 16.0;
/// Every pattern in the shaders repeats within this many metres.
const PATTERN_PERIOD: f64 = 1024.0;

/// The direction toward the sun.
pub fn sun() -> DVec3 {
    look_vector(DVec2::new(62.0, 40.0))
}

/// Converts an sRGB colour to linear. The shaders take the gamma to be 2, which costs a software renderer far less.
pub fn linear(color: Color) -> Vec3 {
    DVec3::from(color.0).powf(2.0).as_vec3()
}

pub struct RenderView {
    pub camera: Camera,
    pub origin: DVec3,
    pub clip_from_world: Mat4,
    /// How far the eye is above the ground or from the water's surface, whichever is less.
    altitude: f64,
    /// The inward normals of the four sides of the view frustum.
    sides: [DVec3; 4],
}

impl RenderView {
    pub fn new(camera: Camera, water: &Water) -> Self {
        const HIGHEST: f64 = 4000.0;
        let eye = camera.position;
        let origin = (eye / ORIGIN_STEP).round() * ORIGIN_STEP;
        let view_from_world = Camera { position: eye - origin, ..camera }.view_from_world();
        let (axes, spread) = (camera.axes(), camera.spread());
        let side = |across: DVec3, spread: f64| across - axes.z_axis * spread;
        let sample = water.sample_without_depth(eye, Mode::StillWater);
        let above_water = sample.water.map(|_| (eye.y - sample.height).abs());
        let above_ground = Some(eye.y - water.depths.floor_below(eye, eye.y - HIGHEST)).filter(|drop| *drop < HIGHEST);
        Self {
            camera,
            origin,
            clip_from_world: (camera.clip_from_view() * view_from_world).as_mat4(),
            altitude: above_water.into_iter().chain(above_ground).reduce(f64::min).unwrap_or(0.0),
            sides: [
                side(axes.x_axis, spread.x),
                side(-axes.x_axis, spread.x),
                side(axes.y_axis, spread.y),
                side(-axes.y_axis, spread.y),
            ],
        }
    }

    /// The same view, but drawn with `clip_from_world` and culling nothing.
    pub fn with_projection(&self, clip_from_world: DMat4) -> Self {
        let clip_from_world = (clip_from_world * DMat4::from_translation(self.origin)).as_mat4();
        Self { clip_from_world, sides: [DVec3::ZERO; 4], ..*self }
    }

    pub fn eye(&self) -> DVec3 {
        self.camera.position
    }

    /// `point` relative to the render origin.
    pub fn local(&self, point: DVec3) -> Vec3 {
        (point - self.origin).as_vec3()
    }

    /// Whether `bounds` may be inside the view frustum.
    pub fn sees(&self, bounds: &Aabb) -> bool {
        let center = bounds.center() - self.eye();
        let half = bounds.half_extents();
        self.sides.iter().all(|side| side.dot(center) + side.abs().dot(half) >= 0.0)
    }

    /// The distance that sets the detail of a horizontal rectangle: that along X, Y or Z, whichever is greatest.
    pub fn lod_distance(&self, low: DVec2, high: DVec2) -> f64 {
        let eye = horizontal(self.eye());
        (low - eye).max(eye - high).max_element().max(self.altitude)
    }

    pub fn apply(&self, program: &Program) {
        let rays = self.camera.axes().as_mat3() * Mat3::from_diagonal(self.camera.spread().extend(-1.0).as_vec3());
        program
            .set("clip_from_world", self.clip_from_world)
            .set("rays", rays)
            .set("eye", self.local(self.eye()))
            .set("cut", self.eye().z - self.camera.cut_distance - self.origin.z)
            .set("anchor", (self.origin - (self.origin / PATTERN_PERIOD).round() * PATTERN_PERIOD).as_vec3());
    }
}
