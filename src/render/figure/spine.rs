//! Bends a swimmer's spine into its turn, so that the tail follows the path that the head has taken.

use glam::{DVec3, Mat4, Quat, Vec3};

/// The bend follows the path's curvature with this time constant.
const EASE_SECONDS: f64 = 0.15;
/// A body that turns where it is bends as if it swam this many of its lengths a second.
const MIN_SPEED: f64 = 1.0;

#[derive(Clone, Copy, Default)]
pub struct Spine {
    /// The direction from the tail to the head in the last frame.
    direction: DVec3,
    /// It points into the turn, and its length is the radians that the path turns through in one body length.
    curvature: DVec3,
}

impl Spine {
    /// The body now lies along `direction`, and swims `speed` of its own lengths a second.
    pub fn follow(&mut self, direction: DVec3, speed: f64, seconds: f64) {
        if seconds > 0.0 && self.direction != DVec3::ZERO {
            let wanted = ((direction - self.direction) / (seconds * speed.max(MIN_SPEED))).clamp_length_max(2.0);
            self.curvature = self.curvature.lerp(wanted, 1.0 - (-seconds / EASE_SECONDS).exp());
        }
        self.curvature = self.curvature.reject_from_normalized(direction);
        self.direction = direction;
    }

    /// The bend of a body of this `length` about its `middle`. From end to end it is at most `max_radians`.
    pub fn bend(&self, middle: Vec3, length: f32, max_radians: f32) -> Bend {
        let curvature = self.curvature.as_vec3();
        // The limit is soft, so that a tighter turn always shows as a little more bend.
        let radians = if max_radians > 0.0 { max_radians * (curvature.length() / max_radians).tanh() } else { 0.0 };
        Bend {
            middle,
            along: self.direction.as_vec3(),
            inward: curvature.normalize_or_zero(),
            radians_per_metre: radians / length,
        }
    }
}

/// Lays a straight body along an arc.
pub struct Bend {
    middle: Vec3,
    along: Vec3,
    inward: Vec3,
    radians_per_metre: f32,
}

impl Bend {
    /// Where the part of the body at `point` goes, and how it turns.
    pub fn at(&self, point: Vec3) -> (Vec3, Quat) {
        if self.radians_per_metre < 1e-4 {
            return (point, Quat::IDENTITY);
        }
        let ahead = (point - self.middle).dot(self.along);
        let angle = ahead * self.radians_per_metre;
        let turn = Quat::from_scaled_axis(self.along.cross(self.inward) * angle);
        let on_arc =
            (self.along * angle.sin() + self.inward * 2.0 * (angle / 2.0).sin().powi(2)) / self.radians_per_metre;
        (self.middle + on_arc + turn * (point - self.middle - self.along * ahead), turn)
    }

    /// The same as a matrix, for a stiff part whose joint is at `point`.
    pub fn matrix_at(&self, point: Vec3) -> Mat4 {
        let (moved, turn) = self.at(point);
        Mat4::from_rotation_translation(turn, moved - turn * point)
    }
}
