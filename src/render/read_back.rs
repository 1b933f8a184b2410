//! Reads back from the GPU what the water's shaders computed, so that tests can compare the drawn surface with the
//! simulation's.

use anyhow::Result;
use glam::{DMat4, DVec2, DVec3, DVec4, UVec2, Vec4};

use super::gl::{Format, Session, Target, Texture};
use super::pass_context::{PassContext, RenderResources};
use super::view::RenderView;
use super::water::{SurfacePass, Surfaces};
use super::{Frame, Quality};
use crate::geometry::horizontal;

/// The mesh has a vertex at every multiple of `SPACING` within `REACH` of the eye, at every tier.
const SPACING: f64 = 1.0;
const REACH: f64 = 14.0;

#[derive(serde::Serialize)]
pub struct ReadBack {
    /// The drawn surface's vertices around the eye.
    pub surface: Vec<DVec3>,
    /// Values from the GPU's FFT, each beside the same from a direct sum.
    pub fft: Vec<[DVec4; 2]>,
}

impl ReadBack {
    /// Draws the water from straight above, with a pixel's centre on each vertex.
    pub fn of(frame: &Frame, quality: Quality) -> Result<Self> {
        let _session = Session::begin();
        let resources = RenderResources::new(quality)?;
        let pixels = 2.0 * REACH / SPACING + 1.0;
        let scale = 2.0 / (pixels * SPACING);
        let middle = (horizontal(frame.camera.position) / SPACING).round() * SPACING;
        let shift = DVec4::from((-middle * scale, DVec2::Y));
        let from_above = DMat4::from_cols(DVec4::X * scale, DVec4::ZERO, DVec4::Y * scale, shift);
        let view = RenderView::new(frame.camera, &frame.water).with_projection(from_above);

        let mut surfaces = Surfaces::default();
        surfaces.update(frame, &view, &resources)?;
        let target = Target::new(Texture::new(Format::Floats, UVec2::splat(pixels as u32)))?;
        target.clear(Some(Vec4::ZERO));
        let pass = PassContext { resources: &resources, view: &view, time: frame.water.time, size: target.size() };
        surfaces.draw(&pass, frame, SurfacePass::ReadBack, |_| {})?;
        let drawn = target.read::<Vec4>().into_iter().filter(|pixel| pixel.w > 0.0);
        Ok(Self {
            surface: drawn.map(|pixel| view.origin + pixel.truncate().as_dvec3()).collect(),
            fft: surfaces.wind_seas().flat_map(|sea| sea.compare_with_direct_sum(frame.water.time)).collect(),
        })
    }
}
