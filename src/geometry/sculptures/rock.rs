//! A boulder: a convex, faceted shape between a ball and a box. What is drawn is exactly what is collided with.

use std::f64::consts::TAU;
use std::sync::LazyLock;

use glam::{DVec2, DVec3};
use rapier3d_f64::parry::transformation::convex_hull;

use super::sculpture::{SculptedVertex, Sculpture};

const POINTS: usize = 64;
/// Turning by this share of a circle from point to point spreads them evenly over a ball.
const GOLDEN_TURN: f64 = 0.381_966;

pub static ROCK: LazyLock<Sculpture> = LazyLock::new(|| {
    let mut random = fastrand::Rng::with_seed(11);
    let mut points = Vec::new();
    for index in 0..POINTS {
        let height = 1.0 - 2.0 * (index as f64 + 0.5) / POINTS as f64;
        let around = DVec2::from_angle(TAU * GOLDEN_TURN * index as f64) * (1.0 - height * height).sqrt();
        let jitter = DVec3::new(random.f64(), random.f64(), random.f64()) - 0.5;
        let direction = DVec3::new(around.x, height, around.y) + 0.3 * jitter;
        // Dividing by the 4-norm puts the point on a rounded box.
        let on_box = direction / (direction * direction).length().sqrt();
        points.push(on_box * (1.0 - 0.2 * random.f64()));
    }

    let (corners, faces) = convex_hull(&points);
    let mut vertices = Vec::new();
    for face in &faces {
        let [a, b, c] = face.map(|index| corners[index as usize]);
        let normal = (b - a).cross(c - a).normalize();
        let shade = 0.88 + 0.12 * random.f64();
        vertices.extend([a, b, c].map(|position| SculptedVertex { position, normal, shade }));
    }
    let triangles = (0..faces.len() as u32).map(|face| [3 * face, 3 * face + 1, 3 * face + 2]).collect();
    Sculpture::new(&vertices, triangles, &corners)
});
