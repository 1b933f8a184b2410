//! The mesh of one patch of water: its surface and its walls.

use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use glam::{DVec3, Vec2, Vec3, Vec4};
use smallvec::SmallVec;

use crate::water::Body;

/// A body and the two that it blends into.
pub const MAX_SEAS: usize = 3;

/// The layout that `surface.glsl` reads.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub struct Vertex {
    /// On the still surface, from the patch's corner.
    pub position: Vec3,
    pub own_share: f32,
    /// The factor on the waves of each of the patch's bodies.
    pub strengths: [f32; MAX_SEAS],
    pub churn: f32,
    pub flow: Vec2,
    pub slope: Vec2,
}

#[derive(Default)]
pub struct Patch {
    /// The body that wins here, then those that it blends into.
    pub bodies: SmallVec<[Arc<Body>; MAX_SEAS]>,
    pub corner: DVec3,
    pub vertices: Vec<Vertex>,
    pub triangles: Vec<[u32; 3]>,
    pub walls: Vec<[WallVertex; 4]>,
    /// Where the last of the `bodies` has the first one's priority, and the higher wave wins: for each vertex, what
    /// `surface.glsl` needs to tell which is higher. Elsewhere it is empty.
    pub contest: Vec<Vec4>,
}

/// The layout that `wall.glsl` reads.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct WallVertex {
    /// From the patch's corner.
    pub position: Vec4,
    /// As the surface's vertex above it has them. The bottom stays still.
    pub strengths: Vec4,
    pub outward: Vec2,
    pub to_surface: f32,
    pub to_bottom: f32,
}
