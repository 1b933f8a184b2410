//! `Outline`: a 2D polygon, such as the boundary of a lake, with point-in-polygon and nearest-edge queries. Its edges
//! are in an R-tree, so that 10,000 cost little more to query than four.

use std::ops::ControlFlow;

use glam::DVec2;
use rstar::primitives::{GeomWithData, Line};
use rstar::{AABB, RTree, RTreeObject};

type Edge = GeomWithData<Line<[f64; 2]>, usize>;

fn index_edges(points: &[DVec2], closed: bool) -> RTree<Edge> {
    let edge = |i: usize| Edge::new(Line::new(points[i].into(), points[(i + 1) % points.len()].into()), i);
    let edge_count = if closed { points.len() } else { points.len() - 1 };
    RTree::bulk_load((0..edge_count).map(edge).collect())
}

fn endpoints(edge: &Edge) -> (DVec2, DVec2) {
    (edge.geom().from.into(), edge.geom().to.into())
}

#[derive(Debug)]
pub struct Outline {
    points: Vec<DVec2>,
    edges: RTree<Edge>,
}

impl Outline {
    /// Takes at least three points, in either winding.
    pub fn new(points: Vec<DVec2>) -> Self {
        Self { edges: index_edges(&points, true), points }
    }

    pub fn points(&self) -> &[DVec2] {
        &self.points
    }

    pub fn bounds(&self) -> (DVec2, DVec2) {
        let envelope = self.edges.root().envelope();
        (envelope.lower().into(), envelope.upper().into())
    }

    /// Whether `place` is inside. The boundary counts as inside, so that outlines which share an edge leave no gap.
    pub fn contains(&self, place: DVec2) -> bool {
        let mut inside = false;
        let ray = AABB::from_corners(place.into(), [f64::MAX, place.y]);
        let on_boundary = self.edges.locate_in_envelope_intersecting_int(&ray, |edge| {
            let (from, to) = endpoints(edge);
            let side = (to - from).perp_dot(place - from);
            if side == 0.0 && (place - from).dot(place - to) <= 0.0 {
                return ControlFlow::Break(());
            }
            let crosses_ray = (from.y > place.y) != (to.y > place.y) && (side > 0.0) == (to.y > from.y);
            if crosses_ray {
                inside = !inside;
            }
            ControlFlow::Continue(())
        });
        inside || on_boundary.is_break()
    }

    /// The edges whose bounds overlap the rectangle from `low` to `high`.
    pub fn edges_in(&self, low: DVec2, high: DVec2) -> Vec<[DVec2; 2]> {
        let near = self.edges.locate_in_envelope_intersecting(&AABB::from_corners(low.into(), high.into()));
        near.map(|edge| endpoints(edge).into()).collect()
    }

    pub fn nearest_boundary_point(&self, place: DVec2) -> DVec2 {
        let edge = self.edges.nearest_neighbor(&place.into()).expect("an outline has edges");
        edge.geom().nearest_point(&place.into()).into()
    }

    /// Returns a faster distance-to-boundary function, which is valid within `radius` of `center`.
    pub fn distance_near(&self, center: DVec2, radius: f64) -> impl Fn(DVec2) -> f64 {
        let reach = center.distance(self.nearest_boundary_point(center)) + 2.0 * radius + 1e-6;
        let edges: Vec<&Edge> = self.edges.locate_within_distance(center.into(), reach * reach).collect();
        move |place| {
            let squared = |edge: &&Edge| place.distance_squared(edge.geom().nearest_point(&place.into()).into());
            edges.iter().map(squared).fold(f64::MAX, f64::min).sqrt()
        }
    }
}

/// The starting points of two edges of the polygon or open line that cross each other, if any do.
pub fn first_crossing(points: &[DVec2], closed: bool) -> Option<(usize, usize)> {
    let straddles =
        |(a, b): (DVec2, DVec2), (c, d): (DVec2, DVec2)| (b - a).perp_dot(c - a) * (b - a).perp_dot(d - a) < 0.0;
    let edges = index_edges(points, closed);
    edges.iter().find_map(|edge| {
        let crosses = |other: &&Edge| {
            straddles(endpoints(edge), endpoints(other)) && straddles(endpoints(other), endpoints(edge))
        };
        let other = edges.locate_in_envelope_intersecting(&edge.envelope()).find(crosses)?;
        Some((edge.data.min(other.data), edge.data.max(other.data)))
    })
}
