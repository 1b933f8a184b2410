//! `Sculpture`: a built-in model that fills the box from -1 to 1, with the convex hull that it collides as.

use std::sync::Arc;

use glam::{DVec3, Vec4};
use rapier3d_f64::parry::transformation::convex_hull;

use crate::geometry::material::{AlphaMode, Material, Sampling};
use crate::geometry::model::Model;
use crate::geometry::model_part::ModelPart;
use rapier3d_f64::parry::shape::SharedShape;

pub struct Sculpture {
    pub model: Arc<Model>,
    /// The corners of the convex hull.
    pub corners: Vec<DVec3>,
    faces: Vec<[u32; 3]>,
}

/// A vertex of a sculpture. Its `shade` multiplies the solid's colour.
pub struct SculptedVertex {
    pub position: DVec3,
    pub normal: DVec3,
    pub shade: f64,
}

impl Sculpture {
    /// Fits the mesh and the convex hull of `outline` into the box.
    pub(super) fn new(vertices: &[SculptedVertex], triangles: Vec<[u32; 3]>, outline: &[DVec3]) -> Self {
        let low = outline.iter().copied().fold(DVec3::INFINITY, DVec3::min);
        let high = outline.iter().copied().fold(DVec3::NEG_INFINITY, DVec3::max);
        let half = (high - low) / 2.0;
        let fitted = |point: DVec3| (point - low) / half - 1.0;
        let (corners, faces) = convex_hull(&outline.iter().copied().map(fitted).collect::<Vec<_>>());
        let part = ModelPart {
            positions: vertices.iter().map(|vertex| fitted(vertex.position).as_vec3()).collect(),
            normals: vertices.iter().map(|vertex| (vertex.normal * half).normalize().as_vec3()).collect(),
            uvs: Vec::new(),
            colors: vertices.iter().map(|vertex| DVec3::splat(vertex.shade).as_vec3().extend(1.0)).collect(),
            triangles,
            material: Material {
                color: Vec4::ONE,
                texture: None,
                sampling: Sampling::default(),
                alpha: AlphaMode::Opaque,
            },
        };
        Self { model: Arc::new(Model::new(vec![part], Vec::new())), corners, faces }
    }

    pub fn collider(&self, half_extents: DVec3) -> Option<SharedShape> {
        SharedShape::convex_mesh(self.corners.iter().map(|corner| *corner * half_extents).collect(), &self.faces)
    }
}
