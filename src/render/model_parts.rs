//! Uploads the submeshes and textures of an imported model to the GPU, and draws them.

use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;

use bytemuck::Pod;
use glam::{UVec2, Vec2, Vec3, Vec4};
use image::RgbaImage;

use super::gl::{Buffer, Format, Mesh, Program, Texture};
use super::shaders::flag;
use crate::geometry::{AlphaMode, ModelPart, Sampling};

pub struct GpuPart {
    pub mesh: Mesh,
    color: Vec4,
    base_color: Rc<Texture>,
    alpha: AlphaMode,
}

impl GpuPart {
    pub fn draw(&self, program: &Program, instances: &Buffer) {
        // The shader discards pixels whose alpha is under the cutoff. A negative one tells it that the part is blended.
        let alpha_cutoff = match self.alpha {
            AlphaMode::Opaque => 0.0,
            AlphaMode::Mask(cutoff) => cutoff.max(0.0),
            AlphaMode::Blend => -1.0,
        };
        // In the shader, `material` is the base colour and `picture` is its texture.
        program.set("material", self.color).set("alpha_cutoff", alpha_cutoff).texture("picture", &self.base_color);
        self.mesh.draw_instances(instances);
    }
}

/// The shader flag for alpha testing. A shader that can discard pixels is slower, so only the models that need it get
/// it.
pub fn alpha_test_flag(parts: &[GpuPart]) -> &'static str {
    flag("HOLES", parts.iter().any(|part| part.alpha != AlphaMode::Opaque))
}

pub struct Vertex {
    pub index: usize,
    pub position: Vec3,
    pub normal: Vec3,
    pub uv: Vec2,
    pub color: Vec4,
}

/// Uploads each texture of one model only once.
#[derive(Default)]
pub struct TextureCache(HashMap<(Option<*const RgbaImage>, Sampling), Rc<Texture>>);

impl TextureCache {
    /// Uploads a `part`'s mesh, with each vertex as `lay_out` packs it, and its texture unless that is already there.
    pub fn upload_part<T: Pod>(&mut self, part: &ModelPart, lay_out: impl Fn(Vertex) -> T) -> GpuPart {
        let vertex = |(index, &position): (usize, &Vec3)| Vertex {
            index,
            position,
            normal: part.normals.get(index).copied().unwrap_or_default(),
            uv: part.uvs.get(index).copied().unwrap_or_default(),
            color: part.colors.get(index).map_or(Vec4::ONE, |color| color.max(Vec4::ZERO).min(Vec4::ONE)),
        };
        let material = &part.material;
        let base_color =
            self.0.entry((material.texture.as_ref().map(Arc::as_ptr), material.sampling)).or_insert_with(|| {
                let (size, pixels) = match &material.texture {
                    Some(image) => (image.dimensions().into(), image.as_raw().as_slice()),
                    None => (UVec2::ONE, [255; 4].as_slice()),
                };
                Rc::new(Texture::with_pixels(Format::Bytes, size, pixels).tiling(true).sampled(material.sampling))
            });
        let vertices: Vec<T> = part.positions.iter().enumerate().map(vertex).map(lay_out).collect();
        let mesh = Mesh::new(&vertices, &part.triangles);
        GpuPart { mesh, color: material.color, base_color: base_color.clone(), alpha: material.alpha }
    }
}
