//! Uploads a patch (the mesh of one body of water within one tile) to the GPU, with what is needed to batch and cull
//! it.

use std::borrow::Cow;
use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use glam::{DVec3, Vec2, Vec4};
use smallvec::SmallVec;

use super::mesh::{MAX_SEAS, Patch};
use crate::geometry::{Aabb, horizontal};
use crate::render::gl::Mesh;
use crate::water::{Section, Surf, SurfPoint, WaterBody};

/// The attribute location in `surface.glsl`, which is the first after those of the surf.
const CONTEST_LOCATION: u32 = 14;

pub struct GpuPatch {
    pub surface: Mesh,
    pub walls: Option<Mesh>,
    pub bodies: SmallVec<[Arc<WaterBody>; MAX_SEAS]>,
    /// The index of the first of those bodies whose waves break on the shore, and its baked surf field.
    pub surf: Option<(usize, Arc<Surf>)>,
    pub corner: DVec3,
    /// The bounds of the still surface and its walls.
    pub bounds: Aabb,
    pub flowing: bool,
    /// Whether the patch holds a waterfall.
    pub falling: bool,
    /// Whether the last of the bodies overlaps the first, so that the shader draws whichever surface is higher.
    pub contested: bool,
}

/// Patches with the same key share their uniforms.
pub type BatchKey = (SmallVec<[*const WaterBody; MAX_SEAS]>, Option<*const Surf>, [bool; 3]);

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct SurfVertex([Vec4; 3], SurfPoint);

fn upload<T: Pod>(vertices: &[T], triangles: &[[u32; 3]], corner: DVec3, surf: Option<&Surf>) -> Mesh {
    let Some(surf) = surf else { return Mesh::new(vertices, triangles) };
    let in_surf = |vertex: &T| {
        let plain: [Vec4; 3] = bytemuck::cast(*vertex);
        SurfVertex(plain, surf.at(horizontal(corner + plain[0].truncate().as_dvec3())))
    };
    Mesh::new(&Vec::from_iter(vertices.iter().map(in_surf)), triangles)
}

impl GpuPatch {
    pub fn new(Patch { bodies, corner, vertices, triangles, walls, contest }: Patch) -> Self {
        let quad = |first: u32| [[first, first + 1, first + 2], [first, first + 2, first + 3]];
        let wall_triangles: Vec<[u32; 3]> = (0..walls.len() as u32).flat_map(|wall| quad(4 * wall)).collect();
        let wall_corners = walls.as_flattened().iter().map(|vertex| vertex.position.truncate());
        let positions = vertices.iter().map(|vertex| vertex.position).chain(wall_corners);
        let surf = bodies.iter().enumerate().find_map(|(sea, body)| Some((sea, Cow::into_owned(body.fields.surf()?))));
        let field = surf.as_ref().map(|(_, surf)| &**surf);
        let mut surface = upload(&vertices, &triangles, corner, field);
        if !contest.is_empty() {
            surface.add_attributes(CONTEST_LOCATION, &contest);
        }
        Self {
            surface,
            contested: !contest.is_empty(),
            walls: (!walls.is_empty()).then(|| upload(walls.as_flattened(), &wall_triangles, corner, field)),
            bounds: Aabb::from_points(positions.map(|position| corner + position.as_dvec3())),
            flowing: vertices.iter().any(|vertex| vertex.flow != Vec2::ZERO),
            falling: vertices.iter().any(|vertex| f64::from(vertex.slope.length()) > Section::FALLING_GRADE / 2.0),
            bodies,
            surf,
            corner,
        }
    }

    pub fn batch_key(&self) -> BatchKey {
        let surf = self.surf.as_ref().map(|(_, surf)| Arc::as_ptr(surf));
        (self.bodies.iter().map(Arc::as_ptr).collect(), surf, [self.flowing, self.falling, self.contested])
    }
}
