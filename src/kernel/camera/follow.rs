//! What the camera does to the view itself, and so to the way that the character is steered.

use glam::DVec2;

use super::chase;
use super::memory::CameraMemory;
use super::settings::{CameraSettings, View};
use super::subject::Subject;
use crate::kernel::math::{EPSILON, wrap_degrees};

/// The view's heading and pitch after a tick in which the player has held the stick at `movement`. The engine sets the
/// memory's `left_alone` to 0 whenever the player turns the view.
pub fn turn_view(
    memory: &mut CameraMemory,
    settings: &CameraSettings,
    subject: &Subject,
    movement: DVec2,
    dt: f64,
) -> DVec2 {
    if subject.is_flying {
        return settings.allowed_look(chase::follow_flyer(memory, subject, movement, dt));
    }
    let swing = swing_behind(memory, settings, subject.look.x, subject.facing, movement, dt);
    if swing == 0.0 { subject.look } else { DVec2::new(wrap_degrees(subject.look.x + swing), subject.look.y) }
}

/// The degrees by which the view's `heading` swings toward the character's `facing` in a tick.
fn swing_behind(
    memory: &mut CameraMemory,
    settings: &CameraSettings,
    heading: f64,
    facing: f64,
    movement: DVec2,
    dt: f64,
) -> f64 {
    if settings.follow_rate == 0.0 || settings.view != View::ThirdPerson {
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
