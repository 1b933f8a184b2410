//! Builds the wireframe of a scene's object, as a list of edges in world space, for the level editor's outlines and
//! picking.

use std::f64::consts::TAU;

use glam::{DVec2, DVec3};

use crate::geometry::{Aabb, Pose, SharedShape, at_height};
use crate::scene::{Collection, ObjectId};
use crate::sim::{ObjectKind, Sim};
use crate::water::{Footprint, WaterBody};

const RING_STEPS: usize = 24;
/// A mesh with more triangles is drawn as its bounding box.
const MAX_TRIANGLES: usize = 5000;

pub type Edge = [DVec3; 2];

pub struct Wireframe {
    pub edges: Vec<Edge>,
    pub is_convex: bool,
}

impl Wireframe {
    /// Returns `None` for an object that has no place in the world or no edge, and for the terrain.
    pub fn of(sim: &Sim, id: &ObjectId) -> Option<Self> {
        match id.collection {
            Collection::Terrain => None,
            Collection::Water => Some(Self { edges: shore(sim.water().registry.body(&id.name)?)?, is_convex: false }),
            other => {
                let (pose, shape) = (ObjectKind::of(other).shape)(sim.world(), id)?;
                Some(Self { edges: edges_of(&pose, &shape), is_convex: shape.is_convex() })
            }
        }
    }
}

/// The edges of the closed loop through `points`.
pub fn ring<T: Copy>(points: &[T]) -> impl Iterator<Item = [T; 2]> {
    points.iter().zip(points.iter().cycle().skip(1)).map(|(from, to)| [*from, *to])
}

fn shore(body: &WaterBody) -> Option<Vec<Edge>> {
    let points: Vec<DVec3> = match &*body.footprint {
        Footprint::Everywhere => return None,
        Footprint::Outline(outline) => outline.points().iter().map(|at| at_height(*at, body.settings.level)).collect(),
        Footprint::River(river) => {
            let bank = |side: f64| river.sections().iter().map(move |section| section.bank(side));
            bank(1.0).chain(bank(-1.0).rev()).collect()
        }
    };
    Some(ring(&points).collect())
}

fn edges_of(pose: &Pose, shape: &SharedShape) -> Vec<Edge> {
    let own: Vec<Edge> = if let Some(compound) = shape.as_compound() {
        compound.shapes().iter().flat_map(|(pose, part)| edges_of(pose, part)).collect()
    } else if let Some(mesh) = shape.as_trimesh().filter(|mesh| mesh.num_triangles() <= MAX_TRIANGLES) {
        mesh.triangles().flat_map(|it| [[it.a, it.b], [it.b, it.c], [it.c, it.a]]).collect()
    } else if let Some(hull) = shape.as_convex_polyhedron() {
        let (points, triangles) = hull.to_trimesh();
        let corners = triangles.iter().map(|triangle| triangle.map(|index| points[index as usize]));
        // Each edge is in two triangles, once in each direction.
        let edges = corners.flat_map(|[a, b, c]| [[a, b], [b, c], [c, a]]);
        edges.filter(|[from, to]| from.to_array() < to.to_array()).collect()
    } else if let Some(ball) = shape.as_ball() {
        capsule(0.0, ball.radius)
    } else if let Some(it) = shape.as_capsule() {
        capsule(it.half_height(), it.radius)
    } else if let Some(it) = shape.as_cylinder() {
        let up = DVec3::Y * it.half_height;
        let sides = [DVec3::X, DVec3::Z, DVec3::NEG_X, DVec3::NEG_Z];
        let ends = [it.half_height, -it.half_height].map(|y| circle(|turn| at_height(turn * it.radius, y)));
        ends.concat().into_iter().chain(sides.map(|side| [side * it.radius - up, side * it.radius + up])).collect()
    } else {
        let corners = shape.compute_local_aabb().vertices();
        Aabb::EDGES_VERTEX_IDS.iter().map(|&(from, to)| [corners[from], corners[to]]).collect()
    };
    own.into_iter().map(|edge| edge.map(|point| *pose * point)).collect()
}

fn circle(point: impl Fn(DVec2) -> DVec3) -> Vec<Edge> {
    let turn = |step: usize| DVec2::from_angle(TAU * step as f64 / RING_STEPS as f64);
    ring(&std::array::from_fn::<_, RING_STEPS, _>(|step| point(turn(step)))).collect()
}

/// The edges of a capsule along Y.
pub fn capsule(half_height: f64, radius: f64) -> Vec<Edge> {
    let upright = |side: DVec3| {
        circle(|turn| side * turn.x * radius + DVec3::Y * (turn.y * radius + half_height.copysign(turn.y)))
    };
    let level = |y: f64| circle(|turn| at_height(turn * radius, y));
    let mut edges = [upright(DVec3::X), upright(DVec3::Z), level(half_height)].concat();
    if half_height > 0.0 {
        edges.extend(level(-half_height));
    }
    edges
}
