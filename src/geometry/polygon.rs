//! `ConvexPolygon`: a 2D convex polygon that can be clipped and split along lines. Buoyancy uses it to divide a prop's
//! footprint at the edges of the water.

use glam::DVec2;
use smallvec::SmallVec;

/// A segment this near to a side, in metres, lies on it. It keeps a cut from being made twice.
const EPSILON: f64 = 1e-7;

pub type Segment = [DVec2; 2];

/// The corners are in order, with the inside on the `perp` side of each edge.
#[derive(Clone, Debug, Default)]
pub struct ConvexPolygon(pub SmallVec<[DVec2; 6]>);

impl ConvexPolygon {
    /// The rectangle about the origin with these half-extents.
    pub fn rectangle(half: DVec2) -> Self {
        Self([half, half.with_x(-half.x), -half, half.with_y(-half.y)][..].into())
    }

    pub fn sides(&self) -> impl Iterator<Item = Segment> {
        (0..self.0.len()).map(|corner| [self.0[corner], self.0[(corner + 1) % self.0.len()]])
    }

    pub fn area_and_centroid(&self) -> (f64, DVec2) {
        let Some(&first) = self.0.first() else { return (0.0, DVec2::ZERO) };
        let mut area = 0.0;
        let mut moment = DVec2::ZERO;
        for [from, to] in self.sides() {
            let triangle = (from - first).perp_dot(to - first) / 2.0;
            area += triangle;
            moment += (first + from + to) * (triangle / 3.0);
        }
        if area > 0.0 { (area, moment / area) } else { (0.0, first) }
    }

    /// The part of the segment that lies inside the polygon and not along a side.
    pub fn clip(&self, [start, end]: Segment) -> Option<Segment> {
        let mut enter: f64 = 0.0;
        let mut leave: f64 = 1.0;
        for [from, to] in self.sides() {
            let Some(inward) = (to - from).perp().try_normalize() else { continue };
            let start_depth = inward.dot(start - from);
            let end_depth = inward.dot(end - from);
            if start_depth.max(end_depth) <= EPSILON {
                return None;
            }
            let crossing = start_depth / (start_depth - end_depth);
            if start_depth < 0.0 {
                enter = enter.max(crossing);
            } else if end_depth < 0.0 {
                leave = leave.min(crossing);
            }
        }
        ((leave - enter) * start.distance(end) > EPSILON).then(|| [start.lerp(end, enter), start.lerp(end, leave)])
    }

    /// The part of the polygon where `normal · point` is at most `limit`.
    pub fn clipped_to_half_plane(&self, normal: DVec2, limit: f64) -> Self {
        let mut corners = SmallVec::new();
        for [from, to] in self.sides() {
            let from_height = normal.dot(from) - limit;
            let to_height = normal.dot(to) - limit;
            if from_height <= EPSILON {
                corners.push(from);
            }
            if from_height.min(to_height) < -EPSILON && from_height.max(to_height) > EPSILON {
                corners.push(from.lerp(to, from_height / (from_height - to_height)));
            }
        }
        Self(corners)
    }

    /// The polygon's parts on the two sides of the line through the segment.
    pub fn split(&self, [start, end]: Segment) -> [Self; 2] {
        let normal = (end - start).perp().normalize();
        [self.clipped_to_half_plane(normal, normal.dot(start)), self.clipped_to_half_plane(-normal, -normal.dot(start))]
    }
}
