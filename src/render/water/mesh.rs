//! The vertex layouts and the CPU-side mesh of a patch: the surface and side walls of one body of water within one
//! tile.

use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use glam::{DVec3, Vec2, Vec3, Vec4};
use smallvec::SmallVec;

use crate::water::WaterBody;

/// A patch holds the waves of this many bodies: its own, and two that it blends into.
pub const MAX_SEAS: usize = 3;

/// The layout that `surface.glsl` reads.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub struct Vertex {
    /// The position on the still surface, relative to the patch's corner.
    pub position: Vec3,
    /// The weight of the patch's own body here, where it blends into others.
    pub own_share: f32,
    /// The factor on the waves of each of the patch's bodies.
    pub strengths: [f32; MAX_SEAS],
    pub foam: f32,
    pub flow: Vec2,
    pub slope: Vec2,
}

#[derive(Default)]
pub struct Patch {
    /// The body whose surface this is, then those that it blends into.
    pub bodies: SmallVec<[Arc<WaterBody>; MAX_SEAS]>,
    pub corner: DVec3,
    pub vertices: Vec<Vertex>,
    pub triangles: Vec<[u32; 3]>,
    pub walls: Vec<[WallVertex; 4]>,
    /// For each vertex, what `surface.glsl` needs to tell which of two surfaces is higher. It is empty unless the last
    /// of the `bodies` has the first one's priority, so that the higher wave wins.
    pub contest: Vec<Vec4>,
}

/// The layout that `wall.glsl` reads.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct WallVertex {
    /// The position relative to the patch's corner.
    pub position: Vec4,
    /// The factors on the waves, as the surface's vertex above has them. The bottom stays still.
    pub strengths: Vec4,
    pub outward: Vec2,
    pub to_surface: f32,
    pub to_bottom: f32,
}
