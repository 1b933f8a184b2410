//! The off-screen render targets of a frame: `dry` holds the scene before the water is drawn, and `wet` holds it after.

use std::rc::Rc;

use anyhow::Result;
use glam::UVec2;

use super::gl::{DrawState, Faces, Format, Mesh, Program, Rectangle, Target, Texture};

pub struct FrameTargets {
    pub dry: Target,
    pub wet: Target,
    /// The wet colours with the dry depth, for what shows through water.
    pub wet_over_dry: Target,
    /// The dry colours alone. Once the water is drawn they are free to be reused.
    pub spare: Target,
    wet_colors: Target,
    /// A low-resolution image of the light in the water around the eye.
    pub glow: Target,
}

impl FrameTargets {
    pub fn new(size: UVec2) -> Result<Self> {
        let [dry, wet, dry_depth, wet_depth] = [Format::Bytes, Format::Bytes, Format::Depth, Format::Depth]
            .map(|format| Rc::new(Texture::new(format, size)));
        Ok(Self {
            dry: Target::with_attachments(vec![dry.clone(), dry_depth.clone()])?,
            wet: Target::with_attachments(vec![wet.clone(), wet_depth])?,
            wet_over_dry: Target::with_attachments(vec![wet.clone(), dry_depth])?,
            spare: Target::with_attachments(vec![dry])?,
            wet_colors: Target::with_attachments(vec![wet])?,
            glow: Target::new(Texture::new(Format::Bytes, size / 5 + 1))?,
        })
    }

    pub fn bind_dry_scene(&self, program: &Program) {
        program
            .texture("scene", self.dry.texture())
            .texture("scene_depth", self.dry.depth())
            .texture("glow", self.glow.texture());
    }

    /// Runs `program` over the back faces of `bounding_mesh`, reading that `area` of the wet image as it was before.
    pub fn draw_volume(&self, program: &Program, area: Rectangle, bounding_mesh: &Mesh) {
        area.with_scissor(|| {
            self.spare.copy_from(&self.wet_colors);
            program.texture("scene", self.spare.texture()).texture("scene_depth", self.wet.depth());
            self.wet_colors.bind();
            DrawState { faces: Faces::Back, ..DrawState::FLAT }.apply();
            bounding_mesh.draw();
        });
    }
}
