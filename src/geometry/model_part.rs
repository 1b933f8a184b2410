//! A submesh: the triangles of a model that share a material.

use glam::{Vec2, Vec3, Vec4};

use super::Material;

/// The vertices already have their node's transform applied.
#[derive(Debug)]
pub struct ModelPart {
    pub positions: Vec<Vec3>,
    /// A normal for each position. If the list is empty, the faces are flat.
    pub normals: Vec<Vec3>,
    /// Texture coordinates for each position, or an empty list.
    pub uvs: Vec<Vec2>,
    /// A linear RGBA colour for each position, or an empty list.
    pub colors: Vec<Vec4>,
    /// The triangles wind anticlockwise, seen from outside.
    pub triangles: Vec<[u32; 3]>,
    pub material: Material,
}
