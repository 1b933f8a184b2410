//! The parts of an imported model, as the driver holds them.

use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;

use bytemuck::Pod;
use glam::{UVec2, Vec2, Vec3, Vec4};
use image::RgbaImage;

use super::gl::{Buffer, Format, Mesh, Program, Texture};
use super::shaders::flag;
use crate::geometry::{Alpha, ModelPart, Sampling};

pub struct Part {
    pub mesh: Mesh,
    color: Vec4,
    picture: Rc<Texture>,
    alpha: Alpha,
}

impl Part {
    pub fn draw(&self, program: &Program, instances: &Buffer) {
        let least_alpha = match self.alpha {
            Alpha::Ignored => 0.0,
            Alpha::CutBelow(least) => least.max(0.0),
            Alpha::Blended => -1.0,
        };
        program.set("material", self.color).set("least_alpha", least_alpha).texture("picture", &self.picture);
        self.mesh.draw_instances(instances);
    }
}

/// A shader that can leave pixels out is slower, so only the models that need it get it.
pub fn holes_flag(parts: &[Part]) -> &'static str {
    flag("HOLES", parts.iter().any(|part| part.alpha != Alpha::Ignored))
}

pub struct Vertex {
    pub index: usize,
    pub position: Vec3,
    pub normal: Vec3,
    pub uv: Vec2,
    pub color: Vec4,
}

/// Uploads each picture of one model once.
#[derive(Default)]
pub struct Pictures(HashMap<(Option<*const RgbaImage>, Sampling), Rc<Texture>>);

impl Pictures {
    pub fn part<T: Pod>(&mut self, part: &ModelPart, lay_out: impl Fn(Vertex) -> T) -> Part {
        let vertex = |(index, &position): (usize, &Vec3)| Vertex {
            index,
            position,
            normal: part.normals.get(index).copied().unwrap_or_default(),
            uv: part.uvs.get(index).copied().unwrap_or_default(),
            color: part.colors.get(index).map_or(Vec4::ONE, |color| color.max(Vec4::ZERO).min(Vec4::ONE)),
        };
        let look = &part.look;
        let picture = self.0.entry((look.picture.as_ref().map(Arc::as_ptr), look.sampling)).or_insert_with(|| {
            let (size, pixels) = match &look.picture {
                Some(image) => (image.dimensions().into(), image.as_raw().as_slice()),
                None => (UVec2::ONE, [255; 4].as_slice()),
            };
            Rc::new(Texture::with_pixels(Format::Bytes, size, pixels).tiling(true).sampled(look.sampling))
        });
        let vertices: Vec<T> = part.positions.iter().enumerate().map(vertex).map(lay_out).collect();
        let mesh = Mesh::new(&vertices, &part.triangles);
        Part { mesh, color: look.color, picture: picture.clone(), alpha: look.alpha }
    }
}
