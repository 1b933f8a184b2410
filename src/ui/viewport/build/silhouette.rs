//! The outlines of objects on the screen, for drawing orthographic views, and for click and box selection.

use egui::{Pos2, Rect};

use super::projection::Projection;
use super::wireframe::{Wireframe, ring};
use crate::scene::ObjectId;
use crate::sim::Sim;

pub struct Silhouette {
    pub id: ObjectId,
    pub edges: Vec<[Pos2; 2]>,
    /// Whether the edges form one closed loop whose whole inside is the object.
    pub is_filled: bool,
    pub bounds: Rect,
    /// Whether an orthographic view's plane passes through the object.
    pub is_cut: bool,
}

fn cross(a: egui::Vec2, b: egui::Vec2) -> f32 {
    a.x * b.y - a.y * b.x
}

/// Uses Andrew's monotone chain algorithm.
fn convex_hull(mut points: Vec<Pos2>) -> Vec<Pos2> {
    points.sort_unstable_by(|a, b| a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y)));
    let half = |points: &mut dyn Iterator<Item = &Pos2>| {
        let mut chain: Vec<Pos2> = Vec::new();
        for &point in points {
            while matches!(chain[..], [.., a, b] if cross(b - a, point - a) <= 0.0) {
                chain.pop();
            }
            chain.push(point);
        }
        chain.pop();
        chain
    };
    [half(&mut points.iter()), half(&mut points.iter().rev())].concat()
}

impl Silhouette {
    /// Returns `None` for an object that has no edges, or is partly behind the camera.
    pub fn of(sim: &Sim, projection: &Projection, id: ObjectId) -> Option<Self> {
        let wireframe = Wireframe::of(sim, &id)?;
        let corners = wireframe.edges.as_flattened();
        let points: Vec<Pos2> = corners.iter().map(|point| projection.on_screen(*point)).collect::<Option<_>>()?;
        let is_cut = projection.ortho().is_some_and(|ortho| {
            [1.0, -1.0].iter().all(|side| corners.iter().any(|point| side * ortho.depth_of(*point) >= 0.0))
        });
        let bounds = Rect::from_points(&points);
        let is_filled = wireframe.is_convex && projection.ortho().is_some();
        let edges = if is_filled { ring(&convex_hull(points)).collect() } else { points.as_chunks().0.to_vec() };
        Some(Self { id, edges, is_filled, bounds, is_cut })
    }

    /// The silhouettes that reach into `area`.
    pub fn all_in(sim: &Sim, projection: &Projection, area: Rect) -> Vec<Self> {
        sim.scene()
            .objects()
            .filter_map(|id| Self::of(sim, projection, id))
            .filter(|it| it.bounds.intersects(area))
            .collect()
    }

    pub fn distance_to_edge(&self, point: Pos2) -> f32 {
        let distance = |&[from, to]: &[Pos2; 2]| {
            let along = (point - from).dot(to - from) / (to - from).length_sq().max(f32::MIN_POSITIVE);
            point.distance(from.lerp(to, along.clamp(0.0, 1.0)))
        };
        self.edges.iter().map(distance).fold(f32::INFINITY, f32::min)
    }

    /// Whether `point` is inside. It counts crossings, which suits any outline that runs once around.
    pub fn surrounds(&self, point: Pos2) -> bool {
        let crosses = |&&[from, to]: &&[Pos2; 2]| {
            (from.y > point.y) != (to.y > point.y) && (cross(to - from, point - from) > 0.0) == (to.y > from.y)
        };
        self.edges.iter().filter(crosses).count() % 2 == 1
    }

    /// Whether any of its edges has a point in `area`.
    pub fn touches(&self, area: Rect) -> bool {
        let corners = [area.left_top(), area.right_top(), area.left_bottom(), area.right_bottom()];
        self.edges.iter().any(|&[from, to]| {
            let sides = corners.map(|corner| cross(to - from, corner - from));
            Rect::from_two_pos(from, to).intersects(area)
                && sides.iter().any(|side| *side >= 0.0)
                && sides.iter().any(|side| *side <= 0.0)
        })
    }

    /// Whether it dwarfs the view, as a sea floor does, which every box and every click would otherwise catch.
    pub fn is_larger_than(&self, area: Rect) -> bool {
        self.bounds.size().max_elem() > 1.5 * area.size().max_elem()
    }
}
