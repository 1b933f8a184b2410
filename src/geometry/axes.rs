//! Converts between rotations and the Euler angles that scenes use. Headings and pitches are in `kernel::math`.

use glam::{DQuat, DVec3, EulerRot};

use super::Pose;

/// `degrees` are Euler angles, applied about the world's Z first, then its X, then its Y.
pub fn pose_from(position: DVec3, degrees: DVec3) -> Pose {
    let [x, y, z] = degrees.to_array().map(f64::to_radians);
    Pose::from_parts(position, DQuat::from_euler(EulerRot::YXZ, y, x, z))
}

pub fn degrees_from_rotation(rotation: DQuat) -> DVec3 {
    let (y, x, z) = rotation.to_euler(EulerRot::YXZ);
    // Adding zero turns -0 into 0, which reads better in files.
    DVec3::new(x, y, z).map(f64::to_degrees) + DVec3::ZERO
}
