//! Works out whether the camera (the "eye") is under water, or so near the surface that the view is split, and passes
//! that to the shaders.

use glam::{DVec2, DVec3, Vec4};

use super::uniforms::fluid_uniform;
use crate::geometry::{Ground, Ray, at_height};
use crate::render::gl::Program;
use crate::render::view::sun;
use crate::water::{Mode, Source, Water};

/// Further than this from the surface, every ray starts on the eye's side of it.
const NEAR_SURFACE: f64 = 0.4;

/// The share of the water around the `eye` that the sun reaches, which is where its beams can show.
pub fn daylight(eye: DVec3, ground: &Ground) -> f64 {
    const PLACES: u32 = 24;
    const REACH: f64 = 200.0;
    let toward_sun = (sun() * DVec3::new(1.0, 1.7, 1.0)).normalize();
    let is_lit = |index: &u32| {
        // The points lie on a golden-angle spiral, so that the light changes little by little as the eye leaves a cave.
        let way = at_height(DVec2::from_angle(2.4 * f64::from(*index)), 0.0);
        let distance = 3.0 * (f64::from(*index) / f64::from(PLACES)).sqrt();
        let clear = ground.cast_ray(&Ray::new(eye, way), distance).map_or(distance, |hit| 0.9 * hit.distance);
        ground.cast_ray(&Ray::new(eye + way * clear, toward_sun), REACH).is_none()
    };
    (0..PLACES).filter(is_lit).count() as f64 / f64::from(PLACES)
}

#[derive(Clone, Copy)]
pub struct EyeImmersion {
    fluid: Vec4,
    normal: DVec3,
    /// The eye's height above the plane that touches the surface.
    clearance: f64,
    /// The eye's depth below the still surface, so that the light does not pulse with the waves.
    depth: f64,
}

impl EyeImmersion {
    pub const DRY: Self = Self { fluid: Vec4::ONE, normal: DVec3::ZERO, clearance: NEAR_SURFACE, depth: 0.0 };

    pub fn at(eye: DVec3, water: &Water) -> Self {
        let sample_eye = |mode: Mode| water.sample_without_depth(eye, mode);
        let sample = sample_eye(Mode::HeightOnly);
        let id = if sample.source == Some(Source::Volume) { None } else { sample.water.as_ref() };
        id.and_then(|id| water.registry.body(id)).map_or(Self::DRY, |body| Self {
            fluid: fluid_uniform(body.settings.color, body.settings.visibility),
            normal: sample.normal,
            clearance: (eye.y - sample.height) * sample.normal.y,
            depth: sample_eye(Mode::StillWater).height - eye.y,
        })
    }

    pub fn is_partly_under(&self) -> bool {
        self.clearance < NEAR_SURFACE
    }

    pub fn is_partly_above(&self) -> bool {
        self.clearance > -NEAR_SURFACE
    }

    pub fn apply(&self, program: &Program) {
        let normal = if self.is_partly_under() { self.normal } else { DVec3::ZERO };
        program
            .set("fluid", self.fluid)
            .set("surface_plane", normal.extend(self.clearance).as_vec4())
            .set("eye_depth", self.depth);
    }
}
