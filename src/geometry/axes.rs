//! The conventions for headings and rotations. Y is up; a heading of 0 is +Z and 90 is +X.

use glam::{DQuat, DVec2, DVec3, EulerRot, Vec3Swizzles};

use super::Pose;

/// The level direction `(x, z)` of a heading in degrees.
pub fn heading_vector(heading: f64) -> DVec2 {
    let (sin, cos) = libm::sincos(heading.to_radians());
    DVec2::new(sin, cos)
}

pub fn heading_of(direction: DVec2) -> f64 {
    libm::atan2(direction.x, direction.y).to_degrees()
}

/// How far `direction` points up, in degrees.
pub fn pitch_of(direction: DVec3) -> f64 {
    libm::atan2(direction.y, direction.xz().length()).to_degrees() + 0.0
}

/// The direction of `look`, a heading and a pitch in degrees.
pub fn look_vector(look: DVec2) -> DVec3 {
    let (up, along) = libm::sincos(look.y.to_radians());
    at_height(heading_vector(look.x) * along, up)
}

/// The same angle, from -180 to 180.
pub fn wrap_degrees(angle: f64) -> f64 {
    if (-180.0..=180.0).contains(&angle) { angle } else { (angle + 180.0).rem_euclid(360.0) - 180.0 }
}

/// The `(x, z)` of a point or vector.
pub fn horizontal(vector: DVec3) -> DVec2 {
    vector.xz()
}

/// The point at height `y` over `(x, z)`.
pub fn at_height(place: DVec2, y: f64) -> DVec3 {
    DVec3::new(place.x, y, place.y)
}

/// `degrees` turn about the world's Z first, then its X, then its Y.
pub fn pose_from(position: DVec3, degrees: DVec3) -> Pose {
    let [x, y, z] = degrees.to_array().map(f64::to_radians);
    Pose::from_parts(position, DQuat::from_euler(EulerRot::YXZ, y, x, z))
}

pub fn degrees_from_rotation(rotation: DQuat) -> DVec3 {
    let (y, x, z) = rotation.to_euler(EulerRot::YXZ);
    // Adding zero turns -0 into 0, which reads better in files.
    DVec3::new(x, y, z).map(f64::to_degrees) + DVec3::ZERO
}

/// `from`, moved toward `to` by no more than `most`.
pub fn approach(from: f64, to: f64, most: f64) -> f64 {
    to.clamp(from - most, from + most)
}

/// Rises smoothly from 0 to 1 as `t` does, and is flat outside.
pub fn smoothstep(t: f64) -> f64 {
    let t = t.clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}
