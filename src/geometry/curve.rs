//! Smooth curves through control points, for rivers' courses and lakes' outlines: cubic Hermite splines, parameterised
//! by chord length.

use std::ops::{Add, Mul};

use glam::DVec2;

/// A curve's value at one point, and its derivative with respect to distance there.
#[derive(Clone, Copy)]
pub struct CurvePoint<T> {
    pub value: T,
    pub slope: T,
}

/// Interpolates at `t`, from 0 to 1, along a span of this `length`.
pub fn hermite<T>(from: CurvePoint<T>, to: CurvePoint<T>, length: f64, t: f64) -> CurvePoint<T>
where
    T: Copy + Add<Output = T> + Mul<f64, Output = T>,
{
    let change = to.value + from.value * -1.0;
    let remaining = 1.0 - t;
    let bend = (from.slope * remaining + to.slope * -t) * (t * remaining * length);
    let value = from.value + change * (t * t * (3.0 - 2.0 * t)) + bend;
    let slope = change * (6.0 * t * remaining / length)
        + from.slope * (remaining * (1.0 - 3.0 * t))
        + to.slope * (t * (3.0 * t - 2.0));
    CurvePoint { value, slope }
}

/// The unit tangent at `point` of the circle through it and its neighbours.
fn tangent_between(before: DVec2, point: DVec2, after: DVec2) -> DVec2 {
    let arriving = point - before;
    let leaving = after - point;
    let blend = arriving.normalize() * leaving.length() + leaving.normalize() * arriving.length();
    blend.normalize_or(leaving.normalize().perp())
}

/// Unit tangents of an open curve through at least two distinct points.
pub fn open_tangents(points: &[DVec2]) -> Vec<DVec2> {
    let inner: Vec<DVec2> = points.windows(3).map(|p| tangent_between(p[0], p[1], p[2])).collect();
    // An end continues the arc, up to a limit: after a sharp bend it would swing wide.
    let end = |from: DVec2, to: DVec2, neighbour: Option<&DVec2>| {
        let chord = (to - from).normalize();
        neighbour.map_or(chord, |tangent| {
            let turn = tangent.angle_to(chord).clamp(-0.4, 0.4);
            DVec2::from_angle(turn).rotate(chord)
        })
    };
    let last = points.len() - 1;
    let first = end(points[0], points[1], inner.first());
    let final_tangent = end(points[last - 1], points[last], inner.last());
    [first].into_iter().chain(inner).chain([final_tangent]).collect()
}

/// Slopes with which a Hermite curve through `values` never overshoots them (Fritsch and Butland), so that a river
/// between two falling points never runs uphill. `lengths` are the distances between the values.
pub fn monotone_slopes(values: &[f64], lengths: &[f64]) -> Vec<f64> {
    let secants: Vec<f64> = values.windows(2).zip(lengths).map(|(v, length)| (v[1] - v[0]) / length).collect();
    let inner = secants.windows(2).map(|s| if s[0] * s[1] > 0.0 { 2.0 * s[0] * s[1] / (s[0] + s[1]) } else { 0.0 });
    secants.first().copied().into_iter().chain(inner).chain(secants.last().copied()).collect()
}

/// A polygon that follows the smooth closed curve through `points`.
pub fn closed_curve(points: &[DVec2]) -> Vec<DVec2> {
    const STEP_ANGLE: f64 = 0.04;
    let count = points.len();
    let knot = |i: usize| {
        let point = points[i % count];
        let slope = tangent_between(points[(i + count - 1) % count], point, points[(i + 1) % count]);
        CurvePoint { value: point, slope }
    };
    let span = |i: usize| {
        let from = knot(i);
        let to = knot(i + 1);
        let chord = to.value - from.value;
        let turn = from.slope.angle_to(chord).abs() + to.slope.angle_to(chord).abs();
        // Longer handles make points on a circle give that circle.
        let length = chord.length() / libm::cos((turn / 4.0).min(0.6)).powi(2);
        let steps = (turn / STEP_ANGLE).ceil().clamp(1.0, 48.0);
        (0..steps as usize).map(move |step| hermite(from, to, length, step as f64 / steps).value)
    };
    (0..count).flat_map(span).collect()
}
