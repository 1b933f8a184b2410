//! Splits an imported model into convex parts (V-HACD). A prop with a mesh shape collides and floats as those parts.

use std::collections::HashMap;

use glam::{DVec3, Vec3};
use rapier3d_f64::parry::transformation::try_convex_hull;
use rapier3d_f64::parry::transformation::vhacd::{VHACD, VHACDParameters};

use super::{Aabb, ModelPart};

/// A model with more connected components than this is treated as one, which bounds the work.
const MAX_COMPONENTS: usize = 64;
/// A hull with more vertices than this keeps only the outermost in this many directions.
const MAX_CORNERS: usize = 128;
/// A component that fills this share of its convex hull counts as convex.
const CONVEX_FILL: f64 = 0.97;

#[derive(Clone, Debug)]
pub struct ConvexPart {
    pub points: Vec<DVec3>,
    /// The triangles wind anticlockwise, seen from outside.
    pub triangles: Vec<[u32; 3]>,
    /// The model's true volume divided by the volume of its convex parts.
    pub fill: f64,
}

/// An indexed triangle mesh whose coincident vertices are merged.
#[derive(Default)]
struct WeldedMesh {
    points: Vec<DVec3>,
    triangles: Vec<[u32; 3]>,
}

impl WeldedMesh {
    fn from_triangles(triangles: impl Iterator<Item = [Vec3; 3]>) -> Self {
        let mut mesh = Self::default();
        let mut known = HashMap::new();
        for corners in triangles {
            let [a, b, c] = corners.map(|corner| {
                // Adding zero turns -0 into 0.
                *known.entry((corner + 0.0).to_array().map(f32::to_bits)).or_insert_with(|| {
                    mesh.points.push(corner.as_dvec3());
                    mesh.points.len() as u32 - 1
                })
            });
            if a != b && b != c && c != a {
                mesh.triangles.push([a, b, c]);
            }
        }
        mesh
    }

    fn corners(&self, triangle: &[u32; 3]) -> [Vec3; 3] {
        triangle.map(|index| self.points[index as usize].as_vec3())
    }

    fn joined(meshes: &[Self]) -> Self {
        Self::from_triangles(
            meshes.iter().flat_map(|mesh| mesh.triangles.iter().map(|triangle| mesh.corners(triangle))),
        )
    }

    /// Splits the mesh into its connected components, by union-find.
    fn connected_components(&self) -> Vec<Self> {
        fn root(parents: &mut [usize], mut index: usize) -> usize {
            while parents[index] != index {
                parents[index] = parents[parents[index]];
                index = parents[index];
            }
            index
        }
        let mut parents: Vec<usize> = (0..self.points.len()).collect();
        for triangle in &self.triangles {
            let roots = triangle.map(|index| root(&mut parents, index as usize));
            for root in roots {
                parents[root] = roots[0];
            }
        }
        let mut sorted: Vec<_> = self.triangles.iter().map(|t| (root(&mut parents, t[0] as usize), t)).collect();
        sorted.sort_by_cached_key(|(root, _)| *root);
        let weld =
            |set: &[(usize, &[u32; 3])]| Self::from_triangles(set.iter().map(|(_, triangle)| self.corners(triangle)));
        sorted.chunk_by(|a, b| a.0 == b.0).map(weld).collect()
    }

    /// Whether the mesh is watertight: each edge is traversed as often one way as the other.
    fn is_closed(&self) -> bool {
        let mut edges: Vec<_> = self.triangles.iter().flat_map(|&[a, b, c]| [(a, b), (b, c), (c, a)]).collect();
        let mut reversed_edges: Vec<_> = edges.iter().map(|&(from, to)| (to, from)).collect();
        edges.sort_unstable();
        reversed_edges.sort_unstable();
        edges == reversed_edges
    }

    fn volume(&self) -> f64 {
        let tetrahedron = |triangle: &[u32; 3]| {
            let [a, b, c] = triangle.map(|index| self.points[index as usize] - self.points[0]);
            a.cross(b).dot(c) / 6.0
        };
        self.triangles.iter().map(tetrahedron).sum::<f64>().abs()
    }

