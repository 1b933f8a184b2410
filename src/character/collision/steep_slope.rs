//! Limits air control against a slope that is too steep to stand on.

use glam::{DVec2, DVec3};

use super::Mover;
use super::contacts::Contacts;
use crate::geometry::horizontal;

/// Steering into the slope may cancel this share of the pull down it. Any share under 1 still lets it slide off.
const MAX_HOLD: f64 = 0.5;

/// What is left of a level `acceleration`, so that it can neither hold the capsule on a steep slope nor push it up one.
pub fn limit_steering(mover: &Mover<'_>, mut acceleration: DVec2) -> DVec2 {
    if acceleration == DVec2::ZERO {
        return acceleration;
    }
    let faces = touched_faces(mover);
    for face in &faces {
        acceleration = limit_against(mover, face.normal, acceleration);
    }
    // The crease between two faces is less steep than either of them.
    for (index, face) in faces.iter().enumerate() {
        for other in &faces[..index] {
            if let Some(crease) = face.normal.cross(other.normal).try_normalize() {
                let normal = DVec3::Y.reject_from_normalized(crease).normalize_or_zero();
                acceleration = limit_against(mover, normal, acceleration);
            }
        }
    }
    acceleration
}

/// The faces that the capsule is sliding along. A moving face can have drawn away from it, both in this tick and in the last.
fn touched_faces(mover: &Mover<'_>) -> Contacts {
    let seconds = 2.0 * mover.obstacles.around.dt;
    let mut faces = mover.contacts(mover.touching() + mover.velocity.length() * seconds);
    faces.retain(|face| {
        let receding = (-mover.obstacles.velocity_at(face).dot(face.normal)).max(0.0);
        face.gap <= mover.touching() + receding * seconds
    });
    faces
}

fn limit_against(mover: &Mover<'_>, normal: DVec3, acceleration: DVec2) -> DVec2 {
    if normal.y <= 1e-6 || mover.is_walkable(normal) {
        return acceleration;
    }
    let (outward, sine) = horizontal(normal).normalize_and_length();
    let allowed = MAX_HOLD * mover.obstacles.around.gravity * sine / normal.y;
    acceleration + outward * (-acceleration.dot(outward) - allowed).max(0.0)
}
