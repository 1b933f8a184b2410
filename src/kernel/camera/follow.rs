//! What the camera does to the view itself, and so to the way that the character is steered.

use glam::DVec2;

use super::memory::CameraMemory;
use super::settings::{CameraSettings, View};
use crate::kernel::math::{EPSILON, wrap_degrees};

/// The degrees by which the view's `heading` swings toward the character's `facing` in a tick. The engine sets the
/// memory's `left_alone` to 0 whenever the player turns the view.
pub fn swing_behind(
    memory: &mut CameraMemory,
    settings: &CameraSettings,
    heading: f64,
    facing: f64,
    movement: DVec2,
    dt: f64,
) -> f64 {
    if settings.follow_rate == 0.0 || settings.view == View::FirstPerson {
        memory.left_alone = 0.0;
        return 0.0;
    }
    let max_turn = if memory.left_alone >= settings.follow_delay - EPSILON { settings.follow_rate * dt } else { 0.0 };
    memory.left_alone = (memory.left_alone + dt).min(settings.follow_delay);
    // A player who pulls back swims at the camera. Swinging then would shake the view, or steer the swimmer in circles.
    if movement.y < -0.5 * movement.length() {
        return 0.0;
    }
    wrap_degrees(facing - heading).clamp(-max_turn, max_turn)
}
