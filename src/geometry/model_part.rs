//! The triangles of a model that share a material.

use glam::{Vec2, Vec3, Vec4};

use super::Look;

/// The triangles that share a material, with their node's transform applied.
#[derive(Debug)]
pub struct ModelPart {
    pub positions: Vec<Vec3>,
    /// One for each position, or none: then the faces are flat.
    pub normals: Vec<Vec3>,
    /// One for each position, or none.
    pub uvs: Vec<Vec2>,
    /// Linear RGBA, one for each position, or none.
    pub colors: Vec<Vec4>,
    /// Anticlockwise seen from outside.
    pub triangles: Vec<[u32; 3]>,
    pub look: Look,
}
