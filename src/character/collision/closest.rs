//! The closest points between a capsule's axis and the commonest shapes. Each pair is the point on the axis, and then
//! the point on the shape.

use glam::{DVec3, FloatExt};
use rapier3d_f64::parry::query::PointQuery;
use rapier3d_f64::parry::query::details::closest_points_segment_segment_with_locations_nD as closest_on_segments;
use rapier3d_f64::parry::shape::{Segment, Triangle};

pub fn to_segment(axis: &Segment, other: &Segment) -> (DVec3, DVec3) {
    let (along_axis, along_other) = closest_on_segments((&axis.a, &axis.b), (&other.a, &other.b));
    (axis.point_at(&along_axis), other.point_at(&along_other))
}

/// For a box round the origin. Where the axis lies along a face, it gives the middle of the part that does.
pub fn to_box(axis: &Segment, half_extents: DVec3) -> (DVec3, DVec3) {
    let first = first_closest(axis.a, axis.b, half_extents);
    let on_axis = if first == axis.b { first } else { first.midpoint(first_closest(axis.b, first, half_extents)) };
    (on_axis, on_axis.clamp(-half_extents, half_extents))
}

/// The point on the way `from` one place `to` another at which the box stops getting closer.
fn first_closest(from: DVec3, to: DVec3, half_extents: DVec3) -> DVec3 {
    let way = to - from;
    // The slope of the squared distance rises along the way, in straight lines that bend at the planes of the faces.
    let slope_at = |share: f64| {
        let point = from + way * share;
        (point - point.clamp(-half_extents, half_extents)).dot(way)
    };
    let (mut closing, mut opening) = (0.0, 1.0);
    if slope_at(closing) >= 0.0 {
        return from;
    }
    if slope_at(opening) < 0.0 {
        return to;
    }
    for plane in [half_extents, -half_extents] {
        for share in ((plane - from) / way).to_array() {
            if share > closing && share < opening {
                *(if slope_at(share) < 0.0 { &mut closing } else { &mut opening }) = share;
            }
        }
    }
    from + way * closing.lerp(opening, slope_at(closing) / (slope_at(closing) - slope_at(opening)))
}

/// The nearest points of a segment and a triangle, if they are within `range`.
pub fn to_triangle(axis: &Segment, triangle: &Triangle, normal: DVec3, range: f64) -> Option<(DVec3, DVec3)> {
    let from = normal.dot(axis.a - triangle.a);
    let to = normal.dot(axis.b - triangle.a);
    if from.min(to) > range || from.max(to) < -range {
        return None;
    }
    // Most triangles of a floor are in range of its plane but off to one side, and this rules them out cheaply.
    let height = if from * to < 0.0 { 0.0 } else { from.abs().min(to.abs()) };
    for edge in triangle.edges() {
        let outward = (edge.b - edge.a).cross(normal);
        let aside = outward.dot(axis.a - edge.a).min(outward.dot(axis.b - edge.a));
        if aside > 0.0 && aside * aside > (range * range - height * height + 1e-12) * outward.length_squared() {
            return None;
        }
    }
    // A segment that passes through the triangle can have both of its ends far from it.
    if from * to < 0.0 {
        let crossing = axis.a.lerp(axis.b, from / (from - to));
        if triangle.project_local_point(crossing, true).point.distance_squared(crossing) < 1e-18 {
            return Some((crossing, crossing));
        }
    }
    let on_face = [axis.a, axis.b].map(|end| (end, triangle.project_local_point(end, true).point));
    let on_edges = triangle.edges().map(|edge| to_segment(axis, &edge));
    let separation = |(a, b): &(DVec3, DVec3)| a.distance_squared(*b);
    let nearest = on_face.into_iter().chain(on_edges).min_by(|a, b| separation(a).total_cmp(&separation(b)))?;
    (separation(&nearest) <= range * range).then_some(nearest)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_point_of_an_axis_is_closer_to_a_box_than_the_one_found() {
        let mut random = fastrand::Rng::with_seed(2);
        // Whole numbers put many axes exactly along faces and edges.
        let mut point = || {
            DVec3::from([0; 3].map(|_| if random.bool() { random.i8(-3..4).into() } else { 6.0 * random.f64() - 3.0 }))
        };
        let half = DVec3::new(1.0, 2.0, 0.5);
        for _ in 0..5000 {
            let axis = Segment::new(point(), point());
            let (on_axis, on_box) = to_box(&axis, half);
            assert!(axis.distance_to_local_point(on_axis, true) < 1e-9);
            for step in 0..=50 {
                let other = axis.a.lerp(axis.b, f64::from(step) / 50.0);
                assert!(on_axis.distance(on_box) <= other.distance(other.clamp(-half, half)) + 1e-12, "{axis:?}");
            }
        }
    }
}
