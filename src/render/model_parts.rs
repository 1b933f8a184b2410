//! The parts of an imported model, as the driver holds them.

use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;

use bytemuck::Pod;
use glam::{UVec2, Vec2, Vec3, Vec4};
use image::RgbaImage;

use super::gl::{Buffer, Format, Mesh, Program, Texture};
use crate::geometry::ModelPart;

pub struct Part {
    pub mesh: Mesh,
    color: Vec4,
    picture: Rc<Texture>,
}

impl Part {
    pub fn draw(&self, program: &Program, instances: &Buffer) {
        program.set("material", self.color).texture("picture", &self.picture);
        self.mesh.draw_instances(instances);
    }
}

/// Uploads each picture of one model once.
#[derive(Default)]
pub struct Pictures(HashMap<Option<*const RgbaImage>, Rc<Texture>>);

impl Pictures {
    /// `vertex` lays one out from its index, position, normal and place in the picture.
    pub fn part<T: Pod>(&mut self, part: &ModelPart, vertex: impl Fn(usize, Vec3, Vec3, Vec2) -> T) -> Part {
        let vertex = |(index, position): (usize, &Vec3)| {
            let normal = part.normals.get(index).copied().unwrap_or_default();
            vertex(index, *position, normal, part.uvs.get(index).copied().unwrap_or_default())
        };
        let picture = self.0.entry(part.texture.as_ref().map(Arc::as_ptr)).or_insert_with(|| {
            let (size, pixels) = match &part.texture {
                Some(image) => (image.dimensions().into(), image.as_raw().as_slice()),
                None => (UVec2::ONE, [255; 4].as_slice()),
            };
            Rc::new(Texture::with_pixels(Format::Bytes, size, pixels).tiling(true))
        });
        let vertices: Vec<T> = part.positions.iter().enumerate().map(vertex).collect();
        Part { mesh: Mesh::new(&vertices, &part.triangles), color: part.color.into(), picture: picture.clone() }
    }
}
