//! The pictures that a frame is built up in: one before the water is drawn, and one after.

use std::rc::Rc;

use anyhow::Result;
use glam::UVec2;

use super::gl::{Format, Program, Rectangle, Target, Texture};
use super::stage::Kit;

pub struct Canvas {
    pub dry: Target,
    pub wet: Target,
    /// The wet colours with the dry depth, for what shows through water.
    pub wet_over_dry: Target,
    /// The dry colours alone. Once the water is drawn they are free to be reused.
    pub spare: Target,
    wet_colors: Target,
}

impl Canvas {
    pub fn new(size: UVec2) -> Result<Self> {
        let [dry, wet, dry_depth, wet_depth] = [Format::Bytes, Format::Bytes, Format::Depth, Format::Depth]
            .map(|format| Rc::new(Texture::new(format, size)));
        Ok(Self {
            dry: Target::sharing(vec![dry.clone(), dry_depth.clone()])?,
            wet: Target::sharing(vec![wet.clone(), wet_depth])?,
            wet_over_dry: Target::sharing(vec![wet.clone(), dry_depth])?,
            spare: Target::sharing(vec![dry])?,
            wet_colors: Target::sharing(vec![wet])?,
        })
    }

    pub fn show_dry_scene(&self, program: &Program) {
        program.texture("scene", self.dry.texture()).texture("scene_depth", self.dry.depth());
    }

    /// Runs `program` over an area of the wet picture, which it reads as it was before.
    pub fn trace(&self, kit: &Kit, program: &Program, area: Rectangle) {
        area.confine(|| {
            self.spare.copy_from(&self.wet_colors);
            program.texture("scene", self.spare.texture()).texture("scene_depth", self.wet.depth());
            kit.cover(&self.wet_colors);
        });
    }
}