    /// The convex hull of `points`, or `None` if they lie in a plane.
    fn hull_of(points: &[DVec3]) -> Option<Self> {
        let (points, triangles) = try_convex_hull(points).ok()?;
        let size = Aabb::from_points_ref(&points).extents().length();
        let hull = Self { points, triangles };
        (hull.volume() > 1e-9 * size.powi(3)).then_some(hull)
    }

    /// The convex hull. A flat mesh is given a thickness of a hundredth of its size.
    fn hull(&self) -> Option<Self> {
        Self::hull_of(&self.points).or_else(|| {
            let [a, b, c] = self.triangles.first()?.map(|index| self.points[index as usize]);
            let size = Aabb::from_points_ref(&self.points).extents().max_element();
            let half = (b - a).cross(c - a).try_normalize()? * (size / 200.0);
            Self::hull_of(&self.points.iter().flat_map(|point| [point + half, point - half]).collect::<Vec<_>>())
        })
    }

    /// Reduces a hull to its outermost vertices in `MAX_CORNERS` evenly spread directions.
    fn simplified(self) -> Self {
        if self.points.len() <= MAX_CORNERS {
            return self;
        }
        let size = Aabb::from_points_ref(&self.points).extents();
        let outermost = |index: usize| {
            let y = 1.0 - (2 * index + 1) as f64 / MAX_CORNERS as f64;
            let golden_angle = std::f64::consts::PI * (3.0 - 5f64.sqrt());
            let (sin, cos) = libm::sincos(index as f64 * golden_angle);
            let toward = (DVec3::new(cos, 0.0, sin) * (1.0 - y * y).sqrt()).with_y(y) / size;
            self.points.iter().copied().max_by(|a, b| a.dot(toward).total_cmp(&b.dot(toward)))
        };
        Self::hull_of(&(0..MAX_CORNERS).filter_map(outermost).collect::<Vec<_>>()).unwrap_or(self)
    }

    /// Decomposes one component. A surface with holes has no inside, so its convex hull stands in for it.
    fn convex_parts(&self) -> Vec<ConvexPart> {
        let Some(hull) = self.hull() else { return Vec::new() };
        let is_solid = self.is_closed() && self.volume() > 1e-4 * hull.volume();
        let volume = if is_solid { self.volume() } else { hull.volume() };
        let mut hulls = Vec::new();
        if volume < CONVEX_FILL * hull.volume() {
            let parameters = VHACDParameters { resolution: 48, max_convex_hulls: 32, ..VHACDParameters::default() };
            let pieces = VHACD::decompose(&parameters, &self.points, &self.triangles, true)
                .compute_exact_convex_hulls(&self.points, &self.triangles);
            hulls.extend(pieces.iter().filter_map(|(points, _)| Self::hull_of(points)));
        }
        if hulls.is_empty() {
            hulls.push(hull);
        }
        let hulls: Vec<Self> = hulls.into_iter().map(Self::simplified).collect();
        let fill = volume / hulls.iter().map(Self::volume).sum::<f64>();
        hulls.into_iter().map(|Self { points, triangles }| ConvexPart { points, triangles, fill }).collect()
    }
}

/// The convex parts of a whole model, from its submeshes.
pub(super) fn convex_parts(parts: &[ModelPart]) -> Vec<ConvexPart> {
    let components_of = |part: &ModelPart| {
        WeldedMesh::from_triangles(
            part.triangles.iter().map(|triangle| triangle.map(|index| part.positions[index as usize])),
        )
        .connected_components()
    };
    // A surface of several materials is closed only once those are put back together.
    let (mut meshes, open): (Vec<WeldedMesh>, Vec<WeldedMesh>) =
        parts.iter().flat_map(components_of).partition(WeldedMesh::is_closed);
    meshes.extend(WeldedMesh::joined(&open).connected_components());
    if meshes.len() > MAX_COMPONENTS {
        meshes = vec![WeldedMesh::joined(&meshes)];
    }
    meshes.iter().flat_map(WeldedMesh::convex_parts).collect()
}
