//! Headings, pitches and easing. Y is up, angles are in degrees, and a heading of 0 is +Z and 90 is +X.

use glam::{DVec2, DVec3};

/// Keeps rounding from deciding which tick a time falls in, or which side of a threshold a share is on.
pub const EPSILON: f64 = 1e-9;
/// The same for a value that has been part of a vector. It is larger where vectors have single precision.
pub const VECTOR_EPSILON: f64 = 1e-9;

/// The horizontal direction `(x, z)` of a heading.
pub fn heading_vector(heading: f64) -> DVec2 {
    let (sine, cosine) = libm::sincos(heading.to_radians());
    DVec2::new(sine, cosine)
}

pub fn heading_of(direction: DVec2) -> f64 {
    libm::atan2(direction.x, direction.y).to_degrees()
}

/// How far `direction` points up.
pub fn pitch_of(direction: DVec3) -> f64 {
    // Adding zero turns -0 into 0, which reads better in a trace.
    libm::atan2(direction.y, horizontal(direction).length()).to_degrees() + 0.0
}

/// The direction of `look`, which is a heading and a pitch.
pub fn look_vector(look: DVec2) -> DVec3 {
    let (up, along) = libm::sincos(look.y.to_radians());
    at_height(heading_vector(look.x) * along, up)
}

/// The level direction to the right of a `heading`.
pub fn right_of(heading: f64) -> DVec3 {
    at_height(heading_vector(heading).perp(), 0.0)
}

/// The same angle, from -180 to 180.
pub fn wrap_degrees(angle: f64) -> f64 {
    if angle.abs() <= 180.0 {
        return angle;
    }
    (angle + 180.0).rem_euclid(360.0) - 180.0
}

/// `heading`, turned toward the horizontal direction `wish` by at most `max_degrees`. With no wish it stays.
pub fn turn_toward(heading: f64, wish: DVec2, max_degrees: f64) -> f64 {
    if wish.length_squared() <= 1e-12 {
        return heading;
    }
    let turn = wrap_degrees(heading_of(wish) - heading);
    wrap_degrees(heading + turn.clamp(-max_degrees, max_degrees))
}

/// The `(x, z)` of a point or vector.
pub fn horizontal(vector: DVec3) -> DVec2 {
    DVec2::new(vector.x, vector.z)
}

/// The point at height `y` over `(x, z)`.
pub fn at_height(place: DVec2, y: f64) -> DVec3 {
    DVec3::new(place.x, y, place.y)
}

/// `from`, moved toward `to` by no more than `max_change`.
pub fn approach(from: f64, to: f64, max_change: f64) -> f64 {
    to.clamp(from - max_change, from + max_change)
}

/// The share of its way that something with this time `lag` covers in `seconds`.
pub fn eased_share(seconds: f64, lag: f64) -> f64 {
    if lag > 0.0 { 1.0 - libm::exp(-seconds / lag) } else { 1.0 }
}

/// Rises smoothly from 0 to 1 as `share` does, and is flat outside.
pub fn smoothstep(share: f64) -> f64 {
    let t = share.clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

/// The angle between two unit vectors.
pub fn angle_between(from: DVec3, to: DVec3) -> f64 {
    libm::atan2((to - from * from.dot(to)).length(), from.dot(to)).to_degrees()
}

/// A horizontal unit vector at right angles to `direction`.
pub fn horizontal_side(direction: DVec3) -> DVec3 {
    at_height(horizontal(direction).normalize_or(DVec2::Y).perp(), 0.0)
}

/// The way that the unit vector `from` moves as it turns toward `to`. Opposite vectors turn sideways.
pub fn side_toward(from: DVec3, to: DVec3) -> DVec3 {
    let side = to - from * from.dot(to);
    if side.length_squared() > 1e-8 { side.normalize() } else { horizontal_side(from) }
}

/// `vector`, turned anticlockwise. The `rotation` is the unit axis times the angle in degrees.
pub fn rotate(vector: DVec3, rotation: DVec3) -> DVec3 {
    let axis = rotation.normalize_or_zero();
    let (sine, cosine) = libm::sincos(rotation.length().to_radians());
    vector * cosine + axis.cross(vector) * sine + axis * (axis.dot(vector) * (1.0 - cosine))
}

/// The unit vector `from`, turned toward the unit vector `to` by at most `max_degrees`.
pub fn rotate_toward(from: DVec3, to: DVec3, max_degrees: f64) -> DVec3 {
    // Vectors that are all but the same have no side to turn toward.
    if angle_between(from, to) <= max_degrees.max(0.01) {
        return to;
    }
    let (sine, cosine) = libm::sincos(max_degrees.to_radians());
    (from * cosine + side_toward(from, to) * sine).normalize()
}
