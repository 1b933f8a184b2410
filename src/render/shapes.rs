//! Meshes of the primitive shapes, and their instances.

use std::f32::consts::{FRAC_PI_2, TAU};

use bytemuck::{Pod, Zeroable};
use glam::{Quat, Vec2, Vec3, Vec4};

use super::gl::Mesh;
use crate::geometry::Shape;

/// The layout that `object.glsl` reads.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Instance {
    pub position: Vec3,
    /// How much wider a capsule's top cap is than its middle.
    pub taper: f32,
    pub rotation: Quat,
    pub scale: Vec3,
    /// How far each of a capsule's caps is from its middle, or the radius of a ring's tube.
    pub stretch: f32,
    /// The linear colour, with opacity.
    pub color: Vec4,
}

impl Instance {
    pub fn new(shape: Shape, position: Vec3, rotation: Quat, half_extents: Vec3, color: Vec4) -> Self {
        let stretch = if shape == Shape::Capsule { half_extents.y - half_extents.x } else { 0.0 };
        Self { position, taper: 0.0, rotation, scale: half_extents - Vec3::Y * stretch, stretch, color }
    }

    /// An elliptical ring in the plane of X and Y, with a round tube of this radius.
    pub fn ring(position: Vec3, rotation: Quat, radii: Vec2, tube_radius: f32, color: Vec4) -> Self {
        Self { position, taper: 0.0, rotation, scale: radii.extend(1.0), stretch: tube_radius, color }
    }

    /// A capsule between two balls, each a centre and a radius.
    pub fn limb(from: (Vec3, f32), to: (Vec3, f32), color: Vec4) -> Self {
        let radius = (from.1 + to.1) / 2.0;
        Self {
            position: from.0.midpoint(to.0),
            taper: to.1 / radius - 1.0,
            rotation: Quat::from_rotation_arc(Vec3::Y, (to.0 - from.0).normalize_or(Vec3::Y)),
            scale: Vec3::splat(radius),
            stretch: from.0.distance(to.0) / 2.0,
            color,
        }
    }
}

/// A primitive's mesh, with this many sides if it is round. A sphere is a capsule of no length.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum PrimitiveMesh {
    Box,
    Cylinder(u32),
    Capsule(u32),
    Ring,
}

impl PrimitiveMesh {
    /// Picks the level of detail. `apparent_size` is the shape's radius over its distance.
    pub fn of(shape: Shape, apparent_size: f64) -> Self {
        let sides = [(0.1, 40), (0.02, 20), (0.005, 12)].iter().find(|(min_size, _)| apparent_size > *min_size);
        let sides = sides.map_or(8, |(_, sides)| *sides);
        match shape {
            Shape::Box | Shape::Mesh | Shape::Rock | Shape::Coral => Self::Box,
            Shape::Cylinder => Self::Cylinder(sides),
            Shape::Sphere | Shape::Capsule => Self::Capsule(sides),
        }
    }

    pub fn mesh(self) -> Mesh {
        match self {
            Self::Box => cube(),
            Self::Ring => ring(),
            Self::Cylinder(sides) => {
                let ring = |radius: f32, y: f32, normal: Vec3| (Vec4::new(radius, y, 0.0, 0.0), normal);
                let bottom = [ring(0.0, -1.0, Vec3::NEG_Y), ring(1.0, -1.0, Vec3::NEG_Y), ring(1.0, -1.0, Vec3::X)];
                let top = [ring(1.0, 1.0, Vec3::X), ring(1.0, 1.0, Vec3::Y), ring(0.0, 1.0, Vec3::Y)];
                lathe(&[bottom, top].concat(), sides)
            }
            Self::Capsule(sides) => {
                let steps = sides / 4;
                let cap = |end: f32| {
                    (0..=steps).map(move |step| {
                        let (y, radius) = ((step as f32 / steps as f32 + end.min(0.0)) * FRAC_PI_2).sin_cos();
                        (Vec4::new(radius, y, 0.0, end), Vec3::new(radius, y, 0.0))
                    })
                };
                lathe(&cap(-1.0).chain(cap(1.0)).collect::<Vec<_>>(), sides)
            }
        }
    }
}

/// Two triangles for each cell of a grid of vertices that is stored row by row. They face up when
/// rows run along X and follow each other along Z.
pub fn grid_triangles(columns: u32, rows: u32) -> Vec<[u32; 3]> {
    let corners = (0..rows - 1).flat_map(|row| (0..columns - 1).map(move |column| row * columns + column));
    corners.flat_map(|at| [[at, at + columns, at + 1], [at + 1, at + columns, at + columns + 1]]).collect()
}

fn cube() -> Mesh {
    let (mut vertices, mut triangles) = (Vec::new(), Vec::new());
    for normal in Vec3::AXES.into_iter().flat_map(|axis| [axis, -axis]) {
        let along = Vec3::new(normal.y, normal.z, normal.x);
        let first = vertices.len() as u32;
        triangles.extend(grid_triangles(2, 2).iter().map(|triangle| triangle.map(|index| first + index)));
        for (x, z) in [(-1.0, -1.0), (1.0, -1.0), (-1.0, 1.0), (1.0, 1.0)] {
            vertices.push([(normal + along * x + along.cross(normal) * z).extend(0.0), normal.extend(0.0)]);
        }
    }
    Mesh::new(&vertices, &triangles)
}

/// A torus whose vertices all lie on its centre line. The shader pushes each out along its normal, so that the tube
/// stays round when the ring is stretched.
fn ring() -> Mesh {
    const AROUND: u32 = 64;
    const ACROSS: u32 = 12;
    let mut vertices = Vec::new();
    for step in 0..=AROUND {
        let outward = Vec2::from_angle(TAU * (step % AROUND) as f32 / AROUND as f32).extend(0.0);
        for side in 0..=ACROSS {
            let turn = Vec2::from_angle(TAU * (side % ACROSS) as f32 / ACROSS as f32);
            vertices.push([outward.extend(0.0), (outward * turn.x + Vec3::Z * turn.y).extend(1.0)]);
        }
    }
    Mesh::new(&vertices, &grid_triangles(ACROSS + 1, AROUND + 1))
}

/// Turns a profile of vertices and normals, from the bottom up, around Y.
fn lathe(profile: &[(Vec4, Vec3)], sides: u32) -> Mesh {
    let ring = |&(vertex, normal): &(Vec4, Vec3)| {
        (0..=sides).map(move |side| {
            let turn = Quat::from_rotation_y(-TAU * (side % sides) as f32 / sides as f32);
            [(turn * vertex.truncate()).extend(vertex.w), (turn * normal).extend(0.0)]
        })
    };
    let vertices: Vec<[Vec4; 2]> = profile.iter().flat_map(ring).collect();
    Mesh::new(&vertices, &grid_triangles(sides + 1, profile.len() as u32))
}
