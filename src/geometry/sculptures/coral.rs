//! A branching coral. It collides as its convex hull, so that no swimmer or camera is caught among its branches.

use std::f64::consts::TAU;
use std::sync::LazyLock;

use fastrand::Rng;
use glam::{DQuat, DVec3};

use super::sculpture::{SculptedVertex, Sculpture};

const TRUNKS: u32 = 7;
/// The number of times that a trunk forks.
const FORKS: u32 = 3;
const SIDES: u32 = 6;

struct Branch {
    start: DVec3,
    direction: DVec3,
    length: f64,
    radius: f64,
    forks_left: u32,
}

pub static CORAL: LazyLock<Sculpture> = LazyLock::new(|| {
    let mut random = Rng::with_seed(5);
    let mut waiting = Vec::new();
    for trunk in 0..TRUNKS {
        // The first trunk stands in the middle of a ring of the others.
        let lean = if trunk == 0 { 0.0 } else { 0.55 + 0.4 * random.f64() };
        let turn = DQuat::from_rotation_y(TAU * f64::from(trunk) / f64::from(TRUNKS - 1));
        let direction = turn * DQuat::from_rotation_x(lean) * DVec3::Y;
        let start = 0.25 * direction.with_y(0.0);
        waiting.push(Branch { start, direction, length: 0.55, radius: 0.13, forks_left: FORKS });
    }

    let mut vertices = Vec::new();
    let mut triangles = Vec::new();
    while let Some(branch) = waiting.pop() {
        add_tube(&branch, &mut vertices, &mut triangles);
        if branch.forks_left > 0 {
            waiting.extend(forks(&branch, &mut random));
        }
    }
    let outline = outermost(&vertices);
    Sculpture::new(&vertices, triangles, &outline)
});

impl Branch {
    fn end(&self) -> DVec3 {
        self.start + self.direction * self.length
    }

    fn end_radius(&self) -> f64 {
        0.8 * self.radius
    }
}

/// The two branches that grow from the end of one. They part in a random plane, and bend toward the light.
fn forks(branch: &Branch, random: &mut Rng) -> [Branch; 2] {
    let aside =
        DQuat::from_axis_angle(branch.direction, TAU * random.f64()) * branch.direction.any_orthonormal_vector();
    [aside, -aside].map(|aside| Branch {
        start: branch.end() - branch.direction * 0.5 * branch.radius,
        direction: (branch.direction + aside * (0.4 + 0.3 * random.f64()) + 0.25 * DVec3::Y).normalize(),
        length: branch.length * (0.6 + 0.45 * random.f64()),
        radius: branch.end_radius(),
        forks_left: branch.forks_left - 1,
    })
}

/// Adds two rings of vertices and a tip. Branches grow paler toward the tips, as living ones do.
fn add_tube(branch: &Branch, vertices: &mut Vec<SculptedVertex>, triangles: &mut Vec<[u32; 3]>) {
    let shade = |forks_left: u32| 1.0 - 0.19 * f64::from(forks_left);
    let first = vertices.len() as u32;
    for side in 0..SIDES {
        let turn = DQuat::from_axis_angle(branch.direction, TAU * f64::from(side) / f64::from(SIDES));
        let normal = turn * branch.direction.any_orthonormal_vector();
        let at_start = branch.start + normal * branch.radius;
        let at_end = branch.end() + normal * branch.end_radius();
        vertices.push(SculptedVertex { position: at_start, normal, shade: shade(branch.forks_left + 1) });
        vertices.push(SculptedVertex { position: at_end, normal, shade: shade(branch.forks_left) });
        let this = first + 2 * side;
        let next = first + 2 * ((side + 1) % SIDES);
        triangles.extend([[this, next, this + 1], [next, next + 1, this + 1], [this + 1, next + 1, first + 2 * SIDES]]);
    }
    let tip = branch.end() + branch.direction * 0.7 * branch.end_radius();
    vertices.push(SculptedVertex { position: tip, normal: branch.direction, shade: shade(branch.forks_left) });
}

/// The vertex that lies furthest in each of 124 directions, which keeps the hull to a few dozen corners.
fn outermost(vertices: &[SculptedVertex]) -> Vec<DVec3> {
    let mut points = Vec::new();
    for cell in 0..125 {
        let direction = DVec3::new(f64::from(cell % 5), f64::from(cell / 5 % 5), f64::from(cell / 25)) - 2.0;
        let positions = vertices.iter().map(|vertex| vertex.position);
        let furthest = positions.max_by(|a, b| a.dot(direction).total_cmp(&b.dot(direction))).expect("it has vertices");
        if direction != DVec3::ZERO && !points.contains(&furthest) {
            points.push(furthest);
        }
    }
    points
}
