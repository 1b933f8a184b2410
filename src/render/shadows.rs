//! Cascaded shadow maps for the sun: one near and one far.

use anyhow::Result;
use glam::{DMat3, DMat4, DVec3, UVec2, Vec2, Vec4};

use super::gl::{Depth, DrawState, Faces, Format, Program, Rectangle, Target, Texture};
use super::view::{RenderView, sun};
use crate::geometry::look_vector;

/// Half the side of each cascade, in metres.
const CASCADE_HALF_SIDES: [f64; 2] = [12.0, 72.0];
/// A cascade is this many times as deep along the sunlight as it is wide.
const DEPTH_RATIO: f64 = 4.0;
/// Nothing further from the eye casts a shadow that is seen.
pub const SHADOW_RANGE: f64 = 2.0 * CASCADE_HALF_SIDES[1];

pub struct Shadows {
    map: Target,
    /// Each maps the world to a cascade's clip space.
    cascades: [DMat4; 2],
    origin: DVec3,
}

impl Shadows {
    pub const STATE: DrawState = DrawState { depth: Depth::WriteClamped, faces: Faces::Both, ..DrawState::SOLID };

    pub fn new(side: u32) -> Result<Self> {
        let map = Target::new(Texture::new(Format::Depth, UVec2::new(2 * side, side)).with_depth_comparison())?;
        Ok(Self { map, cascades: [DMat4::IDENTITY; 2], origin: DVec3::ZERO })
    }

    fn side(&self) -> u32 {
        self.map.size().y
    }

    pub fn fit_to_view(&mut self, view: &RenderView) {
        let across = DVec3::Y.cross(sun()).normalize();
        let sun_from_world = DMat3::from_cols(across, sun().cross(across), -sun()).transpose();
        self.origin = view.origin;
        self.cascades = CASCADE_HALF_SIDES.map(|reach| {
            // Moving by whole texels keeps the edges of shadows from crawling.
            let texel = 2.0 * reach / f64::from(self.side());
            let center = sun_from_world * (view.eye() + look_vector(view.camera.look) * 0.65 * reach);
            DMat4::from_scale(DVec3::new(1.0, 1.0, 1.0 / DEPTH_RATIO) / reach)
                * DMat4::from_translation(-(center / texel).round() * texel)
                * DMat4::from_mat3(sun_from_world)
        });
    }

    /// Calls `draw` with each cascade's view.
    pub fn render_cascades(&self, view: &RenderView, mut draw: impl FnMut(&RenderView) -> Result<()>) -> Result<()> {
        self.map.clear(None);
        for (index, cascade) in (0..).zip(self.cascades) {
            Rectangle { corner: [index * self.side() as i32, 0], size: UVec2::splat(self.side()) }.make_viewport();
            draw(&view.with_projection(cascade))?;
        }
        Ok(())
    }

    pub fn apply(&self, program: &Program) {
        let [near, far] = self.cascades;
        let shift = (far * near.inverse()).w_axis.truncate().as_vec3();
        program
            .texture("shadows", self.map.texture())
            .set("near_shadow_from_world", (near * DMat4::from_translation(self.origin)).as_mat4())
            .set("far_shadow_from_near", Vec4::from((shift, (CASCADE_HALF_SIDES[0] / CASCADE_HALF_SIDES[1]) as f32)))
            .set("shadow_texel", Vec2::new(1.0, 2.0 * CASCADE_HALF_SIDES[0] as f32) / self.side() as f32);
    }
}
