//! Decides how far a diver arches its back. The arch shows its head and shoulders to a camera behind it.

use glam::{DVec2, DVec3, FloatExt};

use super::solids::NearbySolids;
use crate::geometry::{look_vector, smoothstep};
use crate::render::Figure;

/// The arch follows the headroom with this time constant.
const EASE_SECONDS: f64 = 0.1;
/// Headroom is measured this many body lengths ahead, so that the head is down before a lintel can catch it.
const LOOK_AHEAD: [f64; 3] = [0.3, 0.65, 1.0];
/// The back is straight with a roof this many body lengths from the path, and fully arched with one this far away.
const HEADROOM: (f64, f64) = (0.24, 0.38);

#[derive(Clone, Copy, Default)]
pub struct Arch {
    /// From a straight back at 0 to a full arch at 1.
    pub amount: f32,
}

impl Arch {
    /// `pitch` is that of a figure that leans out of an upright collider, in degrees.
    pub fn follow(&mut self, figure: &Figure, pitch: f64, solids: &NearbySolids, seconds: f64) {
        let path =
            if figure.follows_collider { figure.capsule.axis } else { look_vector(DVec2::new(figure.facing, pitch)) };
        let mut headroom = HEADROOM.1;
        for ahead in LOOK_AHEAD {
            let point = (figure.capsule.center(DVec3::ZERO) + path * ahead * figure.height).as_vec3();
            solids.planes_near(point, (HEADROOM.1 * figure.height) as f32, |plane| {
                if plane.normal.y < -0.3 {
                    headroom = headroom.min(f64::from(plane.point.distance(point)) / figure.height);
                }
            });
        }
        // A diver that swims up would lean over backward. A flyer's facing also flips as it passes straight down.
        let steepness = if figure.flying { 1.3 * path.y.abs() } else { path.y };
        let flatness = 1.0 - smoothstep((steepness - 0.5) / 0.5);
        let wanted = flatness * smoothstep(f64::inverse_lerp(HEADROOM.0, HEADROOM.1, headroom));
        self.amount = f64::from(self.amount).lerp(wanted, 1.0 - (-seconds / EASE_SECONDS).exp()) as f32;
    }
}
